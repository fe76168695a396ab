package io.geosieve.format.points.field;

import io.geosieve.error.UsageException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;

/** A user's {@link DateTimeFormatter} pattern. */
final class TimePattern {
    private static final String CLOCK = "((?: |'T')(HH?:mm(:ss(\\.S+)?)?|hh?:mm(:ss)? a) ?(?:[XxZ]*|'Z'))?";

    private final String pattern;
    private final DateTimeFormatter formatter;

    TimePattern(String pattern) {
        this.pattern = pattern;
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--time-format \"" + pattern + "\": " + e.getMessage()
                    + ". Give a pattern such as \"dd/MM/yyyy HH:mm\", or epoch_s, epoch_ms or excel.");
        }
    }

    /** The order with which the much faster {@link DateText} reads this pattern; empty if it does not. */
    Optional<DayOrder> builtIn() {
        if (pattern.matches("[yu]{4}[-/.]MM?[-/.]dd?" + CLOCK)) {
            return Optional.of(DayOrder.UNKNOWN);
        }
        if (pattern.matches("(dd?[-/.]MM?|MM?[-/.]dd?)[-/.][yu]{4}" + CLOCK)) {
            return Optional.of(pattern.startsWith("d") ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST);
        }
        return Optional.empty();
    }

    long parse(String text, WallClock clock, boolean needsClock) {
        try {
            TemporalAccessor fields = formatter.parse(text);
            LocalDate date = fields.query(TemporalQueries.localDate());
            LocalTime time = fields.query(TemporalQueries.localTime());
            // An hour of 1 to 12 without AM or PM resolves to no time at all, which must not become midnight.
            boolean partial =
                    fields.isSupported(ChronoField.HOUR_OF_AMPM) || fields.isSupported(ChronoField.MINUTE_OF_HOUR);
            if (date == null || (time == null && partial)) {
                return Times.BAD;
            }
            if (time == null && needsClock) {
                return Times.DATE_ONLY;
            }
            long local = date.atTime(time == null ? LocalTime.MIDNIGHT : time)
                    .toInstant(ZoneOffset.UTC)
                    .toEpochMilli();
            ZoneOffset offset = fields.query(TemporalQueries.offset());
            ZoneId zone = offset == null ? fields.query(TemporalQueries.zone()) : offset;
            if (zone == null) {
                return clock.toInstant(local);
            }
            return time == null
                    ? new WallClock(zone).toInstant(local)
                    : Instant.from(fields).toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            return Times.BAD;
        }
    }
}
