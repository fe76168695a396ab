package io.geosieve.state;

import io.geosieve.error.QueryMemoryException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one query holds of a {@link MemoryPool}, on all its threads together. Closing it gives all back. Thread-safe. */
public final class MemoryAccount implements AutoCloseable {
    private final MemoryPool pool;
    private final String query;

    private final Map<Reservation.Purpose, Long> byPurpose = new HashMap<>();
    private volatile long held;
    private volatile long peak;
    private volatile @Nullable String failure;

    MemoryAccount(MemoryPool pool, String query) {
        this.pool = pool;
        this.query = query;
    }

    /** Such as {@code 1,250 MB} or {@code 40 kB}. */
    public static String format(long bytes) {
        return bytes < 10_000_000
                ? String.format(Locale.ROOT, "%,d kB", (bytes + 999) / 1000)
                : String.format(Locale.ROOT, "%,d MB", (bytes + 500_000) / 1_000_000);
    }

    public MemoryPool pool() {
        return pool;
    }

    public String query() {
        return query;
    }

    /** In bytes. */
    public long held() {
        return held;
    }

    /** The most that it has held at once. */
    public long peak() {
        return peak;
    }

    /**
     * An empty reservation. If the query fails, its message has the words of what took most.
     *
     * @param what such as "distinct values"
     * @param advice how to need less, as a sentence without its full stop
     */
    public Reservation reserve(String what, String advice) {
        return new Reservation(this, new Reservation.Purpose(what, advice));
    }

    /** Throws if the pool has failed the query. Its threads call this for each batch, so that they end soon. */
    public void check() {
        String message = failure;
        if (message != null) {
            throw new QueryMemoryException(message);
        }
    }

    public boolean hasFailed() {
        return failure != null;
    }

    @Override
    public void close() {
        pool.close(this);
    }

    /** Under the pool's lock. */
    void book(Reservation.Purpose purpose, long bytes) {
        byPurpose.merge(purpose, bytes, Long::sum);
        long now = held + bytes;
        held = now;
        peak = Math.max(peak, now);
    }

    /** Under the pool's lock. All queries together had so many bytes. */
    void fail(long room) {
        Reservation.Purpose most = Collections.max(byPurpose.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        failure = "out of memory: queries have " + format(room) + " in all, and the largest was " + query
                + ", with " + format(held) + ", mostly for " + most.what() + ". " + most.advice()
                + ", or give it more memory with -Xmx in JAVA_OPTS";
    }
}
