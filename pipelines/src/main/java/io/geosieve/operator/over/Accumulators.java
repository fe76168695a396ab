package io.geosieve.operator.over;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.plan.WindowCall;
import io.geosieve.state.SavedState;
import org.jspecify.annotations.Nullable;

/** Numbered states of one aggregate, each of some consecutive rows. Two that adjoin combine into one. */
final class Accumulators {
    /** A state is a count; the sum, mean or chosen value; and the sum of the squared deviations from the mean. */
    private static final int CELLS = 3;

    private static final int VALUE = 1;
    private static final int SQUARES = 2;

    private final WindowCall.Kind kind;
    private final boolean takesNull;
    private Series cells = new Series();
    private int size;

    Accumulators(WindowCall.Kind kind) {
        this.kind = kind;
        takesNull = kind == WindowCall.Kind.FIRST_VALUE || kind == WindowCall.Kind.LAST_VALUE;
    }

    /** Makes this the number of states. New ones must be set before they are read. */
    void resize(int states) {
        size = states;
        cells.reserve(CELLS * states);
    }

    long bytes() {
        return 2L * CELLS * Series.BYTES_PER_ROW * size;
    }

    void clear(int state) {
        cells.setInteger(CELLS * state, 0);
    }

    /** Makes it the state of one row. COUNT(*) has no values. */
    void set(int state, @Nullable Series values, int row) {
        int at = CELLS * state;
        cells.setInteger(at, values == null || takesNull || !values.isNull(row) ? 1 : 0);
        cells.setNumber(at + SQUARES, 0);
        if (values != null) {
            cells.copy(at + VALUE, values, row);
        }
    }

    /** The result may take the place of either. */
    void combine(int earlier, int later, int result) {
        int a = CELLS * earlier;
        int b = CELLS * later;
        int at = CELLS * result;
        long countA = cells.integer(a);
        long countB = cells.integer(b);
        long count = countA + countB;
        if (countA == 0 || countB == 0) {
            choose(countA == 0 ? b : a, at);
        } else {
            switch (kind) {
                case COUNT, FIRST_VALUE -> choose(a, at);
                case LAST_VALUE -> choose(b, at);
                case MIN -> choose(cells.compareSpelled(a + VALUE, cells, b + VALUE) <= 0 ? a : b, at);
                case MAX -> choose(cells.compareSpelled(a + VALUE, cells, b + VALUE) >= 0 ? a : b, at);
                case SUM, AVG -> cells.setNumber(at + VALUE, cells.number(a + VALUE) + cells.number(b + VALUE));
                default -> {
                    // Chan's formula, which loses no digits to a large mean.
                    double step = cells.number(b + VALUE) - cells.number(a + VALUE);
                    double share = (double) countB / count;
                    cells.setNumber(
                            at + SQUARES,
                            cells.number(a + SQUARES) + cells.number(b + SQUARES) + step * step * share * countA);
                    cells.setNumber(at + VALUE, cells.number(a + VALUE) + step * share);
                }
            }
        }
        cells.setInteger(at, count);
    }

    void result(int state, Series out, int row) {
        int at = CELLS * state;
        long count = cells.integer(at);
        if (count == 0 && kind != WindowCall.Kind.COUNT) {
            out.setNull(row);
            return;
        }
        switch (kind) {
            case COUNT -> out.setInteger(row, count);
            case SUM -> out.setNumber(row, cells.number(at + VALUE));
            case AVG -> out.setNumber(row, cells.number(at + VALUE) / count);
            case VAR_POP -> out.setNumber(row, cells.number(at + SQUARES) / count);
            case VAR_SAMP -> out.setNumber(row, cells.number(at + SQUARES) / (count - 1));
            case STDDEV_POP -> out.setNumber(row, Math.sqrt(cells.number(at + SQUARES) / count));
            case STDDEV_SAMP -> out.setNumber(row, Math.sqrt(cells.number(at + SQUARES) / (count - 1)));
            default -> out.copy(row, cells, at + VALUE);
        }
    }

    void save(SavedState.Writer out) {
        out.bytes(new RowBatch(CELLS * size, new Series[] {cells}).toBytes());
    }

    void restore(SavedState.Reader in) {
        RowBatch saved = RowBatch.of(in.bytes());
        cells = saved.columns()[0];
        size = saved.size() / CELLS;
    }

    private void choose(int from, int to) {
        cells.copy(to + VALUE, cells, from + VALUE);
        cells.copy(to + SQUARES, cells, from + SQUARES);
    }
}
