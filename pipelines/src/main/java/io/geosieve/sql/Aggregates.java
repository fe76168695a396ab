package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Intervals;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregation;
import io.geosieve.stats.Aim;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the aggregates of a query. Those of the same number share their state. */
final class Aggregates {
    /** Those that take their first argument as a number. */
    private static final Set<String> NUMERIC = Set.of(
            "SUM",
            "AVG",
            "MEDIAN",
            "PERCENTILE_CONT",
            "APPROX_PERCENTILE",
            "STDDEV",
            "STDDEV_SAMP",
            "STDDEV_POP",
            "VARIANCE",
            "VAR_SAMP",
            "VAR_POP");

    static final Set<String> NAMES = Stream.concat(
                    NUMERIC.stream(), Stream.of("COUNT", "MIN", "MAX", "MIN_BY", "MAX_BY", "ST_MAKELINE", "EARLIER"))
            .collect(Collectors.toUnmodifiableSet());

    private static final Binder.Context INSIDE = Binder.ofRecords("another aggregate");

    private final Binder binder;
    private final boolean sampled;
    private final int relation;
    private final @Nullable Expr earlierSide;
    private final List<Expr> values = new ArrayList<>();
    private final List<Aggregation.Held> held = new ArrayList<>();
    private final Map<Aim.Statistic, Set<Integer>> asked = new EnumMap<>(Aim.Statistic.class);

    /** A query that compares also meets records of the {@code earlierSide}, which only the aggregates within EARLIER take. */
    Aggregates(Binder binder, int relation, boolean sampled, @Nullable Expr earlierSide) {
        this.binder = binder;
        this.relation = relation;
        this.sampled = sampled;
        this.earlierSide = earlierSide;
    }

    static boolean isAggregate(Syntax syntax) {
        return syntax instanceof Syntax.Apply apply
                && (NAMES.contains(name(apply)) || apply.function().equals("FILTER"));
    }

    /** What the syntax aggregates as a number, if it is such an aggregate. */
    static Stream<Syntax> measured(Syntax syntax) {
        return syntax instanceof Syntax.Apply apply && NUMERIC.contains(name(apply))
                ? apply.arguments().stream().limit(1)
                : Stream.empty();
    }

    /** Without the words that say how it was called, such as DISTINCT. */
    static String name(Syntax.Apply call) {
        int space = call.function().indexOf(' ');
        return space < 0 ? call.function() : call.function().substring(0, space);
    }

    /** A value as the plain number that sums and percentiles take. An interval gives its milliseconds. */
    static Expr amount(Expr value, Binder binder, Place at) {
        return value.type() == ValueType.INTERVAL
                ? Intervals.toMillis(value)
                : binder.scope()
                        .analysis()
                        .summable(value)
                        .orElseGet(() -> binder.typing().as(value, ValueType.NUMBER, at));
    }

    /** Running totals of an endless input never forget a row, so an aggregate that keeps each would outgrow any heap. */
    void checkBounded(Place at) {
        for (Aggregation.Held each : held) {
            if (each.kind() == Aggregation.Kind.PERCENTILE) {
                throw at.error(
                        "an exact percentile keeps every value, and these never end. Use APPROX_PERCENTILE(x, 0.5), or a window such as [WINDOW INTERVAL '1' HOUR]");
            }
            if (each.kind() == Aggregation.Kind.LINE) {
                throw at.error(
                        "ST_MakeLine keeps every point, and these never end. Use a window such as [WINDOW INTERVAL '1' HOUR]");
            }
        }
    }

    Expr bind(Syntax.Apply call) {
        return bind(call, false, null);
    }

    /** Only the rows of one side of a comparison count, and only those that pass any filter. */
    private Expr bind(Syntax.Apply call, boolean earlier, @Nullable Expr filter) {
        if (call.function().equals("EARLIER") || call.function().equals("FILTER")) {
            boolean compares = call.function().equals("EARLIER");
            if (call.arguments().isEmpty()
                    || !(call.arguments().get(0) instanceof Syntax.Apply inner)
                    || !isAggregate(inner)
                    || inner.function().equals("EARLIER")) {
                throw call.at()
                        .error(
                                compares
                                        ? Lookbacks.USAGE
                                        : "FILTER follows an aggregate, as in COUNT(*) FILTER (WHERE speed > 50)");
            }
            return compares
                    ? bind(inner, true, null)
                    : bind(inner, earlier, binder.bind(call.arguments().get(1), ValueType.BOOLEAN, INSIDE));
        }
        if (!Set.of("COUNT", "SUM", "AVG").contains(call.function())) {
            return new HeldCall(
                            call,
                            binder,
                            INSIDE,
                            value -> taken(value, earlier, filter),
                            (aggregate, type) -> hold(call, aggregate, type))
                    .bind();
        }
        Syntax argument = Functions.arguments(call, 1, 1).get(0);
        ValueType count = sampled ? ValueType.NUMBER : ValueType.INTEGER;
        boolean countsAll = call.function().equals("COUNT")
                && (argument instanceof Syntax.Star
                        || (argument instanceof Syntax.Literal literal && literal.value() != null));
        if (countsAll && earlierSide == null && filter == null) {
            ask(Aim.Statistic.COUNT, Aim.RECORDS);
            return Expr.Input.of(relation, Source.COUNT, count);
        }
        Expr value = countsAll ? new Expr.Constant(1L, ValueType.INTEGER) : binder.bind(argument, INSIDE);
        Typing typing = binder.typing();
        if (call.function().equals("COUNT")) {
            Expr present = typing.call(
                    Operation.CASE,
                    ValueType.NUMBER,
                    typing.call(Operation.IS_NULL, ValueType.BOOLEAN, taken(value, earlier, filter)),
                    new Expr.Constant(null, ValueType.NUMBER),
                    new Expr.Constant(1L, ValueType.NUMBER));
            return new Expr.Input(
                    relation, Source.COUNT_OF_VALUE, "", ask(Aim.Statistic.COUNT, number(values, present)), count);
        }
        Expr number = taken(amount(value, binder, argument.at()), earlier, filter);
        Expr result = new Expr.Input(
                relation,
                Source.valueOf(call.function()),
                "",
                ask(Aim.Statistic.valueOf(call.function()), number(values, number)),
                ValueType.NUMBER);
        return value.type() == ValueType.INTERVAL ? Intervals.ofMillis(result) : result;
    }

    /** NULL for the rows that do not count. */
    private Expr taken(Expr value, boolean earlier, @Nullable Expr filter) {
        Expr none = new Expr.Constant(null, value.type());
        Expr passed = filter == null ? value : Expr.Call.of(Operation.CASE, value.type(), filter, value, none);
        return earlierSide == null
                ? passed
                : Expr.Call.of(
                        Operation.CASE, value.type(), earlierSide, earlier ? passed : none, earlier ? none : passed);
    }

    /** An error budget is about the averages; without any, the sums; without any, the counts. */
    Aggregation aggregation(List<Expr> keys) {
        Aim aim = asked.entrySet().stream()
                .findFirst()
                .map(first -> new Aim(first.getKey(), List.copyOf(first.getValue())))
                .orElse(Aim.averages(0));
        List<Integer> summed = Stream.of(Aim.Statistic.AVG, Aim.Statistic.SUM)
                .flatMap(statistic -> asked.getOrDefault(statistic, Set.of()).stream())
                .distinct()
                .toList();
        return new Aggregation(keys, List.copyOf(values), summed, List.copyOf(held), aim);
    }

    private Expr hold(Syntax.Apply call, Aggregation.Held aggregate, ValueType type) {
        if (sampled) {
            throw call.at()
                    .error((aggregate.kind() == Aggregation.Kind.DISTINCT ? call.function() : name(call))
                            + " cannot be estimated from a sample. Drop it or the budget");
        }
        return new Expr.Input(relation, Source.HELD, "", number(held, aggregate), type);
    }

    private int ask(Aim.Statistic statistic, int value) {
        asked.computeIfAbsent(statistic, first -> new TreeSet<>()).add(value);
        return value;
    }

    private static <T> int number(List<T> known, T item) {
        if (!known.contains(item)) {
            known.add(item);
        }
        return known.indexOf(item);
    }
}
