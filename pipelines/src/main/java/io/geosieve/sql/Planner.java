package io.geosieve.sql;

import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.LiveSource;
import io.geosieve.connector.TextSource;
import io.geosieve.data.Column;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.options.Quantities;
import io.geosieve.plan.Join;
import io.geosieve.plan.Output;
import io.geosieve.plan.Plan;
import io.geosieve.plan.Scan;
import io.geosieve.plan.rule.Optimizer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the plan of a query. Every complaint is a {@link UsageException} with a line and a column. */
public final class Planner {
    private final String id;
    private final Query query;
    private final Statement.@Nullable CreateQuery create;
    private final Schema schema;

    /** Those of the views that it reads too. */
    private final List<Query.Select> selects = new ArrayList<>();

    private final List<StreamDefinition> streams = new ArrayList<>();
    private boolean readsView;

    private Planner(String id, Query query, Statement.@Nullable CreateQuery create, Schema schema) {
        this.id = id;
        this.query = query;
        this.create = create;
        this.schema = schema;
        survey(query, new HashSet<>());
    }

    /** Takes a SELECT or a CREATE QUERY. The id names the plan, and is its seed unless the query gives one. */
    public static Planned plan(String id, Statement statement, Schema schema) {
        return of(id, statement, schema).build(false);
    }

    /** Plans a query of the catalog. It runs on even if a part of it can never give a value, for which a new one is refused. */
    public static Planned planStored(String id, Statement statement, Schema schema) {
        return of(id, statement, schema).build(true);
    }

    /** The tree that {@link Sharing} splits, of a query that does no more than give its rows. It lacks the checks of a whole plan. */
    static Optional<Output> prepare(Statement.CreateQuery create, Schema schema) {
        Planner planner = of(create.name(), create, schema);
        Analysis analysis = planner.analysis(Analysis.Reading.LIVE);
        Output prepared = planner.prepare(analysis);
        return planner.readsView
                        || create.into() != null
                        || !create.options().isEmpty()
                        || analysis.clockRead().isPresent()
                ? Optional.empty()
                : Optional.of(prepared);
    }

    /** The unfinished tree of a one-time SELECT with parameters left open. Empty if it depends on the time of day. */
    static Optional<Output> template(String id, Statement.Select select, Schema schema, OpenParameters open) {
        Planner planner = of(id, select, schema);
        Analysis analysis = planner.analysis(Analysis.Reading.HISTORY);
        analysis.leaveOpen(open);
        return Optional.of(planner.prepare(analysis))
                .filter(tree -> analysis.clockRead().isEmpty());
    }

    /** For a command, which builds its query without any SQL. */
    static Planned plan(String id, Query query, Schema schema) {
        return new Planner(id, query, null, schema).build(false);
    }

    /** For a DELETE, which reads whatever a stream keeps. */
    static Plan planOverKept(String id, Query query, Schema schema) {
        Planner planner = new Planner(id, query, null, schema);
        planner.selects.stream().filter(Emission::follows).findFirst().ifPresent(select -> {
            throw select.at()
                    .error("a DELETE reads what the stream has now, so its subqueries take no WINDOW, EMIT or SINCE");
        });
        return planner.build(Analysis.Reading.KEPT, false).plan();
    }

    /** The columns of a view. It throws unless a continuous query or a one-time one could read the view. */
    public static List<Column> columns(ViewDefinition view, Schema schema) {
        Planner planner = new Planner(view.name(), view.select().query(), null, schema);
        try {
            return planner.columns(view, Analysis.Reading.LIVE);
        } catch (UsageException e) {
            // This reads a stream without a history live again, and so fails in the same way.
            return planner.columns(view, Analysis.Reading.HISTORY);
        }
    }

    private List<Column> columns(ViewDefinition view, Analysis.Reading reading) {
        Analysis analysis = analysis(reading);
        ListedColumns listed =
                (ListedColumns) new Analyzer(analysis).expand(view, query.at()).columns();
        if (!analysis.objections().isEmpty()) {
            throw analysis.objections().get(0);
        }
        return columns(listed, analysis);
    }

    private static List<Column> columns(ListedColumns listed, Analysis analysis) {
        return IntStream.range(0, listed.names().size())
                .mapToObj(i ->
                        analysis.column(listed.names().get(i), listed.values().get(i)))
                .toList();
    }

    private static Planner of(String id, Statement statement, Schema schema) {
        return statement instanceof Statement.CreateQuery create
                ? new Planner(id, create.select().query(), create, schema)
                : new Planner(id, ((Statement.Select) statement).query(), null, schema);
    }

    private void survey(Query part, Set<String> seen) {
        part.selects().forEach(selects::add);
        part.uses()
                .filter(seen::add)
                .flatMap(name -> schema.find(name).stream())
                .forEachOrdered(definition -> {
                    if (definition instanceof StreamDefinition stream) {
                        streams.add(stream);
                    } else if (definition instanceof QueryDefinition read) {
                        if (create != null && create.name().equals(read.name())) {
                            throw query.at().error("the query " + read.name() + " cannot read itself");
                        }
                        streams.add(read.stream());
                    } else if (definition instanceof ViewDefinition view) {
                        readsView = true;
                        survey(view.select().query(), seen);
                    }
                });
    }

    /** A SELECT runs once over the histories if it has no WINDOW or EMIT, or has windows and an upper bound on time. */
    private Planned build(boolean stored) {
        List<StreamDefinition> endless =
                streams.stream().filter(stream -> stream.source() != null).toList();
        boolean grouped = selects.stream().anyMatch(Query.Select::isGrouped);
        if (create == null && selects.stream().noneMatch(Emission::follows)) {
            endless.stream()
                    .filter(stream -> stream.history() == null)
                    .findFirst()
                    .ifPresent(stream -> {
                        throw query.at()
                                .error("a one-time query needs a " + (stream.isQuery() ? "query" : "stream")
                                        + "'s history, which the option retention keeps"
                                        + Emission.advice(stream.name(), grouped));
                    });
            return build(Analysis.Reading.HISTORY, stored);
        }
        if (create == null
                && grouped
                && !endless.isEmpty()
                && endless.stream().allMatch(stream -> stream.history() != null)
                && selects.stream().noneMatch(select -> select.clauses().since() != null)) {
            Planned once = build(Analysis.Reading.HISTORY, stored);
            if (once.plan()
                    .root()
                    .flow(Scan.class)
                    .allMatch(scan -> !(scan.source() instanceof HistoryScanSource kept)
                            || (kept.search().extent().to() != Long.MAX_VALUE))) {
                return once;
            }
        }
        return build(Analysis.Reading.LIVE, stored);
    }

    private Analysis analysis(Analysis.Reading reading) {
        ZoneId zone = streams.isEmpty()
                ? Quantities.zone("UTC")
                : streams.get(0).options().zone();
        return new Analysis(schema, reading, create != null, zone, summed(), id.hashCode() & Integer.MAX_VALUE);
    }

    private Planned build(Analysis.Reading reading, boolean stored) {
        Analysis analysis = analysis(reading);
        ZoneId zone = analysis.zone();
        Relation result = new Analyzer(analysis).query(query, true);
        QueryTraits traits = new QueryTraits(result, create == null ? new Options(query.at()) : create.options());
        Output prepared = prepare(result, analysis, stored);
        Plan plan = new Plan(id, Optimizer.finish(prepared, zone), zone);
        check(plan, analysis);
        String layer = prepared.cells().stream()
                .limit(prepared.columns().size())
                .flatMap(cell -> analysis.label(cell).map(Analysis.Label::layer).stream())
                .findFirst()
                .orElseGet(() -> plan.layers().stream().findFirst().orElse(null));
        return new Planned(
                create == null ? id : create.name(),
                plan,
                create == null ? null : create.into(),
                layer,
                readsView || !traits.options.isEmpty() ? null : prepared,
                traits);
    }

    private Output prepare(Analysis analysis) {
        return prepare(new Analyzer(analysis).query(query, true), analysis, false);
    }

    private Output prepare(Relation result, Analysis analysis, boolean stored) {
        if (!stored && !analysis.objections().isEmpty()) {
            throw analysis.objections().get(0);
        }
        ListedColumns listed = (ListedColumns) result.columns();
        List<Expr> cells = listed.values();
        Output output = new Output(
                result.node(),
                columns(listed, analysis),
                cells.stream().map(Expr.Input.class::cast).toList(),
                IntStream.range(0, cells.size())
                        .filter(i -> result.keys().contains(cells.get(i)))
                        .boxed()
                        .toList());
        return Optimizer.prepare(create == null ? output : KafkaMessages.addTo(output, create, analysis));
    }

    private void check(Plan plan, Analysis analysis) {
        plan.root()
                .all(Scan.class)
                .forEach(scan -> analysis.place(scan.relation()).check(() -> {
                    schema.check((TextSource) scan.source());
                    return scan;
                }));
        if (plan.root().ends()) {
            return;
        }
        analysis.clockRead().ifPresent(at -> {
            throw at.error(
                    "NOW is not supported in a continuous query, but for time = NOW. Use a WINDOW, or SINCE INTERVAL '1' HOUR AGO");
        });
        plan.root()
                .flow(Join.class)
                .filter(join -> join.kind().keepsRight())
                .findAny()
                .ifPresent(join -> {
                    throw analysis.place(join.relation())
                            .error(
                                    "this outer join would wait for the end of an endless input to know which rows have no partner. Use LEFT JOIN from the stream; or RIGHT JOIN a layer, with aggregates grouped by the region's properties");
                });
        List<Scan> scans = plan.root().flow(Scan.class).toList();
        scans.stream()
                .filter(scan -> scans.size() > 1 && ((LiveSource) scan.source()).lookback() != null)
                .findAny()
                .ifPresent(scan -> {
                    throw analysis.place(scan.relation())
                            .error("SINCE and EARLIER need a query that reads just this one stream, once");
                });
    }

    /** The columns that a stream's valid range applies to, unless it names others. */
    private List<String> summed() {
        return selects.stream()
                .flatMap(Query.Select::results)
                .flatMap(Syntax::all)
                .map(syntax -> syntax instanceof Syntax.Over over ? over.call() : syntax)
                .flatMap(Aggregates::measured)
                .flatMap(argument -> argument instanceof Syntax.Name name ? Stream.of(name.last()) : Stream.empty())
                .toList();
    }
}
