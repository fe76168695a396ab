package io.geosieve.format.points.field;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;

/**
 * Reads a date, an optional time of day and an optional offset, without allocating. The date is year-month-day, has
 * its year last, or names its month in English. One thread uses it.
 */
final class DateText {
    static final long DAY = 86_400_000;
    private static final long NOON = DAY / 2;
    private static final int NONE = -1;
    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");
    private static final List<String> WEEKDAYS =
            List.of("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");
    private static final List<String> UTC = List.of("z", "utc", "gmt");
    private static final List<String> HALVES = List.of("am", "pm");

    private final DayOrder order;
    private final WallClock clock;
    private final boolean needsClock;
    private byte[] bytes = new byte[0];
    private int at;
    private int to;
    private int digits;
    private DayOrder shown = DayOrder.UNKNOWN;
    private boolean yearLast;

    DateText(DayOrder order, WallClock clock, boolean needsClock) {
        this.order = order;
        this.clock = clock;
        this.needsClock = needsClock;
    }

    /** The order of day and month that the last date proved. */
    DayOrder shown() {
        return shown;
    }

    /** Whether the last date had day and month as numbers before its year. */
    boolean wasYearLast() {
        return yearLast;
    }

    /** Milliseconds since 1970, or a result of {@link Times} that says why there are none. */
    long parse(byte[] text, int from, int end) {
        bytes = text;
        at = from;
        to = end;
        shown = DayOrder.UNKNOWN;
        yearLast = false;
        if (word(WEEKDAYS, 3) != NONE) {
            skip(',');
            skipSpaces();
        }
        long day = date();
        if (!Times.isTime(day)) {
            return day;
        }
        skip(',');
        boolean iso = skip('T') || skip('t');
        boolean apart = iso || skip('_') || skipSpaces();
        if (at == to) {
            return needsClock ? Times.DATE_ONLY : zoned(day);
        }
        long time = apart ? timeOfDay() : NONE;
        if (time <= DAY || iso) {
            return time == NONE || time > DAY ? Times.BAD : zoned(day + time);
        }
        // Timetables write 25:10 for the night after a day of service. GTFS counts such hours from that day's noon.
        long noon = zoned(day + NOON);
        return Times.isTime(noon) ? noon + time - NOON : noon;
    }

    private long date() {
        int month = word(MONTHS, 3) + 1;
        if (month > 0) {
            skipDateSeparator();
            int day = number(2);
            skipDateSeparator();
            return midnight(year(), month, day);
        }
        int first = number(8);
        int width = digits;
        if (width == 8) {
            return midnight(first / 10_000, first / 100 % 100, first % 100);
        }
        skipDateSeparator();
        month = word(MONTHS, 3) + 1;
        int second = month > 0 ? month : number(2);
        skipDateSeparator();
        if (width == 4) {
            return midnight(first, second, number(2));
        }
        int year = year();
        yearLast = month == 0;
        if (month > 0 || first == second) {
            return midnight(year, second, first);
        }
        long dayFirst = midnight(year, second, first);
        long monthFirst = midnight(year, first, second);
        if (Times.isTime(dayFirst) != Times.isTime(monthFirst)) {
            shown = Times.isTime(dayFirst) ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
        } else if (order == DayOrder.UNKNOWN && Times.isTime(dayFirst)) {
            return Times.AMBIGUOUS;
        }
        return (order == DayOrder.UNKNOWN ? shown : order) == DayOrder.DAY_FIRST ? dayFirst : monthFirst;
    }

    private int year() {
        int year = number(4);
        return digits == 4 ? year : NONE;
    }

    static long midnight(int year, int month, int day) {
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return Times.BAD;
        }
        return LocalDate.of(year, month, day).toEpochDay() * DAY;
    }

    private long timeOfDay() {
        int hour = number(6);
        int minute = 0;
        int second = 0;
        int parts = 1;
        if (digits == 6 || digits == 4) {
            parts = digits / 2;
            int all = digits == 4 ? hour * 100 : hour;
            hour = all / 10_000;
            minute = all / 100 % 100;
            second = all % 100;
        } else if (skip(':') || skip('.')) {
            minute = number(2);
            parts = skip(':') || (bytes[at - digits - 1] == '.' && skip('.')) ? 3 : 2;
            second = parts == 3 ? number(2) : 0;
        }
        int millis = parts == 3 && (skip('.') || skip(',')) ? fraction() : 0;
        skipSpaces();
        int half = half();
        if ((hour | minute | second | millis) < 0
                || minute > 59
                || second > 60
                || (half == NONE ? parts == 1 : hour > 12)) {
            return NONE;
        }
        // A leap second stays in its minute.
        long time = ((half == NONE ? hour : hour % 12 + 12 * half) * 3600L + minute * 60L + Math.min(second, 59)) * 1000
                + millis;
        return time >= 2 * DAY ? NONE : time;
    }

    /** 0 for AM and 1 for PM, also as "p.m." and the "p. m." of Spanish spreadsheets. */
    private int half() {
        int start = at;
        int half = word(HALVES, 1);
        if (at == start + 1 && !(skip('.') && afterSpaces('m'))) {
            at = start;
            return NONE;
        }
        if (half != NONE) {
            skip('.');
        }
        return half;
    }

    private boolean afterSpaces(char letter) {
        skipSpaces();
        return skip(letter) || skip(Character.toUpperCase(letter));
    }

    /** Java, JavaScript and Go append the zone's name, which adds nothing to the offset. */
    private boolean isZoneName() {
        skipSpaces();
        if (skip('[') || skip('(')) {
            return bytes[to - 1] == ']' || bytes[to - 1] == ')';
        }
        int start = at;
        while (at < to && bytes[at] >= 'A' && bytes[at] <= 'Z') {
            at++;
        }
        return at == to && at - start > 2;
    }

    private int fraction() {
        int millis = number(3);
        for (int place = digits; place < 3; place++) {
            millis *= 10;
        }
        at = Numbers.afterDigits(bytes, at, to);
        return millis;
    }

    private long zoned(long local) {
        skipSpaces();
        if (at == to) {
            return clock.toInstant(local);
        }
        if (word(UTC, 3) != NONE && at == to) {
            return local;
        }
        boolean west = skip('-');
        int hours = west || skip('+') ? number(2) : NONE;
        int minutes = at < to && (skip(':') || digits == 2) ? number(2) : 0;
        boolean ends = at == to || isZoneName();
        if (!ends || hours < 0 || hours > 18 || minutes < 0 || minutes > 59) {
            return Times.BAD;
        }
        return local + (west ? 60_000L : -60_000L) * (hours * 60L + minutes);
    }

    private int number(int maxDigits) {
        int start = at;
        int number = 0;
        for (int end = Math.min(to, at + maxDigits); at < end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            number = number * 10 + bytes[at] - '0';
        }
        digits = at - start;
        return digits == 0 ? NONE : number;
    }

    /** Takes the letters here if they are one of the words, or at least so many of its first letters. */
    private int word(List<String> words, int shortest) {
        int length = 0;
        while (at + length < to && (bytes[at + length] | 0x20) >= 'a' && (bytes[at + length] | 0x20) <= 'z') {
            length++;
        }
        for (int i = 0; length > 0 && i < words.size(); i++) {
            String word = words.get(i);
            int same = 0;
            while (same < Math.min(length, word.length()) && (bytes[at + same] | 0x20) == word.charAt(same)) {
                same++;
            }
            if (same == length && length >= Math.min(shortest, word.length())) {
                at += length;
                return i;
            }
        }
        return NONE;
    }

    private void skipDateSeparator() {
        if (!skip('-') && !skip('/') && !skip('.')) {
            skip(',');
        }
        skipSpaces();
    }

    private boolean skip(char wanted) {
        boolean found = at < to && bytes[at] == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skipSpaces() {
        int start = at;
        while (at < to && bytes[at] == ' ') {
            at++;
        }
        return at > start;
    }
}
