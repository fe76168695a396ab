package io.geosieve.bench;

import io.geosieve.geo.Layer;
import io.geosieve.geo.Matches;
import io.geosieve.geo.RegionIndex;
import io.geosieve.geo.RegionLookup;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Point in polygon on one thread, with the points in memory and the index built. One operation is a pass over all
 * points, and returns a checksum of the pairs of point and region.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Kernels {
    private static final int BATCH = 2048;

    @Param("")
    public String points;

    @Param("")
    public String regions;

    private final List<double[]> lons = new ArrayList<>();
    private final List<double[]> lats = new ArrayList<>();
    private final double[] altitudes = new double[BATCH];
    private final Matches matches = new Matches();
    private RegionLookup lookup;
    private JtsJoin jts;
    private long checksum;

    /** JMH makes one in each process that it forks. */
    public Kernels() {}

    @Setup
    public void load() throws IOException {
        List<Feature> features = Workload.features(Path.of(regions));
        lookup = RegionIndex.compile(Layer.of(features), false).newLookup();
        jts = new JtsJoin(features);
        List<String> lines = Files.readAllLines(Path.of(points));
        for (int from = 1; from < lines.size(); from += BATCH) {
            List<String[]> rows = lines.subList(from, Math.min(from + BATCH, lines.size())).stream()
                    .map(line -> line.split(",", -1))
                    .toList();
            lons.add(
                    rows.stream().mapToDouble(row -> Double.parseDouble(row[2])).toArray());
            lats.add(
                    rows.stream().mapToDouble(row -> Double.parseDouble(row[3])).toArray());
        }
    }

    @Benchmark
    public long geosieve() {
        long sum = 0;
        for (int batch = 0; batch < lons.size(); batch++) {
            lookup.match(lons.get(batch), lats.get(batch), altitudes, lons.get(batch).length, matches);
            for (int pair = 0; pair < matches.size(); pair++) {
                sum += term((long) batch * BATCH + matches.row(pair), matches.region(pair));
            }
        }
        return sum;
    }

    @Benchmark
    public long jts() {
        checksum = 0;
        for (int batch = 0; batch < lons.size(); batch++) {
            double[] lon = lons.get(batch);
            double[] lat = lats.get(batch);
            for (int i = 0; i < lon.length; i++) {
                long row = (long) batch * BATCH + i;
                jts.probe(lon[i], lat[i], region -> checksum += term(row, region));
            }
        }
        return checksum;
    }

    private static long term(long row, int region) {
        return (row + 1) * (region + 1);
    }
}
