package io.geosieve.format.points.json;

import io.geosieve.format.points.bytes.Words;
import io.geosieve.format.points.field.DecimalRun;
import io.geosieve.format.points.field.Decimals;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.UsualRows;

/** Finds the end of a JSON string, number or literal, on a line that can be read in words up to its break. */
final class JsonValues {
    static final int UNUSUAL = UsualRows.MISS;

    private static final long QUOTE = Words.repeat('"');
    private static final long BACKSLASH = Words.repeat('\\');
    private static final long PAST_BREAKS = Words.repeat('\r' + 1);
    private static final int[] NO_BOUNDS = {};
    private static final int NULL = 0x6C6C756E;
    private static final int TRUE = 0x65757274;
    private static final long FALSE = 0x65736C6166L;
    private static final int NAN = 0x4E614E;

    private JsonValues() {}

    /**
     * Passes over the value at {@code at}, and notes its bounds if it has a column.
     *
     * @return its end; {@link #UNUSUAL} if it is broken, no scalar, or wanted and has escapes
     */
    static int scalar(byte[] bytes, int at, int column, int[] bounds) {
        int from = at;
        int to;
        int end;
        if (bytes[at] == '"') {
            to = plainText(bytes, ++from);
            if (bytes[to] != '"') {
                return column == Columns.NONE ? escapedText(bytes, to) : UNUSUAL;
            }
            end = to + 1;
        } else if (bytes[at] <= '9') {
            end = number(bytes, at);
            to = end;
        } else {
            end = literal(Words.at(bytes, at), at);
            to = bytes[at] == 'n' ? from : end;
        }
        if (column != Columns.NONE) {
            bounds[2 * column] = from;
            bounds[2 * column + 1] = to;
        }
        return end;
    }

    /** Moves each record's cursor over one value, which is parsed if it has a column. */
    static void read(byte[] bytes, int column, UsualRows rows, DecimalRun run) {
        int[] starts = rows.isField(column) ? rows.beginField(column) : null;
        if (rows.isNumber(column)) {
            numbers(bytes, rows.cursors(), rows.size(), rows.mark(column), rows.numbers(column), run);
        } else if (rows.isTime(column)) {
            times(bytes, rows);
        } else {
            pass(bytes, rows.cursors(), rows.size());
        }
        if (starts != null) {
            bound(bytes, rows, starts, rows.fieldEnds(column));
        }
    }

    /** Finds the text of the value that each cursor has just passed. A string with escapes misses. */
    private static void bound(byte[] bytes, UsualRows rows, int[] starts, int[] ends) {
        int[] cursors = rows.cursors();
        for (int row = 0, size = rows.size(); row < size; row++) {
            int at = starts[row];
            if (cursors[row] != UNUSUAL && bytes[at] == '"') {
                starts[row] = at + 1;
                ends[row] = plainText(bytes, at + 1);
                cursors[row] = bytes[ends[row]] == '"' ? cursors[row] : UNUSUAL;
            } else if (cursors[row] != UNUSUAL) {
                ends[row] = bytes[at] == 'n' ? at : cursors[row];
            }
        }
    }

    private static void numbers(byte[] bytes, int[] cursors, int size, byte mark, double[] into, DecimalRun run) {
        int left = run.read(bytes, cursors, size, 0, mark, into);
        for (int i = 0; i < left; i++) {
            int row = run.other(i);
            int at = cursors[row];
            int end = Decimals.read(bytes, at, mark, into, row);
            cursors[row] = end != at ? end : nullOrQuoted(bytes, at, mark, into, row);
        }
    }

    private static int nullOrQuoted(byte[] bytes, int at, byte mark, double[] into, int row) {
        if (bytes[at] != '"') {
            return (int) Words.at(bytes, at) == NULL ? at + 4 : UNUSUAL;
        }
        int end = Decimals.read(bytes, at + 1, mark, into, row);
        return end != UNUSUAL && bytes[end] == '"' ? end + 1 : UNUSUAL;
    }

    private static void times(byte[] bytes, UsualRows rows) {
        int[] cursors = rows.cursors();
        int left = rows.alikeTimes(bytes, 0, cursors[0] == UNUSUAL ? UNUSUAL : number(bytes, cursors[0]));
        for (int i = 0; i < left; i++) {
            int row = rows.otherTime(i);
            int at = cursors[row];
            int quote = bytes[at] == '"' ? 1 : 0;
            int end = quote == 1 ? plainText(bytes, at + 1) : number(bytes, at);
            boolean whole = end != UNUSUAL && (quote == 0 || bytes[end] == '"');
            cursors[row] = whole && rows.time(row, bytes, at + quote, end) ? end + quote : UNUSUAL;
        }
    }

    private static void pass(byte[] bytes, int[] cursors, int size) {
        for (int row = 0; row < size; row++) {
            int at = cursors[row];
            if (at != UNUSUAL) {
                int end = digits(bytes, at);
                boolean whole = end != UNUSUAL && bytes[end] == ',';
                cursors[row] = whole ? end : scalar(bytes, at, Columns.NONE, NO_BOUNDS);
            }
        }
    }

    /** The first quote, backslash or low control character. */
    static int plainText(byte[] bytes, int from) {
        for (int at = from; ; at += 8) {
            long word = Words.at(bytes, at);
            long stop = (((word ^ QUOTE) - Words.ONES) | ((word ^ BACKSLASH) - Words.ONES) | (word - PAST_BREAKS))
                    & ~word
                    & Words.HIGH;
            if (stop != 0) {
                return at + Words.first(stop);
            }
        }
    }

    private static int escapedText(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == '\\') {
            byte escaped = bytes[at + 1];
            if (escaped == 'u' ? !isHex(bytes, at + 2) : "\"\\/bfnrt".indexOf(escaped) < 0) {
                return UNUSUAL;
            }
            at = plainText(bytes, at + 2);
        }
        return bytes[at] == '"' ? at + 1 : UNUSUAL;
    }

    private static boolean isHex(byte[] bytes, int from) {
        for (int at = from; at < from + 4; at++) {
            if (Character.digit(bytes[at], 16) < 0) {
                return false;
            }
        }
        return true;
    }

    private static int number(byte[] bytes, int from) {
        int at = digits(bytes, from + (bytes[from] == '-' ? 1 : 0));
        if (at != UNUSUAL && bytes[at] == '.') {
            at = digits(bytes, at + 1);
        }
        if (at != UNUSUAL && (bytes[at] | 0x20) == 'e') {
            at = digits(bytes, at + (bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1));
        }
        return at;
    }

    private static int digits(byte[] bytes, int from) {
        int at = from;
        int count = Words.leadingDigits(Words.at(bytes, at));
        if (count == 0) {
            return UNUSUAL;
        }
        if (count == 8) {
            count = Words.leadingDigits(Words.at(bytes, at += 8));
            while (count == 8) {
                count = Words.leadingDigits(Words.at(bytes, at += 8));
            }
        }
        return at + count;
    }

    private static int literal(long word, int at) {
        if ((int) word == NULL || (int) word == TRUE) {
            return at + 4;
        }
        if ((word & 0xFFFFFFFFFFL) == FALSE) {
            return at + 5;
        }
        return (word & 0xFFFFFF) == NAN ? at + 3 : UNUSUAL;
    }
}
