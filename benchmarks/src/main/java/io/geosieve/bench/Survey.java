package io.geosieve.bench;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.TextSource;
import io.geosieve.data.Batch;
import io.geosieve.demo.City;
import io.geosieve.error.InputException;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.PointFiles;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.regions.LongEdges;
import io.geosieve.format.regions.RegionFiles;
import io.geosieve.format.regions.RegionOptions;
import io.geosieve.geo.Layer;
import io.geosieve.model.Feature;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.Tally;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.StoredContent;
import io.geosieve.runtime.jet.OneTimeQuery;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.Grouping;
import io.geosieve.sql.JoinQuery;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.stats.Sampling;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A city's points and regions, on which the same query is drawn again and again. The points are copied to a narrow
 * file, with each record's number as a second clock, so that windows can also hold equally many records.
 */
final class Survey implements AutoCloseable {
    static final int RECORDS_PER_WINDOW = 100_000;
    private static final int WINDOWS = 4;
    private static final int RECORDS = WINDOWS * RECORDS_PER_WINDOW;

    private final HazelcastInstance member;
    private final String name;
    private final Duration window;
    private final Path points;
    private final StoredContent layer;

    /** One run's rows, and the share of the records that it kept. */
    record Draw(Map<Estimates.Key, Estimates.Row> rows, double kept) {}

    private Survey(HazelcastInstance member, String name, Duration window, List<Feature> regions, PointSource source)
            throws IOException {
        this.member = member;
        this.name = name;
        this.window = window;
        layer = StoredContent.of(CommandQuery.LAYER, Layer.of(regions));
        points = Files.createTempFile("geosieve-survey", ".csv");
        try (source;
                Writer out = Files.newBufferedWriter(points)) {
            copy(source, out);
        }
    }

    static Survey nyc(HazelcastInstance member, Path data) throws IOException {
        ReadOptions.Builder options = ReadOptions.builder()
                .lon("pickup_longitude")
                .lat("pickup_latitude")
                .time("lpep_pickup_datetime")
                .values(List.of("trip_distance"))
                .validRange(0, 100);
        return new Survey(
                member,
                "NYC",
                Duration.ofHours(1),
                regions(data.resolve("nyc/neighborhoods.geojson"), "neighborhood"),
                open(data.resolve("nyc/trips.csv.gz"), InputStream.nullInputStream(), options));
    }

    static Survey shenzhen(HazelcastInstance member, Path data) throws IOException {
        ReadOptions.Builder options =
                ReadOptions.builder().values(List.of("speed")).validRange(0, 150);
        return new Survey(
                member,
                "Shenzhen",
                Duration.ofDays(1),
                regions(data.resolve("shenzhen/districts.geojson"), "NAME"),
                open(data.resolve("shenzhen/taxi.csv.gz"), InputStream.nullInputStream(), options));
    }

    static Survey generated(HazelcastInstance member) throws IOException {
        ReadOptions.Builder options =
                ReadOptions.builder().columns(City.COLUMNS).values(List.of("speed"));
        return new Survey(
                member,
                "generated",
                Duration.ofSeconds(20),
                City.districts(),
                open(Path.of("-"), new ByteArrayInputStream(City.fleet(RECORDS, 1)), options));
    }

    String name() {
        return name;
    }

    /** By region, in windows of {@link #RECORDS_PER_WINDOW}. */
    Draw byNumber(@Nullable Sampling sampling) {
        return draw("number", Grouping.REGIONS, Duration.ofMillis(RECORDS_PER_WINDOW), sampling);
    }

    /** In windows of time that suit the city's data. */
    Draw byTime(Grouping grouping, @Nullable Sampling sampling) {
        return draw("time", grouping, window, sampling);
    }

    @Override
    public void close() throws IOException {
        Files.delete(points);
    }

    private Draw draw(String clock, Grouping grouping, Duration size, @Nullable Sampling sampling) {
        List<String> values = List.of("value");
        ReadOptions given = ReadOptions.builder()
                .time(clock)
                .timeFormat("epoch_ms")
                .needsTime(true)
                .values(values)
                .build();
        Plan plan = CommandQuery.join(
                        new JoinQuery(grouping, values, null, null, Estimates.tumbling(size), sampling),
                        StreamDefinition.ofCommand(null, given, null, null),
                        LayerDefinition.ofCommand(false, false))
                .plan();
        ReadOptions options = ((TextSource) plan.branches().get(0).scan().source()).read();
        Estimates results = new Estimates(plan);
        try (PointSource source = open(points, InputStream.nullInputStream(), options.toBuilder())) {
            Tally tally = new OneTimeQuery(member, scan -> new Input.OfSplits(source), Profile.NONE, running -> {})
                    .run(plan, layer, RowReceiver.ofRows(plan.zone(), results))
                    .tally();
            return new Draw(results.rows(), (double) tally.kept() / tally.offered());
        }
    }

    private void copy(PointSource source, Writer out) throws IOException {
        out.write("number,time,lon,lat,value\n");
        PointReader reader = source.newReader();
        Batch batch = new Batch(1);
        for (int number = 0; number < RECORDS; ) {
            reader.readAll(
                    source.nextBlock()
                            .orElseThrow(() -> new InputException(name + " has fewer than " + RECORDS + " records.")),
                    batch);
            for (int row = 0; row < batch.size() && number < RECORDS; row++, number++) {
                double value = batch.values(0)[row];
                out.write(number + "," + batch.time()[row] + "," + batch.lon()[row] + "," + batch.lat()[row] + ","
                        + (Double.isNaN(value) ? "" : value) + "\n");
            }
            reader.finish();
        }
    }

    private static PointSource open(Path file, InputStream stdin, ReadOptions.Builder options) {
        return PointFiles.open(
                List.of(file), stdin, options.needsTime(true).build(), new Rejects(false, null), System.err::println);
    }

    private static List<Feature> regions(Path file, String id) {
        return RegionFiles.read(
                file, new RegionOptions(id, null, null, 1, LongEdges.UNSTATED, null), System.err::println);
    }
}
