package io.geosieve.operator.over;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Series;
import io.geosieve.expr.Expr;
import io.geosieve.plan.WindowCall;
import io.geosieve.state.SavedState;

/** ROW_NUMBER, RANK, DENSE_RANK and NTILE. */
final class Ranking implements WindowFunction {
    private final WindowCall call;
    private final Partition rows;
    private long rank;

    Ranking(WindowCall call, Partition rows) {
        this.call = call;
        this.rows = rows;
    }

    @Override
    public void compute(long position, Series out, int row) {
        rank = switch (call.kind()) {
            case RANK -> tiesWithPrevious(position) ? rank : position + 1;
            case DENSE_RANK -> tiesWithPrevious(position) ? rank : rank + 1;
            case NTILE -> tile(position);
            default -> position + 1;
        };
        out.setInteger(row, rank);
    }

    @Override
    public long firstNeeded(long next) {
        return next - 1;
    }

    @Override
    public void save(SavedState.Writer out) {
        out.numbers(rank);
    }

    @Override
    public void restore(SavedState.Reader in) {
        rank = in.numbers(1)[0];
    }

    private boolean tiesWithPrevious(long position) {
        return position > 0 && rows.compareToRange(position - 1, position, 0) == 0;
    }

    /** Where the rows do not divide evenly, the first tiles have one more. */
    private long tile(long position) {
        long tiles = (Long) requireNonNull(((Expr.Constant) call.arguments().get(0)).value());
        long small = rows.size() / tiles;
        long larger = rows.size() % tiles;
        return 1 + (position < larger * (small + 1) ? position / (small + 1) : (position - larger) / small);
    }
}
