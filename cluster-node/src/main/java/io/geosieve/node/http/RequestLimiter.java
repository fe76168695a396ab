package io.geosieve.node.http;

import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The requests that may last: streams of events, and statements. Only so many run, so health is always answered. */
final class RequestLimiter implements AutoCloseable {
    static final int MOST = 64;

    private final Semaphore room = new Semaphore(MOST);
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "geosieve-http");
        thread.setDaemon(true);
        return thread;
    });

    /** What a request does. */
    interface Errand {
        void run() throws IOException;
    }

    /** Runs it on this thread, or refuses it if too many run. */
    void run(Errand errand) throws IOException {
        if (!room.tryAcquire()) {
            throw new HttpFailure(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    MOST + " streams and statements are open on this member. Try again, or use another");
        }
        try {
            errand.run();
        } finally {
            room.release();
        }
    }

    /** Waits for a step that may block. After each {@code beat} without an outcome it does {@code meanwhile}, which gives up by throwing. */
    <T> T await(Callable<T> step, Duration beat, Errand meanwhile) throws IOException {
        Future<T> outcome;
        try {
            outcome = threads.submit(step);
        } catch (RejectedExecutionException e) {
            throw HttpFailure.stopping();
        }
        try {
            while (true) {
                try {
                    return outcome.get(beat.toNanos(), TimeUnit.NANOSECONDS);
                } catch (TimeoutException e) {
                    meanwhile.run();
                }
            }
        } catch (ExecutionException e) {
            throw threads.isShutdown()
                    ? HttpFailure.stopping()
                    : HttpFailure.of(Objects.requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw HttpFailure.stopping();
        } finally {
            outcome.cancel(true);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
