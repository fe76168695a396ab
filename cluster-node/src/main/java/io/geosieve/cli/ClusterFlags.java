package io.geosieve.cli;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Login;
import io.geosieve.connection.Token;
import io.geosieve.error.UsageException;
import io.geosieve.options.Quantities;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cluster a command talks to. */
final class ClusterFlags {
    private static final Duration CONNECT = Duration.ofSeconds(10);
    private static final Duration OUTAGE = Duration.ofMinutes(1);

    /** Reading a large layer or saving a large state takes its time, and a person can press Ctrl-C. */
    static final Connection.Timeouts PATIENT = new Connection.Timeouts(CONNECT, OUTAGE, Duration.ofDays(1));

    @Option(
            names = "--cluster",
            paramLabel = "HOST:PORT,...",
            description = "One or more members. Default, except for sql: 127.0.0.1:5701.")
    private @Nullable String addresses;

    @Option(names = "--cluster-name", paramLabel = "NAME", description = "As the members have it. Default: geosieve.")
    private @Nullable String name;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Holds the members' token. Default: GEOSIEVE_TOKEN, or else ~/.geosieve/token.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "How long to wait for the cluster. Default: 10s to connect, 1m for a failover.")
    private @Nullable String timeout;

    boolean isGiven() {
        if (addresses == null && (name != null || tokenFile != null)) {
            throw new UsageException((name != null ? "--cluster-name" : "--token-file") + " needs --cluster");
        }
        return addresses != null;
    }

    Connection connect() {
        String given = timeout;
        Connection.Timeouts timeouts = PATIENT;
        if (given != null) {
            Duration wait = Flag.read("--timeout", () -> Quantities.duration(given));
            timeouts = new Connection.Timeouts(wait, wait, wait);
        }
        System.getProperties().putIfAbsent("hazelcast.logging.type", "none");
        return new Login(
                        Objects.requireNonNullElse(name, Connection.DEFAULT_CLUSTER_NAME),
                        tokenFile == null ? null : Token.read(tokenFile, "--token-file"),
                        System.getenv())
                .connect(List.of(Objects.requireNonNullElse(addresses, "127.0.0.1")), timeouts);
    }
}
