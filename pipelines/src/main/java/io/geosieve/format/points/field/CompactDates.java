package io.geosieve.format.points.field;

import java.util.List;

/** Tells a date that is written in digits alone, such as 20240305101500, from a count since 1970. */
final class CompactDates {
    private static final List<String> PATTERNS = List.of(
            "yyyyMMdd",
            "yyyyMMddHH",
            "yyyyMMddHHmm",
            "yyyyMMddHHmmss",
            "yyyyMMddHHmmssSSS",
            "yyMMddHHmm",
            "yyMMddHHmmss",
            "yyMMddHHmmssSSS",
            "ddMMyyHHmmss",
            "MMddyyHHmmss",
            "ddMMyyyyHHmm",
            "MMddyyyyHHmm",
            "ddMMyyyyHHmmss",
            "MMddyyyyHHmmss");
    private static final long YEAR = 366 * DateText.DAY;
    private static final long STARTED = System.currentTimeMillis();

    private CompactDates() {}

    /** Whether, as a count, it lies from 1990 to next year. Such a count is taken as one even if it spells a date too. */
    static boolean isPresentDayCount(long count) {
        EpochUnit unit = EpochUnit.bySize(count);
        return unit != null
                && unit.isRecent(count)
                && (unit.toMillis(count) < STARTED || unit.toMillis(count) < System.currentTimeMillis() + YEAR);
    }

    /** The patterns by which nearly all of the numbers are dates. A few may be placeholders such as 0. */
    static List<String> patterns(List<String> numbers) {
        return PATTERNS.stream()
                .filter(pattern -> 10
                                * numbers.stream()
                                        .filter(digits -> fits(digits, pattern))
                                        .count()
                        >= Math.max(1, 9 * numbers.size()))
                .toList();
    }

    static List<String> patterns(String digits) {
        return PATTERNS.stream().filter(pattern -> fits(digits, pattern)).toList();
    }

    /** Whether a number that fits these patterns has one reading. A year of two digits could stand at either end. */
    static boolean isCertain(String digits, List<String> patterns) {
        if (patterns.size() > 1 || !patterns.get(0).contains("yyyy") || !digits.matches("\\d{1,18}")) {
            return false;
        }
        long count = Long.parseLong(digits);
        EpochUnit unit = EpochUnit.bySize(count);
        return unit == null || !unit.isRecent(count);
    }

    private static boolean fits(String number, String pattern) {
        int length = pattern.length();
        // Tools that hold whole numbers as doubles write them with ".0".
        boolean sized = number.length() == length || number.indexOf('.') == length;
        return sized && number.charAt(0) != '-' && Times.isTime(local(number, pattern));
    }

    /** Milliseconds from 1970 on the local clock, or {@link Times#BAD}. */
    static long local(String digits, String pattern) {
        int year = part(digits, pattern, 'y') + (pattern.contains("yyyy") ? 0 : 2000);
        int hour = part(digits, pattern, 'H');
        int minute = part(digits, pattern, 'm');
        int second = part(digits, pattern, 's');
        long day = DateText.midnight(year, part(digits, pattern, 'M'), part(digits, pattern, 'd'));
        if (day == Times.BAD || year < 1900 || year > 2099 || hour > 23 || minute > 59 || second > 59) {
            return Times.BAD;
        }
        return day + (hour * 3600L + minute * 60L + second) * 1000 + part(digits, pattern, 'S');
    }

    private static int part(String digits, String pattern, char letter) {
        int number = 0;
        for (int at = pattern.indexOf(letter); at >= 0 && at <= pattern.lastIndexOf(letter); at++) {
            number = 10 * number + digits.charAt(at) - '0';
        }
        return number;
    }
}
