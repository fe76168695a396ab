package io.geosieve.plan;

import io.geosieve.expr.Expr;
import java.util.List;

/**
 * The rows of all its inputs. It hides their columns.
 *
 * @param values for each input, what it gives for each column
 */
public record Union(int relation, List<PlanNode> inputs, List<Expr.Input> columns, List<List<Expr>> values)
        implements PlanNode {
    @Override
    public PlanNode withInputs(List<PlanNode> others) {
        return new Union(relation, others, columns, values);
    }

    @Override
    public List<Expr> expressions() {
        return values.stream().flatMap(List::stream).toList();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Union(
                relation,
                inputs,
                needed,
                values.stream()
                        .map(each -> needed.stream()
                                .map(column -> each.get(columns.indexOf(column)))
                                .toList())
                        .toList());
    }

    @Override
    public String describe() {
        return "union all";
    }
}
