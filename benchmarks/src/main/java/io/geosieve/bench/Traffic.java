package io.geosieve.bench;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.demo.Capacity;
import io.geosieve.demo.Recording;
import io.geosieve.demo.Replay;
import io.geosieve.demo.Schedule;
import io.geosieve.geo.Layer;
import io.geosieve.model.Feature;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.jet.LayerStore;
import io.geosieve.runtime.jet.LocalJob;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.Grouping;
import io.geosieve.stats.Budget;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stats.Sampling;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Points in memory that are played to a member as a stream, with the true answer for each block of them. */
final class Traffic {
    static final Duration WINDOW = Duration.ofSeconds(1);

    private static final int RECORDS = 250_000;
    private static final List<String> COLUMNS = List.of("id", "time", "lon", "lat", "value");

    private final HazelcastInstance member;
    private final Recording recording;
    private final List<String> regionIds;
    /** By block of the recording, then by region. */
    private final double[][] counts;

    private final double[][] sums;

    /** Publishes the workload's regions. The true answers come from plain JTS. */
    Traffic(HazelcastInstance member, Workload workload) throws IOException {
        this.member = member;
        String csv = Files.readString(workload.points(RECORDS, Workload.Format.CSV));
        recording =
                new Recording(csv.substring(csv.indexOf('\n') + 1).getBytes(StandardCharsets.UTF_8), COLUMNS, "value");
        List<Feature> features = Workload.features(workload.regions());
        new LayerStore(member).publish(CommandQuery.LAYER, Layer.of(features));
        regionIds = features.stream().map(Feature::regionId).distinct().toList();
        counts = new double[recording.blocks()][regionIds.size()];
        sums = new double[recording.blocks()][regionIds.size()];
        JtsJoin join = new JtsJoin(features);
        workload.pickups()
                .draw(
                        RECORDS,
                        (row, lon, lat, cents) -> join.probe(lon / 1e6, lat / 1e6, region -> {
                            int block = (int) (row / Recording.RECORDS_PER_BLOCK);
                            counts[block][region]++;
                            sums[block][region] += cents / 100.0;
                        }));
    }

    Replay replay(Schedule schedule) {
        return new Replay(recording, schedule);
    }

    LocalJob start(Replay replay, Plan plan, Estimates results) {
        return replay.start(member, plan, results);
    }

    /** Records a second. */
    double capacity(@Nullable Sampling sampling, Duration time) throws InterruptedException {
        return Capacity.measure(member, plan(sampling), recording, time);
    }

    /** Has every sampler's code compiled, so that the order of measurements does not matter. */
    void warmUp() throws InterruptedException {
        Duration brief = Duration.ofMillis(400);
        capacity(null, brief);
        for (SamplerKind sampler : SamplerKind.values()) {
            capacity(new Sampling(new Budget.Fraction(0.2), sampler, 0.95, 1), brief);
        }
        capacity(new Sampling(new Budget.Fraction(1), SamplerKind.BALANCED, 0.95, 1), brief);
    }

    /** Judges the rows by the very records that the replay offered in their windows. */
    Coverage judge(Replay replay, Map<Estimates.Key, Estimates.Row> rows) {
        long last =
                rows.keySet().stream().mapToLong(Estimates.Key::window).max().orElse(Long.MIN_VALUE);
        Map<Long, int[]> playsByWindow = new HashMap<>();
        for (long block = 0; replay.timeOf(block) < last + WINDOW.toMillis(); block++) {
            long window = replay.timeOf(block) / WINDOW.toMillis() * WINDOW.toMillis();
            playsByWindow
                    .computeIfAbsent(window, key -> new int[recording.blocks()])[(int) (block % recording.blocks())]++;
        }
        Coverage coverage = new Coverage();
        rows.forEach((key, row) -> {
            int[] plays = Objects.requireNonNull(playsByWindow.get(key.window()));
            int region = regionIds.indexOf(key.region());
            double count = 0;
            double sum = 0;
            for (int block = 0; block < plays.length; block++) {
                count += plays[block] * counts[block][region];
                sum += plays[block] * sums[block][region];
            }
            coverage.add(key, row, count, sum, sum / count);
        });
        return coverage;
    }

    /** Exact if there is no sampling. */
    Plan plan(@Nullable Sampling sampling) {
        return Replay.plan(
                "bench-" + UUID.randomUUID(), recording, Grouping.REGIONS, Estimates.tumbling(WINDOW), sampling);
    }
}
