package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.operator.track.TrackCall;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Join;
import io.geosieve.plan.Output;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.TableFunction;
import io.geosieve.plan.rule.Optimizer;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the queries of the commands {@code join} and {@code tracks}, so that they are planned as SQL is, but never parsed. */
public final class CommandQuery {
    /** The name under which a command publishes its regions. */
    public static final String LAYER = "regions";

    static final String POINTS = "p";

    private static final Place AT = Place.NOWHERE;

    private CommandQuery() {}

    /** The layer's properties need not be known. */
    public static Planned join(JoinQuery join, StreamDefinition points, LayerDefinition layer) {
        boolean total = join.grouping() == Grouping.TOTAL;
        Syntax region = total ? new Syntax.Literal("total", AT) : Syntax.Apply.of("REGION_ID", AT, name(LAYER));
        List<Query.Item> items = new ArrayList<>(List.of(
                item(region, "region"), item(Syntax.Apply.of("COUNT", AT, new Syntax.Star(null, AT)), "count")));
        for (String value : join.values()) {
            Stream.of("sum", "avg")
                    .forEach(function -> items.add(item(
                            Syntax.Apply.of(function.toUpperCase(Locale.ROOT), AT, name(POINTS, value)),
                            function + join.suffix(value))));
        }
        Windows windows = join.windows();
        Join.Kind kind =
                total ? Join.Kind.SEMI : join.grouping() == Grouping.ALL_REGIONS ? Join.Kind.RIGHT : Join.Kind.INNER;
        List<From> from = List.of(
                new From(
                        new From.Named(points.name()),
                        POINTS,
                        List.of(),
                        Join.Kind.INNER,
                        null,
                        windows == null
                                ? null
                                : new From.Window(Duration.ofMillis(windows.size()), windows.fromMonday(), AT),
                        AT),
                new From(
                        new From.Named(LAYER),
                        LAYER,
                        List.of(),
                        kind,
                        Syntax.Apply.of("ST_COVERS", AT, name(LAYER), name(POINTS)),
                        null,
                        AT));
        Integer top = join.top();
        List<Syntax.Order> order = top == null
                ? List.of()
                : List.of(new Syntax.Order(new Syntax.Literal(join.values().isEmpty() ? 2L : 4L, AT), true, false));
        Query query = new Query.Select(
                AT,
                false,
                items,
                from,
                condition(join.where()),
                total ? List.of() : List.of(region),
                null,
                order,
                top == null ? null : new Query.Limit(top, List.of(), AT),
                Clauses.of(windows == null ? null : Duration.ofMillis(windows.every()), join.sampling()));
        return Planner.plan("join", query, schema(points, layer));
    }

    /**
     * The plan has one column, with each {@link Node} once.
     *
     * @param options by their names in SQL
     * @param others whether nodes must carry all the other columns of their fixes
     */
    public static Plan tracks(
            boolean synopsis,
            Map<String, String> options,
            @Nullable String where,
            boolean others,
            StreamDefinition points,
            @Nullable LayerDefinition layer) {
        Options given = new Options(AT);
        options.forEach((name, value) -> given.put(name, value, AT));
        List<From.Source> arguments = Stream.concat(
                        Stream.of(points.name()), Stream.ofNullable(layer).map(LayerDefinition::name))
                .<From.Source>map(From.Named::new)
                .toList();
        ZoneId zone = points.options().zone();
        Analyzer analyzer = analyzer(points, layer);
        Relation input = analyzer.source(arguments.get(0), AT);
        Relation fixes = filtered(input, where, analyzer);
        Relation rows = TableFunctions.call(
                new From.Call(synopsis ? "SYNOPSIS" : "EVENTS", arguments, given), fixes, AT, analyzer);
        TableFunction function = (TableFunction) rows.node();
        Expr first = Expr.Call.of(
                Operation.EQUAL, ValueType.BOOLEAN, TrackCall.link(function.relation()), Binder.constant(0L));
        TrackCall call = (TrackCall) function.call();
        PlanNode nodes = new Filter(
                new TableFunction(function.relation(), function.input(), others ? call.keepingAll() : call), first);
        return new Plan(
                "tracks", Optimizer.finish(Output.of(nodes, List.of(TrackCall.node(function.relation()))), zone), zone);
    }

    /** Throws unless the text is a condition on the points. Whether they have its columns shows when they are opened. */
    public static String check(String where, StreamDefinition points) {
        Analyzer analyzer = analyzer(points, null);
        filtered(analyzer.source(new From.Named(points.name()), AT), where, analyzer);
        return where;
    }

    private static Analyzer analyzer(StreamDefinition points, @Nullable LayerDefinition layer) {
        return new Analyzer(new Analysis(
                schema(points, layer),
                Analysis.Reading.HISTORY,
                false,
                points.options().zone(),
                List.of(),
                0));
    }

    private static Relation filtered(Relation input, @Nullable String where, Analyzer analyzer) {
        Binder binder = new Binder(new Scope(analyzer));
        binder.scope().add(new Scope.Entry(POINTS, input), AT);
        List<Expr> conditions = Stream.ofNullable(condition(where))
                .map(test -> binder.bind(test, ValueType.BOOLEAN, Binder.ofRecords("a filter of records")))
                .toList();
        return input.on(Filter.of(
                binder.scope().subqueries().attach(input.node(), conditions, UnaryOperator.identity()), conditions));
    }

    private static @Nullable Syntax condition(@Nullable String where) {
        return where == null ? null : Statements.condition(where);
    }

    private static Query.Item item(Syntax value, String name) {
        return new Query.Item(value, name, name);
    }

    private static Syntax name(String... path) {
        return new Syntax.Name(List.of(path), AT);
    }

    private static Schema schema(StreamDefinition points, @Nullable LayerDefinition layer) {
        return new Schema() {
            @Override
            public Optional<Definition> find(String name) {
                return name.equals(points.name())
                        ? Optional.of(points)
                        : Optional.<Definition>ofNullable(layer)
                                .filter(regions -> regions.name().equals(name));
            }

            @Override
            public Collection<String> names() {
                return List.of();
            }
        };
    }
}
