package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Intervals;
import io.geosieve.expr.Operation;
import io.geosieve.expr.ScalarFunctions;
import io.geosieve.plan.Aggregation.Held;
import io.geosieve.plan.Aggregation.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * Binds the call of an aggregate other than a count, a sum or an average.
 *
 * @param inside the context of its arguments
 * @param taken makes a value NULL in the rows that do not count
 * @param hold gives the column of a held aggregate, with that type
 */
record HeldCall(
        Syntax.Apply call,
        Binder binder,
        Binder.Context inside,
        UnaryOperator<Expr> taken,
        BiFunction<Held, ValueType, Expr> hold) {
    private static final Expr EPOCH = new Expr.Constant(Instant.EPOCH.atOffset(ZoneOffset.UTC), ValueType.TIME);

    Expr bind() {
        return switch (call.function()) {
            case "MIN", "MAX" -> {
                Expr value = argument(0, 1);
                yield hold.apply(new Held(Kind.valueOf(call.function()), taken.apply(value)), value.type());
            }
            case "MIN_BY", "MAX_BY" -> {
                Expr value = argument(0, 2);
                yield hold.apply(
                        new Held(Kind.valueOf(call.function()), taken.apply(value), argument(1, 2)), value.type());
            }
            case "COUNT DISTINCT" ->
                hold.apply(new Held(Kind.DISTINCT, taken.apply(argument(0, 1))), ValueType.INTEGER);
            case "MEDIAN" -> percentile(Kind.PERCENTILE, argument(0, 1), 0.5);
            case "PERCENTILE_CONT WITHIN GROUP", "PERCENTILE_CONT WITHIN GROUP DESC" -> {
                if (call.arguments().size() != 2) {
                    throw call.at().error(usage());
                }
                yield percentile(Kind.PERCENTILE, argument(0, 2), fraction());
            }
            case "APPROX_PERCENTILE" -> percentile(Kind.APPROX_PERCENTILE, argument(0, 2), fraction());
            case "VARIANCE", "VAR_SAMP", "VAR_POP" -> {
                Expr value = argument(0, 1);
                // A squared interval has no type, so it is refused as any other value that is no number.
                yield variance(
                        value.type() == ValueType.INTERVAL
                                ? binder.typing().as(value, ValueType.NUMBER, at())
                                : Aggregates.amount(value, binder, at()));
            }
            case "STDDEV", "STDDEV_SAMP", "STDDEV_POP" -> {
                Expr value = argument(0, 1);
                Expr variance = variance(Aggregates.amount(value, binder, at()));
                yield like(value, Expr.Call.function("SQRT", ValueType.NUMBER, List.of(variance)));
            }
            case "ST_MAKELINE", "ST_MAKELINE ORDER BY", "ST_MAKELINE ORDER BY DESC" -> line();
            default -> throw call.at().error(usage());
        };
    }

    private String usage() {
        return switch (Aggregates.name(call)) {
            case "PERCENTILE_CONT" -> "write PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY x)";
            case "ST_MAKELINE" ->
                "ST_MakeLine is an aggregate of one point in each row, as in ST_MakeLine(ST_Point(lon, lat) ORDER BY time)";
            default -> Aggregates.name(call) + " takes no ORDER BY";
        };
    }

    private Expr argument(int index, int count) {
        return binder.bind(Functions.arguments(call, count, count).get(index), inside);
    }

    private Place at() {
        return call.arguments().get(0).at();
    }

    private boolean descends() {
        return call.function().endsWith(" DESC");
    }

    /** Counted from the least value. */
    private double fraction() {
        if (!(argument(1, 2) instanceof Expr.Constant constant
                && constant.value() instanceof Number fraction
                && fraction.doubleValue() >= 0
                && fraction.doubleValue() <= 1)) {
            throw call.arguments().get(1).at().error("a percentile is a constant from 0 to 1, such as 0.95");
        }
        // In decimals, so that 0.9 from the top is just 0.1 from the bottom.
        BigDecimal written = BigDecimal.valueOf(fraction.doubleValue());
        return (descends() ? BigDecimal.ONE.subtract(written) : written).doubleValue();
    }

    private Expr percentile(Kind kind, Expr value, double fraction) {
        if (value.type() != ValueType.TIME) {
            Expr number = taken.apply(Aggregates.amount(value, binder, at()));
            return like(value, hold.apply(new Held(kind, List.of(number), fraction), ValueType.NUMBER));
        }
        if (kind == Kind.APPROX_PERCENTILE) {
            throw at().error(
                            "APPROX_PERCENTILE is right to 1% of a value, which means nothing for a time. Use MEDIAN or PERCENTILE_CONT, or subtract another time");
        }
        Expr since = Expr.Call.of(Operation.SUBTRACT, ValueType.INTERVAL, value, EPOCH);
        return Expr.Call.of(Operation.SHIFT, ValueType.TIME, EPOCH, percentile(kind, since, fraction));
    }

    private Expr variance(Expr number) {
        int lessCount = call.function().endsWith("_POP") ? 0 : 1;
        return hold.apply(new Held(Kind.VARIANCE, List.of(taken.apply(number)), lessCount), ValueType.NUMBER);
    }

    /** Turns milliseconds back into an interval, if the value was one. */
    private static Expr like(Expr value, Expr number) {
        return value.type() == ValueType.INTERVAL ? Intervals.ofMillis(number) : number;
    }

    private Expr line() {
        boolean ordered = !call.function().equals("ST_MAKELINE");
        if (call.arguments().size() != (ordered ? 2 : 1)) {
            throw call.at().error(usage());
        }
        Syntax written = call.arguments().get(0);
        Expr point = binder.scope().geometry(written).orElseGet(() -> binder.bind(written, ValueType.GEOMETRY, inside));
        Expr key = ordered
                ? argument(1, 2)
                : binder.scope()
                        .time(written)
                        .orElseThrow(
                                () -> call.at()
                                        .error(
                                                "these rows do not have exactly one time to order the points by. Write ST_MakeLine(point ORDER BY x)"));
        List<Expr> arguments = List.of(taken.apply(ordinate("ST_X", point)), ordinate("ST_Y", point), key);
        return hold.apply(new Held(Kind.LINE, arguments, descends() ? -1 : 1), ValueType.GEOMETRY);
    }

    private static Expr ordinate(String function, Expr point) {
        return ScalarFunctions.withCoordinates(Expr.Call.function(function, ValueType.NUMBER, List.of(point)));
    }
}
