package io.geosieve.plan;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.options.Quantities;
import io.geosieve.stats.Budget;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stats.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Keeps the share of a scan's records that a budget allows, and gives each its weight. Only stateless nodes stand between
 * it and its aggregate.
 *
 * @param aggregate the relation of that aggregate
 * @param countsDropped whether a dropped record is still counted, where its position alone tells its group
 */
public record Sample(PlanNode input, Sampling sampling, int aggregate, boolean countsDropped) implements PlanNode {
    public Scan scan() {
        return (Scan) input;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Sample(inputs.get(0), sampling, aggregate, countsDropped);
    }

    @Override
    public List<Expr> expressions() {
        return sampling.sampler() == SamplerKind.SAOS
                ? List.of(scan().column(Source.LON, ValueType.NUMBER), scan().column(Source.LAT, ValueType.NUMBER))
                : List.of();
    }

    @Override
    public boolean isStateless() {
        return true;
    }

    @Override
    public String describe() {
        List<String> budgets = new ArrayList<>();
        sampling.accuracy()
                .ifPresent(accuracy -> budgets.add("an error of "
                        + (accuracy.relative() ? Quantities.percent(accuracy.error()) : accuracy.error())));
        sampling.latency().ifPresent(latency -> budgets.add("a latency of " + Quantities.spell(latency.lag())));
        if (sampling.budget() instanceof Budget.Fraction fraction) {
            budgets.add("a fraction of " + Quantities.percent(fraction.share()));
        }
        return "sample with " + sampling.sampler().name().toLowerCase(Locale.ROOT) + " for "
                + String.join(" and ", budgets) + ", at " + Quantities.percent(sampling.confidence()) + " confidence";
    }
}
