package io.geosieve.node.session;

import io.geosieve.error.InputException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.QueryRoute;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.streams.Streams;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Enters the queries that share plans. Whichever thread has its turn takes along those of all that wait, so that many
 * share one lock of the catalog and one write to the data-dir. Thread-safe.
 */
final class QueryRegistrar {
    private static final System.Logger LOG = System.getLogger(QueryRegistrar.class.getName());

    private final MemberContext site;
    private final CatalogChanges changes;
    private final Catalog catalog;
    private final CatalogResolver meanings;
    private final Streams streams;
    private final Queue<Order> waiting = new ConcurrentLinkedQueue<>();
    private final Lock turn = new ReentrantLock();

    /** One client's queries. The rest is written and read during a turn. */
    private static final class Order {
        final List<SharingCandidate> queries;
        final List<PlanAdmission.Admitted> admitted = new ArrayList<>();

        @Nullable
        RuntimeException failure;

        Order(List<SharingCandidate> queries) {
            this.queries = queries;
        }
    }

    QueryRegistrar(
            MemberContext site, CatalogChanges changes, Catalog catalog, CatalogResolver meanings, Streams streams) {
        this.site = site;
        this.changes = changes;
        this.catalog = catalog;
        this.meanings = meanings;
        this.streams = streams;
    }

    /** Enters the first query or throws, and as many of those after it as it can, in order. */
    List<PlanAdmission.Admitted> register(List<SharingCandidate> queries) {
        Order order = new Order(queries);
        waiting.add(order);
        turn.lock();
        try {
            while (order.admitted.isEmpty() && order.failure == null) {
                serve();
            }
        } finally {
            waiting.remove(order);
            turn.unlock();
        }
        if (order.admitted.isEmpty()) {
            throw Objects.requireNonNull(order.failure);
        }
        return order.admitted;
    }

    /** Drops those of the queries that share a plan, up to the first that does not or is in use, and returns their entries. */
    List<CatalogEntry> drop(List<String> names) {
        return catalog.locked(() -> {
            Map<String, CatalogEntry> dropped = new LinkedHashMap<>();
            Set<String> used = names.stream().allMatch(Catalog::isUnnamed) ? Set.of() : meanings.namesInUse();
            for (String name : names) {
                Optional<QueryRoute> route = catalog.find(name).flatMap(catalog::route);
                if (route.isEmpty()
                        || used.contains(name)
                        || dropped.put(name, route.get().entry()) != null) {
                    break;
                }
            }
            if (!dropped.isEmpty()) {
                catalog.routes().change(List.of(), List.copyOf(dropped.keySet()));
                dropped.values().stream()
                        .map(entry -> Objects.requireNonNull(entry.plan()))
                        .distinct()
                        .forEach(changes::left);
                log(dropped.values(), "dropped");
            }
            return List.copyOf(dropped.values());
        });
    }

    private void serve() {
        List<Order> orders = waiting.stream()
                .filter(order -> order.admitted.isEmpty() && order.failure == null)
                .toList();
        Map<Order, List<PlanAdmission.Admitted>> outcomes = new HashMap<>();
        try {
            logMade(catalog.locked(() -> {
                PlanAdmission admission = new PlanAdmission(changes, catalog, meanings, streams);
                orders.forEach(order -> outcomes.put(order, admit(order, admission)));
                return admission.commit();
            }));
            outcomes.forEach((order, admitted) -> order.admitted.addAll(admitted));
        } catch (RuntimeException e) {
            orders.forEach(order -> order.failure = e);
        }
    }

    private static List<PlanAdmission.Admitted> admit(Order order, PlanAdmission admission) {
        List<PlanAdmission.Admitted> admitted = new ArrayList<>();
        try {
            for (SharingCandidate query : order.queries) {
                if (admission.isBusyWith(query)) {
                    break;
                }
                admitted.add(admission.admit(query));
            }
        } catch (InputException | RefusedException e) {
            order.failure = e;
        }
        return admitted;
    }

    private void logMade(List<CatalogEntry> queries) {
        log(queries.stream().filter(query -> query.generation() == 0).toList(), "created");
        log(queries.stream().filter(query -> query.generation() > 0).toList(), "replaced");
    }

    private void log(Collection<CatalogEntry> queries, String verb) {
        List<String> names = queries.stream()
                .map(CatalogEntry::name)
                .filter(name -> !Catalog.isUnnamed(name))
                .toList();
        if (!site.embedded() && !names.isEmpty()) {
            LOG.log(
                    System.Logger.Level.INFO,
                    (names.size() == 1 ? "query " : "queries ") + CatalogResolver.some(names) + " " + verb);
        }
    }
}
