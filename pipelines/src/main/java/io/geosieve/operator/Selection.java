package io.geosieve.operator;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import java.util.Arrays;
import java.util.function.IntFunction;

/** An operator whose rows are some of its input's, each any number of times. Only the columns that are read are copied. */
public abstract class Selection extends Operator {
    protected final ColumnSource input;

    /** For each row, its number in the input's batch; negative where an outer join has none. */
    protected int[] selected = new int[0];

    /** The size of the input's batch; 0 for rows that come after it has ended. */
    protected int inputSize;

    protected Selection(ColumnSource input, OperatorContext context) {
        super(context);
        this.input = input;
    }

    protected final void reserve(int rows) {
        if (selected.length < rows) {
            selected = Arrays.copyOf(selected, 2 * rows);
        }
    }

    /** Emits the rows of the input's batch whose test is true. */
    protected final void emitWhere(Series test, int rows) {
        inputSize = rows;
        reserve(rows);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            selected[count] = row;
            count += test.isTrue(row) ? 1 : 0;
        }
        emit(count);
    }

    @Override
    protected Evaluator column(Expr.Input column) {
        Evaluator source = input.values(column);
        Series out = new Series();
        return rows -> out.gather(inputSize == 0 ? out : source.evaluate(inputSize), selected, rows);
    }

    @Override
    protected IntFunction<double[]> numberColumn(Expr.Input column) {
        IntFunction<double[]> source = input.numbers(column);
        double[][] buffer = {new double[0]};
        return rows -> {
            double[] out = buffer[0].length < rows ? new double[2 * rows] : buffer[0];
            double[] values = inputSize == 0 ? out : source.apply(inputSize);
            int[] from = selected;
            for (int row = 0; row < rows; row++) {
                out[row] = from[row] < 0 ? Double.NaN : values[from[row]];
            }
            buffer[0] = out;
            return out;
        };
    }

    @Override
    protected IntFunction<long[]> timeColumn(Expr.Input column) {
        IntFunction<long[]> source = input.times(column);
        long[][] buffer = {new long[0]};
        return rows -> {
            long[] out = buffer[0].length < rows ? new long[2 * rows] : buffer[0];
            long[] values = inputSize == 0 ? out : source.apply(inputSize);
            int[] from = selected;
            for (int row = 0; row < rows; row++) {
                out[row] = from[row] < 0 ? NO_TIME : values[from[row]];
            }
            buffer[0] = out;
            return out;
        };
    }

    @Override
    protected IntFunction<int[]> idColumn(Expr.Input column) {
        IntFunction<int[]> source = input.ids(column);
        int[][] buffer = {new int[0]};
        return rows -> {
            int[] out = buffer[0].length < rows ? new int[2 * rows] : buffer[0];
            int[] values = source.apply(inputSize);
            for (int row = 0; row < rows; row++) {
                out[row] = values[selected[row]];
            }
            buffer[0] = out;
            return out;
        };
    }
}
