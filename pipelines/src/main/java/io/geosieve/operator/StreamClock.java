package io.geosieve.operator;

/** What is known of an endless stream's time beside its watermark. */
public interface StreamClock {
    /** Of an input that ends, or that is not read straight from a stream's partitions. */
    StreamClock NONE = new StreamClock() {};

    /** Whether every partition is read to its end, and has been silent for the stream's idle time. */
    default boolean isIdle() {
        return false;
    }

    /** In milliseconds: how far the watermark keeps behind the slowest partition. */
    default long lateness() {
        return 0;
    }

    /** The partition of the rows in hand, or -1. */
    default int partition() {
        return -1;
    }

    /** The watermark that the stream would have if it had only this partition. */
    default long watermarkOf(int partition) {
        return Long.MIN_VALUE;
    }
}
