package io.geosieve.plan.rule;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Join;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Sample;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stats.Sampling;
import java.util.Optional;

/**
 * Gives the balanced sampler its strata. It needs groups that a record's own position tells; without them all records
 * take one rate.
 */
final class StratifySample {
    private StratifySample() {}

    static PlanNode apply(PlanNode node) {
        if (!(node instanceof Aggregate aggregate)
                || aggregate.estimation() == null
                || aggregate.estimation().sampling().sampler() != SamplerKind.BALANCED) {
            return node;
        }
        int scan = aggregate.estimation().scan();
        Sampling asked = aggregate.estimation().sampling();
        Optional<Join> strata = aggregate
                .input()
                .flow(Join.class)
                .filter(join -> isStrata(join, aggregate, scan))
                .findAny();
        Sampling used = strata.isPresent()
                ? asked
                : new Sampling(asked.budget(), SamplerKind.SRS, asked.confidence(), asked.seed());
        // A record that is never read cannot be counted if a condition or another join might have changed its rows.
        boolean counts = strata.isPresent()
                && strata.get().condition() == null
                && aggregate
                                .input()
                                .flow()
                                .filter(each -> each instanceof Filter || each instanceof Join)
                                .count()
                        == 1
                && (aggregate.windowing() == null
                        || aggregate.windowing().time().equals(Expr.Input.of(scan, Source.TIME, ValueType.TIME)));
        PlanNode input = aggregate.input().rewrite(each -> {
            if (each instanceof Sample sample && sample.aggregate() == aggregate.relation()) {
                return new Sample(sample.input(), used, sample.aggregate(), counts);
            }
            if (each instanceof Join join
                    && strata.isPresent()
                    && join.relation() == strata.get().relation()
                    && join.match() instanceof Join.Spatial match) {
                return join.with(
                        join.kind(),
                        new Join.Spatial(
                                match.lon(),
                                match.lat(),
                                match.altitude(),
                                0,
                                null,
                                match.oneRegion(),
                                Expr.Input.of(scan, Source.INNER_REGION, ValueType.INTEGER)));
            }
            return each;
        });
        return aggregate.with(input, new Aggregate.Estimation(scan, used), aggregate.regions());
    }

    private static boolean isStrata(Join join, Aggregate aggregate, int scan) {
        return aggregate.regions() != null
                && aggregate.regions().join() == join.relation()
                && join.match() instanceof Join.Spatial match
                && match.metres() == 0
                && match.lon().equals(Expr.Input.of(scan, Source.LON, ValueType.NUMBER))
                && match.lat().equals(Expr.Input.of(scan, Source.LAT, ValueType.NUMBER));
    }
}
