package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * ORDER BY and LIMIT. Rows that tie stay in the order of their coming.
 *
 * @param limit the most rows, or the most for each value of {@code limitBy}
 * @param eachWindow whether it starts afresh whenever its input says that a window is complete
 * @param columns those of the input that it stores
 */
public record Sort(
        PlanNode input, List<Order> order, long limit, List<Expr> limitBy, boolean eachWindow, List<Expr.Input> columns)
        implements PlanNode {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    public record Order(Expr by, boolean descending, boolean nullsFirst) implements Serializable {
        @Override
        public String toString() {
            return ExprText.of(by) + (descending ? " DESC" : "");
        }
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Sort(inputs.get(0), order, limit, limitBy, eachWindow, columns);
    }

    @Override
    public List<Expr> expressions() {
        return Stream.concat(order.stream().map(Order::by), limitBy.stream()).toList();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Sort(input, order, limit, limitBy, eachWindow, needed);
    }

    @Override
    public String describe() {
        List<String> parts = new ArrayList<>();
        if (!order.isEmpty()) {
            parts.add("sort by " + order.stream().map(Order::toString).collect(Collectors.joining(", ")));
        }
        if (limit != NO_LIMIT) {
            parts.add("keep the first " + limit + (limitBy.isEmpty() ? "" : " of each " + ExprText.list(limitBy)));
        }
        return String.join(", and ", parts) + (eachWindow ? " in each window" : "");
    }
}
