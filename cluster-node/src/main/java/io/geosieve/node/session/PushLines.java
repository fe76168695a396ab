package io.geosieve.node.session;

import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.TimeColumns;
import io.geosieve.format.points.row.Columns;
import io.geosieve.model.EncodedRows;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.RowCodec;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.sql.StreamDefinition;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Writes pushed records as the lines that their stream's format describes, so that one reader serves Kafka and pushes. Thread-safe. */
final class PushLines {
    private static final double EXCEL_DAYS_TO_1970 = 25_569;

    private final StreamDefinition stream;
    private final StreamSource source;
    private final ReadOptions options;
    private final boolean csv;
    private final String separator;
    private final Reply.Defined defined;

    private final Map<String, ValueType> types = new HashMap<>();

    /** How each column of times is written, if the stream has a time format. */
    private final Map<String, Function<OffsetDateTime, Object>> times = new HashMap<>();

    /** The column of each role that the stream has. */
    private final Map<String, String> roles = new LinkedHashMap<>();

    /** Senders mostly give the same columns each time. */
    private volatile @Nullable Known last;

    private record Known(List<String> given, LineWriter.Layout layout) {}

    PushLines(StreamDefinition stream) {
        this.stream = stream;
        source = sourceOf(stream);
        options = stream.options();
        csv = source.format() == StreamSource.Format.CSV;
        separator = Objects.requireNonNullElse(options.separator(), ",");
        findRoles(
                options.toBuilder().needsPosition(true),
                Map.of("lon", Columns::lon, "lat", Columns::lat, "point", Columns::point));
        findRoles(options.toBuilder().needsTime(true), Map.of("time", Columns::time));
        findRoles(options.toBuilder().needsPosition(true).needsAltitude(true), Map.of("altitude", Columns::altitude));
        stream.fields().forEach(field -> types.put(field.name(), field.type()));
        Optional.ofNullable(roles.get("time")).ifPresent(this::addTimeColumn);
        stream.fields().stream()
                .filter(field -> field.type() == ValueType.TIME)
                .map(Field::name)
                .forEach(this::addTimeColumn);
        Optional.ofNullable(stream.entity())
                .ifPresent(entity -> roles.put(
                        "entity",
                        stream.header().called(entity).stream().findFirst().orElse(entity)));
        defined = describe();
    }

    private void addTimeColumn(String name) {
        String format = options.timeFormat();
        if (format != null) {
            times.put(name, times(format, TimeColumns.zone(name, options.zone())));
        }
    }

    /** Throws unless it is a push stream. */
    private static StreamSource sourceOf(StreamDefinition stream) {
        StreamSource endless = stream.source();
        if (endless == null || endless.kafka() != null) {
            throw new UsageException("the stream " + stream.name() + " reads " + (endless == null ? "a file" : "Kafka")
                    + ". Records can be sent only to a stream made without FROM");
        }
        return endless;
    }

    StreamSource source() {
        return source;
    }

    Reply.Defined defined() {
        return defined;
    }

    /** Coordinates in another system have no role, so that {@code send} passes them on as they are. */
    private Reply.Defined describe() {
        List<String> names = stream.header().names().isEmpty()
                ? roles.entrySet().stream()
                        .filter(role -> !role.getKey().equals("altitude") || options.altitude() != null)
                        .map(Map.Entry::getValue)
                        .distinct()
                        .toList()
                : stream.header().names();
        return new Reply.Defined(
                source.id(),
                names,
                names.stream()
                        .map(name -> types.getOrDefault(name, ValueType.ANY).name())
                        .toList(),
                names.stream().map(this::roleOf).toList(),
                options.zone().getId(),
                stream.header().names().isEmpty());
    }

    private String roleOf(String column) {
        return roles.keySet().stream()
                .filter(role -> column.equals(roles.get(role))
                        && (options.crs() == null || role.equals("time") || role.equals("entity")))
                .findFirst()
                .orElse("");
    }

    /** The entries for the stream's log. The rows are of {@link RowCodec}. */
    List<PushBatch.Entry> write(List<String> given, byte[] rows) {
        Known known = last;
        if (known == null || !known.given().equals(given)) {
            known = new Known(given, layout(given));
            last = known;
        }
        LineWriter lines = new LineWriter(known.layout());
        new EncodedRows(rows).writeTo(lines);
        return lines.finish();
    }

    private LineWriter.Layout layout(List<String> given) {
        List<String> targets = given.stream().map(this::resolve).toList();
        List<String> names =
                csv ? stream.header().names() : targets.stream().distinct().toList();
        LineWriter.Column[] columns = new LineWriter.Column[names.size()];
        Arrays.setAll(
                columns,
                at -> new LineWriter.Column(
                        names.get(at),
                        csv
                                ? (at == 0 ? "" : separator).getBytes(StandardCharsets.UTF_8)
                                : LineWriter.jsonKey(names.get(at), at == 0),
                        types.getOrDefault(names.get(at), ValueType.ANY),
                        times.get(names.get(at))));
        int partitions = source.push().partitions();
        return new LineWriter.Layout(
                csv,
                options,
                columns,
                targets.stream().mapToInt(names::indexOf).toArray(),
                partitions == 1 ? -1 : names.indexOf(roles.get("entity")),
                partitions);
    }

    private String resolve(String given) {
        List<String> names = stream.header().names();
        String role = Catalog.key(given);
        Optional<String> found = names.stream()
                .filter(given::equalsIgnoreCase)
                .findFirst()
                .or(() -> role.matches("lon|lat|time") ? Optional.ofNullable(roles.get(role)) : Optional.empty());
        if (found.isEmpty() && !names.isEmpty()) {
            throw new UsageException("the stream " + stream.name() + " has no column \"" + given
                    + "\". The columns are " + String.join(", ", names));
        }
        return found.orElse(given);
    }

    /** A stream need not have a position or a time. Then it has no such roles. */
    private void findRoles(ReadOptions.Builder reading, Map<String, ToIntFunction<Columns>> wanted) {
        Columns columns;
        try {
            columns = source.textFormat(reading.build()).columns();
        } catch (UsageException e) {
            return;
        }
        wanted.forEach((role, place) -> {
            int column = place.applyAsInt(columns);
            if (column != Columns.NONE) {
                String name = columns.names().get(column);
                roles.put(
                        role, stream.header().called(name).stream().findFirst().orElse(name));
            }
        });
    }

    private static Function<OffsetDateTime, Object> times(String format, ZoneId zone) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "epoch_ms" -> time -> time.toInstant().toEpochMilli();
            case "epoch_s" -> time -> BigDecimal.valueOf(time.toInstant().toEpochMilli(), 3);
            case "excel" ->
                time -> EXCEL_DAYS_TO_1970
                        + (double) time.atZoneSameInstant(zone)
                                        .toLocalDateTime()
                                        .toInstant(ZoneOffset.UTC)
                                        .toEpochMilli()
                                / TimeUnit.DAYS.toMillis(1);
            default -> DateTimeFormatter.ofPattern(format, Locale.US).withZone(zone)::format;
        };
    }
}
