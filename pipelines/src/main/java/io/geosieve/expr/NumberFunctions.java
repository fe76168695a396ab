package io.geosieve.expr;

import static io.geosieve.data.ValueType.INTEGER;
import static io.geosieve.data.ValueType.INTERVAL;
import static io.geosieve.data.ValueType.NUMBER;
import static io.geosieve.expr.ScalarFunction.ofBatch;
import static io.geosieve.expr.ScalarFunction.ofRow;

import io.geosieve.data.Series;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** The functions of numbers. A result that is no finite number, such as the root of -1, is NULL. */
final class NumberFunctions {
    static final List<ScalarFunction> ALL = List.of(
            ofRow("ABS", List.of(NUMBER), NUMBER, NumberFunctions::abs),
            ofRow(
                    "ABS",
                    List.of(INTERVAL),
                    INTERVAL,
                    (in, out, row) -> out.setInterval(row, Math.abs(in[0].integer(row)))),
            whole("FLOOR", Math::floor),
            whole("CEIL,CEILING", Math::ceil),
            whole("ROUND", x -> round(x, 0)),
            whole("TRUNC", x -> x < 0 ? Math.ceil(x) : Math.floor(x)),
            toDecimals("ROUND", NumberFunctions::round),
            toDecimals("TRUNC", (x, decimals) -> scaled(x, decimals, RoundingMode.DOWN)),
            ofRow(
                    "SIGN",
                    List.of(NUMBER),
                    INTEGER,
                    (in, out, row) -> out.setInteger(row, (long) Math.signum(in[0].number(row)))),
            ofBatch("MOD", List.of(NUMBER, NUMBER), NUMBER, new Arithmetic(Operation.MODULO)),
            unary("SQRT", Math::sqrt),
            binary("POWER,POW", Math::pow),
            unary("EXP", Math::exp),
            unary("LN", Math::log),
            unary("LOG", Math::log10),
            unary("LOG10", Math::log10),
            binary("LOG", (base, x) -> base > 0 ? Math.log10(x) / Math.log10(base) : Double.NaN),
            ofRow("PI", List.of(), NUMBER, (in, out, row) -> out.setNumber(row, Math.PI)),
            unary("SIN", Math::sin),
            unary("COS", Math::cos),
            unary("TAN", Math::tan),
            unary("ASIN", Math::asin),
            unary("ACOS", Math::acos),
            unary("ATAN", Math::atan),
            binary("ATAN2", Math::atan2),
            unary("RADIANS", Math::toRadians),
            unary("DEGREES", Math::toDegrees),
            ofRow("WIDTH_BUCKET", List.of(NUMBER, NUMBER, NUMBER, INTEGER), INTEGER, NumberFunctions::bucket));

    private static final int MOST_DECIMALS = 330;

    private NumberFunctions() {}

    private static ScalarFunction unary(String names, DoubleUnaryOperator function) {
        return ofRow(
                names,
                List.of(NUMBER),
                NUMBER,
                (in, out, row) -> out.setNumber(row, function.applyAsDouble(in[0].number(row))));
    }

    private static ScalarFunction binary(String names, DoubleBinaryOperator function) {
        return ofRow(
                names,
                List.of(NUMBER, NUMBER),
                NUMBER,
                (in, out, row) -> out.setNumber(row, function.applyAsDouble(in[0].number(row), in[1].number(row))));
    }

    /** An integer stays as it is, since a double would lose digits of a large one. Adding zero makes 0 of -0. */
    private static ScalarFunction whole(String names, DoubleUnaryOperator rounding) {
        return ofRow(names, List.of(NUMBER), NUMBER, (in, out, row) -> {
            if (in[0].isInteger(row)) {
                out.setInteger(row, in[0].integer(row));
            } else {
                out.setNumber(row, rounding.applyAsDouble(in[0].number(row)) + 0.0);
            }
        });
    }

    private static ScalarFunction toDecimals(String names, DoubleBinaryOperator rounding) {
        return ofRow(names, List.of(NUMBER, NUMBER), NUMBER, (in, out, row) -> {
            if (in[0].isInteger(row) && in[1].isInteger(row) && in[1].integer(row) >= 0) {
                out.setInteger(row, in[0].integer(row));
            } else {
                out.setNumber(row, rounding.applyAsDouble(in[0].number(row), in[1].number(row)));
            }
        });
    }

    private static void abs(Series[] in, Series out, int row) {
        if (in[0].isInteger(row) && in[0].integer(row) != Long.MIN_VALUE) {
            out.setInteger(row, Math.abs(in[0].integer(row)));
        } else {
            out.setNumber(row, Math.abs(in[0].number(row)));
        }
    }

    /** Rounds the number as it prints, so 2.675 gives 2.68. Only one near a half needs decimal arithmetic. */
    private static double round(double number, double decimals) {
        int places = (int) decimals;
        double scale = Math.pow(10, places);
        double scaled = number * scale;
        if (places >= 0 && places <= 15 && Math.abs(scaled) < 1e12 && Math.abs(scaled - Math.rint(scaled)) < 0.499) {
            return Math.rint(scaled) / scale + 0.0;
        }
        return scaled(number, decimals, RoundingMode.HALF_UP);
    }

    private static double scaled(double number, double decimals, RoundingMode mode) {
        if (Double.isNaN(number) || Double.isNaN(decimals)) {
            return Double.NaN;
        }
        int places = (int) Math.max(-MOST_DECIMALS, Math.min(MOST_DECIMALS, decimals));
        return BigDecimal.valueOf(number).setScale(places, mode).doubleValue();
    }

    /** Buckets count from 1. What lies before the first bound is in 0, and from the second on in one more than the count. */
    private static void bucket(Series[] in, Series out, int row) {
        double value = in[0].number(row);
        double from = in[1].number(row);
        double to = in[2].number(row);
        long count = in[3].integer(row);
        if (count < 1 || count > Integer.MAX_VALUE || from == to) {
            out.setNull(row);
        } else if (from < to ? value >= to : value <= to) {
            out.setInteger(row, count + 1);
        } else {
            double before = Math.floor((value - from) * count / (to - from));
            out.setInteger(row, (long) Math.max(0, Math.min((double) count, before + 1)));
        }
    }
}
