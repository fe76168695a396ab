package io.geosieve.node.session;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.GridNames;
import io.geosieve.model.QueryRoute;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import io.geosieve.model.RowPosition;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.catalog.Uploads;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.jet.RouteBook;
import io.geosieve.sql.PlanCache;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.geosieve.state.MemoryAccount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the statements of clients' scripts, one for each request. Thread-safe. */
final class Interpreter {
    private static final int REMEMBERED_SCRIPTS = 32;
    private static final int LABEL_LENGTH = 60;

    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final CatalogChanges changes;
    private final StatementBatches batches;
    private final Listings listings;
    private final ResultCursors cursors;
    private final OneTimeQueries oneTime;
    private final TableWrites writes;
    private final PlanCache plans = new PlanCache();

    /** Oldest first. A client whose script was forgotten sends it again. */
    private final Map<String, List<Statement>> scripts = new LinkedHashMap<>();

    Interpreter(
            Catalog catalog,
            CatalogResolver meanings,
            CatalogChanges changes,
            StatementBatches batches,
            Listings listings,
            ResultCursors cursors,
            OneTimeQueries oneTime,
            TableWrites writes) {
        this.writes = writes;
        this.oneTime = oneTime;
        this.catalog = catalog;
        this.meanings = meanings;
        this.changes = changes;
        this.batches = batches;
        this.listings = listings;
        this.cursors = cursors;
    }

    Reply execute(Request.Execute request) throws InterruptedException {
        StatementAttempt attempt = new StatementAttempt(
                Uploads.id(request.script(), request.index()), request.upload(), request.repeated());
        String sql = request.sql();
        List<@Nullable Object> values = RowCodec.decode(request.parameters()).get(0);
        Optional<Planned> prepared =
                sql == null ? Optional.empty() : plans.find(planId(attempt), sql, values, meanings);
        if (sql != null && prepared.isPresent()) {
            return executed(1, answer(sql, prepared.get()));
        }
        List<Statement> script = sql == null ? recall(request.script()) : Statements.parse(sql, values);
        if (sql != null && script.size() == 1 && script.get(0) instanceof Statement.Select select) {
            Planned planned = plan(planId(attempt), select);
            plans.note(sql, values, planned, meanings);
            return executed(1, select(select, planned, attempt));
        }
        List<Reply.Done> batch = batches.run(script, request);
        if (!batch.isEmpty()) {
            remember(request.script(), script, request.index() + batch.size() < script.size());
            return new Reply.Executed(script.size(), batch.get(0), batch.subList(1, batch.size()));
        }
        Reply outcome =
                request.index() < script.size() ? run(script.get(request.index()), attempt) : Reply.Done.QUIETLY;
        remember(request.script(), script, request.index() + 1 < script.size() || outcome instanceof Reply.FileWanted);
        return executed(script.size(), outcome);
    }

    private static Reply executed(int statements, Reply outcome) {
        return outcome instanceof Reply.Failure ? outcome : new Reply.Executed(statements, outcome);
    }

    private static String planId(StatementAttempt attempt) {
        return Catalog.newPlanId(Catalog.UNNAMED + attempt.id());
    }

    /** A query is only a route: its rows are in the log of its plan, whose end the function may know. */
    Reply.Route route(CatalogEntry query, Function<String, Optional<RowPosition>> end) {
        String plan = Objects.requireNonNull(query.plan());
        Optional<QueryRoute> shared = catalog.route(query);
        if (GridNames.isShared(plan) && shared.isEmpty()) {
            throw new RefusedException(Reply.Failure.Kind.UNAVAILABLE, "the query is being changed");
        }
        long first = shared.map(QueryRoute::first).orElse(0L);
        return new Reply.Route(
                query.name(),
                query.lineage(),
                query.generation(),
                plan,
                end.apply(plan).orElse(RowPosition.at(first)),
                shared.map(QueryRoute::tag).orElse(0L),
                first,
                CatalogResolver.heading(meanings.planned(query)));
    }

    Reply.Verified verify(Request.Verify request) {
        RouteBook routes = catalog.routes().known();
        long revision = routes.refresh();
        long[] changed = IntStream.range(0, request.tags().length)
                .filter(i -> routes.find(request.tags()[i])
                        .filter(route -> route.entry().generation() == request.generations()[i])
                        .isEmpty())
                .mapToLong(i -> request.tags()[i])
                .toArray();
        return new Reply.Verified(revision, changed);
    }

    private Reply run(Statement statement, StatementAttempt attempt) throws InterruptedException {
        if (statement instanceof Statement.CreateLayer create) {
            return changes.define(
                    new CatalogChanges.Wish(Kind.LAYER, create.name(), create.orReplace(), create.file(), create),
                    attempt);
        } else if (statement instanceof Statement.CreateTable create) {
            return changes.define(
                    new CatalogChanges.Wish(Kind.TABLE, create.name(), create.orReplace(), create.file(), create),
                    attempt);
        } else if (statement instanceof Statement.CreateStream create) {
            return changes.define(
                    new CatalogChanges.Wish(Kind.STREAM, create.name(), create.orReplace(), create.file(), create),
                    attempt);
        } else if (statement instanceof Statement.CreateView create) {
            return changes.define(
                    new CatalogChanges.Wish(Kind.VIEW, create.name(), create.orReplace(), null, create), attempt);
        } else if (statement instanceof Statement.CreateQuery create) {
            List<String> warnings = new ArrayList<>();
            CatalogEntry query = changes.start(
                    new CatalogChanges.Wish(Kind.QUERY, create.name(), create.orReplace(), null, create),
                    attempt,
                    warnings::add);
            return CatalogChanges.done(query, warnings);
        } else if (statement instanceof Statement.Write write) {
            return writes.run(write, attempt);
        } else if (statement instanceof Statement.Drop drop) {
            return changes.drop(
                    Kind.valueOf(drop.kind().name()),
                    drop.name(),
                    drop.ifExists() || attempt.repeated(),
                    drop.withHistory());
        } else if (statement instanceof Statement.Alter alter) {
            return changes.alter(alter);
        } else if (statement instanceof Statement.Show show) {
            return page(listings.show(show));
        } else if (statement instanceof Statement.Describe describe) {
            return page(listings.describe(describe.name()));
        } else if (statement instanceof Statement.Explain explain) {
            return explain(explain, attempt);
        }
        Statement.Select select = (Statement.Select) statement;
        return select(select, plan(planId(attempt), select), attempt);
    }

    private Reply select(Statement.Select select, Planned planned, StatementAttempt attempt)
            throws InterruptedException {
        String name = Catalog.UNNAMED + attempt.id();

        if (planned.continuous()) {
            CatalogChanges.Wish wish = new CatalogChanges.Wish(Kind.QUERY, name, false, null, select);
            return route(
                    batches.start(wish, attempt, planned).orElseGet(() -> changes.start(wish, attempt, warning -> {})),
                    plan -> Optional.empty());
        }

        return answer(select.text(), planned);
    }

    private Reply answer(String sql, Planned planned) throws InterruptedException {
        return cursors.open(
                CatalogResolver.heading(planned),
                label(sql),
                (rows, memory) -> oneTime.run(
                        planned.plan(),
                        memory,
                        Profile.NONE,
                        (columns, size) ->
                                rows.addAll(columns, size, planned.plan().zone())));
    }

    private Reply explain(Statement.Explain explain, StatementAttempt attempt) throws InterruptedException {
        Planned planned = plan(planId(attempt), explain.select());
        if (!explain.analyze()) {
            return page(Listings.Listing.of(
                    "plan",
                    Stream.concat(planned.explain(node -> "").stream(), batches.explain(planned).stream())
                            .map(line -> Arrays.asList(line))));
        }
        if (planned.continuous()) {
            throw new UsageException(
                    "EXPLAIN ANALYZE runs a query to its end, and this one has none. Analyze it over a file, or over the stream's history with a bound on time");
        }
        return cursors.open(
                Listings.Listing.of("plan", Stream.empty()).heading(),
                label(explain.select().text()),
                (rows, memory) -> {
                    Profile profile = new Profile();
                    List<String> warnings = oneTime.run(planned.plan(), memory, profile, (columns, size) -> {});
                    planned.explain(profile::describe).forEach(line -> rows.accept(Arrays.asList(line)));
                    rows.accept(
                            Arrays.asList("memory: at most " + MemoryAccount.format(memory.peak()) + " of the pool's "
                                    + MemoryAccount.format(memory.pool().capacity())));
                    return warnings;
                });
    }

    /** A one-time query has no name, so messages call it by the start of its text. */
    private static String label(String sql) {
        String text = sql.strip().replaceAll("\\s+", " ");
        return '"' + (text.length() <= LABEL_LENGTH ? text : text.substring(0, LABEL_LENGTH) + "...") + '"';
    }

    private Planned plan(String id, Statement.Select select) {
        try {
            return Planner.plan(id, select, meanings);
        } catch (InputException e) {
            throw meanings.plain(e);
        }
    }

    private Reply page(Listings.Listing listing) throws InterruptedException {
        return cursors.open(listing.heading(), listing.rows());
    }

    private synchronized List<Statement> recall(String id) {
        return Optional.ofNullable(scripts.get(id))
                .orElseThrow(
                        () -> new RefusedException(Reply.Failure.Kind.GONE, "the member does not know the script"));
    }

    private synchronized void remember(String id, List<Statement> script, boolean needed) {
        scripts.remove(id);
        if (needed) {
            scripts.put(id, script);
        }
        if (scripts.size() > REMEMBERED_SCRIPTS) {
            scripts.remove(scripts.keySet().iterator().next());
        }
    }
}
