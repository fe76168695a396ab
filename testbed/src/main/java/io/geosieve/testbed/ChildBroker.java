package io.geosieve.testbed;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.Uuid;

/** A single Kafka broker in a JVM of its own. Every listener is on loopback. */
public final class ChildBroker implements Broker {
    private final Path folder;
    private final String compiler;
    private int port = Ports.free();
    private Child process;

    /** With the quick compiler only, as suits tests. */
    public ChildBroker(Path folder) {
        this(folder, Map.of(), false);
    }

    /**
     * Starts it and waits until it answers.
     *
     * @param settings more of the broker's; {@code listeners} are added to the plain one
     * @param fast whether it is for a benchmark
     */
    public ChildBroker(Path folder, Map<String, String> settings, boolean fast) {
        this.folder = folder;
        this.compiler = fast ? "-XX:+TieredCompilation" : "-XX:TieredStopAtLevel=1";
        int controller = Ports.free();
        Properties all = new Properties();
        all.putAll(Map.of(
                "process.roles", "broker,controller",
                "node.id", "1",
                "controller.quorum.voters", "1@127.0.0.1:" + controller,
                "controller.listener.names", "CONTROLLER",
                "log.dirs", folder.resolve("log").toString(),
                "log.cleaner.enable", "false",
                "log.retention.ms", "-1",
                "auto.create.topics.enable", "false"));
        Stream.of(
                        "offsets.topic.replication.factor",
                        "offsets.topic.num.partitions",
                        "transaction.state.log.replication.factor",
                        "transaction.state.log.min.isr",
                        "transaction.state.log.num.partitions")
                .forEach(key -> all.put(key, "1"));
        all.putAll(settings);
        String open =
                "PLAINTEXT://" + address() + (settings.containsKey("listeners") ? "," + settings.get("listeners") : "");
        all.put("advertised.listeners", open);
        all.put("listeners", open + ",CONTROLLER://127.0.0.1:" + controller);
        all.put("listener.security.protocol.map", "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL");
        try (Writer out =
                Files.newBufferedWriter(Files.createDirectories(folder).resolve("server.properties"))) {
            all.store(out, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try (Child format = java(
                "kafka.tools.StorageTool", "format", "-t", Uuid.randomUuid().toString(), "-c", configuration())) {
            if (format.status() != 0) {
                throw new IllegalStateException(format.tail());
            }
        }
        process = start();
    }

    @Override
    public String address() {
        return "127.0.0.1:" + port;
    }

    @Override
    public void restart() {
        process.terminate();
        process.close();
        process = start();
    }

    /** Restarts it with the same data on another port. */
    public void moveTo(int newPort) throws IOException {
        Path file = Path.of(configuration());
        String settings = Files.readString(file).replace(":" + port, ":" + newPort);
        Files.writeString(file, settings);
        port = newPort;
        restart();
    }

    @Override
    public void close() {
        process.close();
    }

    private Child start() {
        Child started = java("kafka.Kafka", configuration());
        try (Admin admin = Admin.create(clientProperties())) {
            started.awaitReady(() -> {
                try {
                    return !admin.describeCluster(new DescribeClusterOptions().timeoutMs(1000))
                            .nodes()
                            .get()
                            .isEmpty();
                } catch (ExecutionException | InterruptedException e) {
                    return false;
                }
            });
        }
        return started;
    }

    private String configuration() {
        return folder.resolve("server.properties").toString();
    }

    private Child java(String... arguments) {
        String classes = Child.home().resolve("testbed/broker/target/lib") + File.separator + "*";
        List<String> command =
                new ArrayList<>(List.of(Child.jdk("java"), "-Xmx768m", "-XX:+UseSerialGC", compiler, "-cp", classes));
        command.addAll(List.of(arguments));
        return new Child(command, Map.of(), folder.resolve("broker.log"));
    }
}
