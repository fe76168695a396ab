package io.geosieve.client;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Delivery;
import io.geosieve.connection.Follower;
import io.geosieve.connection.Login;
import io.geosieve.connection.Producer;
import io.geosieve.connection.Result;
import io.geosieve.connection.Script;
import io.geosieve.connection.Start;
import io.geosieve.connection.Token;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a GeoSieve cluster. It is thread-safe and costly to make, so an application needs only one.
 *
 * <pre>{@code
 * try (GeoSieve geo = GeoSieve.connect("127.0.0.1:5701")) {
 *     geo.execute("CREATE LAYER zones FROM 'zones.geojson' WITH (id = 'name')");
 *     geo.subscribe("speeds", row -> show(row.string("name"), row.estimate("speed")));
 *     geo.stream("fleet").send(records);
 * }
 * }</pre>
 *
 * <p>A parameter, or a value in a record, is null, text, a number, a boolean, a {@code UUID}, an enum, or an {@code
 * Instant}, {@code OffsetDateTime} or {@code ZonedDateTime}, of which the milliseconds are kept.
 *
 * <p>Calls fail with a {@link GeoSieveException}. One whose thread is interrupted, or whose connection is closed, throws
 * {@link java.util.concurrent.CancellationException}; the thread's interrupt flag stays set.
 */
public final class GeoSieve implements AutoCloseable {
    private final Connection connection;
    private final Map<String, PushStream> streams = new ConcurrentHashMap<>();
    private final Listeners listeners = new Listeners();

    private GeoSieve(Connection connection) {
        this.connection = connection;
    }

    /**
     * Connects with the defaults of {@link Builder}.
     *
     * @param addresses of one or more members, as {@code host:port}; the others are found through them
     * @throws UnavailableException if none answers, or the token is refused
     */
    public static GeoSieve connect(String... addresses) {
        return builder().addresses(addresses).connect();
    }

    /** For a connection with another cluster name, token or timeout. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Runs statements, with semicolons between them, up to the first that fails. None runs if any has a syntax error. A
     * file that one names is read here and uploaded. Rows are discarded.
     *
     * @param parameters one for each {@code ?}; they are data, and never read as SQL
     * @return the warnings, such as which polygons were repaired
     */
    public List<String> execute(String sql, @Nullable Object... parameters) {
        return GeoSieveException.translating(() -> {
            List<String> warnings = new ArrayList<>();
            for (Script script = script(sql, parameters); script.hasNext(); ) {
                try (Result result = script.next()) {
                    if (result.heading().isEmpty() && result.next() instanceof Delivery.End end) {
                        warnings.addAll(end.warnings());
                    }
                }
            }
            return warnings;
        });
    }

    /** Like {@link #execute}, but gives the rows of the last statement: a SELECT, SHOW, DESCRIBE or EXPLAIN. */
    public Rows query(String sql, @Nullable Object... parameters) {
        return GeoSieveException.translating(() -> {
            Script script = script(sql, parameters);
            Result result = script.next();
            while (script.hasNext()) {
                result.close();
                result = script.next();
            }
            return new Rows(result);
        });
    }

    /**
     * Passes every row that a named query emits after this call to the listener.
     *
     * @throws InvalidRequestException if there is no such query
     */
    public Subscription subscribe(String query, RowListener listener) {
        return follow(query, Start.Fixed.NOW, listener);
    }

    /** Like {@link #subscribe}, but begins with the oldest row that the query's log still has. */
    public Subscription subscribeFromStart(String query, RowListener listener) {
        return follow(query, Start.Fixed.OLDEST, listener);
    }

    /**
     * Like {@link #subscribe}, but begins with the row after the one that had this {@link Row#position}, on any connection and
     * after any restart. If the log no longer has that row, the listener is first told of a gap.
     *
     * @throws InvalidRequestException also if the text is no position
     */
    public Subscription subscribeAfter(String query, String position, RowListener listener) {
        return follow(query, new Start.After(position), listener);
    }

    /** A stream to send records to. Its name is checked when they are sent. */
    public PushStream stream(String name) {
        return streams.computeIfAbsent(name, key -> new PushStream(new Producer(connection, key)));
    }

    /** A layer to look points up in. Its name is checked at each look-up. */
    public RegionLayer layer(String name) {
        return new RegionLayer(connection, name);
    }

    /** Ends this connection's subscriptions and SELECTs. Named queries run on. */
    @Override
    public void close() {
        listeners.all().forEach(Subscription::close);
        connection.close();
    }

    /** Java passes a lone {@code null} argument as the array itself. */
    private Script script(String sql, @Nullable Object @Nullable [] parameters) {
        return new Script(connection, sql, Arrays.asList(parameters == null ? new Object[1] : parameters));
    }

    private Subscription follow(String query, Start start, RowListener listener) {
        Follower rows = GeoSieveException.translating(() -> Follower.of(connection, query, start));
        Subscription subscription = new Subscription(rows, listener, listeners);
        subscription.start();
        return subscription;
    }

    /** The settings of a connection. */
    public static final class Builder {
        private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);
        private static final Duration LONGEST_TIMEOUT = Duration.ofDays(36_500);

        private List<String> addresses = List.of();
        private String clusterName = Connection.DEFAULT_CLUSTER_NAME;
        private @Nullable Token token;
        private @Nullable Duration timeout;

        private Builder() {}

        /** One or more members, as {@code host:port}. Name several, so that one may be down. */
        public Builder addresses(String... addresses) {
            this.addresses = List.of(addresses);
            return this;
        }

        /** The members' {@code cluster-name}. The default is {@code geosieve}. */
        public Builder clusterName(String clusterName) {
            this.clusterName = Objects.requireNonNull(clusterName);
            return this;
        }

        /**
         * The members' token. The default is that of the variable {@code GEOSIEVE_TOKEN} or {@code GEOSIEVE_TOKEN_FILE},
         * or else the one that a member of this user has made in {@code ~/.geosieve/token}.
         *
         * @throws InvalidRequestException if it cannot be a token
         */
        public Builder token(String token) {
            this.token = GeoSieveException.translating(() -> Token.of(token, "token()"));
            return this;
        }

        /** Like {@link #token}, from a file, which is read now. */
        public Builder tokenFile(Path file) {
            this.token = GeoSieveException.translating(() -> Token.read(file, "tokenFile()"));
            return this;
        }

        /**
         * How long to wait for a member's answer, and for a cluster that is away or has no quorum. The default is 10
         * seconds to connect, and a minute after that. Subscriptions wait without limit.
         */
        public Builder timeout(Duration timeout) {
            if (timeout.isNegative() || timeout.isZero()) {
                throw new IllegalArgumentException("the timeout must be positive");
            }
            this.timeout = timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT;
            return this;
        }

        /**
         * Connects.
         *
         * @throws UnavailableException if no member answers, or the token is refused
         */
        public GeoSieve connect() {
            Duration wait = Objects.requireNonNullElse(timeout, Duration.ofMinutes(1));
            Connection.Timeouts timeouts =
                    new Connection.Timeouts(Objects.requireNonNullElse(timeout, LONGEST_CONNECT), wait, wait);
            Login login = new Login(clusterName, token, System.getenv());
            return new GeoSieve(GeoSieveException.translating(() -> login.connect(addresses, timeouts)));
        }
    }
}
