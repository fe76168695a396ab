package io.geosieve.node.http;

import io.geosieve.data.Column;
import io.geosieve.model.Heading;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result's columns as the API gives them, and the layer that its regions are of. */
public record ResultColumns(List<Entry> columns, @Nullable String layer, boolean continuous) {
    /** The type is in lower case. */
    public record Entry(String name, String type) {}

    public static List<Entry> entries(List<Column> columns) {
        return columns.stream()
                .map(column -> new Entry(column.name(), column.type().name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    static ResultColumns of(Heading heading, boolean continuous) {
        return new ResultColumns(entries(typed(heading)), heading.layer(), continuous);
    }

    static List<Column> typed(Heading heading) {
        return IntStream.range(0, heading.names().size())
                .mapToObj(i -> new Column(
                        heading.names().get(i),
                        Column.Type.valueOf(heading.types().get(i))))
                .toList();
    }
}
