package io.geosieve.format.points.row;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Span;
import org.jspecify.annotations.Nullable;

/** Finds the records of a block and the fields of a record, for one format and on one thread. */
public abstract class RecordScanner {
    /** The start and the end of each column's field in {@link #text}. Only the columns in use are set. */
    protected final int[] bounds;

    protected byte[] bytes = new byte[0];
    protected int to;

    /** A record that starts before this may be read in words, up to its first line break. */
    protected int safeEnd;

    /** What is wrong with the record last scanned, as far as its syntax tells. */
    protected @Nullable Fault fault;

    protected RecordScanner(int columns) {
        bounds = new int[2 * columns];
    }

    public void begin(Span span) {
        bytes = span.bytes();
        to = span.to();
        safeEnd = Lines.wordSafeEnd(bytes, span.from(), to);
    }

    /** Finds the fields of the record at {@code at}, and returns the start of the next. */
    public abstract int scan(int at);

    /** Parses the records, which start before {@link #safeEnd} unless they have missed already. */
    public abstract void read(UsualRows rows);

    /** The line break that ends the record at {@code at}, or the end of the block. */
    public abstract int end(int at);

    /** Whether the line at {@code at} holds nothing, and so is no record. */
    public abstract boolean isBlank(int at);

    /** Whether a quote can hide a line break. */
    public abstract boolean hasQuotes();

    /** The one character above the quote in ASCII that may start a blank line, if there is one. */
    public int separator() {
        return 0;
    }

    /** The array with the fields of the record last scanned: the block's, unless they had to be rewritten. */
    public byte[] text() {
        return bytes;
    }

    /** The reason to give for the record last scanned, which is being rejected. */
    public Fault explain(Fault reason) {
        return reason;
    }

    /** Whether each record and blank line of this block so far took up one line of the file. */
    public abstract boolean isOneLineEach();

    /** The number of the file's lines that end in the range. */
    public int lines(int from, int end) {
        return Lines.count(bytes, from, end);
    }

    /** The number of the file's lines that end between {@code at} and the first character of the record there. */
    public int leadingLines(int at) {
        return 0;
    }

    public final @Nullable Fault fault() {
        return fault;
    }

    /** A field of the record last scanned; empty if it has none. */
    public final String field(int column) {
        return Lines.text(text(), bounds[2 * column], bounds[2 * column + 1]);
    }
}
