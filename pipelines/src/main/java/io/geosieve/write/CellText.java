package io.geosieve.write;

import io.geosieve.model.IntervalText;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The exact text of a cell: reading it back gives the same value. */
public final class CellText {
    private static final double SMALLEST_PLAIN = 1e-9;
    private static final double LARGEST_PLAIN = 1e21;

    private CellText() {}

    /** Empty for a missing value. */
    public static String of(@Nullable Object cell) {
        if (cell instanceof Double number) {
            return number.isNaN() ? "" : ofNumber(number);
        }
        if (cell instanceof OffsetDateTime time) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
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
        String text = Double.toString(number);
        double size = Math.abs(number);
        if (text.indexOf('E') >= 0 && size >= SMALLEST_PLAIN && size < LARGEST_PLAIN) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }
}
