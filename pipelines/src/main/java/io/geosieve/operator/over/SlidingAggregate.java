package io.geosieve.operator.over;

import io.geosieve.data.Series;
import io.geosieve.plan.WindowCall;
import io.geosieve.state.SavedState;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over a frame that only moves forward, by the two-stacks algorithm. The frame is cut at a pivot. For each
 * row before the pivot it keeps the state from that row up to the pivot, and for all rows after it one state. A result
 * combines two states, and a row is added at most twice, however wide the frame is. Nothing is ever subtracted, so a huge
 * value leaves no rounding error behind.
 */
final class SlidingAggregate implements WindowFunction {
    private static final int SCRATCH = 0;
    private static final int AFTER_PIVOT = 1;

    /** The state of the last row before the pivot. Those from the earlier rows follow. */
    private static final int BEFORE_PIVOT = 2;

    private final WindowCall call;
    private final Partition rows;
    private final @Nullable Series values;
    private final Accumulators states;

    /** The frame's first position, and the one after its last. It is empty unless the start is before the end. */
    private long start;

    private long end;
    private long pivot;

    /** The state after the pivot has the rows up to here. */
    private long added;

    SlidingAggregate(WindowCall call, Partition rows) {
        this.call = call;
        this.rows = rows;
        values =
                call.arguments().isEmpty() ? null : rows.column(call.arguments().get(0));
        states = new Accumulators(call.kind());
        movePivot();
    }

    @Override
    public void compute(long position, Series out, int row) {
        start = advance(start, call.from(), position, 0);
        end = advance(end, call.to(), position, 1);
        if (start > pivot) {
            movePivot();
        }
        for (; added < end; added++) {
            states.set(SCRATCH, values, rows.row(added));
            states.combine(AFTER_PIVOT, SCRATCH, AFTER_PIVOT);
        }
        if (start < pivot) {
            states.combine(stateFrom(start), AFTER_PIVOT, SCRATCH);
        }
        states.result(start < pivot ? SCRATCH : AFTER_PIVOT, out, row);
    }

    @Override
    public long firstNeeded(long next) {
        return call.from().equals(WindowCall.Edge.FIRST) ? end : Math.min(start, end);
    }

    @Override
    public long bytes() {
        return states.bytes();
    }

    @Override
    public void save(SavedState.Writer out) {
        out.numbers(start, end, pivot, added);
        states.save(out);
    }

    @Override
    public void restore(SavedState.Reader in) {
        long[] positions = in.numbers(4);
        start = positions[0];
        end = positions[1];
        pivot = positions[2];
        added = positions[3];
        states.restore(in);
    }

    /** The first position at the edge of a row's frame, or with {@code past} 1 the first beyond it. */
    private long advance(long from, WindowCall.Edge edge, long position, int past) {
        if (edge.rows()) {
            return Math.max(0, Math.min(rows.size(), (long) (position + edge.offset() + past)));
        }
        long found = from;
        while (found < rows.size() && rows.compareToRange(found, position, edge.offset()) < past) {
            found++;
        }
        return found;
    }

    private void movePivot() {
        pivot = Math.max(start, end);
        added = pivot;
        states.resize(stateFrom(start) + 1);
        states.clear(AFTER_PIVOT);
        for (long position = pivot - 1; position >= start; position--) {
            int state = stateFrom(position);
            states.set(state, values, rows.row(position));
            if (state > BEFORE_PIVOT) {
                states.combine(state, state - 1, state);
            }
        }
    }

    private int stateFrom(long position) {
        return BEFORE_PIVOT + (int) (pivot - 1 - position);
    }
}
