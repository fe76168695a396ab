package io.geosieve.expr;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;

/** What can be taken from a time, on the clock of a zone. */
public enum TimePart {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    /** Sunday is 0. */
    DOW,
    /** Monday is 1. */
    ISODOW,
    DOY,
    /** Whole seconds since 1970. */
    EPOCH;

    /** Whether a time can be cut down to the start of this. */
    public boolean isUnit() {
        return compareTo(SECOND) <= 0;
    }

    /** Whether an interval has this part too. */
    public boolean isOfInterval() {
        return this == EPOCH || (compareTo(DAY) >= 0 && isUnit());
    }

    long of(ZonedDateTime time) {
        return switch (this) {
            case YEAR -> time.getYear();
            case QUARTER -> time.get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> time.getMonthValue();
            case WEEK -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case DAY -> time.getDayOfMonth();
            case HOUR -> time.getHour();
            case MINUTE -> time.getMinute();
            case SECOND -> time.getSecond();
            case DOW -> time.getDayOfWeek().getValue() % 7;
            case ISODOW -> time.getDayOfWeek().getValue();
            case DOY -> time.getDayOfYear();
            case EPOCH -> time.toEpochSecond();
        };
    }

    ZonedDateTime start(ZonedDateTime time) {
        LocalDate day = time.toLocalDate();
        return switch (this) {
            case YEAR -> day.withDayOfYear(1).atStartOfDay(time.getZone());
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay(time.getZone());
            case MONTH -> day.withDayOfMonth(1).atStartOfDay(time.getZone());
            case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay(time.getZone());
            case DAY -> day.atStartOfDay(time.getZone());
            case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
            case MINUTE -> time.truncatedTo(ChronoUnit.MINUTES);
            default -> time.truncatedTo(ChronoUnit.SECONDS);
        };
    }
}
