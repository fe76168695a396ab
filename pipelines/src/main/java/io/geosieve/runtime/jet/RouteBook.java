package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.model.GridNames;
import io.geosieve.model.QueryRoute;
import io.geosieve.model.RouteChange;
import io.geosieve.model.RowCodec;
import io.geosieve.operator.RouteTable;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * A member's copy of all routes. The grid holds their changes by revision, so keeping up costs one look at the newest
 * revision, however many routes there are. What it answers is as of the last {@link #refresh}. Thread-safe.
 */
public final class RouteBook {
    private static final String KEY = RouteBook.class.getName();
    private static final String CHANGES = "geosieve.route-changes";
    private static final String NEWEST = "geosieve-routes";

    private final IMap<Long, RouteChange> changes;
    private final IMap<String, Long> epochs;
    private final NavigableMap<String, QueryRoute> byName = new ConcurrentSkipListMap<>();
    private final Map<Long, QueryRoute> byTag = new ConcurrentHashMap<>();
    private final Map<String, Party> byPlan = new ConcurrentHashMap<>();
    private volatile long revision;
    private volatile long base;

    private record Party(RouteTable table, NavigableMap<String, QueryRoute> routes) {}

    /** The grid has lost changes, which the data-dir will bring back. */
    public static final class LostException extends RuntimeException {
        LostException() {
            super("the routes of shared plans are being restored");
        }
    }

    private RouteBook(HazelcastInstance member) {
        changes = member.getMap(CHANGES);
        epochs = member.getMap(GridNames.EPOCHS);
    }

    public static RouteBook of(HazelcastInstance member) {
        return (RouteBook) member.getUserContext().computeIfAbsent(KEY, key -> new RouteBook(member));
    }

    /** Takes up the changes that other members have made, and returns the revision. */
    public long refresh() {
        if (newest() > revision && !catchUp() && !catchUp()) {
            throw new LostException();
        }
        return revision;
    }

    /** Waits for a change that is being applied. */
    public synchronized long revision() {
        return revision;
    }

    /** The revision that the grid has; 0 if it has none. */
    public long newest() {
        return Objects.requireNonNullElse(epochs.get(NEWEST), 0L);
    }

    /** The revision of the last change that listed all routes. */
    public long base() {
        return base;
    }

    /** Puts a change in force on all members. Call it under the catalog's lock. */
    public void publish(RouteChange change) {
        changes.set(change.revision(), change);
        epochs.set(NEWEST, change.revision());
        apply(change);
        if (change.whole()) {
            changes.keySet().stream()
                    .filter(earlier -> earlier < change.revision())
                    .forEach(changes::delete);
        }
    }

    public Optional<QueryRoute> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Optional<QueryRoute> find(long tag) {
        return Optional.ofNullable(byTag.get(tag));
    }

    public Collection<QueryRoute> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    public Set<String> names(String prefix) {
        return Collections.unmodifiableSet(
                byName.subMap(prefix, prefix + Character.MAX_VALUE).keySet());
    }

    /** In the order of their names; none if the plan is not shared. */
    public Collection<QueryRoute> ofPlan(String plan) {
        Party party = byPlan.get(plan);
        return party == null
                ? List.of()
                : Collections.unmodifiableCollection(party.routes().values());
    }

    /** For the plan's job, which must not run without its routes. */
    RouteTable table(String plan) {
        refresh();
        return Optional.ofNullable(byPlan.get(plan))
                .orElseThrow(LostException::new)
                .table();
    }

    /** False if a change is missing, as when all have just been condensed into one. */
    private boolean catchUp() {
        Deque<RouteChange> missed = new ArrayDeque<>();
        for (long next = newest();
                next > revision && (missed.isEmpty() || !missed.element().whole());
                next--) {
            RouteChange change = changes.get(next);
            if (change == null) {
                return false;
            }
            missed.addFirst(change);
        }
        missed.forEach(this::apply);
        return true;
    }

    /** A route that stays is never absent meanwhile, and nor is a plan. */
    private synchronized void apply(RouteChange change) {
        base = change.whole() ? Math.max(base, change.revision()) : base;
        if (change.revision() <= revision) {
            return;
        }
        Set<String> removed = new HashSet<>(change.whole() ? byName.keySet() : change.removed());
        for (QueryRoute route : change.added()) {
            removed.remove(route.entry().name());
            add(route);
        }
        removed.forEach(name -> Optional.ofNullable(byName.remove(name)).ifPresent(this::leave));
        byPlan.values().removeIf(party -> party.routes().isEmpty());
        revision = change.revision();
    }

    private void add(QueryRoute route) {
        QueryRoute old = byName.get(route.entry().name());
        if (old != null && old.entry().equals(route.entry())) {
            return;
        }
        Party party = byPlan.computeIfAbsent(
                route.plan(), plan -> new Party(new RouteTable(this::refresh), new ConcurrentSkipListMap<>()));
        party.table()
                .put(new RouteTable.Route(
                        route.entry().id(), route.tag(), route.joined(), RowCodec.decode(route.keys())));
        party.routes().put(route.entry().name(), route);
        byTag.put(route.tag(), route);
        byName.put(route.entry().name(), route);
        if (old != null && old.tag() != route.tag()) {
            leave(old);
        }
    }

    private void leave(QueryRoute route) {
        Party party = Objects.requireNonNull(byPlan.get(route.plan()));
        party.table().remove(route.tag());
        party.routes().remove(route.entry().name(), route);
        byTag.remove(route.tag());
    }
}
