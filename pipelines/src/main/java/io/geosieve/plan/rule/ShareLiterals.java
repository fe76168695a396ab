package io.geosieve.plan.rule;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Latest;
import io.geosieve.plan.Output;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Route;
import io.geosieve.plan.Scan;
import io.geosieve.plan.Sort;
import io.geosieve.plan.Splittable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a continuous query into a plan that others may share, and the literals that are its own.
 *
 * @param shared the prepared tree without its conditions {@code column = literal} and {@code column IN (literals)}
 * @param columns the columns of those conditions, by which the tree routes its rows
 * @param keys each combination of the literals
 */
public record ShareLiterals(Output shared, List<Expr> columns, List<List<@Nullable Object>> keys) {
    /** Several lists multiply. */
    private static final int MOST_KEYS = 100_000;

    private static final Set<Source> COLUMNS = Set.of(Source.FIELD, Source.PROPERTY, Source.REGION_ID);

    /** A column, and the values of it that pass. */
    private record Choice(Expr column, List<Object> values) {}

    /** Takes a prepared tree. Empty if it has no such condition, or its rows would not be the same in a shared plan. */
    public static Optional<ShareLiterals> of(Output alone) {
        PlanNode top = alone.input();
        while (top instanceof Sort || top.isStateless()) {
            top = top.inputs().get(0);
        }
        PlanNode body = top instanceof Splittable halves ? halves.input() : alone.input();
        if (!(body.belowStateless() instanceof Scan scan)
                || (top instanceof Aggregate aggregate
                        && (aggregate.isRunning() || aggregate.estimation() != null || aggregate.regions() != null))) {
            return Optional.empty();
        }
        List<Choice> choices = new ArrayList<>();
        PlanNode rest = withoutChoices(body, choices);
        if (choices.isEmpty()
                || choices.stream()
                                .mapToDouble(choice -> choice.values().size())
                                .reduce(1, (a, b) -> a * b)
                        > MOST_KEYS) {
            return Optional.empty();
        }
        List<Expr> columns = choices.stream().map(Choice::column).toList();
        // One row is kept for each entity, so a record that only another query wants would hide this one's.
        if (top instanceof Latest latest
                && !columns.stream()
                        .allMatch(column ->
                                ((Expr.Input) column).as(latest.entity().type()).equals(latest.entity()))) {
            return Optional.empty();
        }
        int free = alone.all().mapToInt(PlanNode::relation).max().orElseThrow() + 1;
        PlanNode fed = columns.stream().allMatch(scan::covers)
                ? rest.rewrite(node -> node.equals(scan) ? new Route(PlanNode.NONE, scan, columns, false) : node)
                : rest;
        PlanNode routed = top instanceof Aggregate aggregate
                ? aggregate.routedBy(fed, columns)
                : top instanceof Latest latest ? latest.routedBy(fed, columns) : new Route(free, fed, columns, true);
        PlanNode input = routed instanceof Route
                ? routed
                : alone.input().rewrite(node -> node.relation() == routed.relation() ? routed : node);
        return Optional.of(new ShareLiterals(
                alone.withCell(input, Expr.Input.of(routed.relation(), Source.TAG, ValueType.INTEGER)),
                columns,
                combinations(choices)));
    }

    /** Stored routes list their literals in the order of the choices: those on the record first, each as written. */
    private static PlanNode withoutChoices(PlanNode node, List<Choice> choices) {
        if (node.inputs().isEmpty()) {
            return node;
        }
        List<PlanNode> inputs = new ArrayList<>(node.inputs());
        inputs.set(0, withoutChoices(inputs.get(0), choices));
        if (!(node instanceof Filter filter)) {
            return node.withInputs(inputs);
        }
        List<Expr> others = new ArrayList<>();
        for (Expr condition : Expr.conjuncts(filter.condition())) {
            choice(condition).ifPresentOrElse(choices::add, () -> others.add(condition));
        }
        return Filter.of(inputs.get(0), others);
    }

    /** The literals have been converted for the comparison by now. NULL equals nothing. */
    private static Optional<Choice> choice(Expr condition) {
        if (!(condition instanceof Expr.Call call)
                || (call.operator() != Operation.EQUAL && call.operator() != Operation.IN)) {
            return Optional.empty();
        }
        List<Expr> others = new ArrayList<>(call.arguments());
        Expr column =
                others.remove(call.operator() == Operation.EQUAL && others.get(0) instanceof Expr.Constant ? 1 : 0);
        if (!(column instanceof Expr.Input input && COLUMNS.contains(input.source()))
                || !others.stream().allMatch(Expr.Constant.class::isInstance)) {
            return Optional.empty();
        }
        return Optional.of(new Choice(
                column,
                others.stream()
                        .flatMap(literal -> Stream.ofNullable(((Expr.Constant) literal).value()))
                        .toList()));
    }

    private static List<List<@Nullable Object>> combinations(List<Choice> choices) {
        List<List<@Nullable Object>> keys = List.of(List.of());
        for (Choice choice : choices) {
            List<List<@Nullable Object>> longer = new ArrayList<>();
            for (List<@Nullable Object> key : keys) {
                for (Object value : choice.values()) {
                    List<@Nullable Object> next = new ArrayList<>(key);
                    next.add(value);
                    longer.add(next);
                }
            }
            keys = longer;
        }
        return keys;
    }
}
