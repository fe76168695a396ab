package io.geosieve.format.points.field;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Reads a point in well-known text, such as {@code POINT (1 2)} or {@code SRID=4326;POINT Z(1 2 3)}, or in the
 * hexadecimal binary that PostGIS exports.
 */
public final class WktPoint {
    private static final int WGS_84 = 4326;

    private static final Pattern HEX_POINT =
            Pattern.compile("01010000\\p{XDigit}0(?:\\p{XDigit}{16}){2,4}(?:\\p{XDigit}{8})?");

    private WktPoint() {}

    /** Whether the text is meant as a point, though it may be an empty or broken one. */
    public static boolean isMeant(String text) {
        if (text.startsWith("0101")) {
            return HEX_POINT.matcher(text).matches();
        }
        return text.regionMatches(true, text.indexOf(';') + 1, "POINT", 0, 5)
                && text.matches("(?is)(.*;)?POINT *Z?M? *(EMPTY|\\( *[-+.\\d].*)");
    }

    /**
     * Sets x, y and z, which is NaN if there is none.
     *
     * @param projected whether the user has named the coordinate system; if not, another than WGS 84 is refused
     * @return whether the text is such a point
     */
    public static boolean parse(byte[] bytes, int from, int to, boolean projected, double[] xyz) {
        int at = afterSpaces(bytes, from, to);
        if (startsWith(bytes, at, to, "0101")) {
            String hex = new String(bytes, at, to - at, StandardCharsets.ISO_8859_1).strip();
            return isMeant(hex)
                    && WkbPoint.parse(HexFormat.of().parseHex(hex), projected, xyz)
                    && Double.isFinite(xyz[0] + xyz[1]);
        }
        if (startsWith(bytes, at, to, "srid=")) {
            int end = Numbers.afterDigits(bytes, at + 5, to);
            if (!startsWith(bytes, end, to, ";") || (!projected && Numbers.PLAIN.parse(bytes, at + 5, end) != WGS_84)) {
                return false;
            }
            at = end + 1;
        }
        if (!startsWith(bytes, at, to, "point")) {
            return false;
        }
        at = afterSpaces(bytes, at + 5, to);
        boolean measureOnly = startsWith(bytes, at, to, "m");
        at += startsWith(bytes, at, to, "z") ? 1 : 0;
        at = afterSpaces(bytes, at + (startsWith(bytes, at, to, "m") ? 1 : 0), to);
        if (!startsWith(bytes, at, to, "(")) {
            return false;
        }
        xyz[2] = Double.NaN;
        int count = 0;
        for (at = afterSpaces(bytes, at + 1, to); at < to && bytes[at] != ')'; count++) {
            int end = at;
            while (end < to && bytes[end] != ' ' && bytes[end] != ')') {
                end++;
            }
            double number = Numbers.PLAIN.parse(bytes, at, end);
            if (!Double.isFinite(number)) {
                return false;
            }
            if (count < (measureOnly ? 2 : 3)) {
                xyz[count] = number;
            }
            at = afterSpaces(bytes, end, to);
        }
        return count >= 2 && count <= 4 && at < to && afterSpaces(bytes, at + 1, to) == to;
    }

    private static int afterSpaces(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    private static boolean startsWith(byte[] bytes, int at, int to, String lower) {
        int length = 0;
        while (length < lower.length()
                && at + length < to
                && Character.toLowerCase(bytes[at + length]) == lower.charAt(length)) {
            length++;
        }
        return length == lower.length();
    }
}
