package io.geosieve.node.session;

import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.GridNames;
import io.geosieve.model.QueryRoute;
import io.geosieve.model.Reply;
import io.geosieve.model.RowCodec;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.streams.Streams;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Sharing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds plans for some queries, or begins them, and enters all with one write. It lives while the catalog is locked.
 * A query gets a new plan if it must read what a running one has passed; those after it may then join that one.
 */
final class PlanAdmission {
    /** Beyond this many plans of a shape, a named query joins one with a warning. A SELECT has no way to be warned. */
    private static final int MOST_PLANS_OF_A_SHAPE = 8;

    private static final int TAG_BITS = 20;

    private final CatalogChanges changes;
    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final Streams streams;
    private final long revision;

    /** The catalog is locked, so thousands of queries need not each ask the grid whether their names are free. */
    private final Set<String> entries;

    private final Map<Object, List<String>> running = new HashMap<>();
    /** The plans that are begun here, by their shape and the plan whose place they take. */
    private final Map<List<@Nullable Object>, Begun> begun = new LinkedHashMap<>();

    private final Map<String, QueryRoute> added = new LinkedHashMap<>();
    /** The names that the added queries read. */
    private final Set<String> read = new HashSet<>();

    /** The names that the catalog's queries and views read. Only a replacement needs them. */
    private @Nullable Set<String> inUse;

    private final List<CatalogEntry> replaced = new ArrayList<>();
    private final Map<String, Boolean> empty = new HashMap<>();
    private final Map<String, Long> logEnds = new HashMap<>();

    /** A query that has been entered. */
    record Admitted(CatalogEntry entry, List<String> warnings) {}

    private record Begun(StreamPlan plan, @Nullable String predecessor, List<String> warnings) {}

    PlanAdmission(CatalogChanges changes, Catalog catalog, CatalogResolver meanings, Streams streams) {
        this.changes = changes;
        this.catalog = catalog;
        this.meanings = meanings;
        this.streams = streams;
        revision = catalog.routes().known().refresh() + 1;
        entries = catalog.keys();
        for (CatalogEntry plan : meanings.sharedPlans()) {
            running.computeIfAbsent(Sharing.shape(meanings.planned(plan)), shape -> new ArrayList<>())
                    .add(plan.name());
        }
    }

    /** Whether the query must wait for the next admission, since it concerns one of this. */
    boolean isBusyWith(SharingCandidate query) {
        String name = query.wish().name();
        return added.containsKey(name)
                || read.contains(name)
                || CatalogResolver.uses(query.wish().statement()).stream().anyMatch(added::containsKey);
    }

    /** It takes effect at {@link #commit}. If this throws, the other queries are not harmed. */
    Admitted admit(SharingCandidate query) {
        String key = Catalog.key(query.wish().name());
        Optional<CatalogEntry> old = entries.contains(key)
                ? catalog.find(key)
                : catalog.routes().known().find(key).map(QueryRoute::entry);
        if (old.filter(entry -> entry.id().equals(query.attempt().id())).isPresent()) {
            return new Admitted(old.get(), List.of());
        }
        CatalogChanges.checkName(query.wish(), old);
        old.ifPresent(this::checkReplaceable);
        List<String> plans = running.getOrDefault(query.shape(), List.of());
        Optional<QueryRoute> stays = old.flatMap(catalog::route).filter(route -> plans.contains(route.plan()));
        if (stays.filter(route ->
                        new HashSet<>(RowCodec.decode(route.keys())).containsAll(RowCodec.decode(query.keys())))
                .isPresent()) {
            return add(query, old, stays.get().plan(), stays.get().joined(), List.of());
        }
        String predecessor = old.filter(entry -> meanings.problem(entry).isPresent()
                        || meanings.planned(entry)
                                .streamPlan()
                                .streams()
                                .get(0)
                                .id()
                                .equals(query.stream().id()))
                .map(CatalogEntry::plan)
                .orElse(null);
        Begun plan = begun.get(Arrays.asList(query.shape(), predecessor));
        if (plan == null && !plans.isEmpty()) {
            String joined = stays.map(QueryRoute::plan).orElse(plans.get(0));
            if (predecessor == null && startsNow(query.stream())) {
                return add(query, old, joined, revision, List.of());
            } else if (plans.size() >= MOST_PLANS_OF_A_SHAPE
                    && !Catalog.isUnnamed(query.wish().name())) {
                return add(query, old, joined, revision, List.of(lateStart(query, plans.size())));
            }
        }
        plan = plan == null ? begin(query, predecessor) : plan;
        return add(query, old, plan.plan().id(), revision, plan.warnings());
    }

    /** Returns the queries that are new or replaced. */
    List<CatalogEntry> commit() {
        if (added.isEmpty()) {
            return List.of();
        }
        try {
            catalog.routes().change(List.copyOf(added.values()), List.of());
        } catch (InputException e) {
            // A plan without a route is not seen, and its entry is removed with the next repair.
            begun.values().forEach(plan -> streams.abandon(plan.plan().id(), plan.predecessor()));
            throw e;
        }
        replaced.stream()
                .filter(old -> !GridNames.isShared(Objects.requireNonNull(old.plan())))
                .forEach(catalog::remove);
        replaced.stream()
                .map(old -> Objects.requireNonNull(old.plan()))
                .distinct()
                .forEach(changes::left);
        begun.values().forEach(plan -> streams.start(plan.plan()));
        return added.values().stream().map(QueryRoute::entry).toList();
    }

    private static String lateStart(SharingCandidate query, int plans) {
        return query.wish().name()
                + " reads no earlier records, and begins with the next whole window: it joins a running plan, since "
                + plans + " run for queries like it";
    }

    /** The whole check reads the catalog, so it is left out for the many queries that cannot fail it. */
    private void checkReplaceable(CatalogEntry query) {
        inUse = inUse == null ? meanings.namesInUse() : inUse;
        if (inUse.contains(query.name()) || !GridNames.isShared(Objects.requireNonNull(query.plan()))) {
            changes.checkReplaceable(query);
        }
    }

    private boolean startsNow(StreamSource stream) {
        return stream.start() == StreamSource.LATEST
                || empty.computeIfAbsent(stream.id(), id -> streams.hasNoBacklog(stream));
    }

    private Begun begin(SharingCandidate query, @Nullable String predecessor) {
        String id = GridNames.SHARED + Catalog.newPlanId(query.wish().name());
        String made = query.attempt().id();
        CatalogEntry entry = new CatalogEntry(
                Kind.QUERY.word(), id, query.wish().statement().text(), made, made, 0, null, id, CatalogEntry.DIALECT);
        if (Catalog.isUnnamed(query.wish().name())) {
            changes.checkRoomForUnnamed();
        }
        Planned planned = meanings.planned(entry);
        if (!Sharing.shape(planned).equals(query.shape())) {
            throw new RefusedException(Reply.Failure.Kind.BUSY, "another statement has changed what the query reads");
        }
        List<String> warnings =
                streams.begin(planned.streamPlan(), predecessor).stream().toList();
        try {
            catalog.put(entry);
        } catch (InputException e) {
            streams.abandon(id, predecessor);
            throw e;
        }
        Begun plan = new Begun(planned.streamPlan(), predecessor, warnings);
        begun.put(Arrays.asList(query.shape(), predecessor), plan);
        return plan;
    }

    private Admitted add(
            SharingCandidate query, Optional<CatalogEntry> old, String plan, long joined, List<String> warnings) {
        CatalogEntry entry = CatalogChanges.entry(query.wish(), query.attempt(), old, null, plan);
        Optional<QueryRoute> here =
                old.flatMap(catalog::route).filter(route -> route.plan().equals(plan));
        long tag = here.map(QueryRoute::tag).orElse((revision << TAG_BITS) + added.size());
        if (Catalog.isUnnamed(entry.name())) {
            changes.lease(entry.name());
        }
        added.put(
                entry.name(),
                new QueryRoute(
                        entry,
                        tag,
                        joined,
                        logEnds.computeIfAbsent(
                                plan, id -> streams.rows().end(id).offset()),
                        query.keys()));
        read.addAll(CatalogResolver.uses(query.wish().statement()));
        old.ifPresent(replaced::add);
        return new Admitted(entry, warnings);
    }
}
