package io.geosieve.connection;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastException;
import io.geosieve.model.GridNames;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.ResultChunk;
import io.geosieve.model.RowCodec;
import io.geosieve.model.RowPosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one plan's log in order, for all of a connection's followers of it. It goes back for one that is behind. */
final class PlanReader implements Runnable {
    private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long RETRY_MILLIS = 100;

    /** With more queries, most chunks would pass a filter anyway. */
    private static final int MOST_FILTERED = 256;

    private final Connection connection;
    private final String plan;
    private final RouteCheck routes;
    private final Queue<Follower> arrivals = new ConcurrentLinkedQueue<>();
    private final Semaphore news = new Semaphore(0);
    private final LogSignal signal;
    private final Set<Follower> followers = new LinkedHashSet<>();
    private final Map<Long, List<Follower>> byTag = new HashMap<>();

    /** Where to read on. Every follower has had the rows before it. */
    private RowPosition cursor = RowPosition.START;

    /** The one that was asked last, since it has kept its place in the log's files. */
    private @Nullable Member member;

    private long checkedNanos = System.nanoTime();

    /** Whether a follower may be beyond the log's end, as after the data-dir was restored from a backup. */
    private boolean unverified;

    /** What a read has found. */
    private enum Found {
        MORE,
        END,
        NO_LOG
    }

    /** One follower's rows of a read, each with the position after it. */
    private record Share(List<List<@Nullable Object>> rows, List<RowPosition> positions) {}

    PlanReader(Connection connection, String plan) {
        this.connection = connection;
        this.plan = plan;
        routes = new RouteCheck(connection, plan);
        signal = new LogSignal(connection, plan, news::release);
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
        signal.close();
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
        } catch (HazelcastException | IllegalStateException e) {
            connection.pause(RETRY_MILLIS);
        }
    }

    private void admit() {
        news.drainPermits();
        List<Follower> come =
                Stream.generate(arrivals::poll).takeWhile(Objects::nonNull).toList();
        RowPosition oldest = oldest(come);
        if (oldest.offset() < cursor.offset() || followers.isEmpty()) {
            notePlaces();
            cursor = oldest;
        }
        for (Follower follower : come) {
            followers.add(follower);
            byTag.computeIfAbsent(follower.place().route().tag(), tag -> new ArrayList<>(1))
                    .add(follower);
            routes.doubt();
            unverified |= follower.place().offset() > cursor.offset();
        }
    }

    private void step() throws InterruptedException {
        signal.listen();
        if (System.nanoTime() - checkedNanos >= CHECK_NANOS) {
            check();
        }
        if (!followers.isEmpty() && read() != Found.MORE && !followers.isEmpty()) {
            news.tryAcquire(checkedNanos + CHECK_NANOS - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private void check() {
        notePlaces();
        remove(followers.stream().filter(Follower::hasEnded).toList());
        List<RouteCheck.Departure> departures = routes.check(followers);
        // What the plan has emitted for a query that has left it comes first.
        Found found = Found.MORE;
        while (found == Found.MORE && departures.stream().anyMatch(each -> followers.contains(each.follower()))) {
            found = read();
        }
        List<RouteCheck.Departure> leaving = departures.stream()
                .filter(each -> followers.contains(each.follower()))
                .toList();
        remove(leaving.stream().map(RouteCheck.Departure::follower).toList());
        for (RouteCheck.Departure departure : leaving) {
            routes.leave(departure, found == Found.END);
        }
        checkedNanos = System.nanoTime();
    }

    private Found read() {
        long[] tags = GridNames.isShared(plan) && byTag.size() <= MOST_FILTERED
                ? byTag.keySet().stream().mapToLong(Long::longValue).sorted().toArray()
                : new long[0];
        Member asked = member == null ? connection.someMember() : member;
        member = null;
        Reply.Chunks read;
        try {
            read = (Reply.Chunks) connection.askOnce(asked, new Request.Read(plan, cursor.offset(), tags));
        } catch (RequestException e) {
            if (e.kind() == Reply.Failure.Kind.GONE) {
                return Found.NO_LOG;
            }
            throw e;
        }
        member = asked;
        accept(read);
        return read.more() ? Found.MORE : Found.END;
    }

    private void accept(Reply.Chunks read) {
        if (read.first().offset() > cursor.offset()) {
            notePlaces();
            followers.forEach(follower -> tellOfExpired(follower, read.first()));
        }
        Map<Follower, Share> shares = new LinkedHashMap<>();
        read.chunks().forEach(chunk -> divide(chunk, shares));
        shares.forEach((follower, share) -> {
            Reply.Route route = follower.place().route();
            follower.offer(new Delivery.Cells(
                    route.heading(),
                    share.rows(),
                    row -> Positions.spell(route, share.positions().get(row))));
        });
        if (read.next().offset() > cursor.offset()) {
            cursor = read.next();
        } else if (read.open() && (unverified || read.next().offset() < cursor.offset())) {
            goBackTo(read.next());
        }
        remove(shares.keySet().stream()
                .filter(follower -> follower.leavesAt(cursor))
                .toList());
    }

    private void tellOfExpired(Follower follower, RowPosition oldest) {
        Follower.Place place = follower.place();
        OptionalLong rows = place.position().rowsUntil(oldest);
        if (place.exact() && place.offset() < oldest.offset()) {
            // The other queries of a shared plan have rows among them too.
            String count = rows.isEmpty() ? "" : (GridNames.isShared(plan) ? "up to " : "") + rows.getAsLong() + " ";
            follower.offer(new Delivery.Missed(
                    false, count + "rows are missing here: the query's log dropped them before they were read"));
        }
    }

    /** Takes the followers that are beyond the log's end back to it. */
    private void goBackTo(RowPosition end) {
        notePlaces();
        for (Follower follower : followers) {
            Follower.Place place = follower.place();
            if (place.offset() > end.offset()) {
                follower.offer(
                        new Delivery.Missed(
                                true,
                                "the cluster has restarted from an earlier state of its data-dir, so rows may be missing here or come again"));
                follower.moveTo(new Follower.Place(place.route(), end, true));
            }
        }
        cursor = end;
        unverified = false;
    }

    private void divide(ResultChunk chunk, Map<Follower, Share> shares) {
        List<List<@Nullable Object>> all = RowCodec.decode(chunk.rows());
        long offset = chunk.position().offset();
        for (int row = 0; row < all.size(); row++) {
            long number = chunk.position().row() + row;
            for (Follower follower : byTag.getOrDefault(chunk.tags().length == 0 ? 0 : chunk.tags()[row], List.of())) {
                Follower.Place place = follower.place();
                if (place.offset() < offset
                        || (place.offset() == offset && place.position().row() <= number)) {
                    Share share =
                            shares.computeIfAbsent(follower, first -> new Share(new ArrayList<>(), new ArrayList<>()));
                    int width = place.route().heading().names().size();
                    share.rows()
                            .add(
                                    all.get(row).size() == width
                                            ? all.get(row)
                                            : all.get(row).subList(0, width));
                    share.positions().add(new RowPosition(row + 1 < all.size() ? offset : offset + 1, number + 1));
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
        RowPosition oldest = gone.isEmpty() ? cursor : oldest(followers);
        cursor = oldest.offset() > cursor.offset() ? oldest : cursor;
    }

    /** The start of the first entry that any of them needs. Their rows' numbers may lie within it, and so are left out. */
    private RowPosition oldest(Collection<Follower> some) {
        return some.stream()
                .map(follower -> RowPosition.at(follower.place().offset()))
                .min(Comparator.comparingLong(RowPosition::offset))
                .orElse(cursor);
    }
}
