package io.geosieve.operator;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The current batch of an operator's output, by column. A reader asks for each column once, when it is built, and gets a
 * function from the batch's size to the values. A column is computed only when that is called, and once for a batch.
 * The values are only to be read, and only until the next batch.
 */
public abstract class ColumnSource {
    /** In place of a time that is NULL. */
    public static final long NO_TIME = Long.MIN_VALUE;

    private final ZoneId zone;
    private final Map<Expr.Input, IntFunction<Series>> series = new HashMap<>();
    private final Map<Expr.Input, IntFunction<double[]>> numbers = new HashMap<>();
    private final Map<Expr.Input, IntFunction<long[]>> times = new HashMap<>();
    private final Map<Expr.Input, IntFunction<int[]>> ids = new HashMap<>();
    private long batch;

    ColumnSource(ZoneId zone) {
        this.zone = zone;
    }

    /** What computes one of its columns. */
    protected abstract Evaluator column(Expr.Input column);

    /** Worth overriding where the doubles are at hand. */
    protected IntFunction<double[]> numberColumn(Expr.Input column) {
        return toNumbers(values(column));
    }

    protected IntFunction<long[]> timeColumn(Expr.Input column) {
        return toTimes(values(column));
    }

    /** Row numbers never leave the thread that made them, so only it and the operators that select from it have any. */
    protected IntFunction<int[]> idColumn(Expr.Input column) {
        throw new IllegalArgumentException("there are no row numbers in " + column);
    }

    public final Evaluator values(Expr expr) {
        return expr instanceof Expr.Input input
                ? once(series, input, () -> column(input)::evaluate)::apply
                : Evaluator.of(expr, this::values, zone);
    }

    public final Evaluators values(List<? extends Expr> exprs) {
        return new Evaluators(List.copyOf(exprs), this::values, zone);
    }

    /** NaN where there is no number. */
    public final IntFunction<double[]> numbers(Expr expr) {
        return expr instanceof Expr.Input input
                ? once(numbers, input, () -> numberColumn(input))
                : toNumbers(values(expr));
    }

    /** Milliseconds since 1970, or {@link #NO_TIME}. */
    public final IntFunction<long[]> times(Expr expr) {
        return expr instanceof Expr.Input input ? once(times, input, () -> timeColumn(input)) : toTimes(values(expr));
    }

    /** Negative where there is none. */
    public final IntFunction<int[]> ids(Expr.Input column) {
        return once(ids, column, () -> idColumn(column));
    }

    /** The rows have changed, so every column is computed anew. */
    protected final void nextBatch() {
        batch++;
    }

    private <T> IntFunction<T> once(
            Map<Expr.Input, IntFunction<T>> known, Expr.Input column, Supplier<IntFunction<T>> maker) {
        IntFunction<T> found = known.get(column);
        if (found == null) {
            found = new Cached<>(maker.get());
            known.put(column, found);
        }
        return found;
    }

    private final class Cached<T> implements IntFunction<T> {
        private final IntFunction<T> source;
        private @Nullable T values;
        private long of;

        Cached(IntFunction<T> source) {
            this.source = source;
        }

        @Override
        public T apply(int rows) {
            if (values == null || of != batch) {
                values = source.apply(rows);
                of = batch;
            }
            return values;
        }
    }

    protected static IntFunction<double[]> toNumbers(Evaluator source) {
        double[][] buffer = {new double[0]};
        return rows -> {
            Series values = source.evaluate(rows);
            double[] out = buffer[0].length < rows ? new double[2 * rows] : buffer[0];
            for (int row = 0; row < rows; row++) {
                out[row] = values.number(row);
            }
            buffer[0] = out;
            return out;
        };
    }

    protected static IntFunction<long[]> toTimes(Evaluator source) {
        long[][] buffer = {new long[0]};
        return rows -> {
            Series values = source.evaluate(rows);
            long[] out = buffer[0].length < rows ? new long[2 * rows] : buffer[0];
            for (int row = 0; row < rows; row++) {
                out[row] = values.isNull(row) ? NO_TIME : values.integer(row);
            }
            buffer[0] = out;
            return out;
        };
    }
}
