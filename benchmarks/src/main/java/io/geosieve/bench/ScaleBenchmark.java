package io.geosieve.bench;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.testbed.Await;
import io.geosieve.testbed.Child;
import io.geosieve.testbed.Members;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benchmarks/run scale}. */
@Command(name = "scale", description = "Two members against one, each on one core; ten plans on a stream against one.")
final class ScaleBenchmark implements Callable<Integer> {
    private static final int PLANS = 10;
    private static final int WARMING_RUNS = 2;
    private static final double IDLE_CPU_SHARE = 0.4;
    /** A rate leaves out the first second of event time, and the last stays open. */
    private static final int LEAST_SECONDS = 4;

    private static final List<String> AGGREGATES = List.of("AVG", "SUM", "MIN", "MAX", "STDDEV");
    private static final String REGION = "z." + Workload.ID_PROPERTY;
    private static final String JOIN = " JOIN zones z ON ST_Covers(z, p) ";

    private enum Part {
        MEMBERS,
        PLANS
    }

    private record Rates(double stream, double scan) {}

    @Mixin
    private Workload workload = new Workload();

    @Option(names = "--rows", description = "Records that the members read, in whole hundreds of thousands.")
    private int rows = 8_000_000;

    @Option(names = "--plan-rows", description = "Records that are pushed to the plans in a run, likewise.")
    private int planRows = 1_000_000;

    @Option(names = "--repeat", description = "Runs after those that warm up; the median counts.")
    private int repeats = 3;

    @Option(names = "--parts", split = ",", description = "What to measure.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--java-options", description = "Of each member.")
    private String javaOptions = "-Xms1g -Xmx1g";

    private final Figures figures = new Figures("figure", "value");

    @Override
    public Integer call() throws Exception {
        if (Math.min(rows, planRows) < LEAST_SECONDS * PushLoad.PER_SECOND || repeats < 1) {
            throw new UsageException("--rows and --plan-rows must be at least 400000, and --repeat at least 1.");
        }
        if (parts.contains(Part.MEMBERS) && !Cores.canPinTwo()) {
            throw new UsageException("Two members against one need two cores and taskset. Try --parts plans.");
        }
        PushLoad load = new PushLoad(workload.pickups());
        Path folder = Files.createTempDirectory("geosieve-scale");
        try {
            try (Members member = new Members(folder, List.of("127.0.0.1"), javaOptions);
                    GeoSieve geo = member.startAll().connect()) {
                geo.execute(
                        "CREATE LAYER zones FROM ? WITH (id = '" + Workload.ID_PROPERTY + "')",
                        workload.regions().toString());
                if (parts.contains(Part.PLANS)) {
                    plans(member, geo, load);
                }
                if (parts.contains(Part.MEMBERS)) {
                    fill(member, geo, load);
                }
            }
            if (parts.contains(Part.MEMBERS)) {
                Rates one = rates(folder, load, 1);
                Rates two = rates(folder, load, 2);
                figures.report("two members over one, on a stream", "stream_speedup", two.stream() / one.stream());
                figures.report("two members over one, on a history", "scan_speedup", two.scan() / one.scan());
            }
        } finally {
            DataDir.delete(folder);
        }
        figures.print();
        return 0;
    }

    private void plans(Members member, GeoSieve geo, PushLoad load) throws Exception {
        List<Long> matches = matches(load);
        double ten = Run.medianAfter(1, repeats, () -> cpuSeconds(member, geo, load, matches));
        double one = Run.medianAfter(1, repeats, () -> cpuSeconds(member, geo, load, matches.subList(0, 1)));
        double none = Run.medianAfter(0, repeats, () -> cpuSeconds(member, geo, load, List.of()));
        figures.report("CPU seconds to take the records, with no plan", "no_plan_cpu_s", none);
        figures.report("with one plan", "one_plan_cpu_s", one);
        figures.report("with ten plans", "ten_plans_cpu_s", ten);
        figures.report("ten plans over one", "ten_plans_ratio", ten / one);
        figures.report(
                "the same, less the cost of taking the records", "ten_plans_net_ratio", (ten - none) / (one - none));
    }

    /** The member's, while records are pushed to a plan for each of the expected counts. */
    private double cpuSeconds(Members member, GeoSieve geo, PushLoad load, List<Long> matches) {
        int seconds = planRows / PushLoad.PER_SECOND;
        PushLoad.createStream(geo, "lateness = '0s'");
        List<WindowLog> logs = new ArrayList<>();
        while (logs.size() < matches.size()) {
            logs.add(start(geo, logs.size()));
        }
        if (geo.query("SHOW QUERIES").toList().stream().anyMatch(query -> query.integer("queries_in_plan") != 1)) {
            throw new InputException("Some of the queries share a plan.");
        }
        double before = cpuSeconds(member.process(0));
        load.send(geo, 0, seconds);
        for (int plan = 0; plan < logs.size(); plan++) {
            awaitExact(member, logs.get(plan), seconds, matches.get(plan));
        }
        double spent = cpuSeconds(member.process(0)) - before;
        for (int plan = 0; plan < logs.size(); plan++) {
            geo.execute("DROP QUERY plan_" + plan);
        }
        geo.execute("DROP STREAM points");
        return spent;
    }

    private static double cpuSeconds(Child process) {
        return ProcessHandle.of(process.pid())
                        .flatMap(handle -> handle.info().totalCpuDuration())
                        .orElseThrow()
                        .toNanos()
                / 1e9;
    }

    private void fill(Members member, GeoSieve geo, PushLoad load) {
        System.err.println("Filling the stream and its history...");
        int seconds = rows / PushLoad.PER_SECOND;
        PushLoad.createStream(geo, "lateness = '0s', retention = '1d', partitions = 4");
        load.send(geo, 0, seconds);
        Await.until(
                () -> {
                    Row history = geo.query("SHOW HISTORY").toList().get(0);
                    return history.integer("records") == (long) seconds * PushLoad.PER_SECOND
                            && history.integer("recent") == 0;
                },
                member::logs);
        // A compaction that is left would slow down the one member, which is measured first.
        Await.until(() -> isIdle(member.process(0)), member::logs);
        member.process(0).terminate();
    }

    private static boolean isIdle(Child process) {
        double before = cpuSeconds(process);
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        return cpuSeconds(process) - before < IDLE_CPU_SHARE;
    }

    /** Of so many members on the filled data-dir. */
    private Rates rates(Path folder, PushLoad load, int size) throws Exception {
        String options = javaOptions + " -XX:ActiveProcessorCount=1";
        try (Members members = new Members(folder, Collections.nCopies(size, "127.0.0.1"), options);
                GeoSieve geo = members.startAll().connect()) {
            List<String> cores = Cores.first(size);
            for (int member = 0; member < size; member++) {
                pin(folder, members.process(member), cores.get(member));
            }
            long matches = matches(load).get(0);
            Answer answer = JtsJoin.answer(workload.pickups(), PushLoad.PER_SECOND, workload.regions());
            Rates rates = new Rates(
                    Run.medianAfter(WARMING_RUNS, repeats, () -> streamRate(members, geo, matches)),
                    Run.medianAfter(WARMING_RUNS, repeats, () -> scanRate(geo, answer)));
            String who = size == 1 ? "one member" : "two members";
            figures.report(who + ", records/s of a stream", "stream_records_per_s_" + size, rates.stream());
            figures.report(who + ", records/s of a history", "scan_records_per_s_" + size, rates.scan());
            return rates;
        }
    }

    /** Threads that start later inherit the core. It fails if a thread ends meanwhile, and is then tried again. */
    private static void pin(Path folder, Child member, String core) {
        List<String> command = List.of(Cores.TASKSET, "--all-tasks", "--cpu-list", "--pid", core, "" + member.pid());
        Await.until(
                () -> {
                    try (Child taskset = new Child(command, Map.of(), folder.resolve("taskset.log"))) {
                        return taskset.status() == 0;
                    }
                },
                () -> String.join(" ", command));
    }

    /** It is taken between two windows, so that it leaves out the start of the job. */
    private double streamRate(Members members, GeoSieve geo, long matches) {
        int seconds = rows / PushLoad.PER_SECOND;
        WindowLog log = start(geo, 0);
        awaitExact(members, log, seconds, matches);
        geo.execute("DROP QUERY plan_0");
        return (seconds - 3) * 1e9 * PushLoad.PER_SECOND / (log.nanosOf(1000L * (seconds - 2)) - log.nanosOf(1000));
    }

    private double scanRate(GeoSieve geo, Answer ofASecond) {
        int seconds = rows / PushLoad.PER_SECOND;
        long began = System.nanoTime();
        List<Row> result = geo.query("SELECT " + REGION + " AS region, COUNT(*) AS n, AVG(p.fare) AS mean FROM points p"
                        + JOIN + "GROUP BY " + REGION)
                .toList();
        long took = System.nanoTime() - began;
        Map<String, Answer.Totals> expected = new TreeMap<>(ofASecond.regions());
        expected.replaceAll((region, totals) -> new Answer.Totals(seconds * totals.count(), totals.mean()));
        Map<String, Answer.Totals> found = new TreeMap<>();
        result.forEach(row -> found.put(
                String.valueOf(row.string("region")), new Answer.Totals(row.integer("n"), row.number("mean"))));
        new Answer(found).requireSame(new Answer(expected), "JTS");
        return seconds * 1e9 * PushLoad.PER_SECOND / took;
    }

    /** The plans differ in their filter and in their aggregate. */
    private static WindowLog start(GeoSieve geo, int plan) {
        geo.execute("CREATE QUERY plan_" + plan + " AS SELECT " + REGION + ", COUNT(*) AS n, "
                + AGGREGATES.get(plan % AGGREGATES.size()) + "(p.fare) FROM points p [WINDOW INTERVAL '1' SECOND]"
                + JOIN
                + "WHERE p.fare >= " + leastFare(plan) + " GROUP BY " + REGION);
        WindowLog log = new WindowLog();
        geo.subscribeFromStart("plan_" + plan, log);
        return log;
    }

    private static double leastFare(int plan) {
        return plan / 20.0;
    }

    /** What each plan must count in a window, by JTS. */
    private List<Long> matches(PushLoad load) throws IOException {
        JtsJoin join = new JtsJoin(Workload.features(workload.regions()));
        List<Long> matches = new ArrayList<>(Collections.nCopies(PLANS, 0L));
        for (PushLoad.Point point : load.points()) {
            join.probe(point.lon(), point.lat(), region -> {
                for (int plan = 0; plan < PLANS && point.fare() >= leastFare(plan); plan++) {
                    matches.set(plan, matches.get(plan) + 1);
                }
            });
        }
        return matches;
    }

    /** The last window that closes shows that all rows of those before it have come. */
    private static void awaitExact(Members members, WindowLog log, int seconds, long ofAWindow) {
        Await.until(() -> log.hasReached(1000L * (seconds - 1)), members::logs);
        double counted = log.count(0, 1000L * (seconds - 2));
        if (counted != (double) ofAWindow * (seconds - 2)) {
            throw new InputException("A plan counted " + counted + ", and JTS " + ofAWindow * (seconds - 2) + ".");
        }
    }
}
