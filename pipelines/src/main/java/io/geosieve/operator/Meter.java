package io.geosieve.operator;

import io.geosieve.state.Reservation;
import java.util.ArrayList;
import java.util.List;

/** What one operator has cost, for EXPLAIN ANALYZE. Its thread writes it, and others read it once that has ended. */
public final class Meter {
    private final List<Reservation> reservations = new ArrayList<>();
    private long rows;
    private long nanos;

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
        return reservations.stream().mapToLong(Reservation::peak).sum();
    }

    public void addRows(long count) {
        rows += count;
    }

    List<Reservation> reservations() {
        return reservations;
    }

    void addNanos(long spent) {
        nanos += spent;
    }
}
