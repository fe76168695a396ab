package io.geosieve.format.points;

import io.geosieve.error.UsageException;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.write.SafeText;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a track needs beside position and time. */
public final class FixColumns {
    private static final String GEOJSON_ALTITUDE = "geometry.coordinates.2";

    private final String input;
    private final Columns columns;
    private final ColumnNames index;

    /** The columns were found with a position and a time. */
    public FixColumns(String input, Columns columns) {
        this.input = SafeText.forTerminal(input);
        this.columns = columns;
        this.index = new ColumnNames(columns.names(), true);
    }

    /** Of a file, or of the first in a folder. It throws if the options name a column that is not there. */
    public static FixColumns of(Path input, ReadOptions options) {
        List<FixColumns> found = new ArrayList<>();
        PointFiles.open(
                        List.of(input),
                        InputStream.nullInputStream(),
                        options,
                        columns -> {
                            found.add(columns);
                            return options;
                        },
                        new Rejects(false, null),
                        warning -> {})
                .close();
        return found.get(0);
    }

    /** The given column, or else the only one with a usual name. */
    public String entity(@Nullable String given, EntityNames usual) {
        if (given != null) {
            return exact(given);
        }
        List<Integer> found = usual.find(columns.names());
        if (found.isEmpty()) {
            throw new UsageException(input + ": no column looks like the entity. The columns are " + index.listAll()
                    + ". Name it with --entity.");
        }
        return only(found, "entity");
    }

    /** The given column; or if one is {@code sought}, the only one with a usual name. */
    public Optional<String> altitude(@Nullable String given, boolean sought) {
        if (given != null || !sought) {
            return Optional.ofNullable(given).map(this::exact);
        }
        return Stream.of(
                        index.like(ColumnRole.ALTITUDE.usualNames()),
                        index.whole(ColumnRole.ALTITUDE.otherNames()),
                        index.first(i -> columns.names().get(i).equals(GEOJSON_ALTITUDE)))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .map(found -> only(found, "altitude"));
    }

    /** The columns that are not the entity, the position or the time, and that have a name of their own. */
    public List<String> others(String entity) {
        List<Integer> taken = List.of(
                columns.lon(), columns.lat(), columns.lonSide(), columns.latSide(), columns.point(), columns.time());
        List<String> names = columns.names();
        boolean geoJson = columns.lon() >= 0 && names.get(columns.lon()).startsWith("geometry.");
        return IntStream.range(0, names.size())
                .filter(i -> !taken.contains(i) && !columns.clock().contains(i))
                .mapToObj(names::get)
                .filter(name ->
                        !name.isBlank() && !name.equals(entity) && names.indexOf(name) == names.lastIndexOf(name))
                .filter(name -> !geoJson || !(name.equals("type") || name.equals("geometry.type")))
                .toList();
    }

    /** A name that fits no column is left for the reader to refuse. */
    private String exact(String given) {
        List<String> found = new Header(columns.names()).called(given);
        return found.size() == 1 ? found.get(0) : given;
    }

    private String only(List<Integer> found, String role) {
        if (found.size() > 1) {
            throw new UsageException(input + ": several columns could be the " + role + ": " + index.list(found)
                    + ". Choose one with --" + role + ".");
        }
        return columns.names().get(found.get(0));
    }
}
