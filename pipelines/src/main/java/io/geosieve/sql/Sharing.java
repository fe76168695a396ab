package io.geosieve.sql;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.plan.Output;
import io.geosieve.plan.Plan;
import io.geosieve.plan.rule.Optimizer;
import io.geosieve.plan.rule.ShareLiterals;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A continuous query split into a plan that others may share, and the literals that are its own.
 *
 * @param columns the columns whose literals may differ, for people
 * @param keys each combination of the literals, once
 */
public record Sharing(Planned alone, Output shared, String columns, List<List<@Nullable Object>> keys) {
    /** Empty for a query whose rows would not be the same in a shared plan, or that has no literal to take out. */
    public static Optional<Sharing> of(Planned alone) {
        Output prepared = alone.prepared();
        if (prepared == null
                || !alone.continuous()
                || alone.into() != null
                || alone.streamPlan().lookback() != null) {
            return Optional.empty();
        }
        return ShareLiterals.of(prepared)
                .map(split -> new Sharing(
                        alone,
                        split.shared(),
                        ExprText.list(split.columns().stream()
                                .map(column -> ((Expr.Input) column).as(ValueType.ANY))
                                .distinct()
                                .toList()),
                        keys(split)));
    }

    /** A query's {@link #shape()} and {@link #keys}. */
    public record Literals(Object shape, List<List<@Nullable Object>> keys) {}

    /** Much cheaper than planning the query. It may share a plan if one of the same shape was found to by {@link #of}. */
    public static Optional<Literals> literals(Statement.CreateQuery create, Schema schema) {
        return Planner.prepare(create, schema)
                .flatMap(ShareLiterals::of)
                .map(split -> new Literals(split.shared(), keys(split)));
    }

    private static List<List<@Nullable Object>> keys(ShareLiterals split) {
        return split.keys().stream().map(Series::canonical).distinct().toList();
    }

    /** Equal for the queries that may share a plan, and for that plan. */
    public static Object shape(Planned plan) {
        return Objects.requireNonNull(plan.prepared());
    }

    public Object shape() {
        return shared;
    }

    /** The plan that serves them all. */
    public Planned planned() {
        Plan own = alone.plan();
        return new Planned(
                alone.name(),
                new Plan(own.id(), Optimizer.finish(shared, own.zone()), own.zone()),
                null,
                alone.layer(),
                shared,
                alone.traits());
    }
}
