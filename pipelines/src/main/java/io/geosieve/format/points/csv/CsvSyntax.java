package io.geosieve.format.points.csv;

import io.geosieve.format.points.bytes.Framing;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;

/**
 * The grammar of delimited text: RFC 4180, with rules for what it leaves open. A quote opens a field only at its
 * start, after any padding; elsewhere it is text. A quoted field may hold line breaks only if its closing quote ends
 * the field. Otherwise the quote counts as never closed and the record ends with its line, so it swallows no rows.
 */
public record CsvSyntax(byte separator) implements Framing {
    static final long QUOTE = Words.repeat('"');
    static final int UNCLOSED = -1;

    boolean isPadding(byte b) {
        return (b == ' ' || b == '\t') && b != separator;
    }

    int afterPadding(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    boolean endsField(byte[] bytes, int at, int to) {
        return at == to || bytes[at] == separator || Lines.isBreak(bytes[at]);
    }

    /** The quote that closes the one at {@code open}; {@link #UNCLOSED}; or {@code to} if the bytes run out first. */
    int closingQuote(byte[] bytes, int open, int to) {
        boolean broken = false;
        int at = open + 1;
        while ((at = Words.find(bytes, at, to, QUOTE, Lines.LF, Lines.CR)) < to) {
            if (bytes[at] != '"') {
                broken = true;
                at++;
            } else if (at + 1 < to && bytes[at + 1] == '"') {
                at += 2;
            } else {
                return !broken || endsField(bytes, afterPadding(bytes, at + 1, to), to) ? at : UNCLOSED;
            }
        }
        return to;
    }

    /** The line break that ends the record at {@code start}, or {@code to}. See {@link Framing} for {@code last}. */
    public int recordEnd(byte[] bytes, int start, int to, boolean last) {
        int at = start;
        while ((at = Words.find(bytes, at, to, QUOTE, Lines.LF, Lines.CR)) < to && bytes[at] == '"') {
            int before = at;
            while (before > start && isPadding(bytes[before - 1])) {
                before--;
            }
            if (before == start || bytes[before - 1] == separator) {
                int close = closingQuote(bytes, at, to);
                if (close == UNCLOSED || close == to) {
                    return close == to && !last ? to : Lines.end(bytes, at, to);
                }
                at = close;
            }
            at++;
        }
        return at;
    }

    @Override
    public int lastEnd(byte[] bytes, int start, int target, int to, boolean last) {
        int end = Lines.end(bytes, target - 1, to);
        if (!Words.contains(bytes, start, end, QUOTE)) {
            return end;
        }
        for (int at = start; at < target; at = Lines.after(bytes, end, to)) {
            end = recordEnd(bytes, at, to, last);
        }
        return end;
    }
}
