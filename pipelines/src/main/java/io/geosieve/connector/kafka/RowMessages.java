package io.geosieve.connector.kafka;

import io.geosieve.data.Column;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowWriter;
import io.geosieve.plan.Output;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rows as Kafka messages: the value is the row as a flat JSON object, and the key its query, window and group. One thread. */
public final class RowMessages {
    private final StringWriter text = new StringWriter();
    private final String query;
    private final List<Integer> keyColumns;
    private final RowWriter keys;
    private final RowWriter values;

    private final int width;

    /** A cell after the columns is the entity, which is then the key. A second one is the whole value. */
    public RowMessages(String query, Output rows) {
        this.query = query;
        List<Column> columns = rows.columns();
        width = columns.size();
        keyColumns = rows.cells().size() > width ? List.of(width) : rows.keyColumns();
        List<Column> ofKey = new ArrayList<>(List.of(new Column("query", Column.Type.TEXT)));
        keyColumns.forEach(column -> ofKey.add(
                column < width
                        ? columns.get(column)
                        : new Column(
                                "entity",
                                Column.Type.valueOf(
                                        rows.cells().get(column).type().name()))));
        keys = OutputFormat.JSONL.open(text, ofKey, List.of());
        values = OutputFormat.JSONL.open(text, columns, List.of());
    }

    boolean hasKeys() {
        return !keyColumns.isEmpty();
    }

    /** False for a row whose content is in the message of the row before. */
    public boolean hasMessage(List<@Nullable Object> row) {
        return row.size() < width + 2 || row.get(width + 1) != null;
    }

    /** Empty for a row that has neither window nor group. */
    public Optional<String> key(List<@Nullable Object> row) {
        List<@Nullable Object> key = new ArrayList<>(List.of(query));
        keyColumns.forEach(column -> key.add(row.get(column)));
        return keyColumns.isEmpty() ? Optional.empty() : Optional.of(json(keys, key));
    }

    public String value(List<@Nullable Object> row) {
        return row.size() > width + 1 ? String.valueOf(row.get(width + 1)) : json(values, row.subList(0, width));
    }

    private String json(RowWriter writer, List<@Nullable Object> row) {
        text.getBuffer().setLength(0);
        writer.write(row);
        writer.finish();
        return text.toString().strip();
    }
}
