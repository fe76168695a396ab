package io.geosieve.node.session;

import io.geosieve.data.Series;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.model.RowCodec;
import io.geosieve.state.MemoryAccount;
import java.time.Duration;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one answer on their way to a client. It holds one page, and the query waits until that is fetched. */
final class ResultCursor {
    static final int PAGE_BYTES = 256 << 10;

    private static final Duration FETCH_WAIT = Duration.ofMillis(200);

    /** Starting a thread would cost a lookup more than its work. */
    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "geosieve-cursor");
        thread.setDaemon(true);
        return thread;
    });

    private final String id = UUID.randomUUID().toString();
    private final Heading heading;
    private final RowCodec page = new RowCodec();
    private final Query query;
    private @Nullable Thread thread;
    private final MemoryAccount memory;
    private @Nullable List<String> warnings;
    private Reply.@Nullable Failure failure;
    private boolean closed;
    private volatile long renewedNanos = System.nanoTime();

    /** Finds the rows of an answer. */
    interface Query {
        /** Returns the warnings. */
        List<String> run(PageWriter rows, MemoryAccount memory) throws InterruptedException;
    }

    /** Takes the rows. It blocks while the client is behind, and throws once that has gone. */
    final class PageWriter implements Consumer<List<@Nullable Object>> {
        @Override
        public void accept(List<@Nullable Object> row) {
            synchronized (ResultCursor.this) {
                awaitRoom();
                page.add(row);
                announceIfFull();
            }
        }

        void addAll(Series[] columns, int rows, ZoneId zone) {
            ZoneRules rules = zone.getRules();
            synchronized (ResultCursor.this) {
                for (int row = 0; row < rows; row++) {
                    awaitRoom();
                    page.beginRow(columns.length);
                    for (Series column : columns) {
                        column.writeTo(page, row, zone, rules);
                    }
                    announceIfFull();
                }
            }
        }
    }

    ResultCursor(Heading heading, MemoryAccount memory, Query query) {
        this.memory = memory;
        this.heading = heading;
        this.query = query;
    }

    void start() {
        THREADS.execute(this::run);
    }

    String id() {
        return id;
    }

    void renew() {
        renewedNanos = System.nanoTime();
    }

    boolean isOlderThan(Duration lease) {
        return System.nanoTime() - renewedNanos > lease.toNanos();
    }

    /** Waits briefly for a full page, so that a slow query holds none of the member's request threads. */
    synchronized Reply fetch() throws InterruptedException {
        renew();
        long deadline = System.nanoTime() + FETCH_WAIT.toNanos();
        while (page.size() < PAGE_BYTES && warnings == null && failure == null && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        if (failure != null) {
            return failure;
        }
        notifyAll();
        return new Reply.Page(
                heading, page.take(), warnings == null ? id : null, Objects.requireNonNullElse(warnings, List.of()));
    }

    synchronized void close() {
        closed = true;
        notifyAll();
        if (thread != null) {
            thread.interrupt();
        }
    }

    private void awaitRoom() {
        try {
            while (page.size() >= PAGE_BYTES && !closed) {
                memory.check();
                wait(FETCH_WAIT.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw gone();
        }
        if (closed) {
            throw gone();
        }
    }

    private void announceIfFull() {
        if (page.size() >= PAGE_BYTES) {
            notifyAll();
        }
    }

    private void run() {
        try (memory) {
            begin();
            end(query.run(new PageWriter(), memory), null);
        } catch (InterruptedException | RuntimeException | Error e) {
            end(null, e);
        }
    }

    private synchronized void begin() {
        if (closed) {
            throw gone();
        }
        thread = Thread.currentThread();
    }

    private synchronized void end(@Nullable List<String> remarks, @Nullable Throwable thrown) {
        thread = null; // It goes on to other queries, which closing this one must not interrupt.
        warnings = remarks;
        failure = thrown == null ? null : RefusedException.explain(closed ? gone() : thrown);
        notifyAll();
    }

    static RefusedException gone() {
        return new RefusedException(
                Reply.Failure.Kind.GONE,
                "the query was ended, since its rows were not read for too long. Run it again");
    }
}
