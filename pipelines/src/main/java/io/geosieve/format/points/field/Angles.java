package io.geosieve.format.points.field;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads degrees as people write them: 40,75 or 73.98 W or 40°45'10.5"N or N 40 45.175. */
public final class Angles {
    private static final int MAX_LENGTH = 64;
    private static final String PART = "(\\d{1,3}(?:\\.\\d+)?)";
    private static final Pattern ANGLE =
            Pattern.compile("([NSEW])? *([-+])? *" + PART + "(?:(?: *(?:°|DEG|D|:) *| +)(?:" + PART
                    + "(?:(?: *['M:] *| +)(?:" + PART + " *(?:\"+|'')?)?)?)?)? *([NSEW])?");

    private Angles() {}

    /** The signed degrees, or {@link Numbers#UNREADABLE}; so too for a letter that belongs to the other axis. */
    public static double parse(String text, boolean longitude) {
        if (text.length() > MAX_LENGTH) {
            return Numbers.UNREADABLE;
        }
        String plain = plain(text);
        double decimal = Numbers.PLAIN.parse(plain.indexOf(' ') < 0 ? plain : "");
        Matcher angle = ANGLE.matcher(plain);
        if (Double.isFinite(decimal) || !angle.matches()) {
            return Double.isFinite(decimal) ? decimal : Numbers.UNREADABLE;
        }
        String side = Objects.toString(angle.group(1), "") + Objects.toString(angle.group(6), "");
        boolean minus = "-".equals(angle.group(2));
        boolean negativeSide = side.equals("W") || side.equals("S");
        if (side.length() > 1
                || !(longitude ? "EW" : "NS").contains(side)
                || (minus && !side.isEmpty() && !negativeSide)) {
            return Numbers.UNREADABLE;
        }
        double degrees = size(angle.group(3), angle.group(4), angle.group(5));
        return (minus || negativeSide) && Double.isFinite(degrees) ? -degrees : degrees;
    }

    private static String plain(String text) {
        String marks =
                text.replace('º', '°').replace('˚', '°').replace('″', '"').replace('”', '"');
        String upper = Numbers.normal(
                marks.replace('′', '\'').replace('’', '\'').replace('´', '\'').replace(',', '.'));
        // In 40d45m10s the last letter is a unit, where in 40 45 10 S it is the south.
        return (upper.indexOf('m') < 0 ? upper : upper.replaceFirst("(?<=\\d)s", "\"")).toUpperCase(Locale.ROOT);
    }

    private static double size(String degrees, @Nullable String minutes, @Nullable String seconds) {
        if (minutes == null) {
            return Double.parseDouble(degrees);
        }
        double m = Double.parseDouble(minutes);
        double s = seconds == null ? 0 : Double.parseDouble(seconds);
        if (degrees.contains(".") || (seconds != null && minutes.contains(".")) || m >= 60 || s > 60) {
            return Numbers.UNREADABLE;
        }
        return (Double.parseDouble(degrees) * 3600 + m * 60 + s) / 3600;
    }
}
