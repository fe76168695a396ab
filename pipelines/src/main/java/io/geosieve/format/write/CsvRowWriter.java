package io.geosieve.format.write;

import io.geosieve.data.Column;
import io.geosieve.model.CellSink;
import io.geosieve.model.EncodedRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with line feeds, and a header even when there are no rows. */
final class CsvRowWriter implements RowWriter, CellSink {
    private static final int BUFFER_BYTES = 1 << 16;

    /** By byte. Spreadsheets in many locales also split at semicolons or tabs, where a formula could otherwise begin. */
    private static final boolean[] ASKS_FOR_QUOTES = new boolean[256];

    static {
        ",\";\t\n\r".chars().forEach(character -> ASKS_FOR_QUOTES[character] = true);
    }

    private final Writer out;
    private final TextBuffer text = new TextBuffer();
    private boolean inRow;

    CsvRowWriter(Writer out, List<Column> columns) {
        this.out = out;
        write(columns.stream().<@Nullable Object>map(Column::name).toList());
    }

    @Override
    public void write(List<@Nullable Object> row) {
        beginRow();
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
    public void beginRow() {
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
    public void addText(byte[] utf8, int from, int length) {
        // No formula begins with a letter or a digit.
        if (length > 0 && Character.isLetterOrDigit(utf8[from]) && isPlain(utf8, from, length)) {
            nextField().add(utf8, from, length);
        } else {
            addCell(new String(utf8, from, length, StandardCharsets.UTF_8));
        }
    }

    @Override
    public void addSpelling(byte[] utf8, int from, int length) {
        if (isPlain(utf8, from, length)) {
            nextField().add(utf8, from, length);
        } else {
            addField(new String(utf8, from, length, StandardCharsets.UTF_8));
        }
    }

    @Override
    public void addCell(@Nullable Object cell) {
        if (cell instanceof Double number) {
            addNumber(number);
        } else if (cell instanceof OffsetDateTime time) {
            addTime(time.toInstant().toEpochMilli(), time.getOffset().getTotalSeconds());
        } else {
            addField(cell instanceof String own ? SafeText.forSpreadsheet(own) : CellText.of(cell));
        }
    }

    @Override
    public void endRow() {
        if (text.add('\n').size() >= BUFFER_BYTES) {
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

    private void addField(String field) {
        boolean quoted = needsQuotes(field);
        nextField().add(quoted ? '"' + field.replace("\"", "\"\"") + '"' : field);
    }

    private TextBuffer nextField() {
        if (inRow) {
            text.add(',');
        }
        inRow = true;
        return text;
    }

    /** Whether it has no character that asks for quotes. */
    private static boolean isPlain(byte[] utf8, int from, int length) {
        boolean plain = true;
        for (int at = from; at < from + length; at++) {
            plain &= !ASKS_FOR_QUOTES[utf8[at] & 0xFF];
        }
        return plain;
    }

    /** Some readers take a line that begins with # for a comment. */
    private boolean needsQuotes(String field) {
        for (int at = 0; at < field.length(); at++) {
            if (field.charAt(at) < ASKS_FOR_QUOTES.length && ASKS_FOR_QUOTES[field.charAt(at)]) {
                return true;
            }
        }

        return !inRow && field.startsWith("#");
    }
}
