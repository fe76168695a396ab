package io.geosieve.plan.rule;

import io.geosieve.expr.Expr;
import io.geosieve.plan.Filter;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Project;
import io.geosieve.plan.Sample;
import io.geosieve.plan.Scan;
import io.geosieve.plan.Sort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells each scan of the conditions and the limit right above it, so that a history can answer by a lookup. */
final class NarrowScan {
    private NarrowScan() {}

    /** The sort is the one above the node, if only projections stand between them. */
    static PlanNode apply(PlanNode node, @Nullable Sort above) {
        PlanNode input = node instanceof Filter filter ? filter.input() : node;
        if (input instanceof Scan || input instanceof Sample) {
            List<Expr> conditions = node instanceof Filter filter ? Expr.conjuncts(filter.condition()) : List.of();
            return node.rewrite(
                    each -> each instanceof Scan scan ? scan.with(scan.source().narrowed(conditions, above)) : each);
        }
        return node.mapInputs(
                each -> apply(each, node instanceof Sort sort ? sort : node instanceof Project ? above : null));
    }
}
