package io.geosieve.format.write;

import io.geosieve.data.Column;
import io.geosieve.model.CellSink;
import io.geosieve.model.EncodedRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with line feeds, and a header even when there are no rows. */
final class CsvRowWriter implements RowWriter, CellSink {
    private static final int BUFFER_CHARS = 1 << 13;

    private final Writer out;
    private final TextBuffer text = new TextBuffer();
    private boolean inRow;

    CsvRowWriter(Writer out, List<Column> columns) {
        this.out = out;
        write(columns.stream().<@Nullable Object>map(Column::name).toList());
    }

    @Override
    public void write(List<@Nullable Object> row) {
        beginRow(row.size());
        row.forEach(this::addCell);
        endRow();
    }

    @Override
    public void writeAll(List<List<@Nullable Object>> rows) {
        if (rows instanceof EncodedRows encoded) {
            encoded.writeTo(this);
        } else {
            rows.forEach(this::write);
        }
    }

    @Override
    public void beginRow(int cells) {
        inRow = false;
    }

    @Override
    public void addInteger(long value) {
        nextField().addInteger(value);
    }

    @Override
    public void addNumber(double value) {
        nextField().addNumber(value);
    }

    @Override
    public void addTime(long epochMillis, int offsetSeconds) {
        nextField().addTime(epochMillis, offsetSeconds);
    }

    @Override
    public void addCell(@Nullable Object cell) {
        if (cell instanceof Double number) {
            addNumber(number);
        } else if (cell instanceof OffsetDateTime time) {
            addTime(time.toInstant().toEpochMilli(), time.getOffset().getTotalSeconds());
        } else {
            String field = cell instanceof String own ? SafeText.forSpreadsheet(own) : CellText.of(cell);
            boolean quoted = needsQuotes(field);
            nextField().add(quoted ? '"' + field.replace("\"", "\"\"") + '"' : field);
        }
    }

    @Override
    public void endRow() {
        if (text.add('\n').size() >= BUFFER_CHARS) {
            try {
                text.moveTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void finish() {
        try {
            text.moveTo(out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private TextBuffer nextField() {
        if (inRow) {
            text.add(',');
        }
        inRow = true;
        return text;
    }

    /**
     * Spreadsheets in many locales also split at semicolons or tabs, where a formula could otherwise begin. Some readers
     * take a line that begins with # for a comment.
     */
    private boolean needsQuotes(String field) {
        for (int at = 0; at < field.length(); at++) {
            char next = field.charAt(at);
            if (next <= ';'
                    && (next == ',' || next == '"' || next == ';' || next == '\t' || next == '\n' || next == '\r')) {
                return true;
            }
        }
        return !inRow && field.startsWith("#");
    }
}
