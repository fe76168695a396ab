package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a column for each of the window functions that share a PARTITION BY and an ORDER BY. Rows that tie stay in the
 * order of their coming.
 *
 * @param release null if all rows wait for the end of the input
 * @param columns those of the input that it stores
 */
public record Over(
        int relation,
        PlanNode input,
        List<Expr> partition,
        List<Sort.Order> order,
        List<WindowCall> calls,
        @Nullable Release release,
        List<Expr.Input> columns)
        implements PlanNode {
    /**
     * How rows go on before the input ends: each waits until the watermark has passed its clock.
     *
     * @param byWindow whether all rows of a partition have the same clock. Else partitions are in the order of the clock.
     * @param patience in milliseconds: how far a row that waits for later ones can hold back the watermark
     */
    public record Release(Expr clock, boolean byWindow, long patience) implements Serializable {}

    /** How far the frames reach beyond the current row: in rows, or else in the value that they are ordered by. */
    public double ahead(boolean rows) {
        return calls.stream()
                .flatMap(call -> Stream.of(call.from(), call.to()))
                .filter(edge -> edge.rows() == rows)
                .mapToDouble(WindowCall.Edge::offset)
                .reduce(0, Math::max);
    }

    /** Whether a row may go on after rows of a later time. */
    public boolean holdsRowsBack() {
        return release != null && !release.byWindow() && (ahead(true) > 0 || ahead(false) > 0);
    }

    /** What it keeps of each row, beginning with its {@link #columns}. */
    public List<Expr> stored() {
        return Stream.concat(columns.stream(), expressions().stream())
                .distinct()
                .toList();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Over(relation, inputs.get(0), partition, order, calls, release, columns);
    }

    @Override
    public List<Expr> expressions() {
        return Stream.of(
                        partition.stream(),
                        order.stream().map(Sort.Order::by),
                        calls.stream().flatMap(call -> call.arguments().stream()),
                        Stream.ofNullable(release).map(Release::clock))
                .flatMap(Function.identity())
                .toList();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Over(
                relation,
                input,
                partition,
                order,
                calls.stream().filter(call -> needed.contains(call.column())).toList(),
                release,
                needed.stream().filter(input::makes).toList());
    }

    @Override
    public String describe() {
        return "compute " + (calls.isEmpty() ? "nothing" : joined(calls))
                + (partition.isEmpty() ? " over all rows" : " over the rows of each " + ExprText.list(partition))
                + (order.isEmpty() ? "" : ", ordered by " + joined(order));
    }

    @Override
    public String stateLayout() {
        return describe() + "; rows of "
                + joined(stored().stream().map(ExprText::of).toList());
    }

    private static String joined(List<?> parts) {
        return parts.stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
