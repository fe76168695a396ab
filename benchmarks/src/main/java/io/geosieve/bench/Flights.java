package io.geosieve.bench;

import de.siegmar.fastcsv.reader.CsvReader;
import io.geosieve.error.UsageException;
import io.geosieve.format.regions.LongEdges;
import io.geosieve.format.regions.RegionFiles;
import io.geosieve.format.regions.RegionOptions;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The fixes and the airspace of the tracks benchmark: real ones from a folder, or generated. Files are made once and kept. */
record Flights(@Nullable Path data, Path cache) {
    static final String COLUMNS = "aircraft_id,timestamp,longitude,latitude,altitude";

    private static final long START = 1_780_000_000_000L;
    private static final int GENERATED_FLIGHTS = 800;
    private static final double SHIFT_DEGREES = 0.05;

    private record Position(int aircraft, long time, double lon, double lat, int altitude) {}

    static List<Feature> volumes(Path airspace) {
        return RegionFiles.read(
                airspace,
                new RegionOptions("volume", "min_fl", "max_fl", 100, LongEdges.UNSTATED, null),
                warning -> {});
    }

    Path real(String name) {
        Path file = Objects.requireNonNull(data).resolve(name).toAbsolutePath();
        if (!Files.isRegularFile(file)) {
            throw new UsageException(file + ": no such file. Check --data, or leave it out to use generated data.");
        }
        return file;
    }

    /** Copies of each flight that fly at the same time, each with its own id and moved by up to 5 km. The file is in time order. */
    Path multiplied(long fixes) throws IOException {
        return cached(
                "flights-" + (data == null ? "generated" : Files.size(real("adsb/switzerland.csv.gz"))) + "-" + fixes
                        + ".csv",
                out -> {
                    List<Position> base = data == null ? generated() : read(real("adsb/switzerland.csv.gz"));
                    int copies = (int) ((fixes + base.size() - 1) / base.size());
                    double[] shifts = new Random(1)
                            .doubles(2L * copies, -SHIFT_DEGREES, SHIFT_DEGREES)
                            .toArray();
                    out.write(COLUMNS + "\n");
                    StringBuilder line = new StringBuilder();
                    for (long row = 0; row < fixes; row++) {
                        Position at = base.get((int) (row / copies));
                        int copy = (int) (row % copies);
                        line.setLength(0);
                        line.append((long) at.aircraft() * copies + copy)
                                .append(',')
                                .append(at.time())
                                .append(',');
                        Workload.appendDecimal(line, Math.round(1e6 * (at.lon() + shifts[2 * copy])), 1_000_000);
                        Workload.appendDecimal(
                                line.append(','), Math.round(1e6 * (at.lat() + shifts[2 * copy + 1])), 1_000_000);
                        out.append(line.append(',').append(at.altitude()).append('\n'));
                    }
                });
    }

    Path airspace() throws IOException {
        return data == null ? slabs() : real("adsb/airspaces.geojson");
    }

    /** Squares of a degree from (4, 44) to (12, 50), each a stack of five volumes. */
    Path slabs() throws IOException {
        return cached("slabs.geojson", out -> {
            for (int i = 0; i < 8 * 6 * 5; i++) {
                int west = 4 + i % 8;
                int south = 44 + i / 8 % 6;
                out.write(
                        "{\"type\":\"Feature\",\"properties\":{\"volume\":\"v%d\",\"min_fl\":%d,\"max_fl\":%d},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[W,S],[X,S],[X,N],[W,N],[W,S]]]}}%n"
                                .replace("W", "" + west)
                                .replace("X", "" + (west + 1))
                                .replace("S", "" + south)
                                .replace("N", "" + (south + 1))
                                .formatted(i, i / 48 * 100, i / 48 * 100 + 100));
            }
        });
    }

    private Path cached(String name, Workload.Content content) throws IOException {
        return Workload.cached(cache, name, content);
    }

    private static List<Position> read(Path file) throws IOException {
        try (var csv = CsvReader.builder()
                .ofNamedCsvRecord(new InputStreamReader(
                        new GZIPInputStream(Files.newInputStream(file)), StandardCharsets.UTF_8))) {
            return csv.stream()
                    .map(row -> new Position(
                            Integer.parseInt(row.getField("aircraft_id")),
                            Instant.parse(row.getField("timestamp")).toEpochMilli(),
                            Double.parseDouble(row.getField("longitude")),
                            Double.parseDouble(row.getField("latitude")),
                            (int) Double.parseDouble(row.getField("altitude"))))
                    .sorted(Comparator.comparingLong(Position::time))
                    .toList();
        }
    }

    /** Half an hour each at cruising speed, with a fix every ten seconds, and now and then a turn or a climb. */
    private static List<Position> generated() {
        Random random = new Random(1);
        List<Position> fixes = new ArrayList<>();
        for (int aircraft = 0; aircraft < GENERATED_FLIGHTS; aircraft++) {
            double heading = random.nextDouble(2 * Math.PI);
            Position at = new Position(
                    aircraft,
                    START + 70_000L * aircraft,
                    8 - 2.5 * Math.sin(heading),
                    47 - 1.7 * Math.cos(heading),
                    30_000 + 1000 * random.nextInt(10));
            for (int step = 0, climb = 0; step < 180; step++) {
                fixes.add(at);
                heading += random.nextInt(30) == 0 ? 0.3 * random.nextGaussian() : 0;
                climb = random.nextInt(climb == 0 ? 60 : 10) > 0
                        ? climb
                        : climb == 0 ? 200 - 400 * random.nextInt(2) : 0;
                double reach = 1 + 0.02 * random.nextGaussian();
                at = new Position(
                        aircraft,
                        at.time() + 10_000,
                        at.lon() + 0.029 * reach * Math.sin(heading),
                        at.lat() + 0.02 * reach * Math.cos(heading),
                        at.altitude() + climb);
            }
        }
        fixes.sort(Comparator.comparingLong(Position::time));
        return fixes;
    }
}
