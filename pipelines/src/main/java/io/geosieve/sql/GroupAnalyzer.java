package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Aggregation;
import io.geosieve.plan.Changes;
import io.geosieve.plan.Filter;
import io.geosieve.plan.IntervalJoin;
import io.geosieve.plan.Join;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Sample;
import io.geosieve.plan.Scan;
import io.geosieve.plan.Step;
import io.geosieve.plan.TableFunction;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the aggregate of a SELECT, with its windows, its sample, and its HAVING. */
final class GroupAnalyzer {
    private final Query.Select select;
    private final Analysis analysis;
    private final Subqueries subqueries;
    private final int relation;

    GroupAnalyzer(Query.Select select, Analysis analysis, Subqueries subqueries, int relation) {
        this.select = select;
        this.analysis = analysis;
        this.subqueries = subqueries;
        this.relation = relation;
    }

    /**
     * Returns the groups that pass. They have no names yet.
     *
     * @param conditions those of WHERE, which the input has applied
     * @param written the windows that the SELECT asks for, if any
     * @param running whether each of those holds all rows up to its end
     */
    Relation aggregate(
            Relation input,
            List<Expr> conditions,
            @Nullable Windows written,
            boolean running,
            Aggregates aggregates,
            Projection shown) {
        Aggregation aggregation = aggregates.aggregation(shown.keys());
        Windows windows = written != null ? written : implied(input, shown.keys());
        Aggregate.Windowing windowing = windows == null
                ? null
                : new Aggregate.Windowing(clock(select, input), windows, written != null && running);
        if (written != null && running && !input.node().ends()) {
            aggregates.checkBounded(select.at());
        }
        Optional<Join> right = input.node()
                .flow(Join.class)
                .filter(join -> join.kind() == Join.Kind.RIGHT
                        && join.match() instanceof Join.Spatial match
                        && match.shape() == null
                        && isOwn(join, input.node()))
                .findAny();
        boolean plain = windows == null && !select.clauses().hasBudget();
        Aggregate.ByRegion regions = right.filter(join -> !plain || groupsByRegion(join.right(), aggregation))
                .map(join -> allRegions(join, aggregation, conditions))
                .orElse(null);
        PlanNode node = input.node()
                .rewrite(each -> each instanceof Join join && regions != null && join.relation() == regions.join()
                        ? join.with(Join.Kind.INNER, join.match())
                        : each);
        node = subqueries.attach(node, aggregation.expressions(), UnaryOperator.identity());
        if (windowing != null
                && !(windowing.time() instanceof Expr.Input time
                        && time.source() == Source.TIME
                        && node.flow(Join.class).allMatch(Join::isStateless)
                        && node.flow(IntervalJoin.class)
                                .noneMatch(join -> join.kind().keepsRight()))) {
            node = new Filter(
                    node,
                    Expr.Call.of(
                            Operation.NOT,
                            ValueType.BOOLEAN,
                            Expr.Call.of(Operation.IS_NULL, ValueType.BOOLEAN, windowing.time())));
        }
        boolean overEstimates = node.all(Sample.class).findAny().isPresent();
        Aggregate.Estimation estimation = estimation(node);
        if (estimation != null) {
            node = node.rewrite(each -> each.relation() == estimation.scan()
                    ? new Sample(each, estimation.sampling(), relation, false)
                    : each);
        }
        boolean alerts = select.clauses().has(Clauses.Kind.CHANGES);
        Aggregate aggregate = new Aggregate(
                relation, Step.WHOLE, node, aggregation, windowing, estimation, regions, alerts, overEstimates, 0);
        Map<Role, Expr> roles = roles(aggregate, written != null, input, shown);
        return new Relation(
                having(aggregate, shown),
                new ListedColumns(List.of(), List.of()),
                roles,
                written != null || windows == null ? windows : input.windows(),
                List.of());
    }

    /** An endless input can be grouped without a WINDOW only by the windows that it has already. */
    private @Nullable Windows implied(Relation input, List<Expr> keys) {
        Windows inner = input.windows();
        if (input.node().ends()) {
            return null;
        }
        if (inner != null && keys.stream().anyMatch(input::isWindowBound)) {
            return new Windows(inner.every(), inner.every(), inner.zone(), inner.fromMonday());
        }
        if (select.distinct() && select.from().get(0).source() instanceof Query.Union) {
            throw select.at()
                    .error(
                            "UNION and DISTINCT would have to remember every row of an endless input. Use UNION ALL, or DISTINCT with a WINDOW");
        }
        String name = select.from().get(0).source() instanceof From.Named named ? named.name() : "the input";
        throw select.at()
                .error((analysis.isNamed()
                                ? "a named query is continuous"
                                : "an aggregate over an endless input would never give a row")
                        + Emission.advice(name, true)
                        + (inner == null ? "" : ", or GROUP BY window_start"));
    }

    static Expr clock(Query.Select select, Relation input) {
        return input.role(Role.CLOCK)
                .orElseThrow(() -> select.window()
                        .map(From.Window::at)
                        .orElse(select.at())
                        .error(
                                input.role(Role.TIME).isPresent()
                                        ? "windows over an endless input need the time that its rows come by, and here another column is called time. Give that another name"
                                        : "windows need a time, and this relation has none. Select a column AS time"));
    }

    /** Whether the join is in this SELECT's own FROM, and not in a subquery. */
    private boolean isOwn(Join join, PlanNode input) {
        return select.from().stream().anyMatch(written -> written.at().equals(analysis.place(join.relation())))
                && input.flow().anyMatch(join::equals);
    }

    /** Whether the layer is all that is joined, gives all of the key, and is not aggregated. */
    private boolean groupsByRegion(PlanNode layer, Aggregation aggregation) {
        return select.from().size() <= 2
                && aggregation.keys().stream().allMatch(layer::covers)
                && aggregation.expressions().stream()
                        .skip(aggregation.keys().size())
                        .noneMatch(value -> value.inputs().findAny().isPresent() && layer.covers(value));
    }

    /** A grouped right join of a layer shows a region without a record in every window, with counts of 0. */
    private Aggregate.ByRegion allRegions(Join join, Aggregation aggregation, List<Expr> conditions) {
        PlanNode layer = join.right();
        if (!groupsByRegion(layer, aggregation)) {
            throw select.at()
                    .error(
                            "with windows or a budget, the RIGHT JOIN of a layer must be the only join, with aggregates of records grouped by nothing but the region's properties. Else aggregate in a subquery, and join the layer to that");
        }
        Expr shown = Expr.allOf(conditions.stream().filter(layer::covers).toList());
        return new Aggregate.ByRegion(
                join.relation(),
                Expr.Input.of(layer.relation(), Source.REGION, ValueType.INTEGER),
                shown == null ? Binder.constant(true) : shown);
    }

    /** Sampling is right only where each kept record reaches the aggregate with its weight. */
    private Aggregate.@Nullable Estimation estimation(PlanNode input) {
        Sampling sampling = analysis.sampling(select);
        if (sampling == null) {
            return null;
        }
        if (!(input.belowStateless() instanceof Scan scan)) {
            throw select.at()
                    .error(
                            input.belowStateless() instanceof TableFunction
                                    ? "tracks are never sampled, so SYNOPSIS and EVENTS take no budget"
                                    : "a budget samples the records of a stream on their way to the first aggregate. Put it on that SELECT, or drop it");
        }
        return new Aggregate.Estimation(scan.relation(), sampling);
    }

    private PlanNode having(Aggregate aggregate, Projection shown) {
        Expr test = shown.having();
        if (test == null) {
            return aggregate;
        }
        PlanNode groups = subqueries.attach(aggregate, List.of(test), shown::ofGroup);
        if (!aggregate.alerts()) {
            return new Filter(groups, test);
        }
        // Only the regions of a right join, and the total of a window, are tested before they have had a record.
        if (aggregate.regions() == null
                && (aggregate.isRunning() || !aggregate.aggregation().keys().isEmpty())
                && !AlertCondition.mayBe(true, test)) {
            analysis.objections()
                    .add(
                            select.clauses()
                                    .place(Clauses.Kind.CHANGES, select.at())
                                    .error(
                                            "this alert can never be raised: only a group without records meets its HAVING, and such a group is not tested."
                                                    + " With HAVING COUNT(*) > 0, a group that falls silent is cleared. RIGHT JOIN tests empty regions"));
        }
        return new Changes(shown.trail().alerts(), groups, relation, test);
    }

    /** A role that is a part of the key stays one. */
    private Map<Role, Expr> roles(Aggregate aggregate, boolean ownWindows, Relation input, Projection shown) {
        Map<Role, Expr> roles = new EnumMap<>(Role.class);
        input.roles().forEach((role, column) -> {
            if (shown.keys().contains(column) && role != Role.NOTE) {
                roles.put(role, shown.ofGroup(column));
            }
        });
        roles.put(Role.NOTE, aggregate.column(Source.NOTE, ValueType.TEXT));
        if (aggregate.windowing() != null) {
            roles.put(Role.CLOCK, aggregate.column(Source.TIME, ValueType.TIME));
            roles.put(Role.TIME, aggregate.column(Source.TIME, ValueType.TIME));
        }
        if (ownWindows) {
            roles.put(Role.WINDOW_END, aggregate.column(Source.WINDOW_END, ValueType.TIME));
            roles.compute(
                    Role.WINDOW_START,
                    (role, inner) ->
                            aggregate.isRunning() ? null : aggregate.column(Source.WINDOW_START, ValueType.TIME));
        }
        return roles;
    }
}
