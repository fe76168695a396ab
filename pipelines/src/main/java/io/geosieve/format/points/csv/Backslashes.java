package io.geosieve.format.points.csv;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Spark and MySQL write a quote inside a quoted field as \" where RFC 4180 doubles it. */
final class Backslashes {
    private Backslashes() {}

    /** The line as RFC 4180 has it; null if it escapes no quote. */
    static byte @Nullable [] toStandard(byte[] text, int from, int to) {
        byte[] standard = new byte[to - from];
        int size = 0;
        boolean quoted = false;
        boolean found = false;
        for (int at = from; at < to; at++) {
            boolean escapes =
                    quoted && text[at] == '\\' && at + 1 < to && (text[at + 1] == '"' || text[at + 1] == '\\');
            if (!escapes) {
                quoted ^= text[at] == '"';
            } else if (text[++at] == '"') {
                standard[size++] = '"';
                found = true;
            }
            standard[size++] = text[at];
        }
        return found ? Arrays.copyOf(standard, size) : null;
    }
}
