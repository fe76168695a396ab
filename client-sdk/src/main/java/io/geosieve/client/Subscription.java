package io.geosieve.client;

import static java.util.Objects.requireNonNull;

import io.geosieve.connection.Delivery;
import io.geosieve.connection.Follower;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Follows a named query. It goes on through the loss of a member, a restart of the whole cluster and {@code CREATE OR
 * REPLACE QUERY}, however long they take, and ends when it is closed or the query is dropped. It keeps the JVM alive
 * until then. It has no thread of its own, so a connection can hold many thousands.
 */
public final class Subscription implements AutoCloseable {
    /** Then other subscriptions get the thread. */
    private static final int DELIVERIES_PER_TURN = 16;

    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    /** The signals since the last turn began. The one that raises it from 0 asks for a turn. */
    private final AtomicInteger signals = new AtomicInteger();

    private final Object calling = new Object();
    private final Follower rows;
    private final RowListener listener;
    private final Listeners listeners;
    private @Nullable Thread caller;
    private volatile boolean closed;

    Subscription(Follower rows, RowListener listener, Listeners listeners) {
        this.rows = rows;
        this.listener = listener;
        this.listeners = listeners;
    }

    void start() {
        listeners.add(this);
        rows.onReady(this::signal);
        signal();
    }

    /** Completes after the last call of the listener: normally if closed or dropped, else with the error. */
    public CompletableFuture<@Nullable Void> ended() {
        return ended.copy();
    }

    /** Ends the subscription, and interrupts its listener. The query runs on. This does not wait; {@link #ended} does. */
    @Override
    public void close() {
        closed = true;
        synchronized (calling) {
            if (caller != null && !caller.equals(Thread.currentThread())) {
                caller.interrupt();
            }
        }
        signal();
    }

    private void signal() {
        if (signals.getAndIncrement() == 0) {
            listeners.execute(this::takeTurn);
        }
    }

    /** After the last turn the signals stay above 0, so that there is no other. */
    private void takeTurn() {
        int seen = signals.get();
        try {
            boolean more = deliverSome();
            if (closed) {
                end(null);
            } else if (more || signals.addAndGet(-seen) > 0) {
                listeners.execute(this::takeTurn);
            }
        } catch (RuntimeException e) {
            fail(e);
        } catch (Error e) {
            end(e);
            throw e;
        }
    }

    private boolean deliverSome() {
        synchronized (calling) {
            caller = Thread.currentThread();
        }
        try {
            for (int left = DELIVERIES_PER_TURN; left > 0 && !closed; left--) {
                Optional<Delivery> next = GeoSieveException.translating(rows::poll);
                if (next.isEmpty()) {
                    return false;
                }
                deliver(next.get());
            }
            return true;
        } finally {
            synchronized (calling) {
                caller = null;
            }
        }
    }

    private void deliver(Delivery delivery) {
        if (delivery instanceof Delivery.Cells cells) {
            for (int i = 0; i < cells.rows().size() && !closed; i++) {
                listener.onRow(new Row(
                        cells.heading().names(),
                        cells.rows().get(i),
                        requireNonNull(cells.positions()).apply(i)));
            }
        } else if (delivery instanceof Delivery.Missed missed) {
            listener.onGap(new Gap(missed));
        } else {
            closed = true;
        }
    }

    private void fail(RuntimeException error) {
        boolean expected = closed;
        try {
            if (!expected) {
                listener.onError(error);
            }
        } finally {
            end(expected ? null : error);
        }
    }

    private void end(@Nullable Throwable error) {
        rows.close();
        listeners.remove(this);
        if (error == null) {
            ended.complete(null);
        } else {
            ended.completeExceptionally(error);
        }
    }
}
