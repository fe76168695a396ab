package io.geosieve.bench;

import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.geo.Layer;
import io.geosieve.geo.RegionIndex;
import io.geosieve.grid.GridConfig;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.testbed.Await;
import io.geosieve.testbed.Broker;
import io.geosieve.testbed.ChildBroker;
import io.geosieve.testbed.Members;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.Producer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benchmarks/run kafka}. */
@Command(
        name = "kafka",
        description = "A Kafka topic: rate beside Jet's stock source, latency, a spike, and network bytes.")
final class KafkaBenchmark implements Callable<Integer> {
    private static final String FULL = "full";
    private static final int PER_SECOND = 1_000_000;
    private static final long STEP_MILLIS = 50;
    private static final long WINDOW_MILLIS = 100;
    private static final long SETTLING_MILLIS = 2000;
    private static final long WARMING_MILLIS = 5000;
    private static final long LATENCY_MILLIS = 10_000;
    private static final long SPIKE_MILLIS = 4000;
    private static final int SPIKE = 10;
    private static final int WARMING_RUNS = 3;
    private static final double BUDGET_SECONDS = 1;

    private enum Part {
        RATE,
        PEERS,
        FEED,
        LATENCY,
        SPIKE,
        NETWORK
    }

    @Mixin
    private Workload workload = new Workload();

    @Option(names = "--millions", description = "Records of the topic on which rates are measured.")
    private int millions = 16;

    @Option(names = "--repeat", description = "Runs of each reader after those that warm it up; the median counts.")
    private int repeats = 5;

    @Option(names = "--parts", split = ",", description = "What to measure. The rate always is.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--java-options", description = "Of the member.")
    private String javaOptions = "-Xms1g -Xmx1g";

    @Option(
            names = "--topics",
            paramLabel = "DIR",
            description =
                    "Where the topics are kept during the run. A folder in memory keeps the disk out of the figures.")
    private Path topics = Path.of(System.getProperty("java.io.tmpdir"));

    private final Figures figures = new Figures("figure", "value");

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (millions < 4 || repeats < 1) {
            throw new UsageException("--millions must be at least 4, and --repeat at least 1.");
        }
        Path folder = Files.createTempDirectory(topics, "geosieve-kafka");
        figures.put("data", workload.dataName());
        try (Broker broker = new ChildBroker(folder.resolve("broker"), Map.of(), true)) {
            Fills fills = new Fills(broker, folder.resolve("broker"), workload.pickups());
            System.err.println("Filling the topic...");
            fills.fill(FULL, millions, PER_SECOND);
            try (KafkaQueries queries = new KafkaQueries(folder, broker, 1, javaOptions, workload.regions())) {
                double capacity = rates(broker, queries);
                if (parts.contains(Part.FEED)) {
                    feeds(broker);
                }
                if (parts.contains(Part.LATENCY)) {
                    latency(fills, queries, capacity);
                }
                if (parts.contains(Part.SPIKE)) {
                    spike(fills, queries, capacity);
                }
            }
            for (int size : parts.contains(Part.NETWORK) ? List.of(1, 2, 4) : List.<Integer>of()) {
                network(folder, broker, size);
            }
        } finally {
            DataDir.delete(folder);
        }
        figures.print();
        return 0;
    }

    private void put(String figure, String key, double value) {
        figures.report(figure, key, value);
    }

    /** The rate is taken between two windows, so that it leaves out the start of a job. */
    private double rates(Broker broker, KafkaQueries queries) throws IOException {
        long last = 1000L * (millions - 2);
        ToDoubleFunction<WindowLog> rate =
                log -> (millions - 3) * 1e9 * PER_SECOND / (log.nanosOf(last) - log.nanosOf(1000));
        Set<Double> counts = new HashSet<>();
        double[] own = new double[WARMING_RUNS + repeats];
        double[] bare = new double[own.length];
        // They take turns, so that a slow spell of the machine meets both.
        for (int run = 0; run < own.length; run++) {
            WindowLog log = queries.start(FULL, "1", "");
            queries.await(log, last + 1000);
            queries.drop();
            counts.add(log.count(0, last));
            own[run] = rate.applyAsDouble(log);
            bare[run] = parts.contains(Part.PEERS) ? KafkaPeers.consume(broker, FULL, (long) millions * PER_SECOND) : 0;
        }
        double ours = median(own);
        put("GeoSieve, records/s", "records_per_s", ours);
        if (!parts.contains(Part.PEERS)) {
            return ours;
        }
        put("bare consumer, records/s", "raw_records_per_s", median(bare));
        RegionIndex index = RegionIndex.compile(Layer.of(Workload.features(workload.regions())), false);
        Config config = GridConfig.embedded(false).setProperty("hazelcast.partition.count", "271");
        config.getJetConfig().setCooperativeThreadCount(Runtime.getRuntime().availableProcessors());
        HazelcastInstance member = Hazelcast.newHazelcastInstance(config);
        try {
            // One run is long enough to warm it up.
            double[] stock = new double[1 + repeats];
            Arrays.setAll(stock, run -> {
                WindowLog log = new WindowLog();
                KafkaPeers.stock(member, broker, FULL, index, log, last + 1000);
                counts.add(log.count(0, last));
                return rate.applyAsDouble(log);
            });
            put("Jet's stock source, records/s", "stock_records_per_s", median(stock));
        } finally {
            member.getLifecycleService().terminate();
        }
        if (counts.size() > 1) {
            throw new InputException("The runs counted differently: " + counts);
        }
        return ours;
    }

    private void feeds(Broker broker) {
        double[] bundled = new double[WARMING_RUNS + repeats];
        double[] plain = new double[bundled.length];
        for (int run = 0; run < bundled.length; run++) {
            bundled[run] = KafkaPeers.feed(broker, FULL, (long) millions * PER_SECOND, false);
            plain[run] = KafkaPeers.feed(broker, FULL, (long) millions * PER_SECOND, true);
        }
        put("the feed alone, records/s", "feed_records_per_s", median(bundled));
        put("the same on a plain KafkaConsumer", "plain_feed_records_per_s", median(plain));
    }

    /** Of the runs after those that warm up. */
    private double median(double[] runs) {
        return Arrays.stream(runs).skip(runs.length - (long) repeats).sorted().toArray()[repeats / 2];
    }

    private void latency(Fills fills, KafkaQueries queries, double capacity) throws IOException {
        List<Long> steps = steps(WARMING_MILLIS + LATENCY_MILLIS + 2 * WINDOW_MILLIS, capacity / 2);
        Release release = release(fills, queries, "steady", steps, "");

        double[] millis = release.log().rows().stream()
                .filter(row -> row.endMillis() > WARMING_MILLIS)
                .mapToDouble(row -> (row.nanos() - release.nanosOf(row.endMillis())) / 1e6)
                .sorted()
                .toArray();
        put("closing record to subscriber at half load, median ms", "latency_p50_ms", millis[millis.length / 2]);
        put("the same, 99th percentile", "latency_p99_ms", millis[(int) Math.ceil(0.99 * millis.length) - 1]);
    }

    private void spike(Fills fills, KafkaQueries queries, double capacity) throws IOException {
        // So that the code that sheds has been compiled, as on a member that has run for a while.
        WindowLog warming = queries.start(FULL, "0.1", "LATENCY WITHIN 1 SECOND");
        queries.await(warming, 1000L * (millions - 2));
        queries.drop();
        List<Long> steps = new ArrayList<>(steps(SETTLING_MILLIS, capacity / 2));
        steps.addAll(steps(SPIKE_MILLIS, SPIKE * capacity / 2));
        steps.addAll(steps(SETTLING_MILLIS / 2, capacity / 2));
        Release release = release(fills, queries, "spike", steps, "LATENCY WITHIN 1 SECOND");
        long end = SETTLING_MILLIS + SPIKE_MILLIS;
        double[] lags = LongStream.iterate(
                        SETTLING_MILLIS + WINDOW_MILLIS, window -> window <= end, window -> window + WINDOW_MILLIS)
                .mapToDouble(window -> (release.log().nanosOf(window) - release.nanosOf(window)) / 1e9)
                .toArray();
        double matchedEach = release.log().count(0, SETTLING_MILLIS) / (SETTLING_MILLIS * capacity / 2);
        put("10x spike, records/s", "spike_records_per_s", SPIKE * capacity / 2);
        put(
                "share of it within the 1 s budget",
                "spike_within_budget",
                (double) Arrays.stream(lags)
                                .filter(lag -> lag <= BUDGET_SECONDS)
                                .count()
                        / lags.length);
        put("its peak lag, s", "spike_peak_lag_s", Arrays.stream(lags).max().orElseThrow());
        put(
                "share of its windows with skipped_unread",
                "spike_sought",
                (double) release.log().sought(SETTLING_MILLIS, end) / lags.length);
        put(
                "its estimated count over the expected",
                "spike_count_ratio",
                release.log().count(SETTLING_MILLIS, end) / (matchedEach * SPIKE_MILLIS * SPIKE * capacity / 2));
    }

    private static List<Long> steps(long millis, double perSecond) {
        return Collections.nCopies((int) (millis / STEP_MILLIS), (long) (perSecond * STEP_MILLIS / 1000));
    }

    /** Event time runs with the release: the record that closes a window is the first of the step at its end. */
    private record Release(WindowLog log, long beganNanos) {
        long nanosOf(long eventMillis) {
            return beganNanos + TimeUnit.MILLISECONDS.toNanos(eventMillis);
        }
    }

    private Release release(Fills fills, KafkaQueries queries, String topic, List<Long> steps, String budget)
            throws IOException {
        System.err.printf(
                Locale.ROOT,
                "Filling a topic with %,d records...%n",
                steps.stream().mapToLong(Long::longValue).sum());
        List<Producer<byte[], byte[]>> gates = fills.fillHeld(topic, steps, STEP_MILLIS);
        fills.settle(topic);
        System.gc();
        Release release =
                new Release(queries.start(topic, "0.1", budget), System.nanoTime() + TimeUnit.SECONDS.toNanos(2));
        long latest = 0;
        for (int step = 0; step < gates.size(); step++) {
            for (long due = release.nanosOf(step * STEP_MILLIS); due - System.nanoTime() > 0; ) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            gates.get(step).commitTransaction();
            latest = Math.max(latest, System.nanoTime() - release.nanosOf(step * STEP_MILLIS));
        }
        // Lag counts from the schedule, so it includes this.
        put("slowest release of the " + topic + " topic, ms", topic + "_release_ms", latest / 1e6);
        queries.await(release.log(), gates.size() * STEP_MILLIS - WINDOW_MILLIS);
        queries.drop();
        gates.forEach(Producer::close);
        return release;
    }

    private void network(Path folder, Broker broker, int size) throws IOException, InterruptedException {
        try (KafkaQueries queries = new KafkaQueries(folder, broker, size, Members.FRUGAL, workload.regions())) {
            Set<Long> pids = IntStream.range(0, size)
                    .mapToObj(member -> queries.members().process(member).pid())
                    .collect(Collectors.toSet());
            Await.until(() -> queries.members().metric(0, "geosieve_members ") == size, queries.members()::logs);
            Optional<Sockets> before = Sockets.of(pids, broker.address());
            queries.await(queries.start(FULL, "1", ""), 1000L * (millions - 1));
            Optional<Sockets> after = Sockets.of(pids, broker.address());
            if (before.isPresent() && after.isPresent()) {
                String each = "bytes per million records, " + size + (size == 1 ? " member: " : " members: ");
                put(
                        each + "among members",
                        "member_bytes_per_million_" + size,
                        (double) (after.get().amongMembers() - before.get().amongMembers()) / millions);
                put(
                        each + "from the broker",
                        "broker_bytes_per_million_" + size,
                        (double) after.get().fromBroker() / millions);
            }
        }
    }
}
