package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregation;
import io.geosieve.plan.Assignment;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Over;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Project;
import io.geosieve.plan.Sample;
import io.geosieve.plan.Sort;
import io.geosieve.plan.WindowCall;
import io.geosieve.plan.WindowCall.Edge;
import io.geosieve.plan.WindowCall.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes the aggregate of a SELECT with EMIT REALTIME, which gives a group's row anew for each record. Each aggregate
 * becomes a window function over the group's records up to that one.
 */
final class RealtimeGroups {
    private final Query.Select select;
    private final Subqueries subqueries;

    /** That of the columns which the SELECT reads of a group. */
    private final int relation;

    private final int overRelation;

    /** Null for all records so far. */
    private final @Nullable Duration size;

    private final List<WindowCall> calls = new ArrayList<>();
    private final List<Assignment> columns = new ArrayList<>();

    RealtimeGroups(Query.Select select, Analysis analysis, Subqueries subqueries, int relation) {
        this.select = select;
        this.subqueries = subqueries;
        this.relation = relation;
        overRelation = analysis.newRelation(select.at());
        size = select.window().map(From.Window::size).orElse(null);
    }

    /** Returns the rows that pass HAVING. They have no names yet. */
    Relation aggregate(Relation input, Aggregation aggregation, Projection shown) {
        Expr clock = GroupAnalyzer.clock(select, input);
        Expr end = Expr.Input.of(relation, Source.WINDOW_END, ValueType.TIME);
        addAggregates(aggregation);
        aggregation.keys().stream().distinct().forEach(key -> {
            if (shown.ofGroup(key) instanceof Expr.Input column) {
                columns.add(new Assignment(column, key));
            }
        });
        add(Source.WINDOW_END, 0, clock);
        add(
                Source.WINDOW_START,
                0,
                size == null
                        ? call(Kind.FIRST_VALUE, List.of(clock), ValueType.TIME)
                        : Expr.Call.of(Operation.SHIFT, ValueType.TIME, clock, Binder.constant(-size.toMillis())));
        add(
                Source.NOTE,
                0,
                Binder.constant(input.node().all(Sample.class).findAny().isPresent() ? "from_estimates" : "exact"));

        PlanNode node = subqueries.attach(input.node(), aggregation.expressions(), UnaryOperator.identity());
        node = new Filter(
                node,
                Expr.Call.of(
                        Operation.NOT, ValueType.BOOLEAN, Expr.Call.of(Operation.IS_NULL, ValueType.BOOLEAN, clock)));
        node = new Over(
                overRelation,
                node,
                aggregation.keys(),
                List.of(new Sort.Order(clock, false, false)),
                List.copyOf(calls),
                new Over.Release(clock, false, 0),
                List.of());
        node = new Project(relation, node, List.copyOf(columns));
        Expr having = shown.having();
        if (having != null) {
            node = new Filter(subqueries.attach(node, List.of(having), shown::ofGroup), having);
        }

        Map<Role, Expr> roles = new EnumMap<>(Role.class);
        input.roles().forEach((role, column) -> {
            if (aggregation.keys().contains(column)) {
                roles.put(role, shown.ofGroup(column));
            }
        });
        roles.putAll(Map.of(
                Role.TIME, end, Role.CLOCK, end, Role.NOTE, Expr.Input.of(relation, Source.NOTE, ValueType.TEXT)));
        // Rows of one inner window now have many times, so they no longer close together.
        roles.keySet().removeAll(List.of(Role.WINDOW_START, Role.WINDOW_END));
        return new Relation(node, new ListedColumns(List.of(), List.of()), roles);
    }

    /** All that a group could be asked for. What nobody reads is pruned later. */
    private void addAggregates(Aggregation aggregation) {
        add(Source.COUNT, 0, call(Kind.COUNT, List.of(), ValueType.INTEGER));
        for (int i = 0; i < aggregation.values().size(); i++) {
            List<Expr> value = List.of(aggregation.values().get(i));
            add(Source.COUNT_OF_VALUE, i, call(Kind.COUNT, value, ValueType.INTEGER));
            add(Source.SUM, i, call(Kind.SUM, value, ValueType.NUMBER));
            add(Source.AVG, i, call(Kind.AVG, value, ValueType.NUMBER));
        }
        for (int i = 0; i < aggregation.held().size(); i++) {
            Aggregation.Held held = aggregation.held().get(i);
            boolean ofPopulation = held.kind() == Aggregation.Kind.VARIANCE && held.parameter() == 0;
            Kind kind = WindowFunctions.named(
                            ofPopulation ? "VAR_POP" : held.kind().name())
                    .orElseThrow(
                            () -> select.clauses()
                                    .place(Clauses.Kind.REALTIME, select.at())
                                    .error(
                                            "EMIT REALTIME is supported with COUNT, SUM, AVG, MIN, MAX, STDDEV and VARIANCE, without DISTINCT. Use EMIT EVERY INTERVAL '1' SECOND"));
            add(
                    Source.HELD,
                    i,
                    call(
                            kind,
                            held.arguments(),
                            held.kind().takesNumbers()
                                    ? ValueType.NUMBER
                                    : held.arguments().get(0).type()));
        }
    }

    /** The window holds its end, which is the record, and so not its start. */
    private Expr call(Kind kind, List<Expr> arguments, ValueType type) {
        Expr.Input column =
                new Expr.Input(overRelation, Source.COMPUTED, SelectList.fold(kind.name()), calls.size(), type);
        calls.add(new WindowCall(
                column,
                kind,
                arguments,
                size == null ? Edge.FIRST : WindowFrames.edge(false, 1.0 - size.toMillis()),
                Edge.CURRENT));
        return column;
    }

    private void add(Source source, int index, Expr value) {
        columns.add(new Assignment(new Expr.Input(relation, source, "", index, value.type()), value));
    }
}
