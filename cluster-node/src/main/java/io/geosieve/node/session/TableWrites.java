package io.geosieve.node.session;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.data.RowBatch;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.ContentsFile;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.catalog.Uploads;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.jet.LayerStore;
import io.geosieve.runtime.jet.TableStore;
import io.geosieve.sql.Contents;
import io.geosieve.sql.Definition;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.Rewrite;
import io.geosieve.sql.Statement;
import io.geosieve.sql.TableDefinition;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import io.geosieve.state.Reservation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * CREATE ... AS, INSERT, UPDATE and DELETE. Each runs a query without the catalog's lock, and then replaces the table or layer
 * as CREATE OR REPLACE does. If another statement has replaced it first, it starts again. Thread-safe.
 */
final class TableWrites {
    /** A row is at once in the query's result, the new table, its file and the grid. */
    private static final int COPIES = 6;

    private final HazelcastInstance member;
    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final CatalogChanges changes;
    private final OneTimeQueries oneTime;
    private final StreamDeletes deletes;
    private final Uploads uploads;

    /** What a statement finds. {@code contents} is null for a CREATE. */
    private record Before(
            Optional<CatalogEntry> entry,
            List<ContentsFile.Receipt> receipts,
            @Nullable Contents contents) {}

    TableWrites(
            HazelcastInstance member,
            MemberContext site,
            Catalog catalog,
            CatalogResolver meanings,
            CatalogChanges changes,
            OneTimeQueries oneTime,
            StreamDeletes deletes) {
        this.deletes = deletes;
        this.member = member;
        this.catalog = catalog;
        this.meanings = meanings;
        this.changes = changes;
        this.oneTime = oneTime;
        this.uploads = new Uploads(site.dir());
    }

    Reply.Done run(Statement.Write write, StatementAttempt attempt) throws InterruptedException {
        if (write instanceof Statement.Modify modify && modify.verb() == Statement.Modify.Verb.DELETE) {
            Optional<CatalogEntry> stream = catalog.find(write.name()).filter(entry -> Kind.of(entry) == Kind.STREAM);
            if (stream.isPresent()) {
                return deletes.run(modify, stream.get(), attempt);
            }
        }
        while (!Thread.interrupted()) {
            Before before = catalog.locked(() -> look(write, attempt));
            Optional<Reply.Done> done = before.receipts().stream()
                    .filter(receipt -> receipt.statementId().equals(attempt.id()))
                    .map(receipt -> new Reply.Done(receipt.message(), List.of()))
                    .findAny()
                    .or(() -> tryOnce(write, attempt, before));
            if (done.isPresent()) {
                return done.get();
            }
        }
        throw new InterruptedException();
    }

    private Before look(Statement.Write write, StatementAttempt attempt) {
        Optional<CatalogEntry> old = catalog.find(write.name());
        // CREATE OR REPLACE is the way to mend a damaged file, so it must do without that.
        Optional<CatalogEntry> readable =
                old.filter(entry -> meanings.problem(entry).isEmpty());
        readable.ifPresent(entry -> changes.publishIfNeeded(entry, false));
        List<ContentsFile.Receipt> receipts = readable.flatMap(uploads::contentsOf)
                .map(ContentsFile::receipts)
                .orElse(List.of());
        if (write instanceof Statement.CreateAs create) {
            if (receipts.stream().noneMatch(receipt -> receipt.statementId().equals(attempt.id()))) {
                changes.checkFree(wish(create), old);
            }
            return new Before(old, receipts, null);
        }
        CatalogEntry entry = old.orElseThrow(() -> new UsageException(
                "there is no table or layer \"" + write.name() + "\". Make it with CREATE TABLE or CREATE LAYER"));
        if (Kind.of(entry) != Kind.LAYER && Kind.of(entry) != Kind.TABLE) {
            throw new UsageException(((Statement.Modify) write).verb() + " works on tables and layers, but "
                    + entry.name() + " is a " + entry.kind()
                    + (Kind.of(entry) == Kind.STREAM
                            ? ". A stream takes its records from its file, its topic or geosieve send, and they can only be deleted"
                            : ""));
        }
        Definition definition = meanings.definition(entry);
        return new Before(
                old,
                receipts,
                definition instanceof LayerDefinition layer
                        ? new Contents.OfLayer(
                                layer, new LayerStore(member).load(entry.name()).features())
                        : new Contents.OfTable(
                                (TableDefinition) definition, new TableStore(member).load(entry.name())));
    }

    /** Empty if the table or layer was changed meanwhile. */
    private Optional<Reply.Done> tryOnce(Statement.Write write, StatementAttempt attempt, Before before) {
        try (MemoryAccount memory = MemoryPool.PROCESS.open("the statement that writes " + write.name())) {
            return tryOnce(write, attempt, before, memory);
        }
    }

    private Optional<Reply.Done> tryOnce(
            Statement.Write write, StatementAttempt attempt, Before before, MemoryAccount account) {
        String id = Catalog.newPlanId(write.name());
        Rewrite rewrite = write instanceof Statement.Modify modify
                ? Rewrite.of(
                        id,
                        modify,
                        CatalogResolver.parse(before.entry().orElseThrow()),
                        Objects.requireNonNull(before.contents()),
                        meanings)
                : Rewrite.of(id, (Statement.CreateAs) write, meanings);
        RowBatch.Builder rows =
                new RowBatch.Builder(rewrite.plan().root().cells().size());
        Reservation memory = account.reserve("the rows to be stored", "Store fewer rows or columns");
        List<String> warnings = oneTime.run(rewrite.plan(), account, Profile.NONE, (columns, size) -> {
            rows.add(columns, 0, size);
            memory.resize(memory.bytes() + COPIES * RowBatch.bytes(columns, size));
        });
        // An entry is put before its contents are published. So if it is still there, the query has read those
        // contents.
        if (!catalog.find(write.name()).equals(before.entry())) {
            return Optional.empty();
        }
        Reply.Done done = new Reply.Done(message(write, before, rows.size()), warnings);
        if (rows.size() == 0 && write instanceof Statement.Modify) {
            return Optional.of(done);
        }
        List<ContentsFile.Receipt> receipts = new ArrayList<>(before.receipts());
        receipts.add(new ContentsFile.Receipt(attempt.id(), done.message()));
        byte[] contents = ContentsFile.encode(rewrite.apply(rows.take()), receipts);
        return catalog.locked(
                () -> Optional.of(done).filter(reply -> commit(write, attempt, before.entry(), contents)));
    }

    private boolean commit(
            Statement.Write write, StatementAttempt attempt, Optional<CatalogEntry> old, byte[] contents) {
        if (!catalog.find(write.name()).equals(old)) {
            return false;
        }
        try {
            String file = uploads.keepContents(attempt.id(), contents);
            changes.install(
                    write instanceof Statement.CreateAs create
                            ? CatalogChanges.entry(wish(create), attempt, old, file, null)
                            : successor(old.orElseThrow(), attempt.id(), file),
                    old);
            return true;
        } catch (InputException e) {
            if (catalog.find(write.name()).equals(old)) {
                uploads.discard(attempt.id());
            }
            throw e;
        }
    }

    /** It keeps the CREATE statement, for its options. */
    private static CatalogEntry successor(CatalogEntry old, String id, String file) {
        return new CatalogEntry(
                old.kind(), old.name(), old.sql(), id, old.lineage(), old.generation() + 1, file, null, old.dialect());
    }

    private static CatalogChanges.Wish wish(Statement.CreateAs create) {
        return new CatalogChanges.Wish(
                create.layer() ? Kind.LAYER : Kind.TABLE, create.name(), create.orReplace(), null, create);
    }

    private static String message(Statement.Write write, Before before, int count) {
        String rows = count + (count == 1 ? " row" : " rows");
        if (write instanceof Statement.Modify modify) {
            return rows
                    + switch (modify.verb()) {
                        case INSERT -> " inserted into ";
                        case UPDATE -> " updated in ";
                        case DELETE -> " deleted from ";
                    }
                    + write.name();
        }
        return wish((Statement.CreateAs) write).kind().word() + " " + write.name()
                + (before.entry().isEmpty() ? " created with " : " replaced with ") + rows;
    }
}
