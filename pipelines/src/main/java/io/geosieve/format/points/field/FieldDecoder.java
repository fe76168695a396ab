package io.geosieve.format.points.field;

import io.geosieve.data.Field;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the texts of one column as values of a type. An empty text is NULL. One thread uses it. */
public final class FieldDecoder {
    private static final int CACHED_TEXTS = 1 << 12;
    private static final int LONGEST_CACHED = 64;
    private static final int SAFE_DIGITS = 18;

    /** A double holds any decimal of 15 digits, and so prints it back as it was. This counts the mark too. */
    private static final int LONGEST_EXACT = 16;

    /** A smaller double prints with an exponent. */
    private static final double SMALLEST_PLAIN = 1e-9;

    /** What exports write for no value, and what is unlikely to be anything else. "NA" may be Namibia. */
    private static final Set<String> SURELY_MISSING = Set.of("NULL", "null", "\\N", "NaN", "nan", "N/A", "n/a", "#N/A");

    private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0");

    /**
     * How a column is written.
     *
     * @param numeric whether it has shown only numbers, so that any word for a missing number means NULL
     */
    public record Style(ValueType type, Numbers numbers, TimeStyle times, boolean numeric) {
        public static Style plain(ValueType type, ZoneId zone) {
            return new Style(type, Numbers.PLAIN, TimeStyle.of(null, zone), false);
        }

        /** Of a column with these first texts. {@code numbers} is how they write numbers, if that is what they are. */
        public static Style of(
                Field field, List<String> sample, Numbers numbers, TimeStyle times, Consumer<String> warnings) {
            boolean numeric = sample.stream().allMatch(text -> numbers.parse(text) != Numbers.UNREADABLE)
                    && sample.stream().anyMatch(text -> Double.isFinite(numbers.parse(text)));
            return new Style(
                    field.type(),
                    numeric || field.type().isNumeric() || sample.isEmpty() ? numbers : Numbers.PLAIN,
                    field.type() == ValueType.TIME
                            ? new TimeSurvey("column " + Excerpt.of(field.name()), times, sample).style(warnings)
                            : times,
                    numeric);
        }
    }

    private final Style style;
    private final Numbers numbers;
    private final Times times;
    private final boolean csv;
    private final boolean takesNumbers;
    private final double[] scratch = new double[1];

    /** Texts mostly repeat, and one that is found here costs no object. */
    private final byte[][] cachedBytes = new byte[CACHED_TEXTS][];

    private final String[] cachedTexts = new String[CACHED_TEXTS];

    /** Recent texts that were found to mean neither a truth nor NULL. */
    private final @Nullable String[] ordinaryWords = new String[256];

    /** With {@code csv}, padding is no part of a text, and in a quoted one two quotes are one. */
    public FieldDecoder(Style style, boolean csv) {
        this.style = style;
        this.numbers = style.numbers();
        this.times = new Times(style.times());
        this.csv = csv;
        takesNumbers =
                style.type() == ValueType.ANY || style.type() == ValueType.INTEGER || style.type() == ValueType.NUMBER;
    }

    public Style style() {
        return style;
    }

    public Times times() {
        return times;
    }

    public boolean decode(String text, Series out, int row) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return decode(bytes, 0, bytes.length, out, row);
    }

    /** Returns false if the text is no value of the type; the row is then NULL. */
    public boolean decode(byte[] bytes, int start, int end, Series out, int row) {
        return (takesNumbers && start < bytes.length - Decimals.REACH && usualNumber(bytes, start, end, out, row))
                || decodeAny(bytes, start, end, out, row);
    }

    /** A short cut for an integer of up to eight digits, and for a short decimal. Neither has a needless zero in front. */
    private boolean usualNumber(byte[] bytes, int from, int to, Series out, int row) {
        int first = bytes[from] == '-' ? from + 1 : from;
        long word = Words.at(bytes, first);
        int whole = Math.min(Words.leadingDigits(word), to - first);
        if (whole <= 0 || ((byte) word == '0' && (whole > 1 || first > from))) {
            return false;
        }
        if (first + whole == to) {
            int value = Words.digits(word, whole);
            out.setInteger(row, first > from ? -value : value);
            return true;
        }
        if (style.type() == ValueType.INTEGER
                || numbers.mark() != '.'
                || to - first > LONGEST_EXACT
                || Decimals.read(bytes, from, (byte) '.', scratch, 0) != to
                || (style.type() == ValueType.ANY && Math.abs(scratch[0]) < SMALLEST_PLAIN)) {
            return false;
        }
        out.setNumber(row, scratch[0]);
        if (style.type() == ValueType.ANY && bytes[to - 1] == '0') {

            out.spell(row, text(bytes, from, to, false));
        }
        return true;
    }

    private boolean decodeAny(byte[] bytes, int start, int end, Series out, int row) {
        int from = start;
        int to = end;
        while (csv && from < to && isPadding(bytes[from])) {
            from++;
        }
        while (csv && from < to && isPadding(bytes[to - 1])) {
            to--;
        }
        out.setNull(row);
        if (from == to) {
            return true;
        }
        boolean quoted = csv && start > 0 && bytes[start - 1] == '"';
        return switch (style.type()) {
            case INTEGER -> integer(bytes, from, to, out, row) || whole(numbers.parse(bytes, from, to), out, row);
            case NUMBER -> integer(bytes, from, to, out, row) || number(numbers.parse(bytes, from, to), out, row);
            case TIME -> time(times.parse(bytes, from, to), out, row);
            case BOOLEAN -> truth(text(bytes, from, to, false), out, row);
            case INTERVAL, GEOMETRY -> throw new IllegalStateException("no field is read as " + style.type());
            case TEXT -> {
                out.setText(row, text(bytes, from, to, quoted));
                yield true;
            }
            case ANY -> {
                if (!plainNumber(bytes, from, to, out, row)) {
                    word(text(bytes, from, to, quoted), out, row);
                } else if (!printsAsWritten(bytes, from, to, numbers.mark(), out, row) && isDecimal(bytes, from, to)) {
                    out.spell(row, text(bytes, from, to, false).replace(numbers.mark(), '.'));
                }
                yield true;
            }
        };
    }

    public boolean decodeString(String text, Series out, int row) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return decodeString(bytes, 0, bytes.length, out, row);
    }

    /** Like {@link #decode}, for what JSON or Parquet has as a string. Without a type it stays that very text. */
    public boolean decodeString(byte[] bytes, int from, int to, Series out, int row) {
        if (from == to || (style.type() != ValueType.ANY && style.type() != ValueType.TEXT)) {
            return decode(bytes, from, to, out, row);
        }
        out.setNull(row);
        if (style.type() == ValueType.TEXT || !plainNumber(bytes, from, to, out, row)) {
            String text = text(bytes, from, to, false);
            if (style.type() == ValueType.TEXT || !plainTruth(text, out, row)) {
                out.setText(row, text);
            }
        } else if (!printsAsWritten(bytes, from, to, '.', out, row)) {
            out.spell(row, text(bytes, from, to, false));
        }
        out.quote(row);
        return true;
    }

    /** Whether a column without a type holds NULL where it has this text. */
    public static boolean meansNull(String text) {
        return SURELY_MISSING.contains(text);
    }

    /** Stores a result of {@link Numbers}. */
    public static boolean number(double number, Series out, int row) {
        out.setNumber(row, number);
        return number != Numbers.UNREADABLE;
    }

    /** Stores a result of {@link Numbers} if it is an integer that no rounding can have changed. */
    public static boolean whole(double number, Series out, int row) {
        if (Numbers.isWhole(number)) {
            out.setInteger(row, (long) number);
            return true;
        }
        out.setNull(row);
        return Double.isNaN(number);
    }

    /** Stores a result of {@link Times}. */
    public static boolean time(long result, Series out, int row) {
        if (Times.isTime(result)) {
            out.setTime(row, result);
        } else {
            out.setNull(row);
        }
        return Times.isTime(result) || result == Times.MISSING;
    }

    private static boolean integer(byte[] bytes, int from, int to, Series out, int row) {
        int first = bytes[from] == '-' || bytes[from] == '+' ? from + 1 : from;
        long value = 0;
        for (int at = first; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            value = 10 * value + digit;
        }
        if (first == to || (to - first > SAFE_DIGITS && !fitsLong(bytes, from, to))) {
            return false;
        }
        out.setInteger(row, bytes[from] == '-' ? -value : value);
        return true;
    }

    private static boolean isPadding(byte character) {
        return character == ' ' || character == '\t';
    }

    private static boolean fitsLong(byte[] bytes, int from, int to) {
        return to - from <= LONGEST_CACHED
                && new BigInteger(new String(bytes, from, to - from, StandardCharsets.US_ASCII)).bitLength()
                        < Long.SIZE;
    }

    /** Codes such as 007, +49, 12E3 and integers beyond 64 bits stay text, since a number would lose some of them. */
    private boolean plainNumber(byte[] bytes, int from, int to, Series out, int row) {
        int first = bytes[from] == '-' ? from + 1 : from;
        int end = Numbers.afterDigits(bytes, first, to);
        if (end - first > 1 && bytes[first] == '0') {
            return false;
        }
        if (end == to) {
            return integer(bytes, from, to, out, row);
        }
        boolean decimal = bytes[end] == numbers.mark() && end + 1 < to;
        boolean exponent = end > first
                && (bytes[end] | 0x20) == 'e'
                && end + 1 < to
                && (bytes[end + 1] == '-' || bytes[end + 1] == '+');
        if (decimal || exponent || (style.numeric() && end > first && (bytes[end] | 0x20) != 'e')) {
            out.setNumber(row, numbers.parse(bytes, from, to));
        }
        return !out.isNull(row);
    }

    /** Whether the row's number, which was read from this text, surely prints as that with this mark. */
    private static boolean printsAsWritten(byte[] bytes, int from, int to, char mark, Series out, int row) {
        if (out.isInteger(row)) {
            return out.integer(row) != 0 || to - from == 1;
        }
        int first = bytes[from] == '-' ? from + 1 : from;
        int end = Numbers.afterDigits(bytes, first, to);
        return end > first
                && end + 1 < to
                && bytes[end] == mark
                && bytes[to - 1] != '0'
                && to - first <= LONGEST_EXACT
                && Numbers.afterDigits(bytes, end + 1, to) == to
                && Math.abs(out.number(row)) >= SMALLEST_PLAIN;
    }

    /** Whether a number is written as JSON would write it, but for its mark. A form such as 1,234.50 is no code. */
    private boolean isDecimal(byte[] bytes, int from, int to) {
        int first = bytes[from] == '-' ? from + 1 : from;
        int at = Numbers.afterDigits(bytes, first, to);
        if (at == first) {
            return false;
        }
        if (at + 1 < to && bytes[at] == numbers.mark() && Character.isDigit(bytes[at + 1])) {
            at = Numbers.afterDigits(bytes, at + 1, to);
        }
        return at == to || ((bytes[at] | 0x20) == 'e' && Character.isDigit(bytes[to - 1]));
    }

    private static boolean plainTruth(String text, Series out, int row) {
        boolean plain = text.equals("true") || text.equals("false");
        if (plain) {
            out.setBoolean(row, text.equals("true"));
        }
        return plain;
    }

    private void word(String text, Series out, int row) {
        int slot = text.hashCode() & (ordinaryWords.length - 1);
        if (text.equals(ordinaryWords[slot])
                || (!plainTruth(text, out, row)
                        && !(style.numeric() ? Numbers.isMissing(text) : SURELY_MISSING.contains(text)))) {
            ordinaryWords[slot] = text.length() <= LONGEST_CACHED ? text : null;
            out.setText(row, text);
        }
    }

    private static boolean truth(String text, Series out, int row) {
        String word = text.toLowerCase(Locale.ROOT);
        if (TRUE.contains(word) || FALSE.contains(word)) {
            out.setBoolean(row, TRUE.contains(word));
            return true;
        }
        return Numbers.isMissing(word);
    }

    private String text(byte[] bytes, int from, int to, boolean quoted) {
        int hash = 0;
        boolean hasQuote = false;
        for (int at = from; at < to; at++) {
            hash = 31 * hash + bytes[at];
            hasQuote |= bytes[at] == '"';
        }
        if (hasQuote || to - from > LONGEST_CACHED) {
            String text = Lines.text(bytes, from, to);
            return quoted ? text.replace("\"\"", "\"") : text;
        }
        int slot = (hash ^ (hash >>> 12)) & (CACHED_TEXTS - 1);
        byte[] known = cachedBytes[slot];
        if (known == null || !Arrays.equals(known, 0, known.length, bytes, from, to)) {
            cachedBytes[slot] = Arrays.copyOfRange(bytes, from, to);
            cachedTexts[slot] = Lines.text(bytes, from, to);
        }
        return cachedTexts[slot];
    }
}
