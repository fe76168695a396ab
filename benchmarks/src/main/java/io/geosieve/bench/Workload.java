package io.geosieve.bench;

import io.geosieve.data.Column;
import io.geosieve.error.UsageException;
import io.geosieve.format.regions.LongEdges;
import io.geosieve.format.regions.RegionFiles;
import io.geosieve.format.regions.RegionOptions;
import io.geosieve.format.write.OutputFile;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowWriter;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The points and regions of the join benchmarks. Files are generated once and kept. */
final class Workload {
    static final String ID_PROPERTY = "neighborhood";

    static final long START_MILLIS = Instant.parse("2015-12-01T00:00:00Z").toEpochMilli();
    private static final int CITY_TILES = 310;
    private static final int CITY_STEPS = 26;
    private static final int MANY_TILES_STEPS = 5;
    private static final int BUFFER_CHARS = 1 << 16;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "A folder with nyc/trips.csv.gz and nyc/neighborhoods.geojson. Without it, data is generated.")
    private @Nullable Path data;

    @Option(names = "--cache", paramLabel = "DIR", description = "Where generated files are kept.")
    private Path cache = Benchmarks.home().resolve("benchmarks/target/data");

    private @Nullable Pickups pickups;

    /** The text before each of the five fields, and after the last. */
    enum Format {
        CSV("id,time,lon,lat,value\n", "", ",", ",", ",", ",", "\n"),
        JSONL("", "{\"id\":", ",\"time\":", ",\"lon\":", ",\"lat\":", ",\"value\":", "}\n");

        private final String header;

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<String> glue;

        Format(String header, String... glue) {
            this.header = header;
            this.glue = List.of(glue);
        }
    }

    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    String dataName() {
        return data == null ? "generated" : "nyc";
    }

    Pickups pickups() throws IOException {
        if (pickups == null) {
            pickups = data == null ? Pickups.generated() : Pickups.read(inData("trips.csv.gz"));
        }
        return pickups;
    }

    Path points(long rows, Format format) throws IOException {
        if (rows < 1) {
            throw new UsageException("--rows must be above 0.");
        }
        return rows(rows + "." + format.name().toLowerCase(Locale.ROOT), out -> {
            StringBuilder text = new StringBuilder(format.header);
            pickups().draw(rows, (row, lon, lat, value) -> {
                text.append(format.glue.get(0))
                        .append(row)
                        .append(format.glue.get(1))
                        .append(START_MILLIS + row);
                appendDecimal(text.append(format.glue.get(2)), lon, 1_000_000);
                appendDecimal(text.append(format.glue.get(3)), lat, 1_000_000);
                appendDecimal(text.append(format.glue.get(4)), value, 100);
                if (text.append(format.glue.get(5)).length() > BUFFER_CHARS) {
                    out.append(text);
                    text.setLength(0);
                }
            });
            out.append(text);
        });
    }

    /** A file that is made from the pickups. */
    Path rows(String name, Content content) throws IOException {
        String origin = data == null ? dataName() : dataName() + "-" + Files.size(inData("trips.csv.gz"));
        return cached(origin + "-" + name, content);
    }

    /** The city's neighbourhoods, or a generated layer with as many polygons and vertices. */
    Path regions() throws IOException {
        return data == null ? mosaic(CITY_TILES, CITY_STEPS) : inData("neighborhoods.geojson");
    }

    Path manyRegions(int count) throws IOException {
        return mosaic(count, MANY_TILES_STEPS);
    }

    static List<Feature> features(Path regions) {
        return RegionFiles.read(
                regions, new RegionOptions(ID_PROPERTY, null, null, 1, LongEdges.UNSTATED, null), System.err::println);
    }

    private Path mosaic(int count, int steps) throws IOException {
        return cached("tiles-" + count + "-" + steps + ".geojson", out -> {
            List<Feature> tiles = Mosaic.tiles(count, steps);
            RowWriter geoJson =
                    OutputFormat.GEOJSON.open(out, List.of(new Column(ID_PROPERTY, Column.Type.REGION)), tiles);
            tiles.forEach(tile -> geoJson.write(List.of(tile.regionId())));
            geoJson.finish();
        });
    }

    private Path inData(String name) {
        Path file = Objects.requireNonNull(data).resolve("nyc").resolve(name).toAbsolutePath();
        if (!Files.isRegularFile(file)) {
            throw new UsageException(file + ": no such file. Check --data, or leave it out to use generated data.");
        }
        return file;
    }

    private Path cached(String name, Content content) throws IOException {
        return cached(cache, name, content);
    }

    static Path cached(Path cache, String name, Content content) throws IOException {
        Path file = Files.createDirectories(cache).resolve(name).toAbsolutePath();
        if (!Files.exists(file)) {
            System.err.println("Generating " + file);
            try (OutputFile output = OutputFile.create(file, List.of())) {
                content.writeTo(output.writer());
                output.commit();
            }
        }
        return file;
    }

    static void appendDecimal(StringBuilder text, long units, long perOne) {
        text.append(units < 0 ? "-" : "").append(Math.abs(units) / perOne);
        int point = text.length();
        // The leading 1 keeps the fraction's zeros, and then gives its place to the point.
        text.append(perOne + Math.abs(units) % perOne).setCharAt(point, '.');
    }
}
