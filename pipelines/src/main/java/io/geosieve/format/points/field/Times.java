package io.geosieve.format.points.field;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the times of one column as milliseconds since 1970, within the years 1 to 9999. Four values below those say
 * why a text gave none. One thread uses it.
 */
public final class Times {
    public static final long MISSING = Long.MIN_VALUE;
    public static final long BAD = Long.MIN_VALUE + 1;
    public static final long DATE_ONLY = Long.MIN_VALUE + 2;
    public static final long AMBIGUOUS = Long.MIN_VALUE + 3;

    private static final long FIRST = -62_135_596_800_000L;
    private static final long LAST = 253_402_300_799_999L;
    private static final int MAX_LENGTH = 200;
    private static final int EXCEL_DAY_OF_1970 = 25_569;
    private static final long CLOCK_COLONS = 0x0000FF0000FF0000L;
    private static final Numbers COMMA = new Numbers(',', false);

    private final WallClock clock;
    private final DateText dates;
    private final @Nullable TimePattern pattern;
    private final @Nullable EpochUnit unit;
    private final boolean unitGiven;
    private final boolean historic;
    private final boolean excel;
    private final boolean builtIn;
    private final boolean needsClock;
    private long lastMonth;
    private int lastDay;
    private long lastMidnight = BAD;

    /** Throws {@link UsageException} if the style's format is no pattern. */
    public Times(TimeStyle style) {
        String format = Objects.toString(style.format(), "");
        unitGiven = format.equals("epoch_s") || format.equals("epoch_ms");
        unit = !unitGiven ? style.unit() : format.equals("epoch_s") ? EpochUnit.SECONDS : EpochUnit.MILLISECONDS;
        excel = format.equals("excel");
        historic = style.historic();
        pattern = format.isEmpty() || unitGiven || excel ? null : new TimePattern(format);
        Optional<DayOrder> order = pattern == null ? Optional.of(style.order()) : pattern.builtIn();
        builtIn = order.isPresent();
        clock = new WallClock(style.zone());
        needsClock = style.needsClock();
        dates = new DateText(order.orElse(DayOrder.UNKNOWN), clock, needsClock);
    }

    public static boolean isTime(long result) {
        return result > AMBIGUOUS;
    }

    /** The time if it lies in the years 1 to 9999, else {@link #BAD}. */
    public static long checked(long millis) {
        return millis >= FIRST && millis <= LAST ? millis : BAD;
    }

    public boolean hasPattern() {
        return pattern != null;
    }

    public WallClock clock() {
        return clock;
    }

    public long parse(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    public long parse(byte[] bytes, int from, int to) {
        int length = to - from;
        long time = BAD;
        if (length >= 19) {
            time = builtIn ? iso(bytes, from, length) : BAD;
        } else if (length > 8 && length <= 16 && pattern == null) {
            long head = Words.number(Words.at(bytes, from), length - 8);
            long tail = Words.number(Words.at(bytes, to - 8), 8);
            time = (head | tail) < 0 ? BAD : count(head * 100_000_000 + tail);
        }
        return time == BAD ? unusual(bytes, from, to) : time;
    }

    /** 2021-03-04T10:00:00, with or without milliseconds and Z. Rows mostly share the date of the row before. */
    private long iso(byte[] bytes, int from, int length) {
        long month = Words.at(bytes, from);
        int day = (int) (Words.at(bytes, from + 8) & 0xFFFFFF);
        if (month != lastMonth || day != lastDay) {
            lastMonth = month;
            lastDay = day;
            lastMidnight = isoMidnight(bytes, from);
        }
        long clockText = Words.at(bytes, from + 11);
        // With zeros for its colons, 10:20:30 is the number 10020030.
        int digits = (int) Words.number((clockText & ~CLOCK_COLONS) | (Words.repeat('0') & CLOCK_COLONS), 8);
        int hour = digits / 1_000_000;
        int minute = digits / 1000 % 1000;
        int second = digits % 1000;
        boolean utc = bytes[from + length - 1] == 'Z';
        int rest = length - (utc ? 20 : 19);
        long millis = rest == 0
                ? 0
                : rest == 4 && bytes[from + 19] == '.' ? Words.number(Words.at(bytes, from + 15) >>> 40, 3) : -1;
        if (lastMidnight == BAD
                || ((clockText ^ Words.repeat(':')) & CLOCK_COLONS) != 0
                || (digits | millis | (23 - hour) | (59 - minute) | (59 - second)) < 0) {
            return BAD;
        }
        long local = lastMidnight + (hour * 3600L + minute * 60L + second) * 1000 + millis;
        return utc ? local : checked(clock.toInstant(local));
    }

    private static long isoMidnight(byte[] bytes, int from) {
        if (bytes[from + 4] != '-' || bytes[from + 7] != '-' || (bytes[from + 10] != 'T' && bytes[from + 10] != ' ')) {
            return BAD;
        }
        return DateText.midnight(
                (int) Words.number(Words.at(bytes, from), 4), (int) Words.number(Words.at(bytes, from + 5), 2), (int)
                        Words.number(Words.at(bytes, from + 8), 2));
    }

    private long unusual(byte[] bytes, int from, int to) {
        if (from >= to || to - from > MAX_LENGTH) {
            return from >= to ? MISSING : BAD;
        }
        long time = builtIn ? trimmed(bytes, from, to) : BAD;
        if (time != BAD) {
            return time;
        }
        String text = Numbers.normal(Lines.text(bytes, from, to));
        if (Numbers.isMissing(text)) {
            return MISSING;
        }
        byte[] normal = text.getBytes(StandardCharsets.UTF_8);
        time = builtIn ? trimmed(normal, 0, normal.length) : BAD;
        if (time == BAD && pattern != null) {
            time = pattern.parse(text, clock, needsClock);
        }
        return isTime(time) ? checked(time) : time;
    }

    private long trimmed(byte[] bytes, int from, int to) {
        int start = from + (bytes[from] == '-' ? 1 : 0);
        int whole = Numbers.afterDigits(bytes, start, to);
        if (whole == to && whole > start && pattern == null) {
            long count = wholeNumber(bytes, start, to);
            return count < 0 ? BAD : count(start > from ? -count : count);
        }
        if (pattern == null
                && whole < to
                && (bytes[whole] == '.' || bytes[whole] == ',')
                && isFraction(bytes, whole + 1, to)) {
            return fractional((bytes[whole] == '.' ? Numbers.PLAIN : COMMA).parse(bytes, from, to));
        }
        long time = dates.parse(bytes, from, to);
        return isTime(time) ? checked(time) : time;
    }

    private static boolean isFraction(byte[] bytes, int from, int to) {
        int end = Numbers.afterDigits(bytes, from, to);
        return end == to || (bytes[end] | 0x20) == 'e';
    }

    private static long wholeNumber(byte[] bytes, int from, int to) {
        long number = 0;
        for (int at = from; at < to && number >= 0; at++) {
            number = number > Long.MAX_VALUE / 10 ? -1 : number * 10 + bytes[at] - '0';
        }
        return number;
    }

    /** The time of a plain number that may have a fraction. */
    public long fractional(double number) {
        if (!(Math.abs(number) < 0x1p63)) {
            return Double.isNaN(number) ? MISSING : BAD;
        }
        if (pattern != null) {
            return Numbers.isWhole(number) ? parse(Long.toString((long) number)) : BAD;
        }
        if (excel) {
            // A spreadsheet's serial number has too few digits for milliseconds.
            long local = checked((long) (Math.rint((number - EXCEL_DAY_OF_1970) * 86_400) * 1000));
            return local == BAD ? BAD : checked(clock.toInstant(local));
        }
        double whole = Math.floor(number);
        long time = count((long) whole);
        boolean inSeconds = isTime(time) && unitOf((long) whole) == EpochUnit.SECONDS;
        return inSeconds ? checked(time + Math.round((number - whole) * 1e6) / 1000) : time;
    }

    /** The time of a whole number. */
    public long count(long count) {
        if (unit != null && unit.isRecent(count)) {
            return unit.toMillis(count);
        }
        if (excel) {
            return fractional((double) count);
        }
        List<String> dateForms = readsEachByItself(count) ? CompactDates.patterns(Long.toString(count)) : List.of();
        if (!dateForms.isEmpty()) {
            return compact(Long.toString(count), dateForms);
        }
        EpochUnit chosen = unitOf(count);
        return chosen == null ? AMBIGUOUS : checked(chosen.toMillis(count));
    }

    /** Whether the number may be a date's digits, with no sample of its column to tell, as on a stream. */
    boolean readsEachByItself(long count) {
        return unit == null && !CompactDates.isPresentDayCount(count);
    }

    private long compact(String digits, List<String> patterns) {
        if (!CompactDates.isCertain(digits, patterns)) {
            return AMBIGUOUS;
        }
        return needsClock && !patterns.get(0).contains("H")
                ? DATE_ONLY
                : checked(clock.toInstant(CompactDates.local(digits, patterns.get(0))));
    }

    private @Nullable EpochUnit unitOf(long count) {
        if (unitGiven) {
            return unit;
        }
        EpochUnit own = EpochUnit.bySize(count);
        if (unit == null || own == unit) {
            return own;
        }
        if (own != null && own.isRecent(count)) {
            return historic ? null : own;
        }
        return historic && unit.isPlausible(count) ? unit : null;
    }
}
