package io.geosieve.format.points.field;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Joins a date and a time of day that stand in columns of their own. */
public final class SplitTime {
    private static final Pattern CLOCK =
            Pattern.compile("(?i)\\d\\d?:\\d\\d(:\\d\\d([.,]\\d+)?)? ?([AP]M|Z|[-+]\\d\\d(:?\\d\\d)?)?");

    /** Portals and spreadsheets that have no type for a date write its midnight. */
    private static final Pattern MIDNIGHT =
            Pattern.compile("[T ](00?:00(:00(\\.0+)?)?(Z|\\+00(:00)?)?|12:00(:00)? AM)$");

    private static final Pattern DATE = Pattern.compile("(19|20)\\d{6}|(\\p{L}+,? )?\\w{1,9}([-/., ]{1,2}\\w{1,9}){2}");

    private SplitTime() {}

    public static boolean isClock(String text) {
        return CLOCK.matcher(text).matches();
    }

    /** Whether the text is a date alone or, if that is to count, a date with its midnight. */
    public static boolean isDate(String text, boolean orMidnight) {
        return DATE.matcher(orMidnight ? withoutMidnight(text.strip()) : text.strip())
                .matches();
    }

    /** The time of day is one text, or an hour, a minute and a second. Empty if any part is missing. */
    public static String join(String date, List<String> clock) {
        if (Numbers.isMissing(date) || clock.stream().anyMatch(Numbers::isMissing)) {
            return "";
        }
        String day = withoutMidnight(date.strip());
        String time = clock.get(0).strip();
        boolean inParts = time.indexOf(':') < 0;
        if (day.indexOf(':') >= 0 && (inParts || day.contains(time))) {
            // The other columns were only derived from this one.
            return day;
        }
        StringJoiner parts = new StringJoiner(":", day + " ", inParts && clock.size() == 1 ? ":00" : "");
        for (String part : clock) {
            String number = part.strip();
            parts.add(inParts && number.endsWith(".0") ? number.substring(0, number.length() - 2) : number);
        }
        return parts.toString();
    }

    private static String withoutMidnight(String date) {
        return date.indexOf(':') < 0 ? date : MIDNIGHT.matcher(date).replaceFirst("");
    }
}
