package io.geosieve.testbed;

import io.geosieve.client.GeoSieve;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A cluster of {@code geosieve node} processes that share one data-dir. */
public final class Members implements AutoCloseable {
    /** Small and quick to start, since several share a few cores. */
    public static final String FRUGAL = "-Xmx400m -XX:+UseSerialGC -XX:TieredStopAtLevel=1";

    /** That of every cluster in this process. Benchmarks run for long, so it is no constant that others could know. */
    public static final String TOKEN = UUID.randomUUID().toString();

    private final Path folder;
    private final String javaOptions;
    private final List<String> flags;
    private final List<String> addresses = new ArrayList<>();
    private final List<Integer> httpPorts = new ArrayList<>();
    private final Map<Integer, Child> running = new TreeMap<>();
    private int started;

    /** Plans one member on each of the loopback addresses, and starts none. */
    public Members(Path folder, List<String> hosts, String javaOptions, String... flags) {
        this.folder = folder;
        this.javaOptions = javaOptions;
        this.flags = List.of(flags);
        for (String host : hosts) {
            addresses.add(host + ":" + Ports.free());
            httpPorts.add(Ports.free());
        }
    }

    public static Members of(Path folder, int size, String... flags) {
        return new Members(folder, Collections.nCopies(size, "127.0.0.1"), FRUGAL, flags);
    }

    public String address(int member) {
        return addresses.get(member);
    }

    /** That of its console. */
    public String url(int member) {
        return "http://127.0.0.1:" + httpPorts.get(member) + "/";
    }

    public Child process(int member) {
        return Objects.requireNonNull(running.get(member));
    }

    public Members startAll() {
        return start(IntStream.range(0, addresses.size()).toArray());
    }

    /** Starts the members together, and waits until each is ready. */
    public Members start(int... members) {
        Arrays.stream(members).forEach(this::launchMember);
        return awaitReady(members);
    }

    /** Starts the first member before the others, so that it is the oldest. */
    public Members startInTurn() {
        launchMember(0);
        process(0).awaitReady(() -> process(0).output().contains("quorum"));
        return start(IntStream.range(1, addresses.size()).toArray()).awaitReady(0);
    }

    private void launchMember(int member) {
        String[] address = address(member).split(":", 2);
        List<String> arguments = new ArrayList<>(
                List.of("node", "--bind", address[0], "--port", address[1], "--members", String.join(",", addresses)));
        arguments.addAll(List.of(
                "--http-port",
                httpPorts.get(member).toString(),
                "--data-dir",
                folder.resolve("data").toString()));
        arguments.addAll(flags);
        Optional.ofNullable(running.put(member, launch("member-" + member, arguments)))
                .ifPresent(Child::close);
    }

    private Members awaitReady(int... members) {
        for (int member : members) {
            process(member).awaitReady(() -> process(member).output().lines().anyMatch("ready"::equals));
        }
        return this;
    }

    /** Runs a command against the cluster, to its end. */
    public Child command(String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--cluster", String.join(",", addresses)));
        return run(all);
    }

    /** Runs any command, to its end. */
    public Child run(List<String> arguments) {
        try (Child command = launch(arguments.get(0), arguments)) {
            command.status();
            return command;
        }
    }

    /** To the given members, or to any. */
    public GeoSieve connect(int... members) {
        Stream<String> chosen = members.length == 0
                ? addresses.stream()
                : Arrays.stream(members).mapToObj(addresses::get);
        return GeoSieve.builder()
                .addresses(chosen.toArray(String[]::new))
                .token(TOKEN)
                .timeout(Duration.ofMinutes(2))
                .connect();
    }

    /** The body of one of a member's pages, whatever its status. */
    public String get(int member, String path) {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create("http://127.0.0.1:" + httpPorts.get(member) + path)
                            .toURL()
                            .openConnection(Proxy.NO_PROXY);
            connection.setRequestProperty("Authorization", "Bearer " + TOKEN);
            try (InputStream in = connection.getResponseCode() < HttpURLConnection.HTTP_BAD_REQUEST
                    ? connection.getInputStream()
                    : connection.getErrorStream()) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The sum of a member's samples whose name and labels match the pattern from their start. */
    public double metric(int member, String pattern) {
        return get(member, "/metrics")
                .lines()
                .filter(line -> Pattern.compile(pattern).matcher(line).lookingAt())
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    public String logs() {
        return running.values().stream().map(Child::tail).collect(Collectors.joining("\n"));
    }

    /** Kills all at once. They can be started again. */
    @Override
    public void close() {
        running.values().forEach(Child::destroy);
        running.values().forEach(Child::close);
    }

    private Child launch(String name, List<String> arguments) {
        List<String> command =
                new ArrayList<>(List.of(Child.home().resolve("bin/geosieve").toString()));
        command.addAll(arguments);
        return new Child(
                command,
                Map.of("JAVA_OPTS", javaOptions, "GEOSIEVE_TOKEN", TOKEN),
                folder.resolve(name + "." + started++ + ".log"));
    }
}
