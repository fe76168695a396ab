package io.geosieve.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The four members of ansible/inventory/local.yml, and a fifth host for NFS and monitoring whose files are only written. */
final class LocalHosts implements AutoCloseable {
    static final Path ANSIBLE = Child.home().resolve("ansible");
    static final List<String> MEMBERS = List.of("geo1", "geo2", "geo3", "geo4");

    final int port = Ports.free();
    final int httpPort = Ports.free();
    final Shell shell;
    private final Path folder;
    private final Thread reaper = new Thread(this::kill);

    LocalHosts(Path folder) throws IOException {
        this.folder = folder;
        shell = new Shell(
                folder,
                Map.of(
                        "ANSIBLE_CONFIG", ANSIBLE.resolve("ansible.cfg").toString(),
                        "ANSIBLE_HOME", folder.resolve("ansible").toString(),
                        "ANSIBLE_REMOTE_TMP", folder.resolve("ansible/remote").toString(),
                        "XDG_CACHE_HOME", folder.resolve("cache").toString(),
                        "LC_ALL", "C.UTF-8"));
        shell.output("bash", "-ec", """
                openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=members \\
                  -addext subjectAltName=DNS:members
                mkdir -p mc/bin && install /bin/true mc/bin/hz-mc && tar -czf stand-in.tar.gz mc
                """);
        Files.writeString(folder.resolve("more.yml"), """
                all:
                  vars:
                    trial_dir: %1$s
                    geosieve_archive: %2$s
                    geosieve_port: %3$d
                    geosieve_http_port: %4$d
                    geosieve_cluster_name: drill
                    geosieve_tls_cert: %1$s/cert.pem
                    geosieve_tls_key: %1$s/key.pem
                    geosieve_client_networks: [192.0.2.0/24]
                    geosieve_config: {kafka: {prod: {brokers: ["127.0.0.1:1"], properties: {client.id: "a: 'b'"}}}}
                    prometheus_interval: 1s
                    prometheus_tls_ca: %1$s/cert.pem
                    prometheus_tls_name: members
                    management_center_archive: %1$s/stand-in.tar.gz
                  children:
                    nfs_server: {hosts: {keeper: {geosieve_address: 127.0.0.20}}}
                    prometheus: {hosts: {keeper: }}
                    grafana: {hosts: {keeper: }}
                    management_center: {hosts: {keeper: }}
                """.formatted(folder, ArchiveDrill.archive(), port, httpPort));
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    /** The one that the trial's inventory has made. */
    String token() {
        return read(folder.resolve("token")).strip();
    }

    /** The command that runs a playbook, with variables as {@code name=value}. */
    List<String> playbook(String name, String... variables) {
        List<String> command = new ArrayList<>(List.of(
                "ansible-playbook",
                "--diff",
                "--verbose",
                "-i",
                ANSIBLE.resolve("inventory/local.yml").toString(),
                "-i",
                "more.yml",
                ANSIBLE.resolve(name).toString()));
        Arrays.stream(variables).forEach(variable -> command.addAll(List.of("-e", variable)));
        return command;
    }

    String play(String name, String... variables) {
        return shell.output(playbook(name, variables));
    }

    List<String> addresses() {
        return IntStream.rangeClosed(1, MEMBERS.size())
                .mapToObj(member -> "127.0.0.1" + member + ":" + port)
                .toList();
    }

    /** Those that run. */
    List<ProcessHandle> processes() {
        return MEMBERS.stream()
                .map(member -> folder.resolve(member + "/opt/geosieve/member.pid"))
                .filter(Files::exists)
                .flatMap(file -> ProcessHandle.of(Long.parseLong(read(file).strip())).stream())
                .filter(process -> process.info().commandLine().orElse("").contains(folder.toString()))
                .toList();
    }

    /** The release that each running member was started from. */
    List<String> releases() {
        return processes().stream()
                .map(process -> process.info()
                        .commandLine()
                        .orElseThrow()
                        .replaceFirst(".*releases/(\\w+)/geosieve.jar.*", "$1"))
                .toList();
    }

    String logs() {
        return MEMBERS.stream()
                .map(member -> member + ":\n" + read(folder.resolve(member + "/var/log/geosieve.log")))
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void close() {
        kill();
        Await.until(() -> processes().isEmpty(), this::logs);
        Runtime.getRuntime().removeShutdownHook(reaper);
    }

    private void kill() {
        processes().forEach(ProcessHandle::destroyForcibly);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
