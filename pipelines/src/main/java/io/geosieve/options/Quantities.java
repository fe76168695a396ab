package io.geosieve.options;

import io.geosieve.error.UsageException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads quantities as users type them. Each method throws a {@link UsageException} that shows the right form. */
public final class Quantities {
    private static final String NUMBER = "[+-]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][+-]?\\d{1,3})?";
    private static final Pattern DURATION = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|m|h|d|w)");
    private static final Pattern BYTES = Pattern.compile("(?i)(?=[\\d.]*[1-9])(\\d+(?:\\.\\d+)?) ?([KMGT]?)B");
    private static final Pattern SHARE = Pattern.compile("(" + NUMBER + ") ?(%?)");
    private static final Pattern RANGE = Pattern.compile("(" + NUMBER + ")?\\.\\.(" + NUMBER + ")?");
    private static final List<String> UNITS = List.of("w", "d", "h", "m", "s", "ms");
    private static final long[] UNIT_MILLIS = {604_800_000, 86_400_000, 3_600_000, 60_000, 1000, 1};
    private static final int DAYS = UNITS.indexOf("d");
    private static final long LONGEST_MILLIS = 36_600 * UNIT_MILLIS[DAYS];

    private Quantities() {}

    /** Both bounds are inside. */
    public record Range(double low, double high) {}

    public static Duration duration(String text) {
        Matcher parts = match(DURATION, text, "a duration, such as 250ms, 10s, 5m, 1h or 14d");
        BigDecimal millis =
                new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(UNIT_MILLIS[UNITS.indexOf(parts.group(2))]));
        if (millis.stripTrailingZeros().scale() > 0 || millis.doubleValue() > LONGEST_MILLIS) {
            throw new UsageException("\"" + text + "\" is not a whole number of milliseconds up to 100 years");
        }
        return Duration.ofMillis(millis.longValue());
    }

    /** A size above 0, in units of 1,024. */
    public static long bytes(String text) {
        Matcher parts = match(BYTES, text, "a size, such as 500MB or 10GB");
        String unit = parts.group(2).toUpperCase(Locale.ROOT);
        return (long)
                (Double.parseDouble(parts.group(1)) * Math.pow(1024, unit.isEmpty() ? 0 : "KMGT".indexOf(unit) + 1));
    }

    /** Whether a valid duration, as a flag or as SQL, is written in weeks. Windows tell {@code 1w} from {@code 7d}. */
    public static boolean isInWeeks(String duration) {
        return duration.indexOf('w') >= 0 || duration.indexOf('W') >= 0;
    }

    /** In the largest unit up to days that leaves a whole number. */
    public static String spell(Duration duration) {
        int unit = DAYS;
        while (duration.toMillis() % UNIT_MILLIS[unit] != 0) {
            unit++;
        }
        return duration.toMillis() / UNIT_MILLIS[unit] + UNITS.get(unit);
    }

    /** {@code 5%} or {@code 0.05}. */
    public static double share(String text) {
        Matcher parts = match(SHARE, text, "a share, such as 5% or 0.05");
        return new BigDecimal(parts.group(1))
                .movePointLeft(parts.group(2).isEmpty() ? 0 : 2)
                .doubleValue();
    }

    /** {@code LOW..HIGH}, of which one may be left out. */
    public static Range range(String text) {
        Matcher parts = match(RANGE, text, "a range, such as 0..100");
        Range range = new Range(
                parts.group(1) == null ? Double.NEGATIVE_INFINITY : Double.parseDouble(parts.group(1)),
                parts.group(2) == null ? Double.POSITIVE_INFINITY : Double.parseDouble(parts.group(2)));
        if (range.low() > range.high()) {
            throw new UsageException("the range " + text + " is empty. Put the lower bound first");
        }
        return range;
    }

    public static ZoneId zone(String text) {
        try {
            return ZoneId.of(text.strip());
        } catch (DateTimeException e) {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(text.strip()::equalsIgnoreCase)
                    .findAny()
                    .map(ZoneId::of)
                    .orElseThrow(() -> new UsageException(
                            "\"" + text + "\" is not a time zone, such as UTC, Europe/Rome or +02:00"));
        }
    }

    private static Matcher match(Pattern pattern, String text, String expected) {
        Matcher matcher = pattern.matcher(text.strip());
        if (!matcher.matches()) {
            throw new UsageException("\"" + text + "\" is not " + expected);
        }
        return matcher;
    }

    /** A share as users write it, such as 2.5%. */
    public static String percent(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
    }
}
