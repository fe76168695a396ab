package io.geosieve.node.catalog;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs short probes of a disk on a thread of its own. A call into a share that hangs cannot be interrupted, so only that
 * thread is lost to it, and until the call returns every further probe fails at once. Thread-safe.
 */
final class DiskWatchdog {
    private final Duration patience;
    private final ExecutorService thread =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), task -> {
                Thread made = new Thread(task, "geosieve-disk");
                made.setDaemon(true);
                return made;
            });
    private volatile @Nullable Future<?> overdue;

    DiskWatchdog(Duration patience) {
        this.patience = patience;
    }

    /** Whether a probe has outlasted the patience, and has still not returned. */
    boolean isHung() {
        Future<?> probe = overdue;
        return probe != null && !probe.isDone();
    }

    /** False if the disk has not answered in time. The probe may then still run later. */
    boolean completes(DataDir.Change probe) throws IOException {
        if (isHung()) {
            return false;
        }
        Future<?> outcome = thread.submit(() -> {
            probe.make();
            return null;
        });
        try {
            outcome.get(patience.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException e) {
            overdue = outcome;
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
