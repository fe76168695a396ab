package io.geosieve.model;

import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** Prints a cell of the type INTERVAL as PostgreSQL prints the difference of two times: {@code 1 day 02:03:04.5}. */
public final class IntervalText {
    private IntervalText() {}

    public static String of(Duration interval) {
        long days = interval.toDays();
        Duration rest = interval.minusDays(days);
        String clock = (rest.isNegative() ? "-" : "")
                + DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(rest.abs()));
        return days == 0 ? clock : days + (days == 1 ? " day" : " days") + (rest.isZero() ? "" : " " + clock);
    }
}
