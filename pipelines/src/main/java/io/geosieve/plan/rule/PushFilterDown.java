package io.geosieve.plan.rule;

import static java.util.Objects.requireNonNull;

import io.geosieve.expr.Expr;
import io.geosieve.plan.Filter;
import io.geosieve.plan.IntervalJoin;
import io.geosieve.plan.Join;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tests a condition before the joins, if it needs only the rows that they start from. A dropped row then costs no join. */
final class PushFilterDown {
    private PushFilterDown() {}

    static PlanNode apply(PlanNode node) {
        if (!(node instanceof Filter filter)) {
            return node;
        }
        PlanNode floor = floor(filter.input());
        Map<Boolean, List<Expr>> parts =
                Expr.conjuncts(filter.condition()).stream().collect(Collectors.partitioningBy(floor::covers));
        return add(push(filter.input(), requireNonNull(parts.get(true))), requireNonNull(parts.get(false)));
    }

    private static PlanNode floor(PlanNode node) {
        return passes(node) ? floor(node.inputs().get(0)) : node;
    }

    private static boolean passes(PlanNode node) {
        return node instanceof Project
                || node instanceof Filter
                || (node instanceof Join && node.isStateless())
                || (node instanceof IntervalJoin join && !join.kind().keepsRight());
    }

    private static PlanNode push(PlanNode node, List<Expr> conditions) {
        if (!passes(node) || (node instanceof Filter filter && !passes(filter.input()))) {
            return add(node, conditions);
        }
        List<PlanNode> inputs = new ArrayList<>(node.inputs());
        inputs.set(0, push(inputs.get(0), conditions));
        return node.withInputs(inputs);
    }

    private static PlanNode add(PlanNode node, List<Expr> conditions) {
        return node instanceof Filter filter
                ? Filter.of(
                        filter.input(),
                        Stream.concat(Expr.conjuncts(filter.condition()).stream(), conditions.stream())
                                .toList())
                : Filter.of(node, conditions);
    }
}
