package io.geosieve.expr;

import io.geosieve.data.Series;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Several expressions on the same rows. For one thread. */
public final class Evaluators {
    private final List<Evaluator> each;
    private final Series[] results;

    public Evaluators(List<Expr> exprs, Function<Expr.Input, Evaluator> inputs, ZoneId zone) {
        each = new ArrayList<>();
        for (Expr expr : exprs) {
            each.add(Evaluator.of(expr, inputs, zone));
        }
        results = new Series[exprs.size()];
    }

    /** Valid until the next call. */
    public Series[] evaluate(int rows) {
        for (int i = 0; i < results.length; i++) {
            results[i] = each.get(i).evaluate(rows);
        }
        return results;
    }

    /** One row of several series, as cells. */
    public static List<@Nullable Object> row(Series[] columns, int row, ZoneId zone) {
        List<@Nullable Object> cells = new ArrayList<>(columns.length);
        for (Series column : columns) {
            cells.add(column.get(row, zone));
        }
        return cells;
    }
}
