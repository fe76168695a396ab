package io.geosieve.operator.over;

import io.geosieve.data.Series;
import io.geosieve.plan.WindowCall;
import io.geosieve.state.SavedState;

/** Computes one call for the rows of one partition. It is asked for each row once, in order. */
interface WindowFunction {
    static WindowFunction of(WindowCall call, Partition rows) {
        return switch (call.kind()) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> new Ranking(call, rows);
            case LAG, LEAD -> new Neighbour(call, rows);
            default -> new SlidingAggregate(call, rows);
        };
    }

    /** The partition has all rows of this one's frame by now. */
    void compute(long position, Series out, int row);

    /** The same for so many positions and rows in turn. */
    default void compute(long position, int count, Series out, int row) {
        for (int i = 0; i < count; i++) {
            compute(position + i, out, row + i);
        }
    }

    /** The first position that it may still read, when this one is next. */
    long firstNeeded(long next);

    /** What it takes of the heap beyond a few numbers. */
    default long bytes() {
        return 0;
    }

    default void save(SavedState.Writer out) {}

    default void restore(SavedState.Reader in) {}
}
