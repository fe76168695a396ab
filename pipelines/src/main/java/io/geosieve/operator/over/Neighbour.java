package io.geosieve.operator.over;

import io.geosieve.data.Series;
import io.geosieve.plan.WindowCall;
import org.jspecify.annotations.Nullable;

/** LAG and LEAD. */
final class Neighbour implements WindowFunction {
    private final Partition rows;
    private final long offset;
    private final Series values;
    private final @Nullable Series defaults;

    Neighbour(WindowCall call, Partition rows) {
        this.rows = rows;
        offset = (long) call.from().offset();
        values = rows.column(call.arguments().get(0));
        defaults = call.arguments().size() > 1 ? rows.column(call.arguments().get(1)) : null;
    }

    @Override
    public void compute(long position, Series out, int row) {
        long other = position + offset;
        if (other >= 0 && other < rows.size()) {
            out.copy(row, values, rows.row(other));
        } else if (defaults != null) {
            out.copy(row, defaults, rows.row(position));
        } else {
            out.setNull(row);
        }
    }

    @Override
    public void compute(long position, int count, Series out, int row) {
        int first = (int) Math.min(count, Math.max(0, -(position + offset)));
        int end = (int) Math.max(first, Math.min(count, rows.size() - (position + offset)));
        WindowFunction.super.compute(position, first, out, row);
        if (first < end) {
            out.copy(row + first, values, rows.row(position + offset + first), end - first);
        }
        WindowFunction.super.compute(position + end, count - end, out, row + end);
    }

    @Override
    public long firstNeeded(long next) {
        return next + offset;
    }
}
