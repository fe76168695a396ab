package io.geosieve.connection;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.client.config.ClientConnectionStrategyConfig.ReconnectMode;
import com.hazelcast.cluster.Member;
import com.hazelcast.config.ListenerConfig;
import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleEvent.LifecycleState;
import io.geosieve.grid.GridConfig;
import io.geosieve.model.Call;
import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import io.geosieve.model.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to a cluster, and sends them again while members fail over. Thread-safe. Every method that waits throws
 * {@link CancellationException} if its thread is interrupted, leaving the flag set, or if the connection is closed.
 */
public final class Connection implements AutoCloseable {
    public static final String DEFAULT_CLUSTER_NAME = "geosieve";

    private static final Duration RENEWAL = Duration.ofSeconds(1);
    private static final Duration FAREWELL = Duration.ofSeconds(2);
    private static final long FIRST_PAUSE_MILLIS = 5;
    private static final long LONGEST_PAUSE_MILLIS = 200;
    private static final int LONGEST_RECONNECT_PAUSE_MILLIS = 1000;

    private final HazelcastInstance grid;
    private final boolean ownsGrid;
    private final Timeouts timeouts;
    private final AtomicLong outages = new AtomicLong();
    private final PlanReaders readers = new PlanReaders(this);

    /** Cursors with their members, and unnamed queries, which any member knows. */
    private final Map<String, Hold> held = new ConcurrentHashMap<>();

    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "geosieve-renewals");
        thread.setDaemon(true);
        return thread;
    });
    private volatile boolean closed;

    /**
     * How long to wait.
     *
     * @param connect for the first member to be found
     * @param outage for a cluster that cannot serve
     * @param answer for a member that is working on a request
     * @param unread for the application to read on in a SELECT, before the members may end it
     */
    public record Timeouts(Duration connect, Duration outage, Duration answer, Duration unread) {
        public Timeouts(Duration connect, Duration outage, Duration answer) {
            this(connect, outage, answer, Duration.ofMinutes(10));
        }
    }

    private record Hold(Optional<Member> member, long readNanos) {}

    /** A reply, and who gave it. */
    record Answer(Member member, Reply reply) {}

    @SuppressWarnings("FutureReturnValueIgnored")
    private Connection(HazelcastInstance grid, boolean ownsGrid, Timeouts timeouts) {
        this.grid = grid;
        this.ownsGrid = ownsGrid;
        this.timeouts = timeouts;
        renewals.scheduleWithFixedDelay(this::renew, RENEWAL.toMillis(), RENEWAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Connects over the network. Empty if the members refuse, or none answers in time. */
    static Optional<Connection> to(List<String> addresses, String gridName, Timeouts timeouts, Refusals refusals) {
        ClientConfig config = GridConfig.client(gridName, addresses, timeouts.connect());
        config.addListenerConfig(new ListenerConfig(refusals));
        config.getConnectionStrategyConfig()
                .setAsyncStart(true)
                .setReconnectMode(ReconnectMode.ASYNC)
                .getConnectionRetryConfig()
                .setClusterConnectTimeoutMillis(-1)
                .setInitialBackoffMillis((int) LONGEST_PAUSE_MILLIS)
                .setMaxBackoffMillis(LONGEST_RECONNECT_PAUSE_MILLIS);
        Connection connection = new Connection(HazelcastClient.newHazelcastClient(config), true, timeouts);
        connection.grid.getLifecycleService().addLifecycleListener(event -> {
            if (event.getState() == LifecycleState.CLIENT_DISCONNECTED) {
                connection.outages.incrementAndGet();
            }
        });
        try {
            connection.await(
                    () -> connection.anyMember().isPresent()
                            || refusals.refuser().isPresent(),
                    timeouts.connect());
            if (connection.anyMember().isPresent()) {
                return Optional.of(connection);
            }
            connection.close();
            return Optional.empty();
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Talks to a member in this process, which it leaves running. */
    public static Connection within(HazelcastInstance member, Timeouts timeouts) {
        return new Connection(member, false, timeouts);
    }

    public HazelcastInstance grid() {
        return grid;
    }

    /** Asks any member. The request must do no harm when it is repeated. */
    public <R extends Reply> R ask(Request request, Class<R> type) {
        return type.cast(ask(null, repeated -> request).reply());
    }

    /** The members, the controller and the queries. The warnings are the cluster's problems. */
    public Result status() {
        Answer answer = ask(null, repeated -> new Request.Status());
        return new Cursor(this, answer.member(), (Reply.Page) answer.reply());
    }

    /** Saves all state, stops every member, and waits until they have gone. Returns the warnings. */
    public List<String> stopCluster() {
        long before = outages();
        checkOpen();
        // The oldest member writes the resume points while queries run, so it alone can tell that its last write is
        // over.
        Member oldest = grid.getCluster().getMembers().stream().findFirst().orElse(null);
        Reply.Done done =
                (Reply.Done) ask(oldest, repeated -> new Request.Stop()).reply();
        if (!await(() -> outages() > before, timeouts.outage())) {
            throw new RequestException(Kind.FAILED, "all state is saved, but a member is still running");
        }
        return done.warnings();
    }

    /**
     * Asks until some member serves.
     *
     * @param first the member to try first
     * @param request is told whether an earlier attempt may have taken effect
     */
    Answer ask(@Nullable Member first, Function<Boolean, Request> request) {
        Optional<Member> member = Optional.ofNullable(first).or(this::anyMember);
        long since = System.nanoTime();
        long began = since;
        boolean repeated = false;
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            String obstacle = "no member is reachable";
            Request asked = request.apply(repeated);
            try {
                if (member.isPresent()) {
                    return new Answer(member.get(), askOnce(member.get(), asked));
                }
            } catch (RequestException e) {
                if (e.kind() == Kind.BUSY) {
                    since = System.nanoTime();
                    if (since - began > timeouts.answer().toNanos()) {
                        throw late(timeouts.answer(), e.getMessage());
                    }
                } else if (e.kind() == Kind.UNAVAILABLE || e.kind() == Kind.IN_DOUBT) {
                    repeated = true;
                } else {
                    throw e;
                }
                obstacle = e.getMessage();
            }
            if (System.nanoTime() - since > timeouts.outage().toNanos()) {
                throw late(timeouts.outage(), obstacle);
            }
            pause(pause);
            member = anyMember();
        }
    }

    Reply askOnce(Request request) {
        return askOnce(someMember(), request);
    }

    Member someMember() {
        return anyMember().orElseThrow(() -> new RequestException(Kind.UNAVAILABLE, "no member is reachable"));
    }

    Reply askOnce(Member member, Request request) {
        checkOpen();
        return await(member, tell(Optional.of(member), request));
    }

    /** Sends a request now. What it returns waits for the answer, and throws as {@link #askOnce} does. */
    Runnable start(Request request) {
        Optional<Member> member = anyMember();
        if (member.isEmpty()) {
            return () -> askOnce(request);
        }
        Future<Reply> answer = tell(member, request);
        return () -> await(member.get(), answer);
    }

    private Reply await(Member member, Future<Reply> answer) {
        Reply reply;
        try {
            reply = answer.get(timeouts.answer().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (TimeoutException e) {
            throw new RequestException(
                    Kind.UNAVAILABLE, name(member) + " has not answered, and may still do what it was asked");
        } catch (ExecutionException | HazelcastException | IllegalStateException | RejectedExecutionException e) {
            checkOpen();
            throw new RequestException(Kind.UNAVAILABLE, name(member) + " is not reachable");
        }
        if (reply instanceof Reply.Failure failure) {
            throw new RequestException(failure.kind(), failure.message());
        }
        return reply;
    }

    /** How often the connection to all members was lost. */
    private long outages() {
        return outages.get();
    }

    PlanReaders readers() {
        return readers;
    }

    /** Keeps a cursor or an unnamed query alive until it is released. */
    void hold(String id, Optional<Member> member) {
        held.put(id, new Hold(member, System.nanoTime()));
    }

    /** Notes that the application still reads it. */
    void touch(String id) {
        held.computeIfPresent(id, (key, hold) -> new Hold(hold.member(), System.nanoTime()));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void renew() {
        try {
            held.values()
                    .removeIf(hold -> System.nanoTime() - hold.readNanos()
                            > timeouts.unread().toNanos());
            heldByMember().forEach((member, ids) -> tell(member, new Request.Renew(ids)));
        } catch (OutOfMemoryError e) {
            // The heap is the application's, and may recover. A task that throws would never run again.
        }
    }

    private Map<Optional<Member>, List<String>> heldByMember() {
        Map<Optional<Member>, List<String>> ids = new HashMap<>();
        held.forEach((id, hold) ->
                ids.computeIfAbsent(hold.member(), first -> new ArrayList<>()).add(id));
        return ids;
    }

    /** For what the member has ended by itself. */
    void forget(String id) {
        held.remove(id);
    }

    /** Waits briefly, even on an interrupted thread. If the request is lost, the lease runs out. */
    void release(String id) {
        Hold hold = held.remove(id);
        if (hold != null) {
            release(hold.member(), List.of(id));
        }
    }

    private void release(Optional<Member> member, List<String> ids) {
        ids.forEach(held::remove);
        boolean interrupted = Thread.interrupted();
        try {
            tell(member, new Request.Release(ids)).get(FAREWELL.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (ExecutionException | TimeoutException e) {
            return;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void pause(long millis) {
        checkOpen();
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    static CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("interrupted");
    }

    @Override
    public void close() {
        heldByMember().forEach(this::release);
        closed = true;
        renewals.shutdownNow();
        if (ownsGrid) {
            grid.shutdown();
        }
    }

    private Future<Reply> tell(Optional<Member> member, Request request) {
        try {
            return Call.send(grid, member.or(this::anyMember).orElseThrow(), request);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Optional<Member> anyMember() {
        checkOpen();
        List<Member> members = List.copyOf(grid.getCluster().getMembers());
        return members.isEmpty()
                ? Optional.empty()
                : Optional.of(members.get(ThreadLocalRandom.current().nextInt(members.size())));
    }

    private boolean await(BooleanSupplier condition, Duration limit) {
        long since = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - since > limit.toNanos()) {
                return false;
            }
            pause(FIRST_PAUSE_MILLIS);
        }
        return true;
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException("the connection is closed");
        }
    }

    private static RequestException late(Duration limit, @Nullable String obstacle) {
        return new RequestException(
                Kind.UNAVAILABLE, "the cluster did not serve within " + spell(limit) + ": " + obstacle);
    }

    private static String name(Member member) {
        return "the member " + member.getAddress().getHost() + ":"
                + member.getAddress().getPort();
    }

    private static String spell(Duration time) {
        return time.toMillisPart() == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }
}
