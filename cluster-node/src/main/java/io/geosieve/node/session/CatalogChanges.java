package io.geosieve.node.session;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.GridNames;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.catalog.Uploads;
import io.geosieve.node.streams.Streams;
import io.geosieve.options.Quantities;
import io.geosieve.runtime.jet.LayerStore;
import io.geosieve.runtime.jet.TableStore;
import io.geosieve.sql.Alteration;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Planner;
import io.geosieve.sql.QueryDefinition;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.geosieve.sql.StreamDefinition;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * CREATE, ALTER and DROP. Each checks and changes under the catalog's lock, and takes effect with the write of its entry. What a
 * dying member leaves undone after that write is finished by a repeat of the statement, or by {@link #restore}.
 */
final class CatalogChanges {
    private static final System.Logger LOG = System.getLogger(CatalogChanges.class.getName());
    private static final int MOST_UNNAMED = 64;

    private final HazelcastInstance member;
    private final MemberContext site;
    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final Streams streams;
    private final Uploads uploads;
    private final Dependents dependents;

    CatalogChanges(
            HazelcastInstance member, MemberContext site, Catalog catalog, CatalogResolver meanings, Streams streams) {
        this.member = member;
        this.site = site;
        this.catalog = catalog;
        this.meanings = meanings;
        this.streams = streams;
        this.uploads = new Uploads(site.dir());
        this.dependents = new Dependents(catalog, meanings);
    }

    /** What all CREATE statements have in common. */
    record Wish(
            Kind kind,
            String name,
            boolean orReplace,
            @Nullable String file,
            Statement statement) {}

    /** Makes a layer, a table, a stream or a view. */
    Reply define(Wish wish, StatementAttempt attempt) {
        return catalog.locked(() -> {
            Optional<CatalogEntry> old = catalog.find(wish.name());
            if (old.filter(made -> made.id().equals(attempt.id())).isPresent()) {
                publishIfNeeded(old.get(), false);
                return done(old.get(), List.of());
            }
            if (wish.statement() instanceof Statement.CreateView view
                    && view.ifNotExists()
                    && old.filter(entry -> Kind.of(entry) == Kind.VIEW).isPresent()) {
                return new Reply.Done("view " + wish.name() + " exists already", List.of());
            }
            try {
                checkFree(wish, old);
                if (wish.kind() == Kind.STREAM) {
                    old.ifPresent(entry -> dependents.checkUnused(entry, Kind.QUERY));
                } else if (wish.statement() instanceof Statement.CreateView view) {
                    dependents.checkView(view);
                }
                if (wish.file() != null && attempt.upload() == null && !site.embedded()) {
                    return new Reply.FileWanted(wish.file(), wish.kind() == Kind.LAYER);
                }
                CatalogEntry entry = entry(wish, attempt, old, place(wish, attempt), null);
                old.flatMap(meanings::stream).ifPresent(stream -> checkNothingExpires(stream, entry));
                List<String> warnings = install(entry, old);
                logged(entry, verb(entry));
                return done(entry, warnings);
            } catch (InputException e) {
                if (catalog.find(wish.name()).equals(old)) {
                    uploads.discard(attempt.id());
                }
                throw e;
            }
        });
    }

    /** Starts a named query, or a continuous SELECT, and returns its entry. */
    CatalogEntry start(Wish wish, StatementAttempt attempt, Consumer<String> warnings) {
        return catalog.locked(() -> {
            Optional<CatalogEntry> old = catalog.find(wish.name());
            if (old.filter(entry -> entry.id().equals(attempt.id())).isPresent()) {
                return old.get();
            }
            checkFree(wish, old);
            old.ifPresent(dependents::checkReplaceable);
            String planId = Catalog.newPlanId(wish.name());
            // Planned from the statement itself, so that an error has its place in the client's script.
            Planned planned = wish.statement() instanceof Statement.CreateQuery create
                    ? Planner.plan(planId, create, meanings)
                    : Planner.plan(planId, (Statement.Select) wish.statement(), meanings);
            if (!planned.continuous()) {
                throw new UsageException(
                        "a named query needs a Kafka or push stream. Over a file, run this SELECT by itself");
            }
            if (planned.traits().isKept()) {
                // This checks the options of its history, so that an error has its place too.
                QueryDefinition.of(wish.name(), planned, 0);
            }
            CatalogEntry entry = entry(wish, attempt, old, null, planId);
            begin(entry, old).ifPresent(warnings);
            return entry;
        });
    }

    /** Rewrites the entry's CREATE statement. The entry keeps its id, by which the running queries know their stream. */
    Reply.Done alter(Statement.Alter alter) {
        return catalog.locked(() -> {
            CatalogEntry old = catalog.find(alter.name())
                    .orElseThrow(() -> new UsageException(String.valueOf(
                            meanings.missing(Kind.STREAM, alter.name()).getMessage())));
            CatalogResolver.checkKind(old, Kind.STREAM);
            String sql = Alteration.of(
                            (Statement.CreateStream) CatalogResolver.parse(old),
                            alter,
                            CatalogResolver.some(dependents.users(old, Kind.QUERY)))
                    .text();
            // A stream with a history goes by its lineage, so that must be the name that its records have now.
            String lineage = sourceId(old).orElse(old.lineage());
            CatalogEntry entry = new CatalogEntry(
                    old.kind(), old.name(), sql, old.id(), lineage, old.generation() + 1, null, null, old.dialect());
            site.dir().check();
            long expiring =
                    meanings.stream(old).map(stream -> expiring(stream, entry)).orElse(0L);
            List<String> warnings = install(entry, Optional.of(old));
            if (expiring > 0) {
                warnings.add(String.format(Locale.ROOT, "the new retention deletes %,d of its records now", expiring));
            }
            return new Reply.Done(logged(entry, "altered"), warnings);
        });
    }

    Reply.Done drop(Kind kind, String name, boolean ifExists, boolean withHistory) {
        return catalog.locked(() -> {
            Optional<CatalogEntry> found = catalog.find(name);
            if (found.isEmpty()) {
                if (!ifExists) {
                    throw new UsageException(
                            String.valueOf(meanings.missing(kind, name).getMessage()));
                }
                return new Reply.Done("there is no " + kind.word() + " " + name, List.of());
            }
            CatalogEntry entry = found.get();
            CatalogResolver.checkKind(entry, kind);
            dependents.checkUnused(entry, Kind.QUERY);
            dependents.checkUnused(entry, Kind.VIEW);
            if (!withHistory && meanings.kept(entry).isPresent()) {
                throw new UsageException(
                        "the " + kind.word() + " " + name + " has a history. To delete both, write DROP " + kind + " "
                                + Statements.name(name) + " WITH HISTORY");
            }
            site.dir().check();
            if (sourceId(entry).isPresent() || meanings.kept(entry).isPresent()) {
                catalog.files().markDropping(entry);
            }
            if (catalog.route(entry).isPresent()) {
                catalog.routes().change(List.of(), List.of(entry.name()));
            } else {
                catalog.remove(entry);
            }
            if (kind == Kind.LAYER) {
                new LayerStore(member).remove(entry.name());
            } else if (kind == Kind.TABLE) {
                new TableStore(member).remove(entry.name());
            } else if (kind == Kind.STREAM) {
                PushRequests.awaitLeases();
            }
            retire(entry);
            return new Reply.Done(logged(entry, "dropped"), List.of());
        });
    }

    /** Makes the grid agree with the data-dir. With {@code afterLoss}, it trusts none of the layers and tables there. */
    void restore(boolean afterLoss) {
        catalog.locked(() -> {
            List<CatalogEntry> entries = catalog.restore();
            for (CatalogEntry entry : entries) {
                try {
                    publishIfNeeded(entry, afterLoss);
                    if (entry.file() == null) {
                        meanings.stream(entry).ifPresent(this::createLog);
                    }
                } catch (InputException e) {
                    LOG.log(
                            System.Logger.Level.ERROR,
                            "the " + entry.kind() + " " + entry.name() + " cannot be loaded: " + e.getMessage());
                }
            }
            // A member that died while one query took a shared plan's place must not leave the others waiting.
            meanings.sharedPlans().forEach(plan -> streams.release(plan.name()));
            uploads.sweep(entries.stream().map(CatalogEntry::id).collect(Collectors.toSet()));
            catalog.files().dropping().forEach(entry -> finishDrop(entry, entries));
            streams.pushes()
                    .deleteAllBut(catalog.all(Kind.STREAM).stream()
                            .flatMap(entry -> Stream.of(entry.id(), entry.lineage()))
                            .collect(Collectors.toSet()));
            return entries;
        });
    }

    static Reply.Done done(CatalogEntry entry, List<String> warnings) {
        return new Reply.Done(entry.kind() + " " + entry.name() + " " + verb(entry), warnings);
    }

    /** Puts the entry in the old one's place, and returns the warnings. Running queries go on with its contents. */
    List<String> install(CatalogEntry entry, Optional<CatalogEntry> old) {
        List<String> warnings = new ArrayList<>();
        CatalogResolver.Reading reading = meanings.read(entry, warnings::add);
        if (reading.definition() instanceof StreamDefinition stream && stream.source() != null) {
            checkConnection(stream.source().kafka());
        }
        dependents.checkFit(entry, reading.definition());
        if (reading.definition() instanceof StreamDefinition stream) {
            old.flatMap(meanings::stream).ifPresent(replaced -> checkPartitions(replaced, stream));
            createLog(stream);
            streams.histories().begin(stream, old.flatMap(meanings::stream).orElse(null));
        }
        catalog.put(entry);
        if (reading.definition() instanceof StreamDefinition stream) {
            old.flatMap(meanings::stream).ifPresent(was -> streams.histories().replaced(was, stream));
        }
        reading.publish().accept(member);
        catalog.markPublished(entry);
        if (old.isPresent()) {
            streams.refresh();
            if (Kind.of(entry) == Kind.STREAM) {
                PushRequests.awaitLeases();
            }
            // A stream with a history takes over the log of the first of its name, and what that has kept.
            if (sourceId(entry).isEmpty() || !sourceId(old.get()).equals(sourceId(entry))) {
                retire(old.get());
            }
        }
        return warnings;
    }

    /** A query has left the plan, which ends unless it has others. */
    void left(String planId) {
        if (!catalog.routes().known().ofPlan(planId).isEmpty()) {
            streams.release(planId);
            return;
        }
        streams.end(planId);
        catalog.findPlan(planId).filter(entry -> GridNames.isShared(planId)).ifPresent(catalog::remove);
    }

    /** Throws unless another query may take this one's place. */
    void checkReplaceable(CatalogEntry query) {
        dependents.checkReplaceable(query);
    }

    /** For a continuous SELECT that needs a new plan. */
    void checkRoomForUnnamed() {
        long plans = catalog.all(Kind.QUERY).stream()
                .filter(plan -> Catalog.isUnnamed(plan.name())
                        || (GridNames.isShared(plan.name())
                                && catalog.routes().known().ofPlan(plan.name()).stream()
                                        .allMatch(route ->
                                                Catalog.isUnnamed(route.entry().name()))))
                .count();
        if (plans >= MOST_UNNAMED) {
            throw new InputException(
                    MOST_UNNAMED
                            + " continuous SELECTs are running, each with a plan of its own. Close some, or subscribe to a named query");
        }
    }

    void lease(String name) {
        catalog.lease(name, site.lease());
    }

    private Optional<String> begin(CatalogEntry query, Optional<CatalogEntry> old) {
        Optional<String> replacedPlan = old.map(CatalogEntry::plan);
        if (Catalog.isUnnamed(query.name())) {
            checkRoomForUnnamed();
            lease(query.name());
        }
        StreamPlan plan = meanings.planned(query).streamPlan();
        checkConnection(plan.into());
        Optional<String> warning = streams.begin(plan, replacedPlan.orElse(null));
        try {
            meanings.kept(query).ifPresent(rows -> streams.histories().begin(rows, null));
            catalog.put(query);
        } catch (InputException e) {
            streams.abandon(plan.id(), replacedPlan.orElse(null));
            throw e;
        }
        try {
            old.flatMap(catalog::route).ifPresent(route -> catalog.routes().change(List.of(), List.of(query.name())));
        } finally {
            replacedPlan.ifPresent(this::left);
        }
        streams.start(plan);
        logged(query, verb(query));
        return warning;
    }

    /** Frees what belonged to an entry that has left the catalog. */
    private void retire(CatalogEntry entry) {
        if (entry.plan() != null) {
            Optional<StreamDefinition> kept =
                    GridNames.isShared(entry.plan()) ? Optional.empty() : meanings.kept(entry);
            left(entry.plan());
            if (kept.isPresent()) {
                streams.drop(kept.get());
                catalog.files().unmarkDropping(entry);
            }
        } else if (entry.file() != null) {
            uploads.discard(entry.id());
        } else {
            meanings.stream(entry).ifPresent(streams::drop);
            catalog.files().unmarkDropping(entry);
        }
    }

    /** A stream with a history takes over the log, whose entries have a slice for each partition. */
    private static void checkPartitions(StreamDefinition replaced, StreamDefinition stream) {
        StreamSource was = replaced.source();
        StreamSource now = stream.source();
        if (was != null
                && now != null
                && was.id().equals(now.id())
                && was.push().partitions() != now.push().partitions()) {
            throw new UsageException("the stream " + stream.name() + " keeps its records, so it must keep its "
                    + was.push().partitions() + " partitions. To change them, use DROP STREAM first");
        }
    }

    private void createLog(StreamDefinition stream) {
        if (stream.isPushed()) {
            streams.pushes().create(Objects.requireNonNull(stream.source()));
        }
    }

    /** For the DROP of a stream, or of a query with a history, that was cut short. If the stream is still in the catalog, it never took effect. */
    private void finishDrop(CatalogEntry stream, List<CatalogEntry> entries) {
        try {
            if (entries.stream()
                    .anyMatch(entry ->
                            entry.id().equals(stream.id()) || entry.lineage().equals(stream.lineage()))) {
                catalog.files().unmarkDropping(stream);
            } else {
                retire(stream);
            }
        } catch (InputException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "the records of the dropped stream " + stream.name() + " are not deleted yet: " + e.getMessage());
        }
    }

    /** A script that is run again must not undo an ALTER at the cost of the records. */
    private void checkNothingExpires(StreamDefinition stream, CatalogEntry replacement) {
        long expiring = expiring(stream, replacement);
        if (expiring > 0) {
            throw new UsageException(String.format(
                    Locale.ROOT,
                    "the shorter retention would delete %,d of the records of %s. If that is meant, first write ALTER STREAM %s SET (retention = '%s')",
                    expiring,
                    stream.name(),
                    Statements.name(stream.name()),
                    Quantities.spell(retention(replacement))));
        }
    }

    private long expiring(StreamDefinition stream, CatalogEntry replacement) {
        return streams.histories().expiring(stream, retention(replacement));
    }

    private Duration retention(CatalogEntry stream) {
        return meanings.stream(stream).map(StreamDefinition::retention).orElse(Duration.ZERO);
    }

    private Optional<String> sourceId(CatalogEntry entry) {
        return meanings.stream(entry).map(StreamDefinition::source).map(StreamSource::id);
    }

    void publishIfNeeded(CatalogEntry entry, boolean always) {
        if ((Kind.of(entry) == Kind.LAYER || Kind.of(entry) == Kind.TABLE) && (always || !catalog.isPublished(entry))) {
            meanings.read(entry, warning -> {}).publish().accept(member);
            catalog.markPublished(entry);
        }
    }

    private @Nullable String place(Wish wish, StatementAttempt attempt) {
        if (wish.file() == null) {
            return null;
        }
        try {
            return site.embedded()
                    ? Path.of(wish.file()).toAbsolutePath().toString()
                    : uploads.keep(attempt.id(), Objects.requireNonNull(attempt.upload()));
        } catch (InvalidPathException e) {
            throw new InputException("no file can have the name " + wish.file(), e);
        }
    }

    void checkFree(Wish wish, Optional<CatalogEntry> old) {
        checkName(wish, old);
        site.dir().check();
    }

    static void checkName(Wish wish, Optional<CatalogEntry> old) {
        if (Catalog.isUnnamed(wish.name()) && !(wish.statement() instanceof Statement.Select)) {
            throw new UsageException("a name cannot begin with " + Catalog.UNNAMED);
        }
        if (old.isPresent() && (!wish.orReplace() || Kind.of(old.get()) != wish.kind())) {
            throw new UsageException("there is a " + old.get().kind() + " \"" + wish.name() + "\". "
                    + (Kind.of(old.get()) == wish.kind()
                            ? "Use CREATE OR REPLACE, or another name"
                            : "Choose another name"));
        }
    }

    private void checkConnection(@Nullable KafkaTopic topic) {
        if (topic != null && topic.usesConnection() && !site.kafka().containsKey(topic.cluster())) {
            throw new UsageException("the member's configuration has no Kafka connection \"" + topic.cluster()
                    + "\". Add it there, or give a broker as HOST:PORT");
        }
    }

    static CatalogEntry entry(
            Wish wish,
            StatementAttempt attempt,
            Optional<CatalogEntry> old,
            @Nullable String file,
            @Nullable String plan) {
        return new CatalogEntry(
                wish.kind().word(),
                wish.name(),
                wish.statement().text(),
                attempt.id(),
                old.map(CatalogEntry::lineage).orElse(attempt.id()),
                old.map(entry -> entry.generation() + 1).orElse(0L),
                file,
                plan,
                CatalogEntry.DIALECT);
    }

    private static String verb(CatalogEntry entry) {
        return entry.generation() == 0 ? "created" : "replaced";
    }

    private String logged(CatalogEntry entry, String verb) {
        String line = entry.kind() + " " + entry.name() + " " + verb;
        if (!site.embedded() && !Catalog.isUnnamed(entry.name())) {
            LOG.log(System.Logger.Level.INFO, line);
        }
        return line;
    }
}
