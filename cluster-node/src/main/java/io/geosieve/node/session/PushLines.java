package io.geosieve.node.session;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Column;
import io.geosieve.data.Field;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.TimeColumns;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.write.CellText;
import io.geosieve.model.Heading;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.RowCodec;
import io.geosieve.model.Spelled;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.sql.StreamDefinition;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Writes pushed records as the lines that their stream's format describes, so that one reader serves Kafka and pushes. */
final class PushLines {
    private static final Heading HEADING = new Heading(
            List.of("column", "type", "role", "zone"), Collections.nCopies(4, Column.Type.TEXT.name()), null);
    private static final double EXCEL_DAYS_TO_1970 = 25_569;

    private final StreamDefinition stream;
    private final StreamSource source;
    private final ReadOptions options;
    private final boolean csv;
    private final String separator;

    private final Map<String, ValueType> types = new HashMap<>();

    /** How each column of times is written. */
    private final Map<String, Function<OffsetDateTime, Object>> times = new HashMap<>();

    /** The column of each role that the stream has. */
    private final Map<String, String> roles = new LinkedHashMap<>();

    PushLines(StreamDefinition stream) {
        StreamSource endless = stream.source();
        if (endless == null || endless.kafka() != null) {
            throw new UsageException("the stream " + stream.name() + " reads " + (endless == null ? "a file" : "Kafka")
                    + ". Records can be sent only to a stream made without FROM");
        }
        this.stream = stream;
        source = endless;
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
    }

    private void addTimeColumn(String name) {
        times.put(name, times(options.timeFormat(), TimeColumns.zone(name, options.zone())));
    }

    StreamDefinition stream() {
        return stream;
    }

    /**
     * For {@code send}: name, type, role and the stream's zone. A null name stands for any other column. Coordinates in another system have no
     * role, so that they are passed on as they are.
     */
    Reply.Page columns() {
        List<String> names = stream.header().names().isEmpty()
                ? roles.entrySet().stream()
                        .filter(role -> !role.getKey().equals("altitude") || options.altitude() != null)
                        .map(Map.Entry::getValue)
                        .distinct()
                        .toList()
                : stream.header().names();
        RowCodec rows = new RowCodec();
        for (String name : names) {
            String role = roles.keySet().stream()
                    .filter(each -> name.equals(roles.get(each))
                            && (options.crs() == null || each.equals("time") || each.equals("entity")))
                    .findFirst()
                    .orElse(null);
            ValueType type = types.getOrDefault(name, ValueType.ANY);
            rows.add(Arrays.asList(name, type.name(), role, options.zone().getId()));
        }
        if (stream.header().names().isEmpty()) {
            rows.add(Arrays.asList(
                    null, ValueType.ANY.name(), null, options.zone().getId()));
        }
        return new Reply.Page(HEADING, rows.take(), null, List.of());
    }

    /** The lines of the rows, in pieces that fit a {@link PushBatch}. The same rows always give the same pieces. */
    List<byte[]> write(List<String> given, List<List<@Nullable Object>> rows) {
        List<String> targets = given.stream().map(this::resolve).toList();
        List<String> names =
                csv ? stream.header().names() : targets.stream().distinct().toList();
        int[] places = targets.stream().mapToInt(names::indexOf).toArray();
        FieldDecoder fields = new FieldDecoder(FieldDecoder.Style.plain(ValueType.ANY, options.zone()), false);
        List<byte[]> pieces = new ArrayList<>();
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        for (List<@Nullable Object> row : rows) {
            byte[] line = line(names, arranged(row, places, names), fields).getBytes(StandardCharsets.UTF_8);
            if (line.length > PushBatch.MOST_BYTES) {
                throw new UsageException(
                        "a record has " + line.length + " bytes, and the most is " + PushBatch.MOST_BYTES);
            }
            if (piece.size() + line.length > PushBatch.MOST_BYTES) {
                pieces.add(piece.toByteArray());
                piece.reset();
            }
            piece.writeBytes(line);
        }
        pieces.add(piece.toByteArray());
        return pieces;
    }

    private static List<@Nullable Object> arranged(List<@Nullable Object> row, int[] places, List<String> names) {
        List<@Nullable Object> cells = new ArrayList<>(Collections.nCopies(names.size(), null));
        for (int i = 0; i < row.size(); i++) {
            if (row.get(i) != null && cells.set(places[i], row.get(i)) != null) {
                throw new UsageException("a record has two values for the column " + names.get(places[i]));
            }
        }
        return cells;
    }

    private String line(List<String> names, List<@Nullable Object> cells, FieldDecoder fields) {
        StringJoiner line = csv ? new StringJoiner(separator, "", "\n") : new StringJoiner(",", "{", "}\n");
        for (int i = 0; i < names.size(); i++) {
            Object cell = cells.get(i);
            if (cell instanceof OffsetDateTime time) {
                cell = times.getOrDefault(names.get(i), DateTimeFormatter.ISO_OFFSET_DATE_TIME::format)
                        .apply(time);
            } else if (cell instanceof Double number && !Double.isFinite(number)) {
                cell = null;
            } else if (types.getOrDefault(names.get(i), ValueType.ANY) == ValueType.ANY) {
                cell = untyped(cell, fields);
            }
            line.add(csv ? csvField(cell) : json(names.get(i)) + ":" + json(cell));
        }
        return line.toString();
    }

    /** An untyped column keeps the spelling of the line, which therefore must add none of its own and drop none. */
    private @Nullable Object untyped(@Nullable Object cell, FieldDecoder fields) {
        if (cell instanceof Double number) {
            return new Spelled(number, CellText.of(number), false);
        }
        if (!csv && cell instanceof Spelled spelled && spelled.value() instanceof String field) {
            Series value = new Series().reserve(1);
            fields.decode(field, value, 0);
            return value.get(0, options.zone());
        }
        return cell;
    }

    private String csvField(@Nullable Object cell) {
        String text = cell instanceof Double number ? NumberOutput.toString(number, true) : Objects.toString(cell, "");
        boolean real = cell instanceof Double
                || (cell instanceof Spelled spelled && spelled.value() instanceof Double && !spelled.quoted());
        if (real && ",".equals(options.decimal())) {
            text = text.replace('.', ',');
        }
        boolean plain = text.equals(text.strip())
                && !text.contains(separator)
                && text.indexOf('"') < 0
                && text.indexOf('\n') < 0
                && text.indexOf('\r') < 0;
        return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String json(@Nullable Object cell) {
        String text = String.valueOf(cell);
        return cell instanceof String
                        || (cell instanceof Spelled spelled && (spelled.quoted() || spelled.value() instanceof String))
                ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
                : text;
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

    private static Function<OffsetDateTime, Object> times(@Nullable String format, ZoneId zone) {
        if (format == null) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME::format;
        }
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
