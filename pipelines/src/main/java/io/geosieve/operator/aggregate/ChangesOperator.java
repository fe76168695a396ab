package io.geosieve.operator.aggregate;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Selection;
import io.geosieve.plan.Changes;
import java.util.function.IntFunction;

/** Runs a {@link Changes}. The aggregate below it holds the alerts, since it must also give the groups that fell silent. */
public final class ChangesOperator extends Selection {
    private final FinalAggregate aggregate;
    private final Evaluator condition;
    private final Evaluator groups;
    private final IntFunction<long[]> ends;
    private final Series changed = new Series();
    private final Series states = new Series();

    public ChangesOperator(Changes node, ColumnSource input, OperatorContext context) {
        super(input, context);
        aggregate = context.operator(node.aggregate(), FinalAggregate.class).orElseThrow();
        condition = input.values(node.condition());
        groups = input.values(node.group());
        ends = input.times(node.windowEnd());
    }

    @Override
    public void process(int rows) {
        Series passes = condition.evaluate(rows);
        Series names = groups.evaluate(rows);
        long[] end = ends.apply(rows);
        changed.reserve(rows);
        states.reserve(rows);
        for (int row = 0; row < rows; row++) {
            changed.setBoolean(row, aggregate.alerts().test(end[row], names.text(row), passes.isTrue(row)));
            states.setText(row, passes.isTrue(row) ? "raised" : "cleared");
        }
        emitWhere(changed, rows);
    }

    @Override
    protected Evaluator column(Expr.Input column) {
        Series out = new Series();
        return column.source() == Source.STATE ? rows -> out.gather(states, selected, rows) : super.column(column);
    }
}
