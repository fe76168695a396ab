package io.geosieve.format.points.bytes;

import io.geosieve.format.Encodings;

/** Lines of text in bytes. LF, CR LF and a lone CR each end one, in any mix. */
public final class Lines {
    public static final long LF = Words.repeat('\n');
    public static final long CR = Words.repeat('\r');

    private Lines() {}

    public static boolean isBreak(int b) {
        return b == '\n' || b == '\r';
    }

    /** The first line break from {@code from}, or {@code to}. */
    public static int end(byte[] bytes, int from, int to) {
        return Words.find(bytes, from, to, LF, CR, CR);
    }

    /** The start of the line after the one that ends at {@code end}. */
    public static int after(byte[] bytes, int end, int to) {
        if (end >= to) {
            return to;
        }
        return bytes[end] == '\r' && end + 1 < to && bytes[end + 1] == '\n' ? end + 2 : end + 1;
    }

    /** The number of line breaks in the range. */
    public static int count(byte[] bytes, int from, int to) {
        int lines = 0;
        for (int end = end(bytes, from, to); end < to; end = end(bytes, after(bytes, end, to), to)) {
            lines++;
        }
        return lines;
    }

    /** A line that starts before this place ends in the range, and can be read in words without leaving the array. */
    public static int wordSafeEnd(byte[] bytes, int from, int to) {
        int end = Math.min(to, bytes.length - 2 * Long.BYTES);
        while (end > from && !isBreak(bytes[end - 1])) {
            end--;
        }
        return end;
    }

    /** The range as text. Each is decoded by itself, since a file's first letter beyond ASCII may come anywhere. */
    public static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, Encodings.ofField(bytes, from, to));
    }
}
