package io.geosieve.operator;

import io.geosieve.expr.Evaluator;
import io.geosieve.plan.Filter;

/** Runs a {@link Filter}. */
public final class FilterOperator extends Selection {
    private final Evaluator condition;

    public FilterOperator(Filter node, ColumnSource input, OperatorContext context) {
        super(input, context);
        condition = input.values(node.condition());
    }

    @Override
    public void process(int rows) {
        emitWhere(condition.evaluate(rows), rows);
    }
}
