package io.geosieve.operator.aggregate;

import io.geosieve.data.RowBatch;
import io.geosieve.operator.RouteTable;
import io.geosieve.plan.Aggregate;
import io.geosieve.state.SavedState;
import io.geosieve.window.Windows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes each query's rows from the windows of a shared plan. The plan groups by the query's keys and the routed columns;
 * a query's group is the merge of those cells that have its literals.  One thread.
 */
final class RoutedGroups {
    private static final long NEVER = Long.MAX_VALUE;

    private final RouteTable table;
    private final Windows windows;
    private final WindowMaker maker;
    private final Receiver receiver;
    private final RouteStarts joinings;
    private final boolean alerting;
    private final int ownKeys;
    /** By tag, for the alerts that have anything to remember. */
    private final Map<Long, Watch> watches = new HashMap<>();
    /** By tag, a query's open windows during a provisional pass. */
    private final Map<Long, List<Part>> open = new TreeMap<>();

    /** Takes the groups of one query in one window. */
    interface Receiver {
        void accept(WindowResult window, Alerts alerts, long tag);
    }

    /** One window of the plan. */
    record Window(long start, long end, OpenPanes.Sorted cells, RateLog.During during, boolean provisional) {}

    /** What a query has of a window: the slots of each of its groups. */
    private record Part(RouteTable.Route route, Window window, Map<String, List<Integer>> groups) {
        Part(RouteTable.Route route, Window window) {
            this(route, window, new HashMap<>());
        }
    }

    private static final class Watch {
        final Alerts alerts = new Alerts();
        /** The start of the window after the last with a record, in which the alerts are tested even without one. */
        long due = NEVER;
        /** The route's; a query that replaces it begins anew. */
        final String id;

        Watch(String id) {
            this.id = id;
        }
    }

    RoutedGroups(Aggregate node, RouteTable table, Receiver receiver) {
        this.table = table;
        this.receiver = receiver;
        windows = Objects.requireNonNull(node.windows());
        maker = new WindowMaker(node);
        joinings = new RouteStarts(windows);
        alerting = node.alerts();
        ownKeys = node.aggregation().keys().size() - node.routedKeys();
    }

    RouteStarts joinings() {
        return joinings;
    }

    /** Of the alerts of all queries. */
    long bytes() {
        return watches.values().stream()
                .mapToLong(watch -> watch.alerts.bytes())
                .sum();
    }

    void accept(Window window) {
        // In the order of the tags, so that a query's rows are in few chunks.
        Map<Long, Part> parts = new TreeMap<>();
        window.cells().slots(window.start(), window.end()).forEach((name, slots) -> divide(window, name, slots, parts));
        if (window.provisional()) {
            parts.values()
                    .forEach(part -> open.computeIfAbsent(part.route().tag(), first -> new ArrayList<>())
                            .add(part));
            return;
        }
        watches.entrySet()
                .removeIf(each -> table.find(each.getKey())
                        .filter(route -> route.id().equals(each.getValue().id))
                        .isEmpty());
        watches.forEach((watched, watch) -> table.find(watched)
                .filter(route -> watch.due == window.start())
                .ifPresent(route -> parts.putIfAbsent(route.tag(), new Part(route, window))));
        for (Part part : parts.values()) {
            Watch watch = watch(part.route());
            watch.due = part.groups().isEmpty() ? NEVER : windows.nextStart(window.start());
            emit(part, watch.alerts);
            keep(part.route().tag(), watch);
        }
        joinings.forgetBefore(window.start());
    }

    /** Runs a pass over the open windows, after which the alerts are as before. */
    void provisionally(Runnable pass) {
        pass.run();
        open.forEach((watched, parts) -> {
            Watch watch = watch(parts.get(0).route());
            watch.alerts.provisionally(() -> emitOpen(parts, watch));
            keep(watched, watch);
        });
        open.clear();
    }

    void saveAlerts(SavedState.Writer out) {
        out.texts(watches.values().stream().map(watch -> watch.id).toList());
        watches.forEach((watched, watch) -> {
            out.numbers(watched, watch.due);
            watch.alerts.save(out);
        });
    }

    void restoreAlerts(SavedState.Reader in) {
        watches.clear();
        for (String id : in.texts()) {
            Watch watch = new Watch(id);
            watches.put(in.numbers(1)[0], watch);
            watch.due = in.numbers(1)[0];
            watch.alerts.restore(in);
        }
    }

    private void divide(Window window, String name, List<Integer> slots, Map<Long, Part> parts) {
        List<@Nullable Object> key = GroupNames.key(name);
        List<RouteTable.Route> routes = table.routes(key.subList(ownKeys, key.size()));
        String group = routes.isEmpty()
                ? name
                : GroupNames.of(RowBatch.ofRow(key.subList(0, ownKeys)).columns(), 0);
        for (RouteTable.Route route : routes) {
            if (window.start() >= joinings.firstStart(route.joined())) {
                parts.computeIfAbsent(route.tag(), first -> new Part(route, window))
                        .groups()
                        .computeIfAbsent(group, first -> new ArrayList<>())
                        .addAll(slots);
            }
        }
    }

    private void emitOpen(List<Part> parts, Watch watch) {
        long due = watch.due;
        for (Part part : parts) {
            Window window = part.window();
            if (alerting && due < window.start()) {
                emit(
                        new Part(
                                part.route(), new Window(due, windows.end(due), window.cells(), window.during(), true)),
                        watch.alerts);
            }
            emit(part, watch.alerts);
            due = windows.nextStart(window.start());
        }
    }

    private void emit(Part part, Alerts alerts) {
        Window window = part.window();

        if (ownKeys == 0) {
            part.groups().putIfAbsent(GroupNames.TOTAL, List.of());
        }
        OpenPanes.Groups cells =
                new OpenPanes.Groups(window.cells(), GroupNames.united(part.groups(), alerts.watched()));
        receiver.accept(
                maker.make(window.start(), window.end(), cells, window.during(), window.provisional()),
                alerts,
                part.route().tag());
    }

    private Watch watch(RouteTable.Route route) {
        Watch watch = watches.get(route.tag());
        return watch != null && watch.id.equals(route.id()) ? watch : new Watch(route.id());
    }

    private void keep(long watched, Watch watch) {
        // Without GROUP BY, the one group is tested in a silent window even if it is not raised.
        boolean awaitsSilence = alerting && ownKeys == 0 && watch.due != NEVER;
        if (watch.alerts.watched().isEmpty() && !awaitsSilence) {
            watches.remove(watched);
        } else {
            watches.put(watched, watch);
        }
    }
}
