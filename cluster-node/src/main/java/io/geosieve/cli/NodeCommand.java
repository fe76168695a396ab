package io.geosieve.cli;

import io.geosieve.connection.Token;
import io.geosieve.node.Node;
import io.geosieve.node.config.NodeConfig;
import io.geosieve.node.config.Secrets;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code geosieve node}. */
@Command(
        name = "node",
        description =
                "Run a member of a cluster. Each flag is also a key of --config, and a variable such as GEOSIEVE_DATA_DIR.",
        footer =
                "%nExample:%n  geosieve node --bind 10.0.0.1 --members 10.0.0.1,10.0.0.2,10.0.0.3 --data-dir /mnt/geosieve")
final class NodeCommand implements Runnable {
    @Option(names = "--config", paramLabel = "FILE", description = "Settings and Kafka connections, in YAML.")
    private @Nullable Path file;

    @Spec
    private CommandSpec spec;

    private final Map<String, String> flags = new HashMap<>();
    private final Terminal terminal;

    NodeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Option(names = "--port", paramLabel = "PORT", description = "For members and clients. Default: 5701.")
    void port(String value) {
        flags.put("port", value);
    }

    @Option(
            names = "--members",
            paramLabel = "HOST:PORT,...",
            description = "All members, this one too. Default: this one alone.")
    void members(String value) {
        flags.put("members", value);
    }

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Where --port listens. Default: 127.0.0.1.")
    void bind(String value) {
        flags.put("bind", value);
    }

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            description = "For the console, the API and metrics. Default: 8470.")
    void httpPort(String value) {
        flags.put("http-port", value);
    }

    @Option(
            names = "--http-bind",
            paramLabel = "ADDRESS",
            description = "Where --http-port listens. Default: 127.0.0.1.")
    void httpBind(String value) {
        flags.put("http-bind", value);
    }

    @Option(
            names = {"--token-file", "--http-token-file"},
            paramLabel = "FILE",
            description = "Holds the token that guards both ports. Default: ~/.geosieve/token, made if need be.")
    void tokenFile(String value) {
        flags.put("token-file", value);
    }

    @Option(names = "--no-auth", description = "Let every user of this machine in. For loopback only.")
    void noAuth(boolean value) {
        flags.put("no-auth", Boolean.toString(value));
    }

    @Option(
            names = "--http-tls-cert",
            paramLabel = "FILE",
            description = "Serve HTTPS with this PEM certificate chain.")
    void httpTlsCert(String value) {
        flags.put("http-tls-cert", value);
    }

    @Option(names = "--http-tls-key", paramLabel = "FILE", description = "Its private key, as PKCS #8 in PEM.")
    void httpTlsKey(String value) {
        flags.put("http-tls-key", value);
    }

    @Option(
            names = "--http-hosts",
            paramLabel = "NAME,...",
            description = "The only names to serve, besides those of loopback.")
    void httpHosts(String value) {
        flags.put("http-hosts", value);
    }

    @Option(
            names = "--base-map",
            paramLabel = "URL",
            description = "Tiles for the console, with {z}, {x} and {y}. Default: none.")
    void baseMap(String value) {
        flags.put("base-map", value);
    }

    @Option(names = "--base-map-credit", paramLabel = "TEXT", description = "Shown on the base map.")
    void baseMapCredit(String value) {
        flags.put("base-map-credit", value);
    }

    @Option(
            names = "--data-dir",
            paramLabel = "FOLDER",
            description = "One folder that all members reach. Default: geosieve-data.")
    void dataDir(String value) {
        flags.put("data-dir", value);
    }

    @Option(names = "--cluster-name", paramLabel = "NAME", description = "Default: geosieve.")
    void clusterName(String value) {
        flags.put("cluster-name", value);
    }

    @Option(
            names = "--cluster-size",
            paramLabel = "N",
            description = "More than half of N make a quorum. Default: the number of --members.")
    void clusterSize(String value) {
        flags.put("cluster-size", value);
    }

    @Override
    public void run() {
        NodeConfig config = NodeConfig.read(file, System.getenv(), flags);
        boolean verbose = spec.commandLine().getParseResult().originalArgs().contains("--verbose");
        NodeLog.install(terminal, new Secrets(config.kafka()), verbose);
        OutOfMemoryExit.install(terminal);
        CompletableFuture<Boolean> signal = new CompletableFuture<>();
        Signals signals = new Signals(() -> signal.complete(true));
        try (Node node = Node.start(config)) {
            CompletableFuture.anyOf(node.serving(), node.ended(), signal).join();
            if (node.serving().isDone()) {
                config.token().ifPresent(token -> offerSignIn(token, node.consoleUrl()));
                terminal.say("ready");
            }
            CompletableFuture.anyOf(node.ended(), signal).join();
            if (!verbose) {
                NodeLog.muteGrid();
            }
            node.leave();
        } finally {
            signals.release();
        }
    }

    /**
     * Only a person at a terminal gets the link, and only for the token of the home folder. Whatever else takes stdout,
     * such as a file or systemd's journal, may be read by others.
     */
    private void offerSignIn(Token token, String consoleUrl) {
        if (terminal.outIsScreen()
                && token.origin().equals(Token.homeFile(System.getenv()).toString())) {
            new PrintStream(terminal.out(), true, StandardCharsets.UTF_8)
                    .println("Sign in to the console: " + token.signInLink(consoleUrl));
        } else {
            terminal.say("The console at " + consoleUrl + " asks for the token from " + token.origin());
        }
    }
}
