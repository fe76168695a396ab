package io.geosieve.plan.rule;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Join;
import io.geosieve.plan.PlanNode;

/** Computes the keys of an aggregate once for each region, where they are properties of one joined layer. */
final class GroupByRegion {
    private GroupByRegion() {}

    static PlanNode apply(PlanNode node) {
        if (!(node instanceof Aggregate aggregate) || aggregate.regions() != null) {
            return node;
        }
        for (PlanNode below = aggregate.input();
                below.isStateless();
                below = below.inputs().get(0)) {
            if (below instanceof Join join
                    && join.match() instanceof Join.Spatial spatial
                    && spatial.shape() == null
                    && !join.kind().keepsLeft()
                    && aggregate.aggregation().keys().stream().allMatch(join.right()::covers)) {
                return aggregate.with(
                        aggregate.input(),
                        aggregate.estimation(),
                        new Aggregate.ByRegion(
                                join.relation(),
                                Expr.Input.of(join.right().relation(), Source.REGION, ValueType.INTEGER),
                                null));
            }
        }
        return node;
    }
}
