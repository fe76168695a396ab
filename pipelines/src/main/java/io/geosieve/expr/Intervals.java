package io.geosieve.expr;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The type INTERVAL: a whole number of milliseconds. A day is 24 hours, and there are no months. */
public final class Intervals {
    private static final Expr MILLISECOND = new Expr.Constant(Duration.ofMillis(1), ValueType.INTERVAL);

    /** Up to here a double holds every millisecond. It is 285,000 years. */
    private static final double LONGEST = 0x1p53;

    /** A clock such as -02:03:04.5, or an amount with a unit. */
    private static final Pattern PART = Pattern.compile(
            "\\G\\s*+([+-]?)(?:(\\d++):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d++)?))?"
                    + "|(\\d++(?:\\.\\d++)?)\\s*+(ms|[smhdw]|(?:millisecond|second|sec|minute|min|hour|day|week)s?)(?![a-z]))\\s*+");

    private Intervals() {}

    /** An interval as a number, which can be summed or averaged. */
    public static Expr toMillis(Expr interval) {
        return Expr.Call.of(Operation.DIVIDE, ValueType.NUMBER, interval, MILLISECOND);
    }

    /** The interval that is nearest to a number of milliseconds. */
    public static Expr ofMillis(Expr number) {
        return Expr.Call.of(Operation.MULTIPLY, ValueType.INTERVAL, number, MILLISECOND);
    }

    /** Arithmetic of which an operand is a time or an interval. The result is an interval or a number. */
    static Kernel arithmetic(Operation operator, ValueType result) {
        return Kernel.strict((in, out, row) -> {
            double value = Arithmetic.ofDoubles(operator, amount(in[0], row), amount(in[1], row));
            if (result == ValueType.INTERVAL) {
                store(value, out, row);
            } else {
                out.setNumber(row, value);
            }
        });
    }

    /** Stores what a text such as {@code 5 minutes}, {@code 1h 30m} or {@code 1 day 02:03:04} means, or NULL. */
    static void parse(String text, Series out, int row) {
        String lower = text.toLowerCase(Locale.ROOT);
        double millis = 0;
        int end = 0;
        for (Matcher part = PART.matcher(lower); part.find(); end = part.end()) {
            double size = part.group(2) == null
                    ? number(part, 5) * unit(part.group(6))
                    : 1000 * (3600 * number(part, 2) + 60 * number(part, 3) + number(part, 4));
            millis += part.group(1).equals("-") ? -size : size;
        }
        store(end > 0 && end == lower.length() ? millis : Double.NaN, out, row);
    }

    private static double number(Matcher part, int group) {
        return part.group(group) == null ? 0 : Double.parseDouble(part.group(group));
    }

    private static long unit(String name) {
        return switch (name.charAt(0)) {
            case 'w' -> Duration.ofDays(7).toMillis();
            case 'd' -> Duration.ofDays(1).toMillis();
            case 'h' -> Duration.ofHours(1).toMillis();
            case 's' -> 1000;
            default -> name.equals("ms") || name.startsWith("milli") ? 1 : 60_000;
        };
    }

    private static double amount(Series in, int row) {
        return in.isNumber(row) ? in.number(row) : (double) in.integer(row);
    }

    private static void store(double millis, Series out, int row) {
        if (Math.abs(millis) <= LONGEST) {
            out.setInterval(row, (long) Math.rint(millis));
        } else {
            out.setNull(row);
        }
    }
}
