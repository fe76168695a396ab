package io.geosieve.format.points;

import io.geosieve.data.Field;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.field.MarkVotes;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.TimeStyle;
import io.geosieve.model.Spelled;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table. Each query reads the cells as the types that it needs.
 *
 * @param rows each has a cell for every column. A String is a text as the table's file has it, and is empty for NULL. Any
 *     other cell is a value that a statement has stored
 */
public record Table(List<String> columns, List<List<Object>> rows) {
    /** The cell for a value of a query. Its texts are marked, since in a file "" and "N/A" mean NULL. */
    public static Object cell(@Nullable Object value) {
        return value == null ? "" : value instanceof String ? new Spelled(value, null, true) : value;
    }

    public Series rowNumbers() {
        Series numbers = new Series().reserve(rows.size());
        IntStream.range(0, rows.size()).forEach(row -> numbers.setInteger(row, row));
        return numbers;
    }

    /** All NULL if a new version of the table lacks the column. */
    public Series read(Field field, ZoneId zone) {
        Series values = new Series().reserve(rows.size());
        List<Object> cells = cells(field);
        ValueType type = field.type();
        FieldDecoder decoder = decoder(field, texts(field), zone);
        FieldDecoder plain =
                type == ValueType.TIME ? decoder : new FieldDecoder(FieldDecoder.Style.plain(type, zone), false);
        for (int row = 0; row < cells.size(); row++) {
            Object cell = cells.get(row);
            if (cell instanceof String text) {
                decoder.decode(text, values, row);
            } else if (isText(cell)) {
                decoder.decodeString(cell.toString(), values, row);
                if (cell.toString().isEmpty() && (type == ValueType.TEXT || type == ValueType.ANY)) {
                    values.setText(row, "");
                }
            } else if (type == ValueType.ANY
                    || !type.isReadable()
                    || cell instanceof OffsetDateTime
                    || (type == ValueType.NUMBER && cell instanceof Number)) {
                values.set(row, cell);
            } else {
                plain.decode(new Spelled(cell, null, false).toString(), values, row);
            }
        }
        return values;
    }

    /** The first text of a column that is no value of its type. */
    public Optional<String> misfit(Field field) {
        List<String> texts = field.type() == ValueType.ANY ? List.of() : texts(field);
        FieldDecoder decoder = decoder(field, texts, ZoneOffset.UTC);
        Series value = new Series().reserve(1);
        return texts.stream().filter(text -> !decoder.decode(text, value, 0)).findFirst();
    }

    /** The first text that is no number, in an untyped column that mostly holds numbers. */
    public Optional<String> strayWord(Field field) {
        List<String> texts = field.type() == ValueType.ANY ? texts(field) : List.of();
        return 2 * texts.stream().filter(Numbers::isNumber).count() > texts.size()
                ? misfit(new Field(field.name(), ValueType.NUMBER))
                : Optional.empty();
    }

    private static boolean isText(Object cell) {
        return cell instanceof String || (cell instanceof Spelled spelled && spelled.value() instanceof String);
    }

    /** What shows how the column is written. A number shows no decimal mark, but does show the unit of a time. */
    private List<String> texts(Field field) {
        return cells(field).stream()
                .filter(cell -> isText(cell) || (field.type() == ValueType.TIME && !(cell instanceof OffsetDateTime)))
                .map(cell -> new Spelled(cell, null, false).toString())
                .toList();
    }

    private List<Object> cells(Field field) {
        int column = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).equalsIgnoreCase(field.name()))
                .findFirst()
                .orElse(-1);
        return column < 0
                ? List.of()
                : rows.stream().map(row -> row.get(column)).toList();
    }

    private static FieldDecoder decoder(Field field, List<String> texts, ZoneId zone) {
        return new FieldDecoder(
                FieldDecoder.Style.of(
                        field,
                        texts,
                        MarkVotes.of(texts, false).numbers(),
                        TimeStyle.of(null, TimeColumns.zone(field.name(), zone)),
                        warning -> {}),
                false);
    }
}
