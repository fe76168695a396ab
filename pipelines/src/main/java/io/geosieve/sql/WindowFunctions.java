package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Intervals;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.plan.Over;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Sort;
import io.geosieve.plan.WindowCall;
import io.geosieve.plan.WindowCall.Edge;
import io.geosieve.plan.WindowCall.Kind;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the window functions of one SELECT. Those with the same PARTITION BY and ORDER BY become one {@link Over}. */
final class WindowFunctions {
    private static final Map<String, Kind> SYNONYMS = Map.of("STDDEV", Kind.STDDEV_SAMP, "VARIANCE", Kind.VAR_SAMP);
    static final Set<String> NAMES = Stream.concat(
                    Arrays.stream(Kind.values()).map(Kind::name), SYNONYMS.keySet().stream())
            .collect(Collectors.toUnmodifiableSet());

    /** For so long a row that waits for the next one of its partition holds back the windows that read it. */
    private static final long PATIENCE = Duration.ofHours(1).toMillis();

    private final WindowFrames frames;
    private final Analysis analysis;
    private final Typing typing;
    private final Map<Ordering, Group> groups = new LinkedHashMap<>();

    private record Ordering(List<Expr> partition, List<Sort.Order> order) {}

    /** The calls of one node, and where the first is written. */
    private record Group(int relation, Place at, List<WindowCall> calls) {}

    WindowFunctions(Binder binder) {
        frames = new WindowFrames(binder);
        analysis = binder.scope().analysis();
        typing = binder.typing();
    }

    static Optional<Kind> named(String name) {
        return NAMES.contains(name)
                ? Optional.of(SYNONYMS.containsKey(name) ? SYNONYMS.get(name) : Kind.valueOf(name))
                : Optional.empty();
    }

    /** {@code clause} may end with advice for an aggregate. */
    static UsageException misplaced(Place at, String clause) {
        return at.error("a window function cannot stand in " + clause.replaceFirst("\\..*", "")
                + ". Compute it in a subquery, and use its column");
    }

    boolean isEmpty() {
        return groups.isEmpty();
    }

    boolean makes(Expr.Input column) {
        return groups.values().stream().anyMatch(group -> group.relation() == column.relation());
    }

    /** {@code values} binds an expression of the rows that the function runs over. */
    Expr bind(Syntax.Over over, Function<Syntax, Expr> values) {
        Syntax.Apply call = over.call();
        Kind kind = named(call.function())
                .orElseThrow(() -> over.at()
                        .error(call.function() + " is not supported with OVER. The window functions are "
                                + NAMES.stream().sorted().collect(Collectors.joining(", "))));
        if (over.filter() != null && kind.compareTo(Kind.COUNT) < 0) {
            throw over.at().error("FILTER follows an aggregate, and " + kind + " is none");
        }
        WindowFrames.Bound frame = frames.bind(over.frame(), values, over.at());
        Group group = groups.computeIfAbsent(
                new Ordering(
                        over.frame().partition().stream().map(values).distinct().toList(), frame.order()),
                first -> new Group(analysis.newRelation(over.at()), over.at(), new ArrayList<>()));
        return switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK -> {
                Functions.arguments(call, 0, 0);
                yield add(group, kind, List.of(), Edge.FIRST, Edge.CURRENT, ValueType.INTEGER);
            }
            case NTILE ->
                add(
                        group,
                        kind,
                        List.of(Binder.constant(frames.wholeNumber(
                                Functions.arguments(call, 1, 1).get(0), 1, "the number of tiles"))),
                        Edge.FIRST,
                        Edge.LAST,
                        ValueType.INTEGER);
            case LAG, LEAD -> neighbour(group, kind, Functions.arguments(call, 1, 3), values);
            default -> aggregate(group, kind, over, frame, values);
        };
    }

    /**
     * The node with the functions' columns.
     *
     * @param rows tells what the node's columns stand for
     * @param sorted whether the SELECT sorts or limits the result
     */
    PlanNode attach(PlanNode input, Relation rows, boolean sorted) {
        PlanNode node = input;
        for (Map.Entry<Ordering, Group> each : groups.entrySet()) {
            Group group = each.getValue();
            Over whole = new Over(
                    group.relation(),
                    node,
                    each.getKey().partition(),
                    each.getKey().order(),
                    List.copyOf(group.calls()),
                    null,
                    List.of());
            Over over = new Over(
                    whole.relation(),
                    node,
                    whole.partition(),
                    whole.order(),
                    whole.calls(),
                    node.ends() ? null : release(whole, rows, group.at()),
                    List.of());
            if (sorted && over.holdsRowsBack()) {
                throw group.at()
                        .error(
                                "with LEAD or FOLLOWING, the rows of a window of an endless input come at different times, so ORDER BY and LIMIT are not supported. Make this a subquery, and filter on ROW_NUMBER() OVER (PARTITION BY window_start ORDER BY ...)");
            }
            node = over;
        }
        return node;
    }

    /** All that the functions compute from their rows. */
    List<Expr> expressions() {
        List<Expr> all = new ArrayList<>();
        groups.forEach((ordering, group) -> {
            all.addAll(ordering.partition());
            ordering.order().forEach(order -> all.add(order.by()));
            group.calls().forEach(call -> all.addAll(call.arguments()));
        });
        return all;
    }

    private static Over.Release release(Over over, Relation rows, Place at) {
        Expr clock = rows.role(Role.CLOCK)
                .orElseThrow(
                        () -> at.error(
                                "a window function over an endless input needs the time that its rows come by, and here another column is called time. Give that another name"));
        Windows windows = rows.windows();
        if (over.partition().stream().anyMatch(rows::isWindowBound)) {
            return new Over.Release(clock, true, 0);
        }
        String byWindow = windows == null
                ? "aggregate in a WINDOW and add window_start to PARTITION BY"
                : "add window_start to PARTITION BY";
        if (over.order().isEmpty()
                || over.order().get(0).descending()
                || !rows.isOrderedBy(over.order().get(0).by())) {
            throw at.error("this window function would wait for the end of an endless input. Begin its ORDER BY with "
                    + (windows == null ? "time" : "window_end") + ", ascending; or " + byWindow);
        }
        if (Double.isInfinite(over.ahead(true))) {
            throw at.error(
                    "NTILE and UNBOUNDED FOLLOWING would wait for the end of an endless input. End the frame at CURRENT ROW or at so much FOLLOWING; or "
                            + byWindow);
        }
        double steps = windows == null ? 0 : (over.ahead(true) + 1) * windows.every();
        return new Over.Release(clock, false, (long)
                Math.min(WindowFrames.FARTHEST, over.ahead(false) + Math.max((double) PATIENCE, steps)));
    }

    private Expr neighbour(Group group, Kind kind, List<Syntax> given, Function<Syntax, Expr> values) {
        long distance =
                given.size() > 1 ? frames.wholeNumber(given.get(1), Long.MIN_VALUE, "the offset of " + kind) : 1;
        Edge row = WindowFrames.edge(true, kind == Kind.LAG ? -(double) distance : distance);
        Expr value = values.apply(given.get(0));
        Expr otherwise = given.size() > 2 ? values.apply(given.get(2)) : null;
        if (otherwise == null) {
            return repeating(value, add(group, kind, List.of(value), row, row, value.type()));
        }
        ValueType type = value.type() == otherwise.type() ? value.type() : typing.common(List.of(value, otherwise));
        return add(
                group,
                kind,
                List.of(
                        typing.as(value, type, given.get(0).at()),
                        typing.as(otherwise, type, given.get(2).at())),
                row,
                row,
                type);
    }

    private Expr aggregate(
            Group group, Kind kind, Syntax.Over over, WindowFrames.Bound frame, Function<Syntax, Expr> values) {
        Syntax argument = Functions.arguments(over.call(), 1, 1).get(0);
        Syntax filter = over.filter();
        Expr given =
                kind == Kind.COUNT && argument instanceof Syntax.Star ? Binder.constant(1L) : values.apply(argument);
        boolean chooses =
                Set.of(Kind.FIRST_VALUE, Kind.LAST_VALUE, Kind.MIN, Kind.MAX).contains(kind);
        boolean ofIntervals = given.type() == ValueType.INTERVAL && (kind == Kind.SUM || kind == Kind.AVG);
        Expr value = chooses || kind == Kind.COUNT
                ? given
                : ofIntervals ? Intervals.toMillis(given) : typing.as(given, ValueType.NUMBER, argument.at());
        if (filter != null) {
            value = Expr.Call.of(
                    Operation.CASE,
                    value.type(),
                    typing.as(values.apply(filter), ValueType.BOOLEAN, filter.at()),
                    value,
                    new Expr.Constant(null, value.type()));
        }
        boolean countsRows = kind == Kind.COUNT && value instanceof Expr.Constant constant && constant.value() != null;
        Expr result = add(
                group,
                kind,
                countsRows ? List.of() : List.of(value),
                frame.from(),
                frame.to(),
                chooses ? given.type() : kind == Kind.COUNT ? ValueType.INTEGER : ValueType.NUMBER);
        return chooses ? repeating(given, result) : ofIntervals ? Intervals.ofMillis(result) : result;
    }

    private Expr repeating(Expr value, Expr column) {
        analysis.repeats(column, value);
        return column;
    }

    /** The column of the call, which an equal call shares. */
    private static Expr add(Group group, Kind kind, List<Expr> arguments, Edge from, Edge to, ValueType type) {
        for (WindowCall known : group.calls()) {
            if (known.equals(new WindowCall(known.column(), kind, arguments, from, to))) {
                return known.column();
            }
        }
        Expr.Input column = new Expr.Input(
                group.relation(),
                Source.COMPUTED,
                SelectList.fold(kind.name()),
                group.calls().size(),
                type);
        group.calls().add(new WindowCall(column, kind, arguments, from, to));
        return column;
    }
}
