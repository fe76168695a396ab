package io.geosieve.operator;

import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import java.util.function.IntFunction;

/** An operator that gives its input's rows as they are, with more columns. */
public abstract class Extension extends Operator {
    protected final ColumnSource input;
    private final int relation;

    protected Extension(int relation, ColumnSource input, OperatorContext context) {
        super(context);
        this.relation = relation;
        this.input = input;
    }

    /** What computes a column of its own relation. */
    protected abstract Evaluator added(Expr.Input column);

    @Override
    public void process(int rows) {
        emit(rows);
    }

    @Override
    protected final Evaluator column(Expr.Input column) {
        return column.relation() == relation ? added(column) : input.values(column);
    }

    @Override
    protected final IntFunction<double[]> numberColumn(Expr.Input column) {
        return column.relation() == relation ? super.numberColumn(column) : input.numbers(column);
    }

    @Override
    protected final IntFunction<long[]> timeColumn(Expr.Input column) {
        return column.relation() == relation ? super.timeColumn(column) : input.times(column);
    }

    @Override
    protected final IntFunction<int[]> idColumn(Expr.Input column) {
        return input.ids(column);
    }
}
