package io.geosieve.node.catalog;

import com.hazelcast.config.Config;
import com.hazelcast.config.MapConfig;
import com.hazelcast.config.MapStoreConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.IndeterminateOperationStateException;
import com.hazelcast.core.OperationTimeoutException;
import com.hazelcast.map.IMap;
import com.hazelcast.splitbrainprotection.SplitBrainProtectionException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.GridNames;
import io.geosieve.model.QueryRoute;
import io.geosieve.runtime.jet.RouteBook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The cluster's names: one map, written through to the data-dir. Names ignore case, and all kinds share them. Anyone may
 * read at any time; every change is made inside {@link #locked}. Queries that share a plan may be very many. They are {@link Routes}, and the map has only an entry for their plan, named by its id, with the SQL of the first.
 */
public final class Catalog {
    /** Begins the name of a continuous SELECT. It is an entry like any query's, for as long as its client is there. */
    public static final String UNNAMED = "#";

    private static final System.Logger LOG = System.getLogger(Catalog.class.getName());
    private static final String ENTRIES = "geosieve.catalog";
    private static final String STATE = "geosieve.catalog-state";
    private static final String LOCK = "lock";
    private static final String LEASE = "lease/";
    private static final String PUBLISHED = "published/";

    private static final int SLUG_LENGTH = 40;
    private static final int PLAN_ID_DIGITS = 12;
    private static final Duration LOCK_WAIT = Duration.ofSeconds(2);

    private final IMap<String, CatalogEntry> entries;
    private final IMap<String, String> state;
    private final EntryFiles files;
    private final Routes routes;

    /** Others are changing the catalog, and nothing was done. */
    public static final class BusyException extends RuntimeException {
        BusyException() {
            super("another statement is changing the catalog");
        }
    }

    /** The member must have been started with {@link #configure}. */
    public Catalog(HazelcastInstance member, EntryFiles files) {
        this.entries = member.getMap(ENTRIES);
        this.state = member.getMap(STATE);
        this.files = files;
        this.routes = new Routes(member, files.dir());
    }

    /** Adds the store to what every map of the cluster has: backups and the quorum. */
    public static void configure(Config config, EntryFiles files) {
        config.addMapConfig(new MapConfig(config.getMapConfig("default"))
                .setName(ENTRIES)
                .setMapStoreConfig(new MapStoreConfig().setImplementation(files).setWriteDelaySeconds(0)));
    }

    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** As much of a name as suits a file, a job or a metric. Names may share one. */
    static String slug(String name) {
        String plain = isUnnamed(name) ? "select" : key(name).replaceAll("[^a-z0-9_]", "_");
        return plain.substring(0, Math.min(plain.length(), SLUG_LENGTH));
    }

    public static boolean isUnnamed(String name) {
        return name.startsWith(UNNAMED);
    }

    /** A plan's id is used once. It begins with the name of its first query, so that jobs and metrics read well. */
    public static String newPlanId(String query) {
        return slug(query) + "-"
                + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits(), PLAN_ID_DIGITS);
    }

    public Optional<CatalogEntry> find(String name) {
        String key = key(name);
        if (GridNames.isShared(key)) {
            return Optional.empty();
        }
        long revision = routes.known().revision();
        return Optional.ofNullable(entries.get(key))
                .or(() -> routes.current().find(key).map(QueryRoute::entry))
                // A query that has just left a shared plan for its own may have slipped between the two looks.
                .or(() -> routes.known().revision() != revision
                        ? Optional.ofNullable(entries.get(key))
                        : Optional.empty());
    }

    /** The entry of a shared plan. */
    public Optional<CatalogEntry> findPlan(String planId) {
        return Optional.ofNullable(entries.get(planId));
    }

    public EntryFiles files() {
        return files;
    }

    public Routes routes() {
        return routes;
    }

    /** The route of a query that was just found, if it shares a plan. */
    public Optional<QueryRoute> route(CatalogEntry query) {
        return routes.known().find(query.name()).filter(route -> route.entry().equals(query));
    }

    /** What to call an entry before people: a shared plan goes by its queries. */
    public String label(CatalogEntry entry) {
        Collection<QueryRoute> queries = routes.known().ofPlan(entry.name());
        int others = queries.size() - 1;
        return queries.stream()
                .findFirst()
                .map(first -> first.entry().name() + (others > 0 ? " and " + others + " more" : ""))
                .orElse(entry.name());
    }

    public Set<String> keys() {
        return entries.keySet();
    }

    /** In the order of their names, with each shared plan in place of its queries. */
    public List<CatalogEntry> all() {
        RouteBook book = routes.current();
        return entries.values().stream()
                .filter(entry -> !GridNames.isShared(entry.name())
                        || !book.ofPlan(entry.name()).isEmpty())
                .sorted(Comparator.comparing(entry -> key(entry.name())))
                .toList();
    }

    public List<CatalogEntry> all(Kind kind) {
        return all().stream().filter(entry -> Kind.of(entry) == kind).toList();
    }

    /** Runs while no other thread of any member does. A member that dies gives the lock up. */
    public <T> T locked(Supplier<T> change) {
        return locked(LOCK, change);
    }

    /** The same under a lock of another name, for long work that must not hold up the catalog. */
    public <T> T locked(String lock, Supplier<T> change) {
        try {
            if (!state.tryLock(lock, LOCK_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new BusyException();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BusyException();
        } catch (IndeterminateOperationStateException | OperationTimeoutException e) {
            unlock(lock); // It may have been granted all the same.
            throw e;
        }
        try {
            return change.get();
        } finally {
            unlock(lock);
        }
    }

    /** Returns once the entry is on disk. */
    public void put(CatalogEntry entry) {
        entries.set(key(entry.name()), entry);
    }

    public void remove(CatalogEntry entry) {
        entries.delete(key(entry.name()));
        state.delete(PUBLISHED + key(entry.name()));
    }

    /** Makes the map equal to the data-dir, and returns the entries. */
    public List<CatalogEntry> restore() {
        List<CatalogEntry> stored = files.readAll();
        Map<String, CatalogEntry> held = new HashMap<>(entries.getAll(entries.keySet()));
        for (CatalogEntry entry : stored) {
            if (!entry.equals(held.remove(key(entry.name())))) {
                entries.putTransient(key(entry.name()), entry, 0, TimeUnit.SECONDS);
            }
        }
        held.values().forEach(this::put);
        routes.restore();
        settle();
        return stored;
    }

    /** Finishes what a member that died has left between the routes and the entries. Of two with one name, the later stays. */
    private void settle() {
        Map<String, CatalogEntry> held = new HashMap<>(entries.getAll(entries.keySet()));
        List<String> stale = new ArrayList<>();
        for (QueryRoute route : routes.known().all()) {
            CatalogEntry twin = held.get(route.entry().name());
            if (!held.containsKey(route.plan())) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "the query " + route.entry().name() + " is dropped, since the entry of its plan " + route.plan()
                                + " was removed");
                stale.add(route.entry().name());
            } else if (twin != null && twin.generation() < route.entry().generation()) {
                remove(twin);
            } else if (twin != null) {
                stale.add(route.entry().name());
            }
        }
        if (!stale.isEmpty()) {
            routes.change(List.of(), stale);
        }
        for (CatalogEntry entry : held.values()) {
            if (GridNames.isShared(entry.name())
                    && routes.known().ofPlan(entry.name()).isEmpty()) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "the plan " + entry.name() + " is ended, since the folder routes has no query for it");
                remove(entry);
            }
        }
    }

    /** Whether the grid has the data of this very layer or table. */
    public boolean isPublished(CatalogEntry entry) {
        return entry.id().equals(state.get(PUBLISHED + key(entry.name())));
    }

    public void markPublished(CatalogEntry entry) {
        state.set(PUBLISHED + key(entry.name()), entry.id());
    }

    public void lease(String name, Duration time) {
        state.set(LEASE + key(name), name, time.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The keys of the names whose leases have not run out. */
    public Set<String> leased() {
        return state.keySet().stream()
                .filter(key -> key.startsWith(LEASE))
                .map(key -> key.substring(LEASE.length()))
                .collect(Collectors.toSet());
    }

    /** Without a quorum the lock cannot be given back, and nobody could take it when the quorum returns. So this waits. */
    private void unlock(String lock) {
        while (true) {
            try {
                state.unlock(lock);
                return;
            } catch (IllegalMonitorStateException e) {
                return; // It was never granted, or the other side of a split has taken it away.
            } catch (SplitBrainProtectionException
                    | IndeterminateOperationStateException
                    | OperationTimeoutException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                LockSupport.parkNanos(LOCK_WAIT.toNanos() / 10);
            }
        }
    }
}
