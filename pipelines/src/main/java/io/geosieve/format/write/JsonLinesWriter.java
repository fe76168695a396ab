package io.geosieve.format.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.data.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. */
final class JsonLinesWriter implements RowWriter {
    private final JsonGenerator json;
    private final List<Column> columns;

    JsonLinesWriter(Writer out, List<Column> columns) {
        this.json = JsonRows.generator(out);
        this.columns = columns;
    }

    @Override
    public void write(List<@Nullable Object> row) {
        try {
            JsonRows.write(json, columns, row);
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish() {
        try {
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
