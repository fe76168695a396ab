package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.cli.Cli;
import io.geosieve.client.GeoSieve;
import io.geosieve.connection.Connection;
import io.geosieve.connection.Login;
import io.geosieve.connection.Token;
import io.geosieve.node.config.NodeConfig;
import io.geosieve.node.config.WebConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Members in this process, on loopback, under a cluster name of their own. */
public final class Members implements AutoCloseable {
    public static final String TOKEN = "the-token-of-the-tests";
    public static final Duration LEASE = Duration.ofSeconds(3);
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final String TOKEN_FILE = tokenFile();

    private final String name;
    private final Path dataDir;
    private final List<String> addresses = new ArrayList<>();
    private final Map<Integer, Node> nodes = new TreeMap<>();
    private final Map<String, Map<String, String>> kafka = new HashMap<>();

    public Members(Path dataDir, int size) throws IOException {
        this("test-" + UUID.randomUUID(), dataDir, size);
    }

    public Members(String name, Path dataDir, int size) throws IOException {
        System.getProperties().putIfAbsent("hazelcast.logging.type", "none");
        this.name = name;
        this.dataDir = dataDir;
        while (addresses.size() < size) {
            String address = "127.0.0.1:" + freePort();
            if (!addresses.contains(address)) {
                addresses.add(address);
            }
        }
    }

    private static String tokenFile() {
        try {
            Path file = Files.writeString(Files.createTempFile("token", ""), TOKEN);
            file.toFile().deleteOnExit();
            return file.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            assertThat(deadline - System.nanoTime()).as("time left for " + what).isPositive();
            Thread.sleep(25);
        }
    }

    public Members withKafka(String connection, Map<String, String> properties) {
        kafka.put(connection, properties);
        return this;
    }

    /** Starts those that are not running, and waits until all serve. */
    public Members start() throws Exception {
        for (int i = 0; i < addresses.size(); i++) {
            if (!nodes.containsKey(i)) {
                launch(i, dataDir);
            }
        }
        for (Node node : nodes.values()) {
            CompletableFuture.anyOf(node.serving(), node.ended()).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
        return this;
    }

    public Node launch(int index, Path folder) {
        int port = Integer.parseInt(address(index).substring("127.0.0.1:".length()));
        Node node = Node.start(
                new NodeConfig(
                        name,
                        "127.0.0.1",
                        port,
                        addresses.size() > 1 ? addresses : List.of(),
                        addresses.size(),
                        folder,
                        WebConfig.read(Map.of("http-port", "0"), Token.of(TOKEN, "the test")),
                        kafka),
                LEASE);
        nodes.put(index, node);
        return node;
    }

    public Node node(int index) {
        return nodes.get(index);
    }

    public String address(int index) {
        return addresses.get(index);
    }

    /** Without a goodbye. */
    public void kill(int index) {
        nodes.remove(index).close();
    }

    public GeoSieve.Builder client() {
        return GeoSieve.builder()
                .addresses(addresses.toArray(String[]::new))
                .clusterName(name)
                .token(TOKEN)
                .timeout(PATIENCE);
    }

    public Connection connection(Duration unread) {
        return new Login(name, Token.of(TOKEN, "the test"), Map.of())
                .connect(addresses, new Connection.Timeouts(PATIENCE, PATIENCE, PATIENCE, unread));
    }

    /** A command with the flags that lead it here. */
    public Cli cli(String... arguments) {
        return Cli.run(new byte[0], with(arguments));
    }

    public String[] with(String... arguments) {
        return Stream.concat(
                        Stream.of(arguments),
                        Stream.of(
                                "--cluster",
                                String.join(",", addresses),
                                "--cluster-name",
                                name,
                                "--token-file",
                                TOKEN_FILE))
                .toArray(String[]::new);
    }

    public HttpResponse<String> http(int index, String path) throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create(
                                        "http://127.0.0.1:" + node(index).httpPort() + path))
                                .header("Authorization", "Bearer " + TOKEN)
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        List.copyOf(nodes.keySet()).forEach(this::kill);
    }
}
