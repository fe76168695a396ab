package io.geosieve.state;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.concurrent.TimeUnit;

/**
 * Tells when the real heap is nearly full. The pool knows only what operators estimate, and nothing of the grid, which shares
 * the heap. Not thread-safe.
 */
final class HeapGauge {
    private static final double FULL = 0.8;
    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** After a collection that it asked for, it rests so many times as long as that took. */
    private static final int REST = 5;

    /** A query that has failed may take this long to end, and no other should fail for its memory meanwhile. */
    private static final long ENDING_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Runtime runtime = Runtime.getRuntime();
    private final long limit = (long) (FULL * (double) runtime.maxMemory());
    private long nextLook = System.nanoTime();

    /** Cheap, unless it suspects so. Then it has the garbage collected, since no query should fail for that. */
    boolean isFull() {
        long now = System.nanoTime();
        if (now - nextLook < 0) {
            return false;
        }
        nextLook = now + INTERVAL_NANOS;
        if (inUse() < limit || survivedCollections() < limit) {
            return false;
        }
        System.gc();
        boolean full = inUse() >= limit;
        nextLook += REST * (System.nanoTime() - now) + (full ? ENDING_NANOS : 0);
        return full;
    }

    private long inUse() {
        return runtime.totalMemory() - runtime.freeMemory();
    }

    /** The old generation as it is, and the young one as its last collection left it. Only the old has a usage threshold. */
    private static long survivedCollections() {
        long bytes = 0;
        for (MemoryPoolMXBean space : ManagementFactory.getMemoryPoolMXBeans()) {
            MemoryUsage usage = space.isUsageThresholdSupported() ? space.getUsage() : space.getCollectionUsage();
            bytes += space.getType() == MemoryType.HEAP && usage != null ? usage.getUsed() : 0;
        }
        return bytes;
    }
}
