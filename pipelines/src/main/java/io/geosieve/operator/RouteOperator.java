package io.geosieve.operator;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.plan.Route;
import java.time.ZoneOffset;

/** Runs a {@link Route}. */
public final class RouteOperator extends Selection {
    private final Route node;
    private final Evaluators keys;
    private final Series marks = new Series();

    public RouteOperator(Route node, ColumnSource input, OperatorContext context) {
        super(input, context);
        this.node = node;
        keys = input.values(node.keys());
    }

    @Override
    public void process(int rows) {
        Series[] parts = keys.evaluate(rows);
        if (!node.tags()) {
            context.routes().mayWant(parts, rows, marks.reserve(rows));
            emitWhere(marks, rows);
            return;
        }
        inputSize = rows;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            for (RouteTable.Route route :
                    context.routes().routes(Series.canonical(Evaluators.row(parts, row, ZoneOffset.UTC)))) {
                if (route.joined() <= context.routesSeen().revision()) {
                    reserve(count + 1);
                    marks.reserve(count + 1).setInteger(count, route.tag());
                    selected[count++] = row;
                }
            }
        }
        emit(count);
    }

    @Override
    protected Evaluator column(Expr.Input column) {
        return column.source() == Source.TAG ? rows -> marks : super.column(column);
    }
}
