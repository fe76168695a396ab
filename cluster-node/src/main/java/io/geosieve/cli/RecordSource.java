package io.geosieve.cli;

import io.geosieve.data.Batch;
import io.geosieve.data.Field;
import io.geosieve.data.TimeUse;
import io.geosieve.data.ValueType;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.Header;
import io.geosieve.format.points.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file as the records of a stream. Columns match by name. Where the file has no column by the name of the
 * stream's position or time, those are found as {@code join} finds them.
 */
final class RecordSource {
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, Getter> getters = new LinkedHashMap<>();
    private final ReadOptions options;

    /** One column of the stream, as the member describes it. A null name stands for any other. */
    record Target(@Nullable String name, ValueType type, String role, ZoneId zone) {}

    private interface Getter {
        @Nullable
        Object get(Batch batch, int row);
    }

    RecordSource(Path file, List<Target> targets, PointFlags flags, Consumer<String> warnings) {
        Set<String> roles = targets.stream().map(Target::role).collect(Collectors.toSet());
        ReadOptions given = flags.options(roles.contains("time"), true).toBuilder()
                .zone(flags.hasZone() ? flags.zone() : targets.get(0).zone())
                .build();
        ReadOptions bare = given.toBuilder()
                .needsAltitude(false)
                .altitude(null)
                .needsPosition(false)
                .needsTime(false)
                .build();
        // A pipe cannot be looked at twice, so it must have every column.
        Header header = Files.isRegularFile(file) ? Header.of(file, bare) : null;
        ReadOptions basic = namesakes(bare, targets, header == null ? List.of() : header.names())
                .needsPosition(roles.contains("lon") || roles.contains("point"))
                .needsTime(roles.contains("time"))
                // The stream's queries cannot tell a date from its midnight, so dates are sent only if they are asked
                // for.
                .timeUse(given.time() == null ? TimeUse.MOMENT : TimeUse.AS_WRITTEN)
                .build();
        for (Target target : targets) {
            String name = target.name();
            if (name == null) {
                addOthers(header, given, warnings);
                continue;
            }
            String column = Objects.requireNonNullElse(
                    target.role().equals("entity")
                            ? flags.entity
                            : target.role().equals("altitude") ? given.altitude() : null,
                    name);
            Getter getter = byRole(target.role());
            if (getter != null) {
                getters.put(name, getter);
            } else if (header == null
                    || !column.equals(name)
                    || !header.called(column).isEmpty()) {
                getters.put(name, byName(column, target.type(), given));
            } else {
                warnings.accept(file + " has no column " + name + ", so that is NULL");
            }
        }
        options = basic.toBuilder().fields(fields).build();
    }

    ReadOptions options() {
        return options;
    }

    /** Passes on each usable record in order. The map is reused. {@code afterBlock} runs before more input is awaited. */
    void read(PointSource opened, Consumer<Map<String, @Nullable Object>> records, Runnable afterBlock) {
        Batch batch = new Batch(options.values().size(), fields.size());
        Map<String, @Nullable Object> record = new LinkedHashMap<>();
        try (PointSource source = opened) {
            PointReader reader = source.newReader();
            for (Optional<Block> block = source.nextBlock(); block.isPresent(); block = source.nextBlock()) {
                reader.readAll(block.get(), batch);
                for (int row = 0; row < batch.size(); row++) {
                    for (Map.Entry<String, Getter> column : getters.entrySet()) {
                        record.put(column.getKey(), column.getValue().get(batch, row));
                    }
                    records.accept(record);
                }
                reader.finish();
                afterBlock.run();
            }
        }
    }

    /** Where no flag names a role's column, it is the one that the stream has a name of its own for. */
    private static ReadOptions.Builder namesakes(ReadOptions given, List<Target> targets, List<String> columns) {
        Map<String, String> found = new HashMap<>();
        for (Target target : targets) {
            columns.stream()
                    .filter(column -> column.equalsIgnoreCase(target.name()) && !column.equalsIgnoreCase(target.role()))
                    .findFirst()
                    .ifPresent(column -> found.put(target.role(), column));
        }
        ReadOptions.Builder options = given.toBuilder().time(given.time() == null ? found.get("time") : given.time());
        if (given.lon() == null && given.lat() == null && given.point() == null) {
            options.lon(found.get("lon")).lat(found.get("lat")).point(found.get("point"));
        }
        return options;
    }

    private void addOthers(@Nullable Header header, ReadOptions given, Consumer<String> warnings) {
        if (header == null) {
            warnings.accept("the stream lists no columns, so of a pipe only position, time and each --value are sent");
        }
        for (String column : header == null ? given.values() : header.names()) {
            if (!column.matches("(?i)lon|lat|time") && getters.keySet().stream().noneMatch(column::equalsIgnoreCase)) {
                getters.put(column, byName(column, ValueType.ANY, given));
            }
        }
    }

    private static @Nullable Getter byRole(String role) {
        return switch (role) {
            case "lon" -> (batch, row) -> batch.lon()[row];
            case "lat" -> (batch, row) -> batch.lat()[row];
            case "point" -> (batch, row) -> "POINT (" + batch.lon()[row] + " " + batch.lat()[row] + ")";
            case "time" -> (batch, row) -> Instant.ofEpochMilli(batch.time()[row]);
            default -> null;
        };
    }

    /** A column that is a {@code --value} is read as one, so that the valid range applies. */
    private Getter byName(String column, ValueType type, ReadOptions given) {
        int value = given.values().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList()
                .indexOf(column.toLowerCase(Locale.ROOT));
        if (value >= 0) {
            return (batch, row) -> batch.values(value)[row];
        }
        int field = fields.size();
        fields.add(new Field(column, type));
        return (batch, row) -> batch.field(field).get(row, ZoneOffset.UTC);
    }
}
