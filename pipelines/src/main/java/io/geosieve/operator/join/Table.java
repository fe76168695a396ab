package io.geosieve.operator.join;

import io.geosieve.read.Field;
import io.geosieve.read.Series;
import io.geosieve.read.ValueType;
import io.geosieve.read.points.TimeColumns;
import io.geosieve.read.points.field.FieldDecoder;
import io.geosieve.read.points.field.MarkVotes;
import io.geosieve.read.points.field.Numbers;
import io.geosieve.read.points.field.TimeStyle;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A table as its file has it. Each query reads the texts as the types that it needs.
 *
 * @param rows each has a text for every column, which is empty for NULL
 */
public record Table(List<String> columns, List<List<String>> rows) {
    /** All NULL if a new version of the table lacks the column. */
    public Series read(Field field, ZoneId zone) {
        Series values = new Series().reserve(rows.size());
        List<String> texts = texts(field);
        FieldDecoder decoder = decoder(field, texts, zone);
        for (int row = 0; row < texts.size(); row++) {
            decoder.decode(texts.get(row), values, row);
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

    private List<String> texts(Field field) {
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
