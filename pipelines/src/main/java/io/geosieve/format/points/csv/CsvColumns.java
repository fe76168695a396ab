package io.geosieve.format.points.csv;

import static io.geosieve.format.points.row.UsualRows.MISS;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;
import io.geosieve.format.points.field.DecimalRun;
import io.geosieve.format.points.field.Decimals;
import io.geosieve.format.points.row.UsualRows;

/**
 * Reads {@link UsualRows} of delimited text. Between columns a cursor rests on the separator, or on whatever else ended
 * the field.
 */
final class CsvColumns {
    private static final long ABOVE_QUOTE = Words.repeat('"' + 1);

    private final DecimalRun run = new DecimalRun(UsualRows.CAPACITY);
    private final CsvSyntax syntax;
    private final byte separator;
    private final long separators;
    private final int wanted;
    private final int width;
    private final int surplus;

    /** The first {@code wanted} of {@code width} fields are read, and the last {@code surplus} must be empty. */
    CsvColumns(CsvSyntax syntax, int wanted, int width, int surplus) {
        this.syntax = syntax;
        this.wanted = wanted;
        this.width = width;
        this.surplus = surplus;
        separator = syntax.separator();
        separators = Words.repeat(separator);
    }

    void read(byte[] text, UsualRows rows) {
        for (int column = 0; column < wanted; column++) {
            int gap = column == 0 ? 0 : 1;
            int[] starts = rows.isField(column) ? rows.beginField(column) : null;
            if (rows.isNumber(column)) {
                numbers(text, rows.cursors(), rows.size(), gap, rows.mark(column), rows.numbers(column));
            } else if (rows.isTime(column)) {
                times(text, rows, gap);
            } else {
                pass(text, rows.cursors(), rows.size(), gap);
            }
            if (starts != null) {
                bound(text, rows, gap, starts, rows.fieldEnds(column));
            }
        }
        finish(text, rows.cursors(), rows.size());
    }

    /** Finds the text within the field that each cursor has just passed. */
    private void bound(byte[] text, UsualRows rows, int gap, int[] starts, int[] ends) {
        int[] cursors = rows.cursors();
        for (int row = 0, size = rows.size(); row < size; row++) {
            if (cursors[row] != MISS) {
                int at = syntax.afterPadding(text, starts[row] + gap, cursors[row]);
                int quote = at < cursors[row] && text[at] == '"' ? 1 : 0;
                starts[row] = at + quote;
                ends[row] = cursors[row] - quote;
            }
        }
    }

    private boolean hasField(byte[] text, int at, int gap) {
        return at != MISS && (text[at] == separator || gap == 0);
    }

    private void numbers(byte[] text, int[] cursors, int size, int gap, byte mark, double[] into) {
        int left = run.read(text, cursors, size, hasField(text, cursors[0], gap) ? gap : -1, mark, into);
        for (int i = 0; i < left; i++) {
            int row = run.other(i);
            int start = cursors[row] + gap;
            int end = hasField(text, cursors[row], gap) ? Decimals.read(text, start, mark, into, row) : MISS;
            cursors[row] = end == start ? enclosedNumber(text, start, mark, into, row) : end;
        }
    }

    /** A field that starts with no digit: it is quoted, padded or empty, or else a miss at the next column. */
    private int enclosedNumber(byte[] text, int start, byte mark, double[] into, int row) {
        int at = syntax.afterPadding(text, start, text.length);
        int quote = text[at] == '"' ? 1 : 0;
        int end = at + quote == start ? start : Decimals.read(text, at + quote, mark, into, row);
        return quote == 0 || (end != MISS && text[end] == '"') ? end + quote : MISS;
    }

    private void times(byte[] text, UsualRows rows, int gap) {
        int[] cursors = rows.cursors();
        int left =
                rows.alikeTimes(text, gap, hasField(text, cursors[0], gap) ? fieldEnd(text, cursors[0] + gap) : MISS);
        for (int i = 0; i < left; i++) {
            int row = rows.otherTime(i);
            int end = MISS;
            if (hasField(text, cursors[row], gap)) {
                int at = syntax.afterPadding(text, cursors[row] + gap, text.length);
                int quote = text[at] == '"' ? 1 : 0;
                end = fieldEnd(text, at);
                end = end != MISS && rows.time(row, text, at + quote, end - quote) ? end : MISS;
            }
            cursors[row] = end;
        }
    }

    private void pass(byte[] text, int[] cursors, int size, int gap) {
        for (int row = 0; row < size; row++) {
            int at = cursors[row];
            cursors[row] = hasField(text, at, gap) ? fieldEnd(text, at + gap) : MISS;
        }
    }

    private int fieldEnd(byte[] text, int start) {
        if (text[start] <= '"') {
            int at = syntax.afterPadding(text, start, text.length);
            if (text[at] == '"') {
                int close = next(text, at + 1, CsvSyntax.QUOTE);
                return text[close] == '"' ? close + 1 : MISS;
            }
        }
        return next(text, start, separators);
    }

    /** The first repeated character or line break, on a line that can be read in words. */
    static int next(byte[] text, int from, long stop) {
        int at = from;
        // The first two words stand outside the loop, whose set-up costs more than a short field.
        long mask = Words.firstOf(Words.at(text, at), stop, Lines.LF, Lines.CR);
        if (mask == 0) {
            mask = Words.firstOf(Words.at(text, at += 8), stop, Lines.LF, Lines.CR);
            while (mask == 0) {
                mask = Words.firstOf(Words.at(text, at += 8), stop, Lines.LF, Lines.CR);
            }
        }
        return at + Words.first(mask);
    }

    private void finish(byte[] text, int[] cursors, int size) {
        for (int row = 0; row < size; row++) {
            int at = cursors[row];
            if (at != MISS && !(wanted == width && surplus == 0 && Lines.isBreak(text[at]))) {
                cursors[row] = text[at] == separator ? rest(text, at, wanted) : MISS;
            }
        }
    }

    /**
     * Counts the fields after a separator, given how many came before it.
     *
     * @return the line break, or a miss unless the record is complete there
     */
    int rest(byte[] text, int from, int before) {
        int fields = before;
        for (int at = from; ; ) {
            long word = Words.at(text, at);
            // Quotes and line breaks lie below the other characters of usual fields, so one comparison rules them out.
            long stop = ((word - ABOVE_QUOTE) & ~word & Words.HIGH) == 0
                    ? 0
                    : Words.firstOf(word, CsvSyntax.QUOTE, Lines.LF, Lines.CR);
            fields += Long.bitCount(Words.each(word, separators) & (stop - 1) & ~stop);
            if (stop == 0) {
                at += 8;
                continue;
            }
            at += Words.first(stop);
            if (text[at] != '"') {
                return isComplete(text, fields, at) ? at : MISS;
            }
            at = text[at - 1] == separator ? fieldEnd(text, at) : MISS;
            if (at == MISS || !syntax.endsField(text, at, text.length)) {
                return MISS;
            }
        }
    }

    boolean isComplete(byte[] text, int fields, int end) {
        if (fields != width) {
            return false;
        }
        for (int i = 1; i <= surplus; i++) {
            if (text[end - i] != separator) {
                return false;
            }
        }
        return true;
    }
}
