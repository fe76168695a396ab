package io.geosieve.operator;

/** What one operator has cost, for EXPLAIN ANALYZE. Its thread writes it, and others read it once that has ended. */
public final class Meter {
    private long rows;
    private long nanos;
    private long bytes;

    /** That it has given. */
    public long rows() {
        return rows;
    }

    /** A column is computed when it is first read, so its time counts for the operator that reads it. */
    public long nanos() {
        return nanos;
    }

    /** About the most memory that it has held. */
    public long bytes() {
        return bytes;
    }

    public void addRows(long count) {
        rows += count;
    }

    public void noteBytes(long held) {
        bytes = Math.max(bytes, held);
    }

    void addNanos(long spent) {
        nanos += spent;
    }
}
