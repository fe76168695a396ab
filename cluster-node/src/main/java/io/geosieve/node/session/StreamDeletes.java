package io.geosieve.node.session;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.history.Erasure;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.Manifest;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.IdSet;
import io.geosieve.error.InputException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.streams.ErasureFiles;
import io.geosieve.node.streams.Erasures;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.Profile;
import io.geosieve.sql.Deletion;
import io.geosieve.sql.Statement;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import io.geosieve.state.Reservation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final OneTimeQueries oneTime;
    private final Erasures erasures;
    private final AtomicBoolean resuming = new AtomicBoolean();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread made = new Thread(task, "geosieve-erasures");
        made.setDaemon(true);
        return made;
    });

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches what it throws.
    StreamDeletes(Catalog catalog, CatalogResolver meanings, OneTimeQueries oneTime, Erasures erasures) {
        this.catalog = catalog;
        this.meanings = meanings;
        this.oneTime = oneTime;
        this.erasures = erasures;
        thread.scheduleWithFixedDelay(this::finishLeftovers, RETRY_SECONDS, RETRY_SECONDS, TimeUnit.SECONDS);
    }

    Reply.Done run(Statement.Modify delete, CatalogEntry entry, StatementAttempt attempt) {
        StreamDefinition stream = (StreamDefinition) meanings.definition(entry);
        Deletion deletion = Deletion.of(Catalog.newPlanId(stream.name()), delete, stream, meanings);
        String id = requireNonNull(stream.source()).id();
        List<String> warnings = new ArrayList<>();
        long records = alone(id, () -> {
            erasures.finish(stream);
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
            warnings.add("the rows and windows that the query " + CatalogResolver.some(readers)
                    + " has made of these records stay until it is dropped");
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
        StreamSource source = requireNonNull(stream.source());
        HistoryPlan history = requireNonNull(stream.history());
        ErasureFiles.Receipt receipt;
        try (MemoryAccount memory = MemoryPool.PROCESS.open("a DELETE from " + stream.name())) {
            Manifest manifest = erasures.settle(history, source, warnings::add);
            IdSet kept = find(deletion.plan(), manifest::covers, memory, warnings);
            receipt = new ErasureFiles.Receipt(statement, kept.size());
            erasures.files()
                    .begin(source.id(), new ErasureFiles.Pending(receipt, new Erasure(kept, deletion.extent())));
        }
        try {
            erasures.finish(stream);
            return receipt;
        } catch (InputException e) {
            throw new InputException(
                    "the DELETE is not finished, and goes on by itself once this is mended: " + e.getMessage(), e);
        } finally {
            resume();
        }
    }

    private IdSet find(Plan plan, LongPredicate wanted, MemoryAccount memory, List<String> warnings) {
        IdSet ids = new IdSet();
        Reservation held = memory.reserve("the records that it has found", "Delete fewer at a time");
        warnings.addAll(oneTime.run(plan, memory, Profile.NONE, (columns, size) -> {
            for (int row = 0; row < size; row++) {
                if (wanted.test(columns[0].integer(row))) {
                    ids.add(columns[0].integer(row));
                }
            }
            held.resize(ids.bytes());
        }));
        return ids;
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
                    stream.ifPresentOrElse(
                            erasures::finish, () -> erasures.files().delete(id));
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
