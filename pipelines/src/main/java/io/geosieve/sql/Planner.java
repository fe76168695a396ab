package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.history.HistoryPlan;
import io.geosieve.history.Search;
import io.geosieve.read.points.Header;
import io.geosieve.read.points.ReadOptions;
import io.geosieve.read.points.field.Excerpt;
import io.geosieve.sieve.Aggregation;
import io.geosieve.sieve.Output;
import io.geosieve.sieve.Plan;
import io.geosieve.sieve.Selection;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stream.KafkaTopic;
import io.geosieve.stream.Lookback;
import io.geosieve.stream.StreamSource;
import io.geosieve.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the plan of a SELECT. Every complaint is a {@link UsageException} with a line and a column. */
public final class Planner {
    private static final Duration DEFAULT_STEP = Duration.ofSeconds(1);

    private final Query query;
    private final Clauses clauses;
    private final Schema schema;
    private final List<Query.Relation> from;
    private final StreamDefinition stream;
    private final boolean grouped;

    private Planner(Query query, Schema schema) {
        this.query = query;
        this.clauses = query.clauses();
        this.schema = schema;
        this.from = streamFirst(query.from(), schema);
        if (!(find(from.get(0), schema) instanceof StreamDefinition first)) {
            throw from.get(0)
                    .at()
                    .error("a query reads FROM a stream, and joins layers and tables to it. "
                            + from.get(0).name() + " is no stream");
        }
        this.stream = first;

        boolean aggregates = !query.groups().isEmpty()
                || query.having() != null
                || query.results().flatMap(Syntax::all).anyMatch(Aggregates::isAggregate);
        if (aggregates && query.distinct()) {
            throw query.at().error("SELECT DISTINCT is not supported with aggregates or GROUP BY");
        }
        this.grouped = aggregates || query.distinct();
    }

    /** The id names the plan, and is its seed unless the query gives one. */
    public static Planned plan(String id, Statement.Select select, Schema schema) {
        return plan(id, select, schema, false);
    }

    /** A named query that shows records needs no EMIT REALTIME. */
    public static Planned plan(String id, Statement.CreateQuery create, Schema schema) {
        return plan(id, create, schema, false);
    }

    /** Plans a query of the catalog. It runs on even if a part of it can never give a value, for which a new one is refused. */
    public static Planned planStored(String id, Statement query, Schema schema) {
        return plan(id, query, schema, true);
    }

    private static Planned plan(String id, Statement statement, Schema schema, boolean stored) {
        if (statement instanceof Statement.CreateQuery create) {
            Query query = create.select().query();
            return TrackPlanner.plan(
                    query,
                    schema,
                    create.intoOptions(),
                    known -> new Planner(query, known).build(id, create.name(), create.into(), stored));
        }
        Query query = ((Statement.Select) statement).query();
        return TrackPlanner.plan(query, schema, null, known -> new Planner(query, known).build(id, null, null, stored));
    }

    private Planned build(String id, @Nullable String name, @Nullable KafkaTopic into, boolean stored) {
        Binder binder = new Binder(new Scope(from.get(0).alias(), stream), ranged());
        Joins joins = new Joins(binder);
        from.stream().skip(1).forEach(relation -> joins.join(relation, find(relation, schema)));
        Moments moments = new Moments(query.where(), binder);
        joins.filter(moments.otherConditions());
        boolean endless = isEndless(name != null, joins);
        Present present = endless ? Present.of(query, moments, binder.scope(), grouped) : null;
        checkEmission(endless, moments, present != null);
        Windows windows = windows(endless, present != null);
        Lookback lookback = Comparison.lookback(query, binder);
        Aggregates aggregates = new Aggregates(
                binder, clauses.hasBudget(), joins.isRight(), lookback != null && lookback.earlier() != null);
        Projection projection = new Projection(query, binder, aggregates, grouped, windows != null, endless);
        Output output = projection.output(joins.layer());
        Query.Window window = from.get(0).window();
        Aggregation aggregation = grouped
                ? aggregates.aggregation(
                        projection.keys(), windows != null && (window == null || window.size() == null))
                : null;
        if (joins.isRight() && (aggregation == null || !aggregation.isByRegion())) {
            throw query.at()
                    .error(
                            "RIGHT JOIN is supported only with aggregates, grouped by nothing but the region's properties");
        }
        if (!stored) {
            binder.objections().stream().findFirst().ifPresent(objection -> {
                throw objection;
            });
            checkAlert(output.having(), aggregation, joins.isRight());
        }
        Plan plan = new Plan(
                id,
                joins.selection(aggregates.columns().size()),
                aggregation,
                output,
                windows,
                clauses.sampling(id.hashCode() & Integer.MAX_VALUE, query.at()),
                stream.options().zone());
        plan = present == null ? plan : present.apply(plan, from.get(0).alias());
        ReadOptions read = reading(
                plan,
                stream.options().toBuilder()
                        .values(aggregates.columns())
                        .needsAltitude(joins.layer() != null && joins.layer().hasLevels())
                        .build());
        StreamSource source = stream.source();
        Path file = stream.file();
        if (from.get(0).call() == null) {
            from.get(0)
                    .at()
                    .check(() ->
                            source != null ? source.textFormat(read) : Header.of(Objects.requireNonNull(file), read));
        }
        binder.clockRead().filter(at -> endless).ifPresent(at -> {
            throw at.error(
                    "NOW is not supported in a continuous query, but for time = NOW. Use a WINDOW, or SINCE INTERVAL '1' HOUR AGO");
        });
        HistoryPlan history = stream.history();
        Search search = endless || history == null ? null : Search.of(history, plan, moments.times());
        return new Planned(Objects.requireNonNullElse(name, id), plan, read, stream, into, search, lookback, null);
    }

    /** A SELECT runs once over the history if it has no WINDOW or EMIT, or has a window and an upper bound on time. */
    private boolean isEndless(boolean named, Joins joins) {
        if (stream.source() == null) {
            return false;
        }
        boolean plain = from.get(0).window() == null
                && Stream.of(Clauses.Kind.REALTIME, Clauses.Kind.EVERY, Clauses.Kind.CHANGES, Clauses.Kind.SINCE)
                        .noneMatch(clauses::has);
        if (plain && (named ? grouped : stream.history() == null)) {
            throw query.at()
                    .error((named
                                    ? "a named query is continuous"
                                    : "a one-time query needs a stream's history, which the option retention keeps")
                            + ". To follow " + stream.name() + " from now on, add "
                            + (grouped
                                    ? "[WINDOW INTERVAL '1' MINUTE] or [WINDOW UNBOUNDED] after its name"
                                    : "EMIT REALTIME"));
        }
        boolean ends = grouped
                && !clauses.has(Clauses.Kind.SINCE)
                && Search.extentOf(joins.selection(0).recordFilter()).to() != Long.MAX_VALUE;
        return named || stream.history() == null || !(plain || ends);
    }

    /** The options with what the plan needs of each record, beside its values and its altitude. */
    static ReadOptions reading(Plan plan, ReadOptions options) {
        List<Expr.Input> inputs = plan.inputs();
        return options.toBuilder()
                .fields(plan.fields())
                .needsTime(plan.isTimed() || inputs.contains(Scope.TIME))
                .timeUse(plan.timeUse())
                .needsPosition(plan.selection().layer() != null
                        || inputs.contains(Scope.LON)
                        || inputs.contains(Scope.LAT)
                        || plan.sampler() == SamplerKind.SAOS)
                .build();
    }

    private void checkEmission(boolean endless, Moments moments, boolean present) {
        Query.Window window = from.get(0).window();
        moments.place().filter(at -> !endless).ifPresent(at -> {
            if (stream.historyFor("an entity's last record", at).entity() == HistoryPlan.NONE) {
                throw at.error("time = NOW and AS OF give each entity's last record, so " + stream.name()
                        + " needs the option entity");
            }
            if (query.results().flatMap(Syntax::all).anyMatch(Comparison::isOne)) {
                throw at.error("time = NOW and AS OF are not supported with EARLIER");
            }
        });
        clauses.refuse(
                Clauses.Kind.REALTIME,
                grouped,
                "EMIT REALTIME is not supported with aggregates. Use EMIT EVERY INTERVAL '1' SECOND");
        clauses.refuse(
                Clauses.Kind.CHANGES, query.having() == null, "EMIT CHANGES needs a HAVING, whose changes it shows");
        clauses.refuse(
                Clauses.Kind.CHANGES,
                query.limit() != null,
                "EMIT CHANGES is not supported with LIMIT, which would hide changes");
        if (grouped) {
            return;
        }
        clauses.refuse(
                Clauses.Kind.EVERY,
                !present,
                "EMIT EVERY is not supported without an aggregate. EMIT REALTIME shows each record");
        if (window != null && window.size() != null) {
            throw window.at().error("a WINDOW is not supported without an aggregate. EMIT REALTIME shows each record");
        }
        if (clauses.hasBudget()) {
            throw query.at().error("a budget needs COUNT, SUM or AVG to estimate");
        }
        if (endless && (query.limit() != null || !query.order().isEmpty())) {
            throw query.at()
                    .error(
                            "ORDER BY and LIMIT are not supported on the records of an endless stream, only on the groups of a window");
        }
    }

    /** Only the regions of a right join, and the total of a window, are tested before they have had a record. */
    private void checkAlert(@Nullable Expr having, @Nullable Aggregation aggregation, boolean rightJoin) {
        clauses.refuse(
                Clauses.Kind.CHANGES,
                having != null
                        && aggregation != null
                        && !rightJoin
                        && (aggregation.running() || !aggregation.keys().isEmpty())
                        && !AlertCondition.mayBe(true, having),
                "this alert can never be raised: only a group without records meets its HAVING, and such a group is not tested."
                        + " With HAVING COUNT(*) > 0, a group that falls silent is cleared. RIGHT JOIN tests empty regions");
    }

    /** Running totals are kept in tumbling windows of their step. Over a file, those with no step are plain totals. */
    private @Nullable Windows windows(boolean endless, boolean present) {
        Query.Window window = from.get(0).window();
        Duration size = window == null ? null : window.size();
        Duration every = clauses.every();
        if ((!grouped && !present)
                || (size == null && every == null && !endless && !clauses.has(Clauses.Kind.CHANGES))) {
            return null;
        }
        Duration step = every != null ? every : Objects.requireNonNullElse(size, DEFAULT_STEP);
        return clauses.place(Clauses.Kind.EVERY, window == null ? query.at() : window.at())
                .check(() -> new Windows(
                        Objects.requireNonNullElse(size, step).toMillis(),
                        step.toMillis(),
                        stream.options().zone(),
                        clauses.everyInWeeks() || (window != null && window.inWeeks())));
    }

    /** The columns that a valid range applies to: those that the stream names, else those that are summed or averaged. */
    private List<String> ranged() {
        if (!stream.options().values().isEmpty()) {
            return stream.options().values();
        }
        return query.results()
                .flatMap(Syntax::all)
                .flatMap(syntax -> syntax instanceof Syntax.Apply apply
                                && Set.of("SUM", "AVG").contains(apply.function())
                        ? apply.arguments().stream()
                        : Stream.empty())
                .flatMap(argument -> argument instanceof Syntax.Name name ? Stream.of(name.last()) : Stream.empty())
                .toList();
    }

    private static Definition find(Query.Relation relation, Schema schema) {
        return schema.find(relation.name())
                .orElseThrow(() -> relation.at()
                        .error("there is no stream, layer or table " + Excerpt.of(relation.name()) + "."
                                + Nearest.hint(relation.name(), schema.names())));
    }

    /** Turns {@code zones LEFT JOIN trips} into {@code trips RIGHT JOIN zones}. */
    private static List<Query.Relation> streamFirst(List<Query.Relation> written, Schema schema) {
        Query.Relation first = written.get(0);
        if (written.size() == 1
                || find(first, schema) instanceof StreamDefinition
                || written.get(1).kind() == Selection.Kind.SEMI) {
            return written;
        }
        Query.Relation second = written.get(1);
        Selection.Kind mirrored = second.kind() == Selection.Kind.LEFT
                ? Selection.Kind.RIGHT
                : second.kind() == Selection.Kind.RIGHT ? Selection.Kind.LEFT : second.kind();
        List<Query.Relation> turned = new ArrayList<>(written);
        turned.set(0, second);
        turned.set(
                1,
                new Query.Relation(
                        first.name(), first.alias(), mirrored, second.on(), first.window(), first.at(), first.call()));
        return turned;
    }
}
