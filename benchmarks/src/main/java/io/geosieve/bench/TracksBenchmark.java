package io.geosieve.bench;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.operator.Tally;
import io.geosieve.operator.track.TrackTotals;
import io.geosieve.runtime.StoredContent;
import io.geosieve.testbed.Child;
import io.geosieve.track.TrackSetting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "tracks",
        description = "Cleaning, synopses, 3D links and RDF, beside one object per fix and an STRtree.")
final class TracksBenchmark implements Callable<Integer> {
    private static final List<DataSet> REAL = List.of(
            new DataSet("ais/chesapeake", "vessel", "50m"),
            new DataSet("ais/ny_harbor", "vessel", "50m"),
            new DataSet("ais/us_coast", "vessel", "50m"),
            new DataSet("adsb/flights", "aircraft", "200m"),
            new DataSet("adsb/switzerland", "aircraft", "200m"),
            new DataSet("shenzhen/taxi", "road", "50m"));
    private static final int GENERATED_FIXES = 144_000;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "A folder with ais/, adsb/ and shenzhen/. Without it, data is generated.")
    private @Nullable Path data;

    @Option(names = "--cache", paramLabel = "DIR", description = "Where generated files are kept.")
    private Path cache = Benchmarks.home().resolve("benchmarks/target/data");

    @Option(names = "--fixes", description = "Fixes in the file of flights.")
    private long fixes = 10_000_000;

    @Option(names = "--entities", description = "Live entities in a heap of 2 GB.")
    private int entities = 1_000_000;

    @Option(names = "--repeat", description = "Runs of each job; the median counts.")
    private int repeats = 3;

    @Option(names = "--only", split = ",", paramLabel = "PART", description = "chain, cores, quality, latency, crowd.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    private final Figures figures = new Figures("figure", "value");
    private final Figures quality =
            new Figures("data set", "max error", "fixes", "noise", "compression, %", "RMSE, m", "largest error, m");

    private enum Part {
        CHAIN,
        CORES,
        QUALITY,
        LATENCY,
        CROWD
    }

    private record DataSet(String name, String profile, String bound) {}

    /** The median time of one kind of run, and the sum of its results. */
    private record Timing(double seconds, double cpuSeconds, long digest) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (fixes < 1 || entities < 1 || repeats < 1) {
            throw new UsageException("--fixes, --entities and --repeat must be above 0.");
        }
        Flights flights = new Flights(data, cache);
        Path folder = Files.createTempDirectory("geosieve-tracks");
        try {
            figures.put("data", data == null ? "generated" : "real");
            figures.put("cores", (long) Runtime.getRuntime().availableProcessors());
            figures.put("fixes", fixes);
            if (parts.contains(Part.CHAIN) || parts.contains(Part.CORES)) {
                speed(flights, folder);
            }
            if (parts.contains(Part.LATENCY) || parts.contains(Part.CROWD)) {
                live(flights, folder);
            }
            if (parts.contains(Part.QUALITY)) {
                quality(flights);
            }
        } finally {
            DataDir.delete(folder);
        }
        figures.print();
        return 0;
    }

    private void figure(String key, String words, double value) {
        figures.row(words, value);
        figures.put(key, value);
    }

    private void speed(Flights flights, Path folder) throws IOException {
        boolean pinned = Cores.canPinTwo();
        Map<String, Timing> ours = time(flights, folder, pinned ? 2 : 0, "chain", "rdf");
        Timing chain = Objects.requireNonNull(ours.get("chain"));
        Timing rdf = Objects.requireNonNull(ours.get("rdf"));
        figure("fixes_per_s", "fixes/s: clean, synopsis, 3D links", (double) fixes / chain.seconds());
        figure("rdf_nodes_per_s", "nodes/s as N-Triples, one thread", (double) rdf.digest() / rdf.seconds());
        if (parts.contains(Part.CHAIN)) {
            Timing baseline = alike(
                    chain, time(flights, folder, pinned ? 2 : 0, "baseline").get("baseline"));
            figure("baseline_fixes_per_s", "fixes/s: one object per fix, STRtree", (double) fixes / baseline.seconds());
            figure("speedup", "speed-up over that", baseline.seconds() / chain.seconds());
        }
        if (parts.contains(Part.CORES) && pinned) {
            Timing alone = alike(chain, time(flights, folder, 1, "chain").get("chain"));
            figure("one_core_fixes_per_s", "fixes/s on one core", (double) fixes / alone.seconds());
            figure("two_core_speedup", "speed-up from one core to two", alone.seconds() / chain.seconds());
        } else if (parts.contains(Part.CORES)) {
            System.err.println("One core against two needs two cores and taskset, so it is not measured.");
        }
    }

    private static Timing alike(Timing chain, @Nullable Timing other) {
        if (other == null || other.digest() != chain.digest()) {
            throw new InputException("two runs on the same file gave different nodes.");
        }
        return other;
    }

    /** On so many cores, or with 0 on all. */
    private Map<String, Timing> time(Flights flights, Path folder, int cores, String... runs) throws IOException {
        List<String> command = new ArrayList<>(
                cores == 0 ? List.of() : List.of(Cores.TASKSET, "-c", String.join(",", Cores.first(cores))));
        command.addAll(List.of(
                Child.jdk("java"),
                "-XX:+UseParallelGC",
                // The compiler's settings of bin/geosieve.
                "-XX:Tier4InvocationThreshold=60000",
                "-XX:Tier4CompileThreshold=200000",
                "-XX:Tier4BackEdgeThreshold=400000",
                "-XX:InlineSmallCode=800",
                "-Xms4g",
                "-Xmx4g",
                "-cp",
                System.getProperty("java.class.path"),
                TrackChain.class.getName(),
                flights.multiplied(fixes).toString(),
                flights.airspace().toString()));
        Stream.of(runs).forEach(run -> command.addAll(Collections.nCopies(repeats, run)));
        System.err.println("Running " + String.join(" and ", runs) + (cores == 1 ? " on one core" : ""));
        try (Child child = new Child(command, Map.of(), folder.resolve(runs[0] + cores + ".log"))) {
            if (child.status(Duration.ofHours(1)) != 0) {
                throw new InputException(child.tail());
            }
            Map<String, Timing> timings = new HashMap<>();
            for (String run : runs) {
                List<Timing> all = child.output()
                        .lines()
                        .filter(line -> line.startsWith(run + " "))
                        .map(line -> line.split(" ", 4))
                        .map(words -> new Timing(
                                Double.parseDouble(words[1]), Double.parseDouble(words[2]), Long.parseLong(words[3])))
                        .toList();
                System.err.println("  " + run + ", seconds: "
                        + all.stream()
                                .map(each -> String.format(
                                        Locale.ROOT, "%.2f (CPU %.2f)", each.seconds(), each.cpuSeconds()))
                                .collect(Collectors.joining(" ")));
                timings.put(
                        run,
                        all.stream()
                                .map(each -> alike(all.get(0), each))
                                .sorted(Comparator.comparingDouble(Timing::seconds))
                                .toList()
                                .get(all.size() / 2));
            }
            return timings;
        }
    }

    private void live(Flights flights, Path folder) throws IOException, InterruptedException {
        System.err.println("Running a member");
        try (LiveFlights live = new LiveFlights(folder, flights.slabs())) {
            if (parts.contains(Part.LATENCY)) {
                double[] millis = live.latencies();
                figure("event_latency_p50_ms", "ms from fix to event, median", millis[millis.length / 2]);
                figure(
                        "event_latency_p99_ms",
                        "ms from fix to event, 99th percentile",
                        millis[millis.length * 99 / 100 - 1]);
            }
            if (parts.contains(Part.CROWD)) {
                LiveFlights.Crowd crowd = live.crowd(entities, folder);
                figure("live_entities", "live entities in a heap of 2 GB", entities);
                figure("live_heap_mb", "  MB of live heap", crowd.liveHeapMegabytes());
                figure("crowd_start_s", "  s for the first three fixes of each", crowd.startSeconds());
                figure("crowd_fixes_per_s", "  fixes/s after those", crowd.fixesPerSecond());
                figure("crowd_checkpoints", "  checkpoints meanwhile", crowd.checkpoints());
                figure("live_stop_s", "  s to save them and stop", crowd.stopSeconds());
            }
        }
    }

    private void quality(Flights flights) throws IOException {
        try (EmbeddedMember member = new EmbeddedMember(false)) {
            for (DataSet set : data == null ? List.of(new DataSet("generated", "aircraft", "200m")) : REAL) {
                Path file = data == null ? flights.multiplied(GENERATED_FIXES) : flights.real(set.name() + ".csv.gz");
                quality(member, set, file, Map.of(TrackSetting.PROFILE, set.profile()));
                quality(
                        member,
                        set,
                        file,
                        Map.of(TrackSetting.PROFILE, set.profile(), TrackSetting.MAX_ERROR, set.bound()));
            }
        }
        quality.printTable();
    }

    private void quality(EmbeddedMember member, DataSet set, Path file, Map<TrackSetting, String> settings) {
        Tally tally = new SynopsisQuery(file, settings, null).run(member.get(), StoredContent.NONE, node -> {});
        TrackTotals totals = (TrackTotals) tally.findings().get(0);
        double compression =
                1 - (double) totals.counts().nodes() / (double) totals.counts().accepted();
        long noise = totals.counts().noise().values().stream()
                .mapToLong(Long::longValue)
                .sum();
        quality.row(
                set.name(),
                settings.getOrDefault(TrackSetting.MAX_ERROR, "none"),
                tally.offered(),
                noise,
                100 * compression,
                totals.fidelity().rmse(),
                totals.fidelity().largest());
        String key = set.name().replace('/', '_') + (settings.containsKey(TrackSetting.MAX_ERROR) ? "_bounded" : "");
        figures.put(key + "_compression", compression);
        figures.put(key + "_rmse_m", totals.fidelity().rmse());
    }
}
