package io.geosieve.format.write;

import io.geosieve.model.IntervalText;
import java.time.Duration;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** The exact text of a cell: reading it back gives the same value. */
public final class CellText {
    private CellText() {}

    /** Empty for a missing value. */
    public static String of(@Nullable Object cell) {
        if (cell instanceof Double number) {
            return ofNumber(number);
        }
        if (cell instanceof OffsetDateTime time) {
            return new TextBuffer()
                    .addTime(time.toInstant().toEpochMilli(), time.getOffset().getTotalSeconds())
                    .toString();
        }
        if (cell instanceof Duration interval) {
            return IntervalText.of(interval);
        }
        return cell == null ? "" : cell.toString();
    }

    static String ofNumber(double number) {
        return new TextBuffer().addNumber(number).toString();
    }
}
