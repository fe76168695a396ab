package io.geosieve.format.points.field;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes its times.
 *
 * @param format what the user gave: a pattern, {@code epoch_s}, {@code epoch_ms} or {@code excel}
 * @param zone that of times without an offset
 * @param unit that of most plain numbers in the column, if it has any
 * @param historic whether some of those lie before 1990, so that a smaller one need not be in another unit
 * @param needsClock whether a date without a time of day is {@link Times#DATE_ONLY}, and not its midnight
 */
public record TimeStyle(
        @Nullable String format,
        ZoneId zone,
        DayOrder order,
        @Nullable EpochUnit unit,
        boolean historic,
        boolean needsClock) {

    /** The style of a column of which nothing has been seen. */
    public static TimeStyle of(@Nullable String format, ZoneId zone) {
        return new TimeStyle(format, zone, DayOrder.UNKNOWN, null, false, false);
    }

    public TimeStyle with(DayOrder dayOrder) {
        return new TimeStyle(format, zone, dayOrder, unit, historic, needsClock);
    }

    public TimeStyle in(ZoneId other) {
        return new TimeStyle(format, other, order, unit, historic, needsClock);
    }

    public TimeStyle needingClock(boolean needed) {
        return new TimeStyle(format, zone, order, unit, historic, needed);
    }
}
