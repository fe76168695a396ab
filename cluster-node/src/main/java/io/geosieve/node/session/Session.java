package io.geosieve.node.session;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.StreamPlan;
import io.geosieve.error.InputException;
import io.geosieve.log.DamagedException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.EntryFiles;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.catalog.Uploads;
import io.geosieve.node.config.Secrets;
import io.geosieve.node.streams.HistoryState;
import io.geosieve.node.streams.Streams;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that one member does with the catalog and the streams, for all of its clients. Thread-safe. */
public final class Session implements AutoCloseable {
    private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(1);

    private final MemberContext site;
    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final Streams streams;
    private final CatalogChanges changes;
    private final StatementBatches batches;
    private final Listings listings;
    private final Interpreter interpreter;
    private final StreamDeletes deletes;
    private final RegionLocator locator;
    private final ResultCursors cursors = new ResultCursors();
    private final PushRequests pushes;

    /** When this member last wrote each lease. Clients renew far more often than a lease needs. */
    private final Map<String, Long> leasedNanos = new ConcurrentHashMap<>();

    // These belong to the thread that restores and sweeps.
    private final Map<String, Long> unleasedSince = new HashMap<>();
    private final Set<String> unreadable = new HashSet<>();
    private long sweptNanos = System.nanoTime();
    private boolean keeping;

    public Session(HazelcastInstance member, MemberContext site, EntryFiles files) {
        this.site = site;
        catalog = new Catalog(member, files);
        meanings = new CatalogResolver(catalog, site);
        streams = new Streams(member, site.dir(), site.kafka());
        changes = new CatalogChanges(member, site, catalog, meanings, streams);
        listings = new Listings(catalog, meanings, streams, new Secrets(site.kafka()));
        batches =
                new StatementBatches(new QueryRegistrar(site, changes, catalog, meanings, streams), catalog, meanings);
        OneTimeQueries oneTime = new OneTimeQueries(member, streams, meanings);
        deletes = new StreamDeletes(catalog, meanings, oneTime, streams);
        interpreter = new Interpreter(
                catalog,
                meanings,
                changes,
                batches,
                listings,
                cursors,
                oneTime,
                new TableWrites(member, site, catalog, meanings, changes, oneTime, deletes));
        pushes = new PushRequests(meanings, streams.pushes());
        locator = new RegionLocator(member, catalog);
    }

    public Reply answer(Request request) throws InterruptedException {
        if (request instanceof Request.Push push) {
            return pushes.push(push);
        } else if (request instanceof Request.Append append) {
            return pushes.append(append);
        } else if (request instanceof Request.Seal seal) {
            return pushes.seal(seal);
        } else if (request instanceof Request.Execute execute) {
            return interpreter.execute(execute);
        } else if (request instanceof Request.Upload upload) {
            new Uploads(site.dir()).accept(upload);
        } else if (request instanceof Request.Fetch fetch) {
            return cursors.fetch(fetch.cursor());
        } else if (request instanceof Request.Follow follow) {
            if (follow.again()
                    && catalog.find(follow.query())
                            .filter(entry -> Kind.of(entry) == Kind.QUERY)
                            .isEmpty()) {
                throw new RefusedException(Reply.Failure.Kind.GONE, "the query was dropped");
            }
            return interpreter.route(
                    meanings.require(Kind.QUERY, follow.query()),
                    plan -> follow.again()
                            ? Optional.empty()
                            : Optional.of(streams.rows().end(plan)));
        } else if (request instanceof Request.Read read) {
            return read(read);
        } else if (request instanceof Request.Verify verify) {
            return interpreter.verify(verify);
        } else if (request instanceof Request.Locate locate) {
            return locator.locate(meanings.require(Kind.LAYER, locate.layer()), locate);
        } else if (request instanceof Request.Define define) {
            return pushes.define(define.stream());
        } else if (request instanceof Request.Renew renew) {
            renew.ids().forEach(this::renew);
        } else {
            Map<Boolean, List<String>> ids =
                    ((Request.Release) request).ids().stream().collect(Collectors.partitioningBy(Catalog::isUnnamed));
            Objects.requireNonNull(ids.get(false)).forEach(cursors::release);
            release(Objects.requireNonNull(ids.get(true)));
        }
        return Reply.Done.QUIETLY;
    }

    /** Loads the catalog from the data-dir, and keeps its queries running from then on. */
    public void restore(boolean afterLoss) {
        changes.restore(afterLoss);
        if (!keeping) {
            streams.keep(
                    this::plans,
                    () -> catalog.all(Kind.QUERY).stream()
                            .map(query -> Objects.requireNonNull(query.plan()))
                            .collect(Collectors.toSet()));
            streams.pushes().keep(meanings::pushStreams);
            streams.keepHistories(meanings::streamsWithHistory);
            keeping = true;
        }
        deletes.resume();
    }

    /** Saves all state, and calls {@code halt} before any statement can change it. Returns the warnings. */
    public List<String> stop(Runnable halt) {
        return catalog.locked(() -> {
            site.dir().check();
            List<String> warnings = streams.stopAll();
            halt.run();
            return warnings;
        });
    }

    /** Call it often. One member of the cluster, the {@code oldest}, also ends the SELECTs whose clients are gone, and deletes the rows of ended plans. */
    public void sweep(boolean oldest) {
        if (System.nanoTime() - sweptNanos < SWEEP_INTERVAL.toNanos()) {
            return;
        }
        sweptNanos = System.nanoTime();
        List<CatalogEntry> entries = catalog.all();
        Set<String> ids = entries.stream().map(CatalogEntry::id).collect(Collectors.toSet());
        meanings.retain(ids);
        locator.retain(ids);
        pushes.retain(ids);
        unreadable.retainAll(ids);
        leasedNanos.values().removeIf(nanos -> sweptNanos - nanos > site.lease().toNanos() / 4);
        // Each member reads new entries now, so that it can run their queries while the data-dir is away.
        entries.stream()
                .filter(entry -> !unreadable.contains(entry.id())
                        && meanings.problem(entry).isPresent())
                .map(CatalogEntry::id)
                .forEach(unreadable::add);
        Set<String> leased = oldest ? catalog.leased() : Set.of();
        List<String> unleased = Stream.concat(
                        entries.stream().map(CatalogEntry::name),
                        catalog.routes().known().names(Catalog.UNNAMED).stream())
                .filter(name -> oldest && Catalog.isUnnamed(name) && !leased.contains(name))
                .toList();
        unleasedSince.keySet().retainAll(Set.copyOf(unleased));
        // Leases run out during an outage too, so a client gets the time to renew its own.
        release(unleased.stream()
                .filter(name -> sweptNanos - unleasedSince.computeIfAbsent(name, key -> sweptNanos)
                        > site.lease().toNanos())
                .toList());
        if (oldest) {
            streams.rows()
                    .sweep(entries.stream()
                            .map(CatalogEntry::plan)
                            .filter(Objects::nonNull)
                            .collect(Collectors.toSet()));
        }
    }

    public void expireCursors() {
        cursors.expire(site.lease());
    }

    public List<QueryState> queries() {
        return listings.queries();
    }

    public List<HistoryState> histories() {
        return listings.histories();
    }

    public boolean hasQueries() {
        return !catalog.all(Kind.QUERY).isEmpty();
    }

    /** A line for each layer, table and stream that cannot be read. */
    public List<String> unusable() {
        return catalog.all().stream()
                .filter(entry -> Kind.of(entry) != Kind.QUERY)
                .flatMap(entry ->
                        meanings
                                .problem(entry)
                                .map(problem -> entry.kind() + " " + entry.name() + ": " + problem)
                                .stream())
                .toList();
    }

    public CatalogInspector inspector() {
        return new CatalogInspector(catalog, meanings, listings);
    }

    public Streams streams() {
        return streams;
    }

    /** The name of the query that a plan serves. It needs no quorum, and is empty soon after the plan has ended. */
    public Optional<String> queryOfPlan(String plan) {
        return meanings.queryOfPlan(plan);
    }

    public int openCursors() {
        return cursors.size();
    }

    @Override
    public void close() {
        cursors.expire(Duration.ofNanos(-1));
        deletes.close();
        streams.close();
    }

    /** A subscriber waits for a data-dir that is away, but not for a damaged log. */
    private Reply read(Request.Read request) {
        try {
            return streams.rows()
                    .read(request)
                    .orElseThrow(() -> new RefusedException(Reply.Failure.Kind.GONE, "the plan has no log"));
        } catch (InputException e) {
            throw e.getCause() instanceof DamagedException
                    ? e
                    : new RefusedException(Reply.Failure.Kind.UNAVAILABLE, String.valueOf(e.getMessage()));
        }
    }

    private List<StreamPlan> plans() {
        return catalog.all(Kind.QUERY).stream()
                .filter(query -> meanings.problem(query).isEmpty())
                .map(query -> meanings.planned(query).streamPlan())
                .toList();
    }

    private void renew(String id) {
        if (!Catalog.isUnnamed(id)) {
            cursors.renew(id);
        } else if (leasedNanos.putIfAbsent(id, System.nanoTime()) == null) {
            catalog.lease(id, site.lease());
        }
    }

    private void release(List<String> selects) {
        Set<String> shared = batches.release(selects);
        selects.stream()
                .filter(name -> !shared.contains(name))
                .forEach(name -> changes.drop(Kind.QUERY, name, true, false));
    }
}
