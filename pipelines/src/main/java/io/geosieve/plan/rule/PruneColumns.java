package io.geosieve.plan.rule;

import io.geosieve.expr.Expr;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Splittable;
import io.geosieve.plan.Step;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells each node which of its columns are read above it, so that no other is parsed, computed, stored or sent. */
final class PruneColumns {
    private PruneColumns() {}

    static PlanNode apply(PlanNode root) {
        return prune(root, List.of());
    }

    private static PlanNode prune(PlanNode node, List<Expr.Input> needed) {
        PlanNode kept = node.keeping(needed);
        if (kept.inputs().isEmpty()) {
            return kept;
        }
        // What a final half gives comes from its partial results, and not from the rows below.
        boolean hides = kept instanceof Splittable halves && halves.step() == Step.FINAL;
        Set<Expr.Input> below = new LinkedHashSet<>(hides ? List.of() : needed);
        kept.expressions().forEach(expr -> expr.inputs().forEach(below::add));
        return kept.mapInputs(
                input -> prune(input, below.stream().filter(input::makes).toList()));
    }
}
