package io.geosieve.format.points.field;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads both coordinates from one field, as portals write them: {@code 40.75, -73.98} or {@code (40.75, -73.98)}. */
public final class NumberPair {
    private static final String NUMBER = "([-+]?\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)";
    private static final Pattern PAIR = Pattern.compile(
            "\\s*+[(\\[]?\\s*+" + NUMBER + "°?(?:\\s*+[,;]\\s*+|\\s++)" + NUMBER + "°?\\s*+[)\\]]?\\s*+");

    private NumberPair() {}

    /** 40,75 is one number with a decimal comma. */
    public static boolean isOne(String text) {
        return text.contains(".") && PAIR.matcher(text).matches() && !Numbers.isNumber(text);
    }

    /** Like {@link WktPoint#parse}. {@code lonPart} is the place of the longitude, 0 or 1. */
    public static boolean parse(String text, int lonPart, double[] xyz) {
        Matcher pair = PAIR.matcher(text);
        if (!pair.matches()) {
            return false;
        }
        xyz[0] = Numbers.PLAIN.parse(pair.group(1 + lonPart));
        xyz[1] = Numbers.PLAIN.parse(pair.group(2 - lonPart));
        xyz[2] = Double.NaN;
        return true;
    }
}
