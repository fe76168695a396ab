package io.geosieve.format.points;

import io.geosieve.format.points.field.SplitTime;
import io.geosieve.format.points.row.Columns;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the names of columns tell about a time: where its date and its time of day stand, and which zone it is in. */
public final class TimeColumns {
    private static final List<String> DATES = List.of("date", "datum", "fecha");
    private static final List<String> CLOCKS =
            List.of("time", "uhrzeit", "zeit", "hora", "heure", "tod", "clock", "hour", "utc");
    private static final List<String> HOURS = List.of("hour", "hr", "hh", "hourofday", "stunde", "hora", "heure");
    private static final List<String> MINUTES = List.of("minute", "minutes", "min", "mins", "mm", "minuto");
    private static final List<String> SECONDS = List.of("second", "seconds", "sec", "secs", "ss", "sekunde", "segundo");
    private static final Pattern UTC = Pattern.compile("(date|time|stamp|ts)*(utc|gmt|zulu|z)(date|time|stamp)*");
    private static final Pattern OFFSET = Pattern.compile("(?i)(?:utc|gmt) ?([-+])(\\d\\d?)(?::?(\\d\\d))?(?!\\d)");

    private final List<String> names;
    private final ColumnNames index;
    private final IntFunction<String> example;

    /** With no {@code clock}, {@code date} holds all of the time. */
    record Found(int date, List<Integer> clock) {}

    TimeColumns(List<String> names, ColumnNames index, IntFunction<String> example) {
        this.names = names;
        this.index = index;
        this.example = example;
    }

    /** The zone that a name such as "Time (UTC)" or "time GMT+2" states, or else the given one. */
    public static ZoneId zone(String name, ZoneId otherwise) {
        if (ColumnNames.words(name).stream().noneMatch(UTC.asMatchPredicate())) {
            return otherwise;
        }
        Matcher offset = OFFSET.matcher(name);
        if (!offset.find()) {
            return ZoneOffset.UTC;
        }
        int minutes = 60 * Integer.parseInt(offset.group(2))
                + (offset.group(3) == null ? 0 : Integer.parseInt(offset.group(3)));
        try {
            return ZoneOffset.ofTotalSeconds((offset.group(1).equals("-") ? -60 : 60) * minutes);
        } catch (DateTimeException e) {
            return ZoneOffset.UTC;
        }
    }

    static boolean isNamedDate(String name) {
        return ColumnNames.words(name).stream().anyMatch(DATES::contains);
    }

    /** Whether a column of this name may hold a date or an hour that {@link #around} wants an example of. */
    static boolean isDateOrHour(String name) {
        return ColumnNames.words(name).stream().anyMatch(word -> DATES.contains(word) || HOURS.contains(word));
    }

    /** Completes a time of day with its date and, if it {@code seeksClock}, a date with its time of day. */
    Found around(int time, boolean seeksClock) {
        Found alone = new Found(time, List.of());
        if (time == Columns.NONE) {
            return alone;
        }
        if (isClock(time) || isHour(time)) {
            List<Integer> dates = beside(time, "time|hour", "date", DATES, column -> true);
            return dates.size() == 1 ? new Found(dates.get(0), clockFrom(time)) : alone;
        }
        boolean namedDate = isNamedDate(names.get(time));
        if (!seeksClock || !SplitTime.isDate(example.apply(time), namedDate)) {
            return alone;
        }
        List<Integer> clocks = beside(time, "date", "time", CLOCKS, this::isClock);
        clocks = clocks.isEmpty() ? beside(time, "date", "hour", HOURS, this::isHour) : clocks;
        return clocks.size() == 1 ? new Found(time, clockFrom(clocks.get(0))) : alone;
    }

    private boolean isClock(int column) {
        return SplitTime.isClock(example.apply(column));
    }

    /** Beside a column of AM and PM, an hour does not tell the time. */
    private boolean isHour(int column) {
        return ColumnNames.words(names.get(column)).stream().anyMatch(word -> HOURS.contains(word))
                && example.apply(column).strip().matches("[0-2]?\\d(\\.0)?")
                && index.first(other -> example.apply(other).matches("(?i)[AP]M"))
                        .isEmpty();
    }

    private List<Integer> clockFrom(int first) {
        List<Integer> parts = new ArrayList<>(List.of(first));
        for (List<String> usual : isClock(first) ? List.<List<String>>of() : List.of(MINUTES, SECONDS)) {
            List<Integer> found = namesake(first, "hour", usual.get(0));
            found = found.isEmpty() ? index.whole(usual) : found;
            if (found.size() != 1) {
                break;
            }
            parts.addAll(found);
        }
        return parts;
    }

    /** The column's namesake, as pickup_date is of pickup_time; or else the others with a usual name. */
    private List<Integer> beside(int column, String own, String other, List<String> usual, IntPredicate fits) {
        List<Integer> found = namesake(column, own, other);
        // Only a date may be found by a word of its name: travel_time and rush_hour are no times of day.
        List<Integer> named = other.equals("date") ? index.like(usual) : index.whole(usual);
        return (found.isEmpty() ? named : found)
                .stream().filter(each -> each != column && fits.test(each)).toList();
    }

    private List<Integer> namesake(int column, String own, String other) {
        return index.called(names.get(column).replaceAll("(?i)" + own, other)).stream()
                .filter(each -> each != column)
                .toList();
    }
}
