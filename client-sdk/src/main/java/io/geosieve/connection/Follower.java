package io.geosieve.connection;

import io.geosieve.model.GridNames;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowPosition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a continuous query. The connection's {@link PlanReader} of its plan hands it its rows, until it holds more than
 * have been taken; then it keeps its place in the plan's log. The members keep nothing for a follower, so a slow one
 * costs them nothing and is told what it has missed. It outlasts any outage.
 */
public final class Follower implements Result {
    private static final long TOUCH_MILLIS = 500;
    /** A client may follow thousands of queries that share a plan. */
    private static final int MOST_ROWS_IF_SHARED = 256;

    private static final int MOST_ROWS = 4096;

    /** How many of a log's latest entries are its recent rows. A shared plan's entries are smaller. */
    private static final int RECENT_ENTRIES = 1024;

    private static final int RECENT_ENTRIES_IF_SHARED = 8192;

    private final Connection connection;
    private final @Nullable String start;
    private final String query;
    private final Deque<Delivery> due = new ArrayDeque<>();
    private volatile Place place;
    private volatile boolean closed;
    private volatile Runnable onReady = () -> {};
    private @Nullable RuntimeException failure;
    private boolean attached;
    private int rows;

    /**
     * Where a follower is.
     *
     * @param position it has had all rows before this; while it is attached, also those that its reader has passed
     * @param exact false if it begins with whatever the log still has after the position, and so misses nothing
     */
    record Place(Reply.Route route, RowPosition position, boolean exact) {
        /** Before the query's first row. */
        static Place first(Reply.Route route, boolean exact) {
            return new Place(route, RowPosition.at(route.first()), exact);
        }

        long offset() {
            return position.offset();
        }

        Place at(RowPosition next) {
            return next.offset() > offset() ? new Place(route, next, true) : this;
        }
    }

    private Follower(Connection connection, Place place, @Nullable String start) {
        this.connection = connection;
        this.query = place.route().query();
        this.place = place;
        this.start = start;
    }

    /** Follows a named query. */
    public static Follower of(Connection connection, String query, Start start) {
        Reply.Route route = connection.ask(new Request.Follow(query), Reply.Route.class);
        if (start instanceof Start.After after) {
            return after(connection, route, after.position());
        } else if (start == Start.Fixed.NOW) {
            return new Follower(connection, new Place(route, route.next(), true), Positions.spell(route, route.next()));
        }
        int recent = GridNames.isShared(route.plan()) ? RECENT_ENTRIES_IF_SHARED : RECENT_ENTRIES;
        long offset = start == Start.Fixed.RECENT ? route.next().offset() - recent : 0;
        return new Follower(connection, new Place(route, RowPosition.at(Math.max(route.first(), offset)), false), null);
    }

    /** Follows an unnamed query from its first row, and keeps it alive. */
    static Follower owning(Connection connection, Reply.Route route) {
        connection.hold(route.query(), Optional.empty());
        return new Follower(connection, Place.first(route, true), null);
    }

    private static Follower after(Connection connection, Reply.Route route, String position) {
        Optional<RowPosition> own = Positions.read(route, position);
        Follower follower = new Follower(
                connection, own.map(at -> new Place(route, at, true)).orElse(Place.first(route, false)), null);
        if (own.isEmpty()) {
            follower.offer(new Delivery.Missed(
                    false,
                    "rows may be missing here: the position is that of a query which was replaced since, or of another. "
                            + route.query() + " follows from its oldest row"));
        }
        return follower;
    }

    @Override
    public Optional<Heading> heading() {
        return Optional.of(place.route().heading());
    }

    @Override
    public Optional<String> start() {
        return Optional.ofNullable(start);
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public synchronized Delivery next() {
        while (true) {
            connection.touch(query);
            Optional<Delivery> next = poll();
            if (next.isPresent()) {
                return next.get();
            }
            try {
                wait(TOUCH_MILLIS);
            } catch (InterruptedException e) {
                throw Connection.interrupted();
            }
        }
    }

    /** The next step, if there is one yet. If not, what was given to {@link #onReady} runs when there is. */
    public synchronized Optional<Delivery> poll() {
        Delivery next = due.peek();
        if (next instanceof Delivery.End) {
            return Optional.of(next);
        } else if (next != null) {
            rows -= due.remove() instanceof Delivery.Cells cells ? cells.rows().size() : 0;
            return Optional.of(next);
        } else if (closed) {
            return Optional.of(new Delivery.End("", List.of()));
        } else if (failure != null) {
            throw failure;
        } else if (!attached) {
            attached = true;
            connection.readers().attach(this);
        }
        return Optional.empty();
    }

    /** It runs on a thread that serves other followers too, and so must not wait. */
    public void onReady(Runnable signal) {
        onReady = signal;
    }

    @Override
    public void close() {
        change(() -> closed = true);
        connection.release(query);
    }

    /** Whether it takes no more rows. */
    synchronized boolean hasEnded() {
        return closed || failure != null;
    }

    Place place() {
        return place;
    }

    void moveTo(Place next) {
        place = next;
    }

    void offer(Delivery delivery) {
        change(() -> {
            due.add(delivery);
            rows += delivery instanceof Delivery.Cells cells ? cells.rows().size() : 0;
        });
    }

    void fail(RuntimeException cause) {
        change(() -> failure = cause);
    }

    /** If it is full, it lets go of its reader at this position, and comes back once its rows have been taken. */
    synchronized boolean leavesAt(RowPosition position) {
        if (rows < (GridNames.isShared(place.route().plan()) ? MOST_ROWS_IF_SHARED : MOST_ROWS)) {
            return false;
        }
        place = place.at(position);
        attached = false;
        return true;
    }

    private void change(Runnable change) {
        synchronized (this) {
            change.run();
            notifyAll();
        }
        onReady.run();
    }
}
