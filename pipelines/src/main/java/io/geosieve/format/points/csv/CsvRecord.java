package io.geosieve.format.points.csv;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Splits any one record of {@link CsvSyntax} into all its fields. It is reused, on one thread. */
public final class CsvRecord {
    private final CsvSyntax syntax;
    private byte[] bytes = new byte[0];
    private int[] bounds = new int[64];
    private int size;
    private boolean unclosed;
    private boolean textAfterQuote;

    public CsvRecord(CsvSyntax syntax) {
        this.syntax = syntax;
    }

    /** Returns the line break that ends the record, or {@code to}. A broken line may be sound with backslash escapes. */
    public int split(byte[] text, int start, int to) {
        int end = splitStandard(text, start, to);
        boolean broken = (unclosed || textAfterQuote) && Lines.end(text, start, end) == end;
        byte[] standard = broken ? Backslashes.toStandard(text, start, end) : null;
        if (standard != null) {
            splitStandard(standard, 0, standard.length);
            if (unclosed || textAfterQuote) {
                splitStandard(text, start, to);
            }
        }
        return end;
    }

    /** The array in which the bounds of the fields lie. */
    byte[] text() {
        return bytes;
    }

    private int splitStandard(byte[] text, int start, int to) {
        bytes = text;
        size = 0;
        unclosed = false;
        textAfterQuote = false;
        long separator = Words.repeat(syntax.separator());
        for (int at = start; ; at++) {
            int from = syntax.afterPadding(text, at, to);
            at = from;
            if (from < to && text[from] == '"') {
                int close = syntax.closingQuote(text, from, to);
                if (close == CsvSyntax.UNCLOSED || close == to) {
                    unclosed = true;
                    at = Lines.end(text, from, to);
                } else {
                    at = syntax.afterPadding(text, close + 1, to);
                    if (syntax.endsField(text, at, to)) {
                        add(from + 1, close);
                        from = -1;
                    } else {
                        textAfterQuote = true;
                    }
                }
            }
            if (from >= 0) {
                at = Words.find(text, at, to, separator, Lines.LF, Lines.CR);
                add(from, at);
            }
            if (at == to || text[at] != syntax.separator()) {
                return at;
            }
        }
    }

    private void add(int from, int to) {
        if (2 * size == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * size] = from;
        bounds[2 * size++ + 1] = to;
    }

    int size() {
        return size;
    }

    public boolean isUnclosed() {
        return unclosed;
    }

    boolean hasTextAfterQuote() {
        return textAfterQuote;
    }

    /** Copies the bounds of the first fields; those that the record lacks are empty. */
    void copyBounds(int[] into) {
        int count = Math.min(into.length, 2 * size);
        System.arraycopy(bounds, 0, into, 0, count);
        Arrays.fill(into, count, into.length, 0);
    }

    boolean isEmpty(int field) {
        return bounds[2 * field] == bounds[2 * field + 1];
    }

    /** A field without its quotes and padding. */
    String field(int field) {
        return Lines.text(bytes, bounds[2 * field], bounds[2 * field + 1])
                .replace("\"\"", "\"")
                .strip();
    }

    public List<String> fields() {
        return IntStream.range(0, size).mapToObj(this::field).toList();
    }
}
