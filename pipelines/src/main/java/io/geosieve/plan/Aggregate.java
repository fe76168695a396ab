package io.geosieve.plan;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import io.geosieve.options.Quantities;
import io.geosieve.stats.CellLayout;
import io.geosieve.stats.RateRule;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row for each group of its input, or of each window of it. It hides the input's columns.
 *
 * @param windowing null when the whole input is one window
 * @param estimation null unless the input is sampled
 * @param regions null unless the region alone decides a row's group
 * @param alerts whether a {@link Changes} reads it, which also needs the groups that have fallen silent
 * @param overEstimates whether the input holds estimates, so that no row of it is exact
 * @param routedKeys how many of the last keys tell apart the queries of a shared plan
 */
public record Aggregate(
        int relation,
        Step step,
        PlanNode input,
        Aggregation aggregation,
        @Nullable Windowing windowing,
        @Nullable Estimation estimation,
        @Nullable ByRegion regions,
        boolean alerts,
        boolean overEstimates,
        int routedKeys)
        implements PlanNode, Splittable {
    /** With {@code running}, a window holds all rows up to its end. */
    public record Windowing(Expr time, Windows windows, boolean running) implements Serializable {}

    /** {@code scan} is the relation whose records have weights. */
    public record Estimation(int scan, Sampling sampling) implements Serializable {
        public Expr.Input countWeight() {
            return Expr.Input.of(scan, Source.COUNT_WEIGHT, ValueType.NUMBER);
        }

        public Expr.Input valueWeight() {
            return Expr.Input.of(scan, Source.VALUE_WEIGHT, ValueType.NUMBER);
        }

        public Expr.Input record() {
            return Expr.Input.of(scan, Source.RECORD, ValueType.INTEGER);
        }
    }

    /**
     * Lets the keys be computed once for each region, and not for each row.
     *
     * @param join the relation of the join with the layer
     * @param region the column with the region's number
     * @param shown which regions have a row even without a record, as in a right join; null for none
     */
    public record ByRegion(
            int join, Expr.Input region, @Nullable Expr shown) implements Serializable {}

    public Expr.Input column(Source kind, ValueType type) {
        return Expr.Input.of(relation, kind, type);
    }

    public CellLayout layout() {
        return new CellLayout(aggregation.values().size(), estimation != null);
    }

    public @Nullable Windows windows() {
        return windowing == null ? null : windowing.windows();
    }

    public boolean isRunning() {
        return windowing != null && windowing.running();
    }

    /** With {@code endless}, old counts fade, as they should on a stream. */
    public RateRule newRateRule(boolean endless) {
        return RateRule.of(requireNonNull(estimation).sampling(), layout(), aggregation.aim(), windows(), endless);
    }

    public Aggregate with(PlanNode other, @Nullable Estimation estimated, @Nullable ByRegion byRegion) {
        return new Aggregate(
                relation, step, other, aggregation, windowing, estimated, byRegion, alerts, overEstimates, routedKeys);
    }

    /** The aggregate that serves any literals of these columns. */
    public Aggregate routedBy(PlanNode other, List<Expr> columns) {
        Aggregation finer = aggregation.withKeys(
                Stream.concat(aggregation.keys().stream(), columns.stream()).toList());
        return new Aggregate(
                relation, step, other, finer, windowing, estimation, regions, alerts, overEstimates, columns.size());
    }

    @Override
    public PlanNode at(Step part, PlanNode other) {
        return new Aggregate(
                relation, part, other, aggregation, windowing, estimation, regions, alerts, overEstimates, routedKeys);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return at(step, inputs.get(0));
    }

    @Override
    public List<Expr> expressions() {
        if (step == Step.FINAL) {
            return List.of();
        }
        List<Expr> all = new ArrayList<>(aggregation.expressions());
        if (windowing != null) {
            all.add(windowing.time());
        }
        if (estimation != null) {
            all.addAll(List.of(estimation.countWeight(), estimation.valueWeight(), estimation.record()));
        }
        if (regions != null) {
            all.add(regions.region());
            Stream.ofNullable(regions.shown()).forEach(all::add);
        }
        return all;
    }

    @Override
    public String describe() {
        if (step == Step.PARTIAL) {
            return "aggregate" + (aggregation.keys().isEmpty() ? "" : " by " + ExprText.list(aggregation.keys()))
                    + (regions == null || regions.shown() == null
                            ? ""
                            : ", with a row for each region without records");
        }
        Windows windows = windows();
        return windows == null
                ? "merge groups"
                : "merge "
                        + (isRunning()
                                ? "running totals"
                                : "windows of " + Quantities.spell(Duration.ofMillis(windows.size())))
                        + " every " + Quantities.spell(Duration.ofMillis(windows.every())) + " in " + windows.zone();
    }

    @Override
    public String stateLayout() {
        return "aggregate: " + aggregation.layout();
    }
}
