package io.geosieve.format.points.field;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.geosieve.format.points.bytes.Lines;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads decimal numbers, rounded exactly as {@link Double#parseDouble} rounds them. A missing number is NaN, and one
 * that cannot be read is {@link #UNREADABLE}.
 *
 * @param mark the decimal mark, a point or a comma
 * @param groups whether the other of the two is known to set thousands apart, so that 1,234 is not ambiguous
 * @param altitudes whether the word "ground" is {@link #GROUND}
 */
public record Numbers(char mark, boolean groups, boolean altitudes) {
    /**
     * The altitude of an aircraft that says it is on the ground. It counts as 0, but the airfield may lie at any height, so
     * its sign tells it from a measured 0 for those who work out a climb.
     */
    public static final double GROUND = -0.0;

    public static final double UNREADABLE = Double.POSITIVE_INFINITY;
    public static final Numbers PLAIN = new Numbers('.', false);

    private static final int MAX_LENGTH = 1100;
    private static final Set<String> ON_GROUND = Set.of("ground", "gnd", "grnd", "on ground", "on_ground", "sfc");
    private static final Set<String> MISSING = Set.of(
            "",
            "na",
            "n/a",
            "n.a.",
            "#n/a",
            "<na>",
            "nan",
            "-nan",
            "nat",
            "null",
            "(null)",
            "<null>",
            "\\n",
            "none",
            "nil",
            "undefined",
            "missing",
            "unknown",
            "-",
            "--",
            "\u2013",
            "\u2014",
            ".",
            "?");

    public Numbers(char mark, boolean groups) {
        this(mark, groups, false);
    }

    public Numbers ofAltitudes() {
        return new Numbers(mark, groups, true);
    }

    public static boolean isGround(double altitude) {
        return Double.compare(altitude, GROUND) == 0;
    }

    /** Whether the text is empty, or one of the words that stand for no value. */
    public static boolean isMissing(String text) {
        return MISSING.contains(normal(text).toLowerCase(Locale.ROOT));
    }

    /** Whether the text is a number with either decimal mark. */
    public static boolean isNumber(String text) {
        return Double.isFinite(PLAIN.parse(text)) || Double.isFinite(new Numbers(',', true).parse(text));
    }

    /** The text without padding, and with typographic spaces, digits and minus signs as in ASCII. */
    static String normal(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return Normalizer.normalize(text, Normalizer.Form.NFKC)
                        .replace('\u2212', '-')
                        .strip();
            }
        }
        return text.strip();
    }

    public double parse(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    public double parse(byte[] bytes, int from, int to) {
        return parse(bytes, from, to, new double[1]);
    }

    /** The same without allocating, for a caller that lends an array of one. */
    public double parse(byte[] bytes, int from, int to, double[] scratch) {
        if (from >= to) {
            return Double.NaN;
        }
        if (from < bytes.length - Decimals.REACH && Decimals.read(bytes, from, (byte) mark, scratch, 0) == to) {
            return scratch[0];
        }
        return unusual(bytes, from, to, scratch);
    }

    private double unusual(byte[] bytes, int start, int end, double[] scratch) {
        int from = start;
        int to = end;
        while (from < to && bytes[from] == ' ') {
            from++;
        }
        while (from < to && bytes[to - 1] == ' ') {
            to--;
        }
        if (to - from < end - start) {
            return parse(bytes, from, to, scratch);
        }
        if (to - from > MAX_LENGTH) {
            return UNREADABLE;
        }
        if (mark == '.' && isScientific(bytes, from, to)) {
            return exact(bytes, from, to);
        }
        String text = normal(Lines.text(bytes, from, to));
        if (isMissing(text)) {
            return Double.NaN;
        }
        if (altitudes && ON_GROUND.contains(text.toLowerCase(Locale.ROOT))) {
            return GROUND;
        }
        byte[] plain = ungrouped(withoutCurrency(signFirst(text))).getBytes(StandardCharsets.UTF_8);
        return isScientific(plain, 0, plain.length) ? exact(plain, 0, plain.length) : UNREADABLE;
    }

    private static double exact(byte[] bytes, int from, int to) {
        double number = JavaDoubleParser.parseDouble(bytes, from, to - from);
        return Double.isFinite(number) ? number : UNREADABLE;
    }

    /** Accounting writes -5 as (5) or 5-. */
    private static String signFirst(String text) {
        if (text.startsWith("(") && text.endsWith(")")) {
            return "-" + text.substring(1, text.length() - 1);
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text;
    }

    /** One currency sign may stand on either side, as in -$5 or 5 €. */
    private static String withoutCurrency(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        if (first < text.length() && Character.getType(text.charAt(first)) == Character.CURRENCY_SYMBOL) {
            return text.substring(0, first) + text.substring(first + 1).strip();
        }
        int last = text.length() - 1;
        return Character.getType(text.charAt(last)) == Character.CURRENCY_SYMBOL
                ? text.substring(0, last).strip()
                : text;
    }

    /** The text with a decimal point and no thousands separators; empty if those are misplaced or ambiguous. */
    private String ungrouped(String text) {
        char other = mark == '.' ? ',' : '.';
        int markAt = text.indexOf(mark);
        String whole = markAt < 0 ? text : text.substring(0, markAt);
        String rest = markAt < 0 ? "" : "." + text.substring(markAt + 1);
        if (!Grouped.PATTERN.matcher(whole).matches()) {
            return whole.indexOf(other) < 0 ? whole + rest : "";
        }
        boolean lone = markAt < 0 && whole.indexOf(other) >= 0 && whole.indexOf(other) == whole.lastIndexOf(other);
        return lone && !groups ? "" : Grouped.SEPARATOR.matcher(whole).replaceAll("") + rest;
    }

    /** Threes, or the Indian twos before a last three. */
    private static final class Grouped {
        static final Pattern PATTERN = Pattern.compile(
                "[-+]?[1-9](?:\\d{0,2}([., '\u2019])\\d{3}(?:\\1\\d{3}){0,9}|\\d?(?:,\\d\\d){1,9},\\d{3})");
        static final Pattern SEPARATOR = Pattern.compile("[., '\u2019]");
    }

    private static boolean isScientific(byte[] bytes, int from, int to) {
        int start = afterSign(bytes, from, to);
        int at = afterDigits(bytes, start, to);
        int digits = at - start;
        if (at < to && bytes[at] == '.') {
            at = afterDigits(bytes, at + 1, to);
            digits = at - start - 1;
        }
        if (digits > 0 && at < to && (bytes[at] | 0x20) == 'e') {
            int exponent = afterSign(bytes, at + 1, to);
            return exponent < to && afterDigits(bytes, exponent, to) == to;
        }
        return digits > 0 && at == to;
    }

    private static int afterSign(byte[] bytes, int at, int to) {
        return at < to && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
    }

    /** Whether it is an integer that no rounding can have changed. */
    public static boolean isWhole(double number) {
        return number == Math.rint(number) && Math.abs(number) < 0x1p53;
    }

    static int afterDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }
}
