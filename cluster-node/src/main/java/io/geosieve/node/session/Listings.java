package io.geosieve.node.session;

import io.geosieve.data.Column;
import io.geosieve.error.UsageException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.GridNames;
import io.geosieve.model.Heading;
import io.geosieve.model.PlanProgress;
import io.geosieve.model.QueryRoute;
import io.geosieve.model.RejectedRecord;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.config.Secrets;
import io.geosieve.node.streams.HistoryState;
import io.geosieve.node.streams.Streams;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Types;
import io.geosieve.sql.ViewDefinition;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of SHOW and DESCRIBE. */
final class Listings {
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final Streams streams;
    private final Secrets secrets;

    record Listing(Heading heading, List<List<@Nullable Object>> rows) {
        /** Each column is a name, and after a space its type unless that is text. */
        static Listing of(String columns, Stream<List<@Nullable Object>> rows) {
            return new Listing(
                    CatalogResolver.heading(
                            Pattern.compile(",")
                                    .splitAsStream(columns)
                                    .map(column -> column.split(" ", -1))
                                    .map(words -> new Column(
                                            words[0],
                                            words.length > 1 ? Column.Type.valueOf(words[1]) : Column.Type.TEXT))
                                    .toList(),
                            null),
                    rows.toList());
        }
    }

    Listings(Catalog catalog, CatalogResolver meanings, Streams streams, Secrets secrets) {
        this.catalog = catalog;
        this.meanings = meanings;
        this.streams = streams;
        this.secrets = secrets;
    }

    Listing show(Statement.Show show) {
        return switch (show.what()) {
            case LAYERS -> entries(Kind.LAYER);
            case TABLES -> entries(Kind.TABLE);
            case STREAMS -> entries(Kind.STREAM);
            case VIEWS -> entries(Kind.VIEW);
            case QUERIES ->
                Listing.of(
                        "name,state,lag_seconds NUMBER,sampling_rate NUMBER,offered INTEGER,rejected INTEGER,detail,plan,queries_in_plan INTEGER,sql",
                        queries().stream()
                                .flatMap(this::rows)
                                .sorted(Comparator.comparing(row -> String.valueOf(row.get(0)))));
            case HISTORY ->
                Listing.of(HistoryState.COLUMNS, histories().stream().map(HistoryState::row));
            case REJECTS -> rejects(Objects.requireNonNull(show.name()));
        };
    }

    Listing describe(String name) {
        CatalogEntry entry = catalog.find(name)
                .orElseThrow(() -> new UsageException("nothing is named \"" + name + "\""
                        + (catalog.keys().isEmpty()
                                ? ""
                                : ". There are: "
                                        + CatalogResolver.some(catalog.all().stream()
                                                .map(catalog::label)
                                                .toList()))));
        List<Column> columns = Kind.of(entry) == Kind.QUERY
                ? meanings.planned(entry).plan().columns()
                : meanings.definition(entry) instanceof ViewDefinition view
                        ? Planner.columns(view, meanings)
                        : meanings.definition(entry).columns();
        return Listing.of(
                "column,type",
                columns.stream().map(column -> Arrays.asList(column.name(), Types.spelled(column.type()))));
    }

    /** One for each plan. */
    List<QueryState> queries() {
        return catalog.all(Kind.QUERY).stream().map(this::state).toList();
    }

    List<HistoryState> histories() {
        return meanings.streamsWithHistory().stream()
                .map(streams.histories()::state)
                .toList();
    }

    private Listing entries(Kind kind) {
        return Listing.of(
                "name,sql", catalog.all(kind).stream().map(entry -> Arrays.asList(entry.name(), entry.sql())));
    }

    private Listing rejects(String name) {
        CatalogEntry stream = meanings.require(Kind.STREAM, name);
        if (stream.file() != null) {
            throw new UsageException("the stream " + stream.name()
                    + " is a file. Each SELECT over it warns of the rows that it rejects");
        }
        Map<String, List<RejectedRecord>> rejects = new LinkedHashMap<>();
        meanings.stream(stream)
                .filter(kept -> kept.history() != null)
                .ifPresent(kept ->
                        rejects.put("(history)", streams.histories().state(kept).rejects()));
        for (CatalogEntry query : meanings.usersOf(stream.name(), Kind.QUERY)) {
            rejects.put(
                    catalog.label(query),
                    state(query).progress().map(PlanProgress::latestRejects).orElse(List.of()));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        rejects.forEach((reader, latest) -> latest.forEach(reject -> rows.add(Arrays.asList(
                Instant.ofEpochMilli(reject.seenMillis()).atOffset(ZoneOffset.UTC),
                reader,
                reject.reason(),
                reject.place(),
                reject.text()))));
        return Listing.of("seen TIME,query,reason,place,record", rows.stream());
    }

    QueryState state(CatalogEntry query) {
        Optional<PlanProgress> progress = streams.progress(Objects.requireNonNull(query.plan()));
        Optional<String> problem = meanings.problem(query)
                .or(() -> progress.map(PlanProgress::problem))
                .or(() -> progress.map(now -> Duration.ofMillis(System.currentTimeMillis() - now.reportedMillis()))
                        .filter(silence -> silence.compareTo(SILENCE) > 0)
                        .map(silence -> "its job has not reported for " + silence.toSeconds() + " s"));
        return new QueryState(
                query, catalog.label(query), progress, problem.map(secrets::hide), progress.map(PlanProgress::warning));
    }

    private Stream<List<@Nullable Object>> rows(QueryState plan) {
        List<CatalogEntry> queries = GridNames.isShared(plan.entry().name())
                ? catalog.routes().known().ofPlan(plan.entry().name()).stream()
                        .map(QueryRoute::entry)
                        .toList()
                : List.of(plan.entry());
        List<@Nullable Object> cells = plan.cells();
        return queries.stream().map(query -> {
            List<@Nullable Object> row = new ArrayList<>(List.of(query.name()));
            row.addAll(cells);
            row.addAll(Arrays.asList(query.plan(), (long) queries.size(), query.sql()));
            return row;
        });
    }
}
