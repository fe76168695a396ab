package io.geosieve.node.session;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.history.Erasure;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.Manifest;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.IdSet;
import io.geosieve.error.InputException;
import io.geosieve.format.write.CellText;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.streams.ErasureFiles;
import io.geosieve.node.streams.Erasures;
import io.geosieve.node.streams.Streams;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.Profile;
import io.geosieve.sql.Deletion;
import io.geosieve.sql.Statement;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import io.geosieve.state.Reservation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * DELETE on a stream. It finds the records with a query, writes down which they are, and only then erases them. So a member
 * that dies has either changed nothing, or left what any member can finish without the statement. Thread-safe.
 */
final class StreamDeletes implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(StreamDeletes.class.getName());
    private static final long RETRY_SECONDS = 1;

    /** What a short id takes in a set. */
    private static final long ENTITY_BYTES = 100;

    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final OneTimeQueries oneTime;
    private final Streams streams;
    private final Erasures erasures;
    private final AtomicBoolean resuming = new AtomicBoolean();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread made = new Thread(task, "geosieve-erasures");
        made.setDaemon(true);
        return made;
    });

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches what it throws.
    StreamDeletes(Catalog catalog, CatalogResolver meanings, OneTimeQueries oneTime, Streams streams) {
        this.catalog = catalog;
        this.meanings = meanings;
        this.oneTime = oneTime;
        this.streams = streams;
        erasures = streams.erasures();
        thread.scheduleWithFixedDelay(this::finishLeftovers, RETRY_SECONDS, RETRY_SECONDS, TimeUnit.SECONDS);
    }

    Reply.Done run(Statement.Modify delete, CatalogEntry entry, StatementAttempt attempt) {
        StreamDefinition stream = (StreamDefinition) meanings.definition(entry);
        Deletion deletion = Deletion.of(Catalog.newPlanId(stream.name()), delete, stream, meanings);
        String id = requireNonNull(stream.source()).id();
        List<String> warnings = new ArrayList<>();
        long records = alone(id, () -> {
            warnings.addAll(finish(stream));
            return erasures.files()
                    .receipt(id)
                    .filter(receipt -> receipt.statement().equals(attempt.id()))
                    .orElseGet(() -> erase(stream, deletion, attempt.id(), warnings))
                    .records();
        });
        List<String> readers = meanings.usersOf(stream.name(), Kind.QUERY).stream()
                .map(catalog::label)
                .toList();
        if (records > 0 && !readers.isEmpty()) {
            warnings.add("DELETE does not change the rows and aggregates that the query "
                    + CatalogResolver.some(readers) + " has made of these records");
        }
        return new Reply.Done(
                records + (records == 1 ? " record" : " records") + " deleted from " + stream.name(),
                warnings.stream().distinct().toList());
    }

    /** Has the erasures that were cut short finished in the background. */
    void resume() {
        resuming.set(true);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private ErasureFiles.Receipt erase(
            StreamDefinition stream, Deletion deletion, String statement, List<String> warnings) {
        ErasureFiles.Pending pending;
        try (MemoryAccount memory = MemoryPool.PROCESS.open("a DELETE from " + stream.name())) {
            pending = new Search(deletion, memory, warnings).in(stream, statement);
        }
        try {
            erasures.files().begin(requireNonNull(stream.source()).id(), pending);
            warnings.addAll(finish(stream));
            return pending.receipt();
        } finally {
            resume();
        }
    }

    /** Carries out the stream's pending erasure, if it has one, and returns the warnings. */
    private List<String> finish(StreamDefinition stream) {
        String id = requireNonNull(stream.source()).id();
        ErasureFiles.Pending pending = erasures.files().pending(id).orElse(null);
        if (pending == null) {
            return List.of();
        }
        try {
            erasures.erase(stream, pending);
            // This comes last, or a query that is behind would read the entities from the log again.
            List<String> behind = pending.entities().isEmpty()
                    ? List.of()
                    : catalog.locked(() -> streams.eraseState(id, pending.column(), pending.entities()));
            erasures.files().finish(id, pending.receipt());
            return behind.stream()
                    .map(query -> "the query " + query + " is not running, and forgets these entities when it goes on")
                    .toList();
        } catch (InputException e) {
            throw new InputException(
                    "a DELETE from " + stream.name() + " is not finished, and goes on by itself when it can: "
                            + e.getMessage(),
                    e);
        }
    }

    /** Finds what one statement means. */
    private final class Search {
        private final Deletion deletion;
        private final MemoryAccount memory;
        private final List<String> warnings;
        private final Set<String> entities = new HashSet<>();

        Search(Deletion deletion, MemoryAccount memory, List<String> warnings) {
            this.deletion = deletion;
            this.memory = memory;
            this.warnings = warnings;
        }

        /** The history and the log are searched up to the same place, so that each later record stays in both. */
        ErasureFiles.Pending in(StreamDefinition stream, String statement) {
            StreamSource source = requireNonNull(stream.source());
            HistoryPlan history = stream.history();
            Manifest manifest = history == null ? null : erasures.settle(history, source, warnings::add);
            Erasure kept = manifest == null
                    ? null
                    : new Erasure(find(deletion.overHistory(), manifest::covers), deletion.extent());
            IdSet logged = stream.isPushed()
                    ? find(deletion.overLog(erasures.logOffsets(source, manifest)), id -> true)
                    : new IdSet();
            deletion.entity().ifPresent(column -> entities.addAll(deletion.constants()));
            return new ErasureFiles.Pending(
                    new ErasureFiles.Receipt(statement, (kept == null ? logged : kept.ids()).size()),
                    kept,
                    logged,
                    deletion.entity().orElse(""),
                    entities);
        }

        private IdSet find(Plan plan, LongPredicate wanted) {
            IdSet ids = new IdSet();
            Reservation held = memory.reserve("the records that it has found", "Delete fewer at a time");
            warnings.addAll(oneTime.run(plan, memory, Profile.NONE, (columns, size) -> {
                for (int row = 0; row < size; row++) {
                    if (wanted.test(columns[0].integer(row))) {
                        ids.add(columns[0].integer(row));
                        if (columns.length > 1 && !columns[1].isNull(row)) {
                            entities.add(CellText.of(columns[1].get(row, plan.zone())));
                        }
                    }
                }
                held.resize(ids.bytes() + ENTITY_BYTES * entities.size());
            }));
            return ids;
        }
    }

    private void finishLeftovers() {
        try {
            for (String id : resuming.getAndSet(false) ? erasures.files().unfinished() : List.<String>of()) {
                alone(id, () -> {
                    Optional<StreamDefinition> stream = catalog.all(Kind.STREAM).stream()
                            .flatMap(entry -> meanings.stream(entry).stream())
                            .filter(each ->
                                    each.source() != null && each.source().id().equals(id))
                            .findAny();
                    stream.ifPresentOrElse(this::finish, () -> erasures.files().delete(id));
                    return id;
                });
            }
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "a DELETE is not finished, and is tried again", e);
            resume();
        }
    }

    private <T> T alone(String streamId, Supplier<T> work) {
        return catalog.locked("erase/" + streamId, work);
    }
}
