package io.geosieve.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.row.Columns;
import io.geosieve.options.Quantities;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans a stream's history from its options {@code retention} and {@code index}. */
final class Retention {
    private Retention() {}

    /** Zero for a stream that keeps no history. */
    static Duration length(Options with) {
        return with.read("retention", "0s", Quantities::duration);
    }

    /** Null for a stream that keeps none. */
    static @Nullable HistoryPlan of(StreamDefinition stream, StreamSource source, Options with) {
        if (with.text("retention") == null) {
            with.refuse("index", "is for a stream with a retention");
            return null;
        }
        Place at = with.place("retention");
        if (length(with).isZero()) {
            throw at.error("the option retention must be above 0. Leave it out to keep no history");
        }
        if (stream.fields().isEmpty()) {
            throw at.error("a history keeps the stream's columns, so list them in the option columns");
        }
        ReadOptions.Builder read =
                stream.options().toBuilder().values(List.of()).needsTime(true);
        Columns roles = at.check(() -> source.textFormat(read.build()).columns());
        List<Field> fields = IntStream.range(0, stream.fields().size())
                .filter(column -> !isRole(stream, roles, column))
                .mapToObj(stream.fields()::get)
                .map(field -> field.type() == ValueType.ANY ? new Field(field.name(), ValueType.TEXT) : field)
                .toList();
        String id = stream.name().replaceAll("[^a-z0-9_]", "_") + "-"
                + HexFormat.of()
                        .toHexDigits(
                                UUID.nameUUIDFromBytes(source.id().getBytes(UTF_8))
                                        .getLeastSignificantBits(),
                                12);
        HistoryPlan plain = new HistoryPlan(
                id, stream.name(), read.fields(fields).build(), roles.hasPosition(), HistoryPlan.NONE, List.of());
        int entity =
                stream.entity() == null ? HistoryPlan.NONE : key(stream, plain, stream.entity(), with.place("entity"));
        List<Integer> indexes = Pattern.compile(",")
                .splitAsStream(Objects.toString(with.text("index"), ""))
                .filter(name -> !name.isBlank())
                .map(name -> key(stream, plain, name.strip(), with.place("index")))
                .filter(column -> column != entity)
                .distinct()
                .toList();
        return new HistoryPlan(id, stream.name(), plain.read(), plain.placed(), entity, indexes);
    }

    /** Whether a query can see the column only as the time or a coordinate, which every history keeps anyway. */
    private static boolean isRole(StreamDefinition stream, Columns roles, int column) {
        Field field = stream.fields().get(column);
        return (column == roles.lon() && field.name().equalsIgnoreCase("lon"))
                || (column == roles.lat() && field.name().equalsIgnoreCase("lat"))
                || (column == roles.time()
                        && (field.name().equalsIgnoreCase("time")
                                || (field.type() == ValueType.TIME
                                        && stream.is(
                                                field.name(), stream.options().time()))));
    }

    private static int key(StreamDefinition stream, HistoryPlan history, String name, Place at) {
        int column = history.columnOf(stream.header().called(name).stream()
                .findFirst()
                .orElseThrow(() -> at.error("there is no column " + Excerpt.of(name) + "."
                        + Nearest.hint(name, stream.header().names()))));
        if (column == HistoryPlan.NONE
                || Set.of(ValueType.TIME, ValueType.BOOLEAN)
                        .contains(history.column(column).type())) {
            throw at.error("records are looked up by a text or a number, which " + Excerpt.of(name)
                    + " is not. The time needs no index");
        }
        return column;
    }
}
