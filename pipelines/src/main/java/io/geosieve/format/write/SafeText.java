package io.geosieve.format.write;

import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps text from users' files from acting as anything but text. */
public final class SafeText {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final String FORMULA_STARTS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    private SafeText() {}

    /** One line that cannot steer a terminal: breaks and tabs become spaces, other controls a visible escape. */
    public static String forTerminal(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (c == '\n' || c == '\r' || c == '\t') {
                safe.append(' ');
            } else if (isControl(c) || Character.getType(c) == Character.SURROGATE) {
                safe.append(String.format(Locale.ROOT, "\\u%04X", c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }

    /** Puts an apostrophe before what a spreadsheet would run as a formula. A plain number stays as it is. */
    public static String forSpreadsheet(String text) {
        int first = 0;
        while (first < text.length() && text.charAt(first) <= ' ') {
            first++;
        }
        boolean formula = first < text.length() && FORMULA_STARTS.indexOf(text.charAt(first)) >= 0;
        return formula && !PLAIN_NUMBER.matcher(text).matches() ? "'" + text : text;
    }

    /** Control characters, line and paragraph separators, and the marks that change the direction of text. */
    static boolean isControl(int c) {
        return Character.isISOControl(c)
                || c == 0x061C
                || c == 0x200E
                || c == 0x200F
                || (c >= 0x2028 && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069);
    }
}
