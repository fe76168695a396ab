package io.geosieve.write;

import io.geosieve.model.IntervalText;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The exact text of a cell: reading it back gives the same value. */
public final class CellText {
    private static final double SMALLEST_PLAIN = 1e-9;
    private static final double LARGEST_PLAIN = 1e21;

    private static final int SHORT_DECIMALS = 7;
    private static final double SHORT_SCALE = 1e7;
    private static final double LARGEST_SHORT = 1e8;

    private CellText() {}

    /** Empty for a missing value. */
    public static String of(@Nullable Object cell) {
        if (cell instanceof Double number) {
            return number.isNaN() ? "" : ofNumber(number);
        }
        if (cell instanceof OffsetDateTime time) {
            return ofTime(time);
        }
        if (cell instanceof Duration interval) {
            return IntervalText.of(interval);
        }
        return cell == null ? "" : cell.toString();
    }

    static String ofNumber(double number) {
        if (number == 0) {
            return "0";
        }
        double size = Math.abs(number);
        // Two decimals of up to 15 digits are never the same double, so one that fits is the shortest.
        double units = Math.rint(size * SHORT_SCALE);
        if (size < LARGEST_SHORT && units / SHORT_SCALE == size) {
            return ofShortNumber((long) units, number < 0);
        }
        String text = Double.toString(number);
        if (text.indexOf('E') >= 0 && size >= SMALLEST_PLAIN && size < LARGEST_PLAIN) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    /** Most coordinates and measurements. This is several times as fast as {@link Double#toString}. */
    private static String ofShortNumber(long units, boolean negative) {
        byte[] text = new byte[17];
        int point = text.length - SHORT_DECIMALS - 1;
        int whole = (int) (units / (long) SHORT_SCALE);
        putDigits(text, point + 1, SHORT_DECIMALS, (int) (units % (long) SHORT_SCALE));
        text[point] = '.';
        int start = point;
        do {
            text[--start] = (byte) ('0' + whole % 10);
            whole /= 10;
        } while (whole > 0);
        if (negative) {
            text[--start] = '-';
        }
        return withoutTrailingZeros(text, start);
    }

    /** As ISO_OFFSET_DATE_TIME gives it, which takes ten times as long. */
    private static String ofTime(OffsetDateTime time) {
        if (time.getYear() < 0 || time.getYear() > 9999 || time.getNano() % 1_000_000 != 0) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
        }
        byte[] text = "0000-00-00T00:00:00.000".getBytes(StandardCharsets.ISO_8859_1);
        putDigits(text, 0, 4, time.getYear());
        putDigits(text, 5, 2, time.getMonthValue());
        putDigits(text, 8, 2, time.getDayOfMonth());
        putDigits(text, 11, 2, time.getHour());
        putDigits(text, 14, 2, time.getMinute());
        putDigits(text, 17, 2, time.getSecond());
        putDigits(text, 20, 3, time.getNano() / 1_000_000);
        return withoutTrailingZeros(text, 0).concat(time.getOffset().getId());
    }

    private static void putDigits(byte[] text, int start, int count, int value) {
        for (int at = start + count - 1, rest = value; at >= start; at--, rest /= 10) {
            text[at] = (byte) ('0' + rest % 10);
        }
    }

    /** Of a text that ends in a fraction. The point goes too if no digit follows it. */
    private static String withoutTrailingZeros(byte[] text, int start) {
        int end = text.length;
        while (text[end - 1] == '0') {
            end--;
        }
        return new String(text, start, end - start - (text[end - 1] == '.' ? 1 : 0), StandardCharsets.ISO_8859_1);
    }
}
