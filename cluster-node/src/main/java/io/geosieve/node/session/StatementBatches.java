package io.geosieve.node.session;

import io.geosieve.error.InputException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.catalog.Uploads;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Schema;
import io.geosieve.sql.Sharing;
import io.geosieve.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Runs a stretch of a script's statements at once, where they create or drop queries that share plans. Thread-safe. */
final class StatementBatches {
    private static final int MOST_STATEMENTS = 5000;
    /** Each may need a plan, and the catalog is locked while that begins. */
    private static final int MOST_SHAPES = 16;

    private final QueryRegistrar registrar;
    private final Catalog catalog;
    private final CatalogResolver meanings;

    StatementBatches(QueryRegistrar registrar, Catalog catalog, CatalogResolver meanings) {
        this.registrar = registrar;
        this.catalog = catalog;
        this.meanings = meanings;
    }

    /** What came of the statement at the index and of some after it; nothing if that one is of another kind. */
    List<Reply.Done> run(List<Statement> script, Request.Execute request) {
        List<Statement> stretch = script.subList(
                Math.min(script.size(), request.index()), Math.min(script.size(), request.index() + MOST_STATEMENTS));
        List<String> names = stretch.stream()
                .takeWhile(statement -> statement instanceof Statement.Drop drop && drop.kind() == Statement.Kind.QUERY)
                .map(statement -> ((Statement.Drop) statement).name())
                .toList();
        // The reply that was lost may have stood for many statements, and only this request is marked as a repeat.
        List<Reply.Done> gone = names.stream()
                .takeWhile(name -> request.repeated() && catalog.find(name).isEmpty())
                .map(name -> new Reply.Done("there is no query " + name, List.of()))
                .toList();
        if (!gone.isEmpty()) {
            return gone;
        }
        List<String> dropped = names.stream()
                .takeWhile(name -> catalog.routes().current().find(name).isPresent())
                .toList();
        if (!dropped.isEmpty()) {
            return registrar.drop(dropped).stream()
                    .map(entry -> new Reply.Done("query " + entry.name() + " dropped", List.of()))
                    .toList();
        }
        List<SharingCandidate> queries = candidates(stretch, request);
        return queries.isEmpty()
                ? List.of()
                : registrar.register(queries).stream()
                        .map(query -> CatalogChanges.done(query.entry(), query.warnings()))
                        .toList();
    }

    /** The entry of a continuous SELECT, if it shares a plan. */
    Optional<CatalogEntry> start(CatalogChanges.Wish wish, StatementAttempt attempt, Planned planned) {
        return SharingCandidate.of(wish, attempt, planned)
                .map(query -> registrar.register(List.of(query)).get(0).entry());
    }

    /** Ends those of the continuous SELECTs that share a plan, and returns their names. */
    Set<String> release(List<String> names) {
        List<String> shared = names.stream()
                .filter(name -> catalog.routes().current().find(name).isPresent())
                .toList();
        return shared.isEmpty()
                ? Set.of()
                : registrar.drop(shared).stream().map(CatalogEntry::name).collect(Collectors.toSet());
    }

    /** What EXPLAIN says of sharing. */
    Optional<String> explain(Planned planned) {
        return Sharing.of(planned).map(sharing -> {
            Object shape = sharing.shape();
            return "share a plan with the queries that differ only in the literals of " + sharing.columns() + "; "
                    + meanings.sharedPlans().stream()
                            .filter(plan ->
                                    Sharing.shape(meanings.planned(plan)).equals(shape))
                            .findFirst()
                            .map(plan -> plan.name() + " runs for " + catalog.label(plan))
                            .orElse("none runs now");
        });
    }

    /** Only the first query of each shape is planned in full. */
    private List<SharingCandidate> candidates(List<Statement> stretch, Request.Execute request) {
        List<SharingCandidate> queries = new ArrayList<>();
        Map<Object, SharingCandidate> firsts = new HashMap<>();
        Schema schema = meanings.remembering();
        List<Optional<Sharing.Literals>> analyzed = new ArrayList<>();
        for (int at = 0; at < stretch.size() && stretch.get(at) instanceof Statement.CreateQuery create; at++) {
            if (at == analyzed.size()) {
                // On all cores, and only as many more as have turned out to share.
                analyzed.addAll(stretch.subList(at, Math.min(stretch.size(), 2 * at + 1)).parallelStream()
                        .map(statement -> statement instanceof Statement.CreateQuery each
                                ? unlessWrong(() -> Sharing.literals(each, schema))
                                : Optional.<Sharing.Literals>empty())
                        .toList());
            }
            CatalogChanges.Wish wish =
                    new CatalogChanges.Wish(Kind.QUERY, create.name(), create.orReplace(), null, create);
            StatementAttempt attempt =
                    new StatementAttempt(Uploads.id(request.script(), request.index() + at), null, request.repeated());
            Sharing.Literals literals = analyzed.get(at).orElse(null);
            SharingCandidate first = literals == null ? null : firsts.get(literals.shape());
            if (literals != null && first != null) {
                queries.add(first.like(wish, attempt, literals));
                continue;
            }
            Optional<SharingCandidate> query = literals == null || firsts.size() == MOST_SHAPES
                    ? Optional.empty()
                    : unlessWrong(
                            () -> SharingCandidate.of(wish, attempt, Planner.plan(create.name(), create, schema)));
            if (query.isEmpty()) {
                break;
            }
            firsts.put(query.get().shape(), query.get());
            queries.add(query.get());
        }
        return queries;
    }

    /** A statement that is wrong is left to fail by itself, in its turn. */
    private static <T> Optional<T> unlessWrong(Supplier<Optional<T>> planning) {
        try {
            return planning.get();
        } catch (InputException e) {
            return Optional.empty();
        }
    }
}
