package io.geosieve.cli;

import io.geosieve.error.UsageException;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.options.Quantities;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How points are read. */
final class PointFlags {
    @Option(names = "--lon", paramLabel = "COLUMN", description = "Longitude. Default: found by its usual names.")
    private @Nullable String lon;

    @Option(names = "--lat", paramLabel = "COLUMN", description = "Latitude. Default: found by its usual names.")
    private @Nullable String lat;

    @Option(names = "--point", paramLabel = "COLUMN", description = "A column of WKT points, in place of both.")
    private @Nullable String point;

    @Option(names = "--time", paramLabel = "COLUMN", description = "Time, read only if the query needs it.")
    private @Nullable String time;

    @Option(
            names = "--altitude",
            paramLabel = "COLUMN",
            description = "Altitude, for regions with levels and for tracks.")
    private @Nullable String altitude;

    @Option(
            names = "--entity",
            paramLabel = "COLUMN",
            description = "What tells vehicles apart, if the query needs it.")
    @Nullable
    String entity;

    @Option(names = "--value", paramLabel = "COLUMN", description = "What is summed and averaged. May be repeated.")
    private List<String> values = new ArrayList<>();

    @Option(names = "--valid-range", paramLabel = "LOW..HIGH", description = "A value outside it counts as missing.")
    private @Nullable String validRange;

    @Option(
            names = "--time-format",
            paramLabel = "PATTERN",
            description = "Such as 'dd/MM/yyyy HH:mm', epoch_s or epoch_ms. Default: detected.")
    private @Nullable String timeFormat;

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The zone of windows, and of times that name none. Default: UTC; for send, the stream's.")
    private @Nullable String zone;

    @Option(
            names = "--repeated-hour",
            paramLabel = "WHICH",
            description = "earlier or later: for a local time that autumn repeats, if the rows' order does not tell.")
    private @Nullable String repeatedHour;

    @Option(names = "--columns", split = ",", paramLabel = "NAME", description = "Names for a file without a header.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--crs", paramLabel = "EPSG:N", description = "The points' coordinate system, if not WGS 84.")
    private @Nullable String crs;

    @Option(
            names = "--degree-scale",
            paramLabel = "N",
            description = "For coordinates that are degrees times N, as 1e7.")
    private @Nullable Double degreeScale;

    @Option(names = "--separator", paramLabel = "CHAR", description = "What separates fields. Default: detected.")
    private @Nullable String separator;

    @Option(names = "--decimal", paramLabel = "CHAR", description = "The decimal mark, '.' or ','. Default: detected.")
    private @Nullable String decimal;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: detected.")
    private @Nullable String encoding;

    List<String> values() {
        if (values.stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < values.size()) {
            throw new UsageException("--value names the same column twice");
        }
        return values;
    }

    boolean hasZone() {
        return zone != null;
    }

    ZoneId zone() {
        return Flag.read("--time-zone", () -> Quantities.zone(Objects.requireNonNullElse(zone, "UTC")));
    }

    ReadOptions options(boolean needsTime, boolean needsAltitude) {
        if (altitude != null && !needsAltitude) {
            throw new UsageException("--altitude needs --floor and --ceiling, the properties with the regions' levels");
        }
        if (validRange != null && values.isEmpty()) {
            throw new UsageException("--valid-range needs --value. To leave rows out, use --where");
        }
        Quantities.Range range =
                Flag.read("--valid-range", () -> Quantities.range(Objects.requireNonNullElse(validRange, "..")));
        return ReadOptions.builder()
                .lon(lon)
                .lat(lat)
                .point(point)
                .time(time)
                .altitude(altitude)
                .values(values())
                .needsTime(needsTime)
                .needsAltitude(needsAltitude)
                .validRange(range.low(), range.high())
                .timeFormat(timeFormat)
                .zone(zone())
                .repeatedHour(repeatedHour)
                .entity(entity)
                .degreeScale(degreeScale)
                .columns(columns)
                .crs(crs)
                .separator(separator)
                .decimal(decimal)
                .encoding(encoding)
                .build();
    }
}
