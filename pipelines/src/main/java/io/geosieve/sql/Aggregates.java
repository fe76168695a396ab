package io.geosieve.sql;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Intervals;
import io.geosieve.expr.Operator;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregation;
import io.geosieve.read.ValueType;
import io.geosieve.stats.Aim;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the aggregates of a query. Those of the same number share their state. */
final class Aggregates {
    private static final Set<String> NAMES =
            Set.of("COUNT", "SUM", "AVG", "MIN", "MAX", "COUNT DISTINCT", "EARLIER", "FILTER");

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
        return syntax instanceof Syntax.Apply apply && NAMES.contains(apply.function());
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
        return switch (call.function()) {
            case "COUNT" -> {
                Expr present = typing.call(
                        Operator.CASE,
                        ValueType.NUMBER,
                        typing.call(Operator.IS_NULL, ValueType.BOOLEAN, taken(value, earlier, filter)),
                        new Expr.Constant(null, ValueType.NUMBER),
                        new Expr.Constant(1L, ValueType.NUMBER));
                yield new Expr.Input(
                        relation, Source.COUNT_OF_VALUE, "", ask(Aim.Statistic.COUNT, number(values, present)), count);
            }
            case "SUM", "AVG" -> {
                boolean interval = value.type() == ValueType.INTERVAL;
                Expr number = interval
                        ? Intervals.toMillis(value)
                        : binder.scope()
                                .analysis()
                                .summable(value)
                                .orElseGet(() -> typing.as(value, ValueType.NUMBER, argument.at()));
                Expr result = new Expr.Input(
                        relation,
                        Source.valueOf(call.function()),
                        "",
                        ask(Aim.Statistic.valueOf(call.function()), number(values, taken(number, earlier, filter))),
                        ValueType.NUMBER);
                yield interval ? Intervals.ofMillis(result) : result;
            }
            default -> hold(call, taken(value, earlier, filter));
        };
    }

    /** NULL for the rows that do not count. */
    private Expr taken(Expr value, boolean earlier, @Nullable Expr filter) {
        Expr none = new Expr.Constant(null, value.type());
        Expr passed = filter == null ? value : Expr.Call.of(Operator.CASE, value.type(), filter, value, none);
        return earlierSide == null
                ? passed
                : Expr.Call.of(
                        Operator.CASE, value.type(), earlierSide, earlier ? passed : none, earlier ? none : passed);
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

    private Expr hold(Syntax.Apply call, Expr value) {
        if (sampled) {
            throw call.at().error(call.function() + " cannot be estimated from a sample. Drop it or the budget");
        }
        boolean distinct = call.function().equals("COUNT DISTINCT");
        int index = number(
                held,
                new Aggregation.Held(
                        distinct ? Aggregation.Kind.DISTINCT : Aggregation.Kind.valueOf(call.function()), value));
        return new Expr.Input(relation, Source.HELD, "", index, distinct ? ValueType.INTEGER : value.type());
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
