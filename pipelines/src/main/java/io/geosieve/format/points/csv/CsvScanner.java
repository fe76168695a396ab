package io.geosieve.format.points.csv;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.bytes.Words;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.RecordScanner;
import io.geosieve.format.points.row.UsualRows;
import java.util.Arrays;

/**
 * Finds the fields of delimited text. The usual record is read a word at a time, and the fields after the last one in
 * use are only counted. Any other is left to {@link CsvRecord}.
 */
public final class CsvScanner extends RecordScanner {
    private static final int UNUSUAL = -1;

    private final CsvSyntax syntax;
    private final CsvShape shape;
    private final Columns columns;
    private final CsvRecord record;
    private final byte separator;
    private final long separators;
    private final int wanted;
    private final int width;
    private final CsvColumns byColumn;
    private boolean oneLineEach;
    private boolean isSplit;

    public CsvScanner(CsvShape shape, Columns columns) {
        super(Arrays.stream(columns.used()).max().orElse(0) + 1);
        this.shape = shape;
        this.columns = columns;
        syntax = shape.syntax();
        record = new CsvRecord(syntax);
        separator = syntax.separator();
        separators = Words.repeat(separator);
        wanted = bounds.length / 2;
        width = shape.width();
        byColumn = new CsvColumns(syntax, wanted, width, width - columns.names().size());
    }

    @Override
    public void begin(Span span) {
        super.begin(span);
        oneLineEach = true;
    }

    @Override
    public int scan(int at) {
        fault = null;
        int end = at < safeEnd ? usual(at) : UNUSUAL;
        isSplit = end == UNUSUAL;
        return Lines.after(bytes, isSplit ? unusual(at) : end, to);
    }

    @Override
    public byte[] text() {
        return isSplit ? record.text() : bytes;
    }

    @Override
    public void read(UsualRows rows) {
        byColumn.read(bytes, rows);
    }

    private int usual(int start) {
        byte[] text = bytes;
        int at = start;
        for (int field = 0; ; ) {
            int from = at;
            long word = Words.at(text, at);
            int end;
            if ((byte) word == '"') {
                end = CsvColumns.next(text, ++from, CsvSyntax.QUOTE);
                at = end + 1;
                if (text[end] != '"' || !syntax.endsField(text, at, to)) {
                    return UNUSUAL;
                }
            } else if ((word & 0xFF) <= ' ' && isPaddedQuote(at)) {
                return UNUSUAL;
            } else {
                end = CsvColumns.next(text, at, separators);
                at = end;
            }
            if (field < wanted) {
                bounds[2 * field] = from;
                bounds[2 * field + 1] = end;
            }
            field++;
            if (at == to || text[at] != separator) {
                return byColumn.isComplete(text, field, at) ? at : UNUSUAL;
            }
            int lineEnd = field == wanted ? byColumn.rest(text, at, field) : UsualRows.MISS;
            if (lineEnd != UsualRows.MISS) {
                return lineEnd;
            }
            at++;
        }
    }

    private boolean isPaddedQuote(int at) {
        return bytes[syntax.afterPadding(bytes, at, to)] == '"';
    }

    private int unusual(int start) {
        int end = record.split(bytes, start, to);
        record.copyBounds(bounds);
        int named = columns.names().size();
        int fields = record.size();
        if (record.isUnclosed() || (record.hasTextAfterQuote() && fields != width)) {
            fault = Fault.BAD_QUOTE;
        } else if (fields > named && !isSurplusHarmless(named)) {
            fault = Fault.TOO_MANY_FIELDS;
        } else if (fields != width && fields != named) {
            fault = Fault.UNEVEN_FIELDS;
        }
        if (Lines.end(bytes, start, end) < end) {
            oneLineEach = false;
            fault = (fault == null || fault == Fault.UNEVEN_FIELDS) && looksLikeRows(start, end)
                    ? Fault.SWALLOWED_ROWS
                    : fault;
        }
        return end;
    }

    private boolean isSurplusHarmless(int named) {
        for (int field = named; field < record.size(); field++) {
            if (!record.isEmpty(field) && !(shape.endsInNumber() && isWords(record.field(field)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isWords(String text) {
        return !Numbers.isMissing(text) && Character.isLetter(text.charAt(0));
    }

    /** Two stray quotes can enclose whole rows and still be valid CSV. */
    private boolean looksLikeRows(int start, int end) {
        int full = 0;
        int fields = 1;
        for (int at = start; at <= end; at++) {
            if (at == end || Lines.isBreak(bytes[at])) {
                if (fields != width && fields > 1) {
                    return false;
                }
                full += fields == width ? 1 : 0;
                fields = 1;
            } else if (bytes[at] == separator) {
                fields++;
            }
        }
        return full > 1 && width > 1;
    }

    @Override
    public int end(int at) {
        int end = Words.find(bytes, at, to, CsvSyntax.QUOTE, Lines.LF, Lines.CR);
        if (end == to || bytes[end] != '"') {
            return end;
        }
        int recordEnd = syntax.recordEnd(bytes, at, to, true);
        oneLineEach = oneLineEach && Lines.end(bytes, end, recordEnd) == recordEnd;
        return recordEnd;
    }

    @Override
    public boolean isBlank(int start) {
        for (int at = start; at < to && !Lines.isBreak(bytes[at]); at++) {
            if (bytes[at] == '"' && at + 1 < to && bytes[at + 1] == '"') {
                at++;
            } else if (bytes[at] != separator && !syntax.isPadding(bytes[at])) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean hasQuotes() {
        return true;
    }

    @Override
    public int separator() {
        return separator;
    }

    @Override
    public boolean isOneLineEach() {
        return oneLineEach;
    }

    /** Files that were joined end to end repeat their headers, and after another order every row would be misread. */
    @Override
    public Fault explain(Fault reason) {
        if (reason != Fault.BAD_COORDINATE) {
            return reason;
        }
        int named = 0;
        boolean moved = false;
        boolean coordinateMoved = false;
        for (int column : columns.used()) {
            String text = field(column).replace("\uFEFF", "").strip();
            boolean isName = !text.isEmpty() && columns.names().stream().anyMatch(text::equalsIgnoreCase);
            boolean inPlace = text.equalsIgnoreCase(columns.names().get(column));
            named += isName ? 1 : 0;
            moved |= !inPlace;
            coordinateMoved |= !inPlace && (isNameOf(columns.lon(), text) || isNameOf(columns.lat(), text));
        }
        if (!moved) {
            return Fault.REPEATED_HEADER;
        }
        return named > 1 || coordinateMoved ? Fault.CHANGED_HEADER : reason;
    }

    private boolean isNameOf(int column, String text) {
        return column != Columns.NONE && text.equalsIgnoreCase(columns.names().get(column));
    }
}
