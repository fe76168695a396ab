package io.geosieve.format.points;

import io.geosieve.data.Field;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.field.Hemispheres;
import io.geosieve.format.points.field.NumberPair;
import io.geosieve.format.points.field.SplitTime;
import io.geosieve.format.points.field.WktPoint;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.write.SafeText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each role its column: the one that the user named, or the only one with a usual name. */
final class ColumnFinder {
    private static final String GEOJSON = "geometry.coordinates.";
    private static final int NONE = Columns.NONE;

    private final String input;
    private final List<String> names;
    private final boolean paths;
    private final ColumnNames index;
    private final ReadOptions options;
    private final IntFunction<String> example;

    /** {@code example} gives one of a column's first fields that is not empty, if there is one. */
    ColumnFinder(String input, List<String> names, boolean paths, ReadOptions options, IntFunction<String> example) {
        this.input = SafeText.forTerminal(input);
        this.names = names;
        this.paths = paths;
        this.options = options;
        this.example = example;
        index = new ColumnNames(names, paths);
    }

    /** The columns of JSON of which no record has been seen: those in the options, or else lon, lat and so on. */
    static Columns unseen(String input, ReadOptions options) {
        Set<String> names = new LinkedHashSet<>(options.columns());
        if (names.isEmpty()) {
            names.addAll(
                    options.point() != null
                            ? List.of(options.point())
                            : List.of(Objects.toString(options.lon(), "lon"), Objects.toString(options.lat(), "lat")));
            names.add(Objects.toString(options.time(), "time"));
            names.add(Objects.toString(options.altitude(), "altitude"));
            Stream.concat(options.values().stream(), options.fields().stream().map(Field::name))
                    .filter(value -> names.stream().noneMatch(value::equalsIgnoreCase))
                    .forEachOrdered(names::add);
        }
        return new ColumnFinder(input, names.stream().map(ColumnNames::dotted).toList(), true, options, column -> "")
                .find();
    }

    /** The columns that may hold the position, however many; empty if the names include none. */
    List<Integer> positionCandidates() {
        if (!pairs().isEmpty()) {
            return pairs();
        }
        String point = options.point();
        if (point != null) {
            return index.called(point);
        }
        List<Integer> lon = candidates(ColumnRole.LON, options.lon());
        List<Integer> lat = candidates(ColumnRole.LAT, options.lat());
        if (lon.isEmpty() || lat.isEmpty() || lon.equals(lat)) {
            return options.lon() == null && options.lat() == null ? points() : List.of();
        }
        return Stream.concat(lon.stream(), lat.stream()).toList();
    }

    /** Whether the names speak of longitude and latitude, and not only of x and y or east and north. */
    boolean hasUsualPair() {
        return !index.like(ColumnRole.LON.usualNames()).isEmpty()
                && !index.like(ColumnRole.LAT.usualNames()).isEmpty();
    }

    /** Throws {@link UsageException} if a role has no column, or several. */
    Columns find() {
        return find(FolderColumns.NONE);
    }

    /**
     * The same, with the folders' columns after the file's own. Those never compete with the file's for a role, since a
     * folder such as date=2024-03-05 is coarser than the rows in it.
     */
    Columns find(FolderColumns folders) {
        ColumnFinder all = folders.names().isEmpty() ? this : with(folders);
        boolean placed = options.needsPosition() || (options.guessesPosition() && hasPosition());
        int point = placed ? point() : NONE;
        int lon = placed && point == NONE ? only(ColumnRole.LON, options.lon()) : NONE;
        int lat = placed && point == NONE ? only(ColumnRole.LAT, options.lat()) : NONE;
        if (lon != NONE && lon == lat) {
            throw new UsageException(input + ": column " + index.list(List.of(lon))
                    + " cannot be both longitude and latitude. Give --lon and --lat, or check --separator.");
        }
        int time = options.needsTime()
                ? (candidates(ColumnRole.TIME, options.time()).isEmpty() ? all : this)
                        .only(ColumnRole.TIME, options.time())
                : NONE;
        ColumnFinder dated = time >= names.size() || (time != NONE && lacksDate(time)) ? all : this;
        TimeColumns.Found when = new TimeColumns(dated.names, dated.index, dated.example)
                .around(time, options.time() == null || options.timeUse().needsClock());
        List<Integer> values = options.values().stream()
                .map(value -> all.named("--value", value))
                .toList();
        int gap = lon == NONE ? 0 : gapToHemispheres(lon, lat);
        return new Columns(
                all.names,
                lon,
                lat,
                gap == 0 ? NONE : lon + gap,
                gap == 0 ? NONE : lat + gap,
                point,
                pairs().isEmpty() ? NONE : Objects.toString(options.lon()).endsWith("[0]") ? 0 : 1,
                when.date(),
                when.clock(),
                options.needsAltitude() ? altitude(point) : NONE,
                values,
                options.fields().stream()
                        .map(field -> all.named("", field.name()))
                        .toList());
    }

    private ColumnFinder with(FolderColumns folders) {
        return new ColumnFinder(
                input,
                Stream.concat(names.stream(), folders.names().stream()).toList(),
                paths,
                options,
                column -> column < names.size()
                        ? example.apply(column)
                        : folders.values().get(column - names.size()));
    }

    private boolean lacksDate(int time) {
        return SplitTime.isClock(example.apply(time))
                && new TimeColumns(names, index, example)
                        .around(time, false)
                        .clock()
                        .isEmpty();
    }

    /** How far from each coordinate its hemisphere stands, as in lat,N,lon,W or lat,lon,N,W; 0 if it has no column. */
    private int gapToHemispheres(int lon, int lat) {
        return IntStream.of(1, -1, 2, -2)
                .filter(gap -> isHemisphere(lon + gap, true) && isHemisphere(lat + gap, false))
                .findFirst()
                .orElse(0);
    }

    private boolean isHemisphere(int column, boolean longitude) {
        return column >= 0 && column < names.size() && Hemispheres.isOne(example.apply(column), longitude);
    }

    /** Whether the options name the position, or one pair of columns plainly is it. */
    private boolean hasPosition() {
        List<Integer> found = positionCandidates();
        boolean isPair = found.size() == 2
                && !index.like(ColumnRole.LON.usualNames()).isEmpty()
                && !index.like(ColumnRole.LAT.usualNames()).isEmpty();
        return options.point() != null
                || options.lon() != null
                || options.lat() != null
                || isPair
                || names.contains(GEOJSON + 0)
                || found.size() == 1;
    }

    /** The column with both numbers, where the options name its parts as in position[0] and position[1]. */
    private List<Integer> pairs() {
        String lon = Objects.toString(options.lon(), "");
        String column = lon.replaceFirst("\\[[01]]$", "");
        boolean parts =
                !column.equals(lon) && (column + (lon.endsWith("[0]") ? "[1]" : "[0]")).equalsIgnoreCase(options.lat());
        return parts && index.called(lon).isEmpty() ? index.called(column) : List.of();
    }

    private int point() {
        if (!pairs().isEmpty()) {
            return single(pairs(), "position", "its exact name");
        }
        String point = options.point();
        if (point != null) {
            int column = named("--point", point);
            if (NumberPair.isOne(example.apply(column))) {
                throw new UsageException(input + ": --point takes WKT. " + pairAdvice(column));
            }
            return column;
        }
        List<Integer> points = options.lon() == null && options.lat() == null ? points() : List.of();
        if (points.isEmpty() || (hasUsualPair() && options.crs() == null)) {
            return NONE;
        }
        return single(points, "point", "--point");
    }

    private List<Integer> points() {
        return index.first(
                i -> WktPoint.isMeant(example.apply(i)),
                i -> names.get(i).equalsIgnoreCase("wkt") && example.apply(i).isEmpty());
    }

    private int altitude(int point) {
        boolean unnamed = options.altitude() == null
                && candidates(ColumnRole.ALTITUDE, null).isEmpty();
        if (unnamed && point != NONE) {
            return point;
        }
        return unnamed && names.contains(GEOJSON + 2)
                ? names.indexOf(GEOJSON + 2)
                : only(ColumnRole.ALTITUDE, options.altitude());
    }

    private List<Integer> candidates(ColumnRole role, @Nullable String given) {
        if (given != null) {
            return index.called(given);
        }
        boolean axis = role == ColumnRole.LON || role == ColumnRole.LAT;
        String inGeometry = (role == ColumnRole.LON ? "0" : "1");
        if (axis && names.contains(GEOJSON + inGeometry)) {
            return List.of(names.indexOf(GEOJSON + inGeometry));
        }
        List<Integer> usual = index.like(role.usualNames());
        if (axis && usual.size() > 1) {
            usual = usual.stream()
                    .filter(column -> !isHemisphere(column, role == ColumnRole.LON))
                    .toList();
        }
        List<Integer> other = index.like(role.otherNames());
        if (axis && usual.isEmpty() && other.isEmpty()) {
            // A GeoJSON geometry inside a record, as MongoDB and city portals write it.
            return index.first(i -> names.get(i).endsWith("coordinates." + inGeometry)
                    && names.contains(names.get(i).replaceFirst("coordinates\\.\\d$", "type")));
        }
        if (usual.isEmpty() || (axis && options.crs() != null && !other.isEmpty())) {
            return other;
        }
        // Only a word speaks for long_term or update_time, so they do not win over x or date.
        List<Integer> rivals = index.whole(role.usualNames()).isEmpty() ? index.whole(role.otherNames()) : List.of();
        if (axis) {
            return rivals.isEmpty() || hasUsualPair() ? usual : rivals;
        }
        return usual.stream().anyMatch(column -> SplitTime.isClock(example.apply(column)))
                ? usual
                : Stream.concat(usual.stream(), rivals.stream()).sorted().toList();
    }

    private int only(ColumnRole role, @Nullable String given) {
        if (given != null) {
            return named(role.flag(), given);
        }
        List<Integer> found = candidates(role, null);
        if (found.isEmpty()) {
            throw new UsageException(input + ": no column looks like the " + role.noun() + ". The columns are "
                    + index.listAll() + ". " + advice(role));
        }
        return single(found, role.noun(), role.flag());
    }

    private String advice(ColumnRole role) {
        List<Integer> pairs =
                role == ColumnRole.LON ? index.first(column -> NumberPair.isOne(example.apply(column))) : List.of();
        if (!pairs.isEmpty()) {
            return pairAdvice(pairs.get(0));
        }
        boolean byColumn =
                role.usualNames().stream().anyMatch(usual -> names.stream().anyMatch((usual + ".1")::equalsIgnoreCase));
        return byColumn
                ? "Write one record for each point, as pandas does with orient=\"records\"."
                : "Name it with " + role.flag() + ".";
    }

    private String pairAdvice(int column) {
        return "Column %1$s holds two numbers. If the latitude is first, give --lat '%1$s[0]' --lon '%1$s[1]'."
                .formatted(Excerpt.of(names.get(column)));
    }

    private int single(List<Integer> found, String noun, String flag) {
        if (found.size() > 1) {
            boolean twins = found.stream().map(names::get).distinct().count() == 1;
            throw new UsageException(input + ": several columns could be the " + noun + ": " + index.list(found)
                    + (twins
                            ? ". Give the columns distinct names with --columns."
                            : ". Choose one with " + flag + "."));
        }
        return found.get(0);
    }

    private int named(String flag, String name) {
        List<Integer> found = index.called(name);
        if (found.isEmpty()) {
            throw new UsageException(
                    input + ": no column \"" + Excerpt.of(name) + "\". The columns are " + index.listAll() + "."
                            + index.nearest(name)
                                    .map(near -> " Did you mean " + (flag + " ").stripLeading()
                                            + (near.contains(" ") ? '"' + near + '"' : near) + "?")
                                    .orElse(""));
        }
        return single(found, "\"" + Excerpt.of(name) + "\"", flag.isEmpty() ? "its exact name" : flag);
    }
}
