package io.geosieve.node;

import com.hazelcast.config.Config;
import com.hazelcast.config.ExecutorConfig;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.error.InputException;
import io.geosieve.grid.GridConfig;
import io.geosieve.grid.GridMember;
import io.geosieve.model.Call;
import io.geosieve.model.Reply;
import io.geosieve.model.Service;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.node.catalog.EntryFiles;
import io.geosieve.node.config.NodeConfig;
import io.geosieve.node.http.ClusterBackend;
import io.geosieve.node.http.MemberMetrics;
import io.geosieve.node.http.WebServer;
import io.geosieve.node.session.MemberContext;
import io.geosieve.node.session.RefusedException;
import io.geosieve.node.session.Session;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.hotspot.DefaultExports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A running member: the grid, the service that clients call, and the HTTP server. */
public final class Node implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Node.class.getName());
    private static final Duration LEASE = Duration.ofSeconds(15);
    private static final String STARTING = "the member is starting";
    private static final int THREADS = 16;

    /** They mostly wait for the disk, and all that wait share one sync. */
    private static final int PUSH_THREADS = 64;

    private static final int WAITING_REQUESTS = 256;

    private final HazelcastInstance member;
    private final MemberContext site;
    private final MemberReadiness standing;
    private final MemberMaintenance upkeep;
    private @Nullable WebServer web;
    private @Nullable ClusterBackend backend;
    private final RequestDispatcher desk;

    /** Ctrl-C ends a command without closing its embedded member. */
    private final Thread tidier = new Thread(this::deleteFolder, "geosieve-tidy");

    private Node(Config grid, MemberContext site) {
        this.site = site;
        EntryFiles files = new EntryFiles(site.dir());
        Catalog.configure(grid, files);
        for (String executor : List.of(Call.STATEMENTS, Call.PUSHES, Call.READS, Call.REQUESTS)) {
            grid.addExecutorConfig(new ExecutorConfig(executor, executor.equals(Call.PUSHES) ? PUSH_THREADS : THREADS)
                    .setQueueCapacity(WAITING_REQUESTS));
        }
        member = GridMember.start(grid);
        standing = new MemberReadiness(member, site);
        desk = new RequestDispatcher(member, site, standing);
        member.getUserContext().put(Service.KEY, desk);
        upkeep = new MemberMaintenance(member, site, files, standing);
    }

    /** Returns once the member listens. It is {@link #serving} when it has a quorum and the catalog. */
    public static Node start(NodeConfig config) {
        return start(config, LEASE);
    }

    static Node start(NodeConfig config, Duration lease) {
        checkFree(config.bind(), config.port());
        MemberContext site =
                new MemberContext(DataDir.open(config.dataDir()), false, config.clusterSize(), lease, config.kafka());
        CollectorRegistry registry = new CollectorRegistry();
        DefaultExports.register(registry);
        CompletableFuture<Node> started = new CompletableFuture<>();
        WebServer web = new WebServer(
                config.web(),
                registry,
                () -> started.thenApply(node -> node.standing.obstacle()).getNow(Optional.of(STARTING)),
                () -> {
                    if (!started.isDone()) {
                        throw new RefusedException(Reply.Failure.Kind.UNAVAILABLE, STARTING);
                    }
                    return Objects.requireNonNull(started.join().backend);
                });
        if (config.web().tls() == null && !config.web().address().isLoopbackAddress()) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "the token and all data cross the network in plain HTTP. Set http-tls-cert and http-tls-key");
        }
        try {
            Node node = new Node(
                    GridConfig.member(
                            config.gridName(), config.bind(), config.port(), config.members(), config.clusterSize()),
                    site);
            node.web = web;
            node.backend = new ClusterBackend(
                    node.member, node.desk, () -> node.standing.session().inspector());
            started.complete(node);
            MemberMetrics metrics = new MemberMetrics(
                            node.member, () -> node.standing.obstacle().isEmpty())
                    .register(registry);
            LOG.log(
                    System.Logger.Level.INFO,
                    "member " + node.address() + " of cluster " + config.clusterName() + ", console at " + web.url()
                            + ", data in " + site.dir().root());
            node.upkeep.start(session -> {
                metrics.follow(session.streams(), session::queryOfPlan, session::openCursors);
                metrics.follow(session::queries, session::histories);
            });
            return node;
        } catch (RuntimeException e) {
            web.close();
            throw e;
        }
    }

    /** A member for one command, serving when this returns. It reads files in place, and keeps nothing. */
    public static Node embedded() throws IOException {

        Node node = new Node(
                GridConfig.embedded(true),
                new MemberContext(
                        DataDir.open(Files.createTempDirectory("geosieve-")), true, 1, Duration.ofDays(1), Map.of()));
        Runtime.getRuntime().addShutdownHook(node.tidier);
        node.upkeep.start(session -> {});
        CompletableFuture.anyOf(node.serving(), node.ended()).join();
        return node;
    }

    public HazelcastInstance member() {
        return member;
    }

    /** As {@code host:port}. */
    public String address() {
        return MemberReadiness.address(member.getCluster().getLocalMember());
    }

    public String consoleUrl() {
        return Objects.requireNonNull(web, "an embedded member serves no HTTP").url();
    }

    public int httpPort() {
        return Objects.requireNonNull(web, "an embedded member serves no HTTP").port();
    }

    public CompletableFuture<?> serving() {
        return standing.serving();
    }

    /** Completes when the cluster is stopped, or with the reason why this member cannot go on. Then {@link #close} it. */
    public CompletableFuture<?> ended() {
        return standing.ended();
    }

    public boolean hasQueries() {
        return standing.session().hasQueries();
    }

    /** Leaves without loss: hands its share to the others, or saves all state if none of them stays. */
    public void leave() {
        if (standing.isHalted()) {
            LOG.log(System.Logger.Level.INFO, "stopped with the cluster");
        } else if (standing.obstacle().isEmpty() && new ClusterStopDetector(member, standing).stopsCluster()) {
            standing.ended().join();
            LOG.log(System.Logger.Level.INFO, "all state is saved");
        } else {
            standing.halt();
            upkeep.close();
            member.shutdown();
            LOG.log(System.Logger.Level.INFO, "left the cluster");
        }
    }

    /** Ends at once. Without {@link #leave} before it, the others see a crash. */
    @Override
    public void close() {
        standing.halt();
        upkeep.close();
        standing.sessionIfAny().ifPresent(Session::close);
        member.getLifecycleService().terminate();
        if (web != null) {
            web.close();
        }
        if (backend != null) {
            backend.close();
        }
        if (site.embedded()) {
            deleteFolder();
            try {
                Runtime.getRuntime().removeShutdownHook(tidier);
            } catch (IllegalStateException e) {
                LOG.log(System.Logger.Level.DEBUG, "the process is ending already", e);
            }
        }
    }

    private void deleteFolder() {
        try {
            DataDir.delete(site.dir().root());
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "a temporary folder is left", e);
        }
    }

    /** Hazelcast would say the same in a page of log. */
    private static void checkFree(String address, int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(address, port));
        } catch (IOException e) {
            throw new InputException(
                    "cannot listen on " + address + ":" + port
                            + ": the port is in use or not allowed. Set another with --port",
                    e);
        }
    }
}
