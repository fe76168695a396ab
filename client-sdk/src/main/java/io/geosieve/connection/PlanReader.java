package io.geosieve.connection;

import com.hazelcast.core.HazelcastException;
import com.hazelcast.ringbuffer.ReadResultSet;
import com.hazelcast.ringbuffer.Ringbuffer;
import io.geosieve.model.GridNames;
import io.geosieve.model.Reply;
import io.geosieve.model.ResultChunk;
import io.geosieve.model.RowCodec;
import io.geosieve.model.TagFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one plan's ring in sequence, for all of a connection's followers of it. It goes back for one that is behind. */
final class PlanReader implements Runnable {
    private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long RETRY_MILLIS = 100;
    /** Between filtered reads of a busy plan. */
    private static final long POLL_MILLIS = 20;

    private static final int CHUNKS_PER_READ = 16;
    private static final int SHARED_CHUNKS_PER_READ = 64;
    /** With more queries, most chunks would pass a filter anyway. */
    private static final int MOST_FILTERED = 256;

    private final Connection connection;
    private final String plan;
    private final RouteCheck routes;
    private final Queue<Follower> arrivals = new ConcurrentLinkedQueue<>();
    private final Semaphore news = new Semaphore(0);
    private final Set<Follower> followers = new LinkedHashSet<>();
    private final Map<Long, List<Follower>> byTag = new HashMap<>();
    /** The next chunk to read. Every follower has had those before it. */
    private long cursor;

    private long checkedNanos = System.nanoTime();
    private long checkedOutages;
    private boolean busy;
    private @Nullable CompletableFuture<ReadResultSet<ResultChunk>> waiting;
    private long waitingAt;

    PlanReader(Connection connection, String plan) {
        this.connection = connection;
        this.plan = plan;
        this.routes = new RouteCheck(connection, plan);
        this.checkedOutages = connection.outages();
    }

    void add(Follower follower) {
        arrivals.add(follower);
        news.release();
    }

    boolean hasArrivals() {
        return !arrivals.isEmpty();
    }

    @Override
    public void run() {
        while (!followers.isEmpty() || !connection.readers().retire(plan, this)) {
            try {
                admit();
                attempt();
            } catch (RuntimeException | Error e) {
                RuntimeException cause = e instanceof RuntimeException thrown
                        ? thrown
                        : new RequestException(
                                Reply.Failure.Kind.FAILED,
                                e instanceof OutOfMemoryError ? "the client is out of memory" : "internal error: " + e);
                followers.forEach(follower -> follower.fail(cause));
                remove(List.copyOf(followers));
            }
        }
    }

    private void attempt() {
        try {
            step();
        } catch (InterruptedException e) {
            throw new CancellationException("interrupted");
        } catch (RequestException e) {
            if (e.kind() != Reply.Failure.Kind.UNAVAILABLE) {
                throw e;
            }
            connection.pause(RETRY_MILLIS);
        } catch (ExecutionException | HazelcastException | IllegalStateException e) {
            waiting = null;
            connection.pause(RETRY_MILLIS);
        }
    }

    private void admit() {
        news.drainPermits();
        List<Follower> come =
                Stream.generate(arrivals::poll).takeWhile(Objects::nonNull).toList();
        long oldest = come.stream()
                .mapToLong(follower -> follower.place().sequence())
                .min()
                .orElse(cursor);
        if (oldest < cursor || followers.isEmpty()) {
            notePlaces();
            cursor = oldest;
            busy = true;
        }
        for (Follower follower : come) {
            Follower.Place place = follower.place();
            followers.add(follower);
            byTag.computeIfAbsent(place.route().tag(), tag -> new ArrayList<>(1))
                    .add(follower);
            routes.doubt();
            if (place.outages() != checkedOutages) {
                checkedNanos = System.nanoTime() - CHECK_NANOS;
            } else if (place.nanos() - checkedNanos < 0) {
                checkedNanos = place.nanos();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void step() throws InterruptedException, ExecutionException {
        long left = checkedNanos + CHECK_NANOS - System.nanoTime();
        if (connection.outages() != checkedOutages || left <= 0) {
            check();
        } else if (busy && isFiltered()) {
            // A read that waits has no filter: it would hold up the ring's other readers.
            ReadResultSet<ResultChunk> chunks = readNow();
            busy = chunks.readCount() > 0;
            if (busy && chunks.size() < SHARED_CHUNKS_PER_READ) {
                connection.pause(POLL_MILLIS);
            }
        } else if (waiting == null || waitingAt != cursor) {
            waitingAt = cursor;
            waiting = ring().readManyAsync(cursor, 1, isFiltered() ? 1 : chunksPerRead(), null)
                    .toCompletableFuture();
            waiting.whenComplete((chunks, error) -> news.release());
        } else if (waiting.isDone()) {
            ReadResultSet<ResultChunk> chunks = waiting.get();
            waiting = null;
            busy = true;
            accept(chunks);
        } else if (arrivals.isEmpty() && news.tryAcquire(left, TimeUnit.NANOSECONDS)) {
            news.drainPermits();
        }
    }

    private void check() throws InterruptedException, ExecutionException {
        long outages = connection.outages();
        waiting = outages == checkedOutages ? waiting : null;
        notePlaces();
        remove(followers.stream().filter(Follower::isClosed).toList());
        Map<Follower, Runnable> departures = routes.check(followers, outages);
        List<Follower> draining = departures.keySet().stream()
                .filter(follower -> routes.mayDrain(follower, outages))
                .toList();
        List<Follower> others = departures.keySet().stream()
                .filter(follower -> !routes.mayDrain(follower, outages))
                .toList();
        depart(others, departures);
        checkedOutages = outages;
        // What the plan has emitted for a query that has left it comes first.
        long tail = draining.isEmpty() ? -1 : ring().tailSequence();
        boolean more = true;
        while (more && cursor <= tail && draining.stream().anyMatch(followers::contains)) {
            more = readNow().readCount() > 0 && connection.outages() == outages;
        }
        depart(draining.stream().filter(followers::contains).toList(), departures);
        checkedNanos = System.nanoTime();
    }

    private void depart(List<Follower> leaving, Map<Follower, Runnable> departures) {
        remove(leaving);
        leaving.forEach(
                follower -> Objects.requireNonNull(departures.get(follower)).run());
    }

    private ReadResultSet<ResultChunk> readNow() throws InterruptedException, ExecutionException {
        TagFilter filter = isFiltered()
                ? new TagFilter(byTag.keySet().stream()
                        .mapToLong(Long::longValue)
                        .sorted()
                        .toArray())
                : null;
        ReadResultSet<ResultChunk> chunks = ring().readManyAsync(cursor, 0, chunksPerRead(), filter)
                .toCompletableFuture()
                .get();
        accept(chunks);
        return chunks;
    }

    private void accept(ReadResultSet<ResultChunk> chunks) {
        // After an outage these could be from a new ring, in which the same sequence means another chunk.
        if (chunks.readCount() == 0 || connection.outages() != checkedOutages) {
            return;
        }
        long first = chunks.getNextSequenceToReadFrom() - chunks.readCount();
        if (first > cursor) {
            followers.stream()
                    .filter(follower -> first
                            > Math.max(
                                    follower.place().sequence(),
                                    follower.place().gapsFrom()))
                    .forEach(follower -> follower.offer(new Delivery.Missed(
                            false, "rows are missing here: they were overwritten before they were read")));
        }
        Map<Follower, List<List<@Nullable Object>>> rows = new LinkedHashMap<>();
        for (int i = 0; i < chunks.size(); i++) {
            divide(chunks.get(i), chunks.getSequence(i), rows);
        }
        cursor = chunks.getNextSequenceToReadFrom();
        rows.forEach((follower, own) ->
                follower.offer(new Delivery.Cells(follower.place().route().heading(), own)));
        remove(rows.keySet().stream()
                .filter(follower -> follower.leavesAt(cursor))
                .toList());
    }

    private void divide(ResultChunk chunk, long sequence, Map<Follower, List<List<@Nullable Object>>> rows) {
        List<List<@Nullable Object>> all = RowCodec.decode(chunk.rows());
        for (int row = 0; row < all.size(); row++) {
            for (Follower follower : byTag.getOrDefault(chunk.tags().length == 0 ? 0 : chunk.tags()[row], List.of())) {
                if (follower.place().sequence() <= sequence) {
                    rows.computeIfAbsent(follower, first -> new ArrayList<>()).add(all.get(row));
                }
            }
        }
    }

    private void notePlaces() {
        followers.forEach(follower -> follower.moveTo(follower.place().at(cursor)));
    }

    /** The others need not wait at the place of one that was behind. */
    private void remove(List<Follower> gone) {
        for (Follower follower : gone) {
            followers.remove(follower);
            byTag.computeIfPresent(
                    follower.place().route().tag(),
                    (tag, same) -> same.remove(follower) && same.isEmpty() ? null : same);
        }
        if (!gone.isEmpty()) {
            cursor = Math.max(
                    cursor,
                    followers.stream()
                            .mapToLong(follower -> follower.place().sequence())
                            .min()
                            .orElse(cursor));
        }
    }

    private boolean isFiltered() {
        return GridNames.isShared(plan) && byTag.size() <= MOST_FILTERED;
    }

    private int chunksPerRead() {
        return GridNames.isShared(plan) ? SHARED_CHUNKS_PER_READ : CHUNKS_PER_READ;
    }

    private Ringbuffer<ResultChunk> ring() {
        return connection.grid().getRingbuffer(GridNames.results(plan));
    }
}
