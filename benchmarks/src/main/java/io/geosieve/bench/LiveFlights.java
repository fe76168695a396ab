package io.geosieve.bench;

import io.geosieve.client.GeoSieve;
import io.geosieve.error.InputException;
import io.geosieve.testbed.Await;
import io.geosieve.testbed.Child;
import io.geosieve.testbed.Members;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tracks on a push stream, on one member with a heap of 2 GB: how soon an event follows its fix, and how many entities fit. */
final class LiveFlights implements AutoCloseable {
    private static final String COLUMNS =
            "columns = 'aircraft_id BIGINT, timestamp TIMESTAMP, longitude, latitude, altitude', format = 'csv', lateness = '0s'";
    private static final int FLEET = 1000;
    private static final long BATCH_MILLIS = 100;
    private static final int WARM_UP_BATCHES = 60;
    private static final int BATCHES = 200;
    private static final int ROUNDS = 24;

    /** In these the aircraft appear and the JVM compiles. */
    private static final int FIRST_ROUNDS = 3;

    private static final double DEGREES_A_ROUND = 0.01;
    private static final int WATCHED_EVERY = 1000;

    private final Members members;
    private final GeoSieve geo;

    /** The rate and the checkpoints are of the time after the first rounds. The live heap is as of a full collection. */
    record Crowd(
            double startSeconds,
            double fixesPerSecond,
            int checkpoints,
            double liveHeapMegabytes,
            double stopSeconds) {}

    LiveFlights(Path folder, Path slabs) {
        members = new Members(folder, List.of("127.0.0.1"), "-Xmx2g");
        geo = members.startAll().connect();
        geo.execute(
                "CREATE LAYER air FROM ? WITH (id = 'volume', floor = 'min_fl', ceiling = 'max_fl', level_scale = 100)",
                slabs.toString());
    }

    /** The milliseconds from sending a batch to the event of the one aircraft in it that crosses a border, sorted. */
    double[] latencies() throws InterruptedException {
        geo.execute(
                "CREATE STREAM few WITH (" + COLUMNS
                        + "); CREATE QUERY crossings AS SELECT entity FROM EVENTS(few, air, profile = 'aircraft') WHERE event = 'enter' AND cause = 'crossed'");
        Map<Long, Long> heard = new ConcurrentHashMap<>();
        geo.subscribe("crossings", row -> heard.put(row.integer("entity"), System.nanoTime()));
        long[] sent = new long[WARM_UP_BATCHES + BATCHES];
        for (int batch = 0; batch < sent.length; batch++) {
            int crossed = batch;
            List<Map<String, Object>> fixes = IntStream.range(0, FLEET)
                    .mapToObj(id -> fix(id, 10_000L * crossed, id <= crossed ? 8.001 : 7.999, 47.5))
                    .toList();
            sent[batch] = System.nanoTime();
            geo.stream("few").send(fixes);
            TimeUnit.NANOSECONDS.sleep(sent[batch] + TimeUnit.MILLISECONDS.toNanos(BATCH_MILLIS) - System.nanoTime());
        }
        Await.until(() -> heard.size() == sent.length - 1, members::logs);
        geo.execute("DROP QUERY crossings");
        return IntStream.range(WARM_UP_BATCHES, sent.length)
                .mapToDouble(batch -> (double) (Objects.requireNonNull(heard.get((long) batch)) - sent[batch]) / 1e6)
                .sorted()
                .toArray();
    }

    /**
     * Follows so many aircraft with a bounded synopsis and 3D links, through a backlog, so that no sender takes the member's
     * cores. Then it stops the member and starts it again. Some cross a border, and each must exit the volume that it entered
     * before.
     */
    Crowd crowd(int entities, Path folder) {
        geo.execute("CREATE STREAM many WITH (" + COLUMNS + ", start = 'earliest')");
        for (int round = 0; round < ROUNDS; round++) {
            send(entities, 1, round, 8 - DEGREES_A_ROUND * (ROUNDS - round));
        }
        long began = System.nanoTime();
        geo.execute(
                "CREATE QUERY crowd AS SELECT entity, labels FROM SYNOPSIS(many, air, profile = 'aircraft', max_error = '200m') WHERE entity % "
                        + WATCHED_EVERY + " = 0");
        Map<String, Set<Long>> byLabel = new ConcurrentHashMap<>();
        geo.subscribe(
                "crowd",
                row -> Stream.of(Objects.requireNonNull(row.string("labels")).split("\\|"))
                        .forEach(label -> byLabel.computeIfAbsent(label, any -> ConcurrentHashMap.newKeySet())
                                .add(row.integer("entity"))));
        String plan = geo.query("SHOW QUERIES").toList().get(0).string("plan");
        File state = folder.resolve("data/streams/" + plan + ".state").toFile();
        double before = awaitOffered((long) entities * FIRST_ROUNDS, () -> {});
        double startSeconds = secondsSince(began);
        began = System.nanoTime();
        Set<Long> resumePoints = new HashSet<>();
        double after = awaitOffered((long) entities * ROUNDS, () -> resumePoints.add(resumePointWritten(state)));
        double rate = (after - before) / secondsSince(began);
        double heap = liveHeap(folder);
        began = System.nanoTime();
        Child stop = members.command("stop");
        double stopSeconds = secondsSince(began);
        if (stop.status() != 0 || members.process(0).status() != 0) {
            throw new InputException("the member did not stop:\n" + stop.tail() + members.logs());
        }
        members.startAll();
        send(entities, WATCHED_EVERY, ROUNDS, 8.001);
        send(entities, WATCHED_EVERY, ROUNDS + 1, 8.011);
        int watched = (entities + WATCHED_EVERY - 1) / WATCHED_EVERY;
        Await.until(
                () -> byLabel.getOrDefault("exit", Set.of()).size() == watched,
                () -> byLabel.keySet() + members.logs());
        return new Crowd(startSeconds, rate, resumePoints.size() - 1, heap, stopSeconds);
    }

    @Override
    public void close() {
        geo.close();
        members.close();
    }

    /** Each aircraft reports at its own moment in a round of 10 s. */
    private void send(int entities, int every, int round, double lon) {
        Iterable<Map<String, Object>> fixes = () -> IntStream.iterate(0, id -> id < entities, id -> id + every)
                .mapToObj(id -> fix(
                        id,
                        10_000L * round + 10_000L * id / entities,
                        Math.rint(lon * 1e6) / 1e6,
                        (44_500 + id % 5000) / 1e3))
                .iterator();
        geo.stream("many").send(fixes);
    }

    /** Returns how many fixes the query has read, once they are at least so many. */
    private double awaitOffered(long fixes, Runnable meanwhile) {
        while (true) {
            meanwhile.run();
            double offered = members.metric(0, "geosieve_records_offered.*crowd");
            if (offered >= (double) fixes) {
                return offered;
            } else if (members.logs().contains("has stopped") || members.logs().contains("OutOfMemory")) {
                throw new InputException("the member did not hold the entities:\n" + members.logs());
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
        }
    }

    private static double secondsSince(long nanos) {
        return (double) (System.nanoTime() - nanos) / 1e9;
    }

    private static long resumePointWritten(File state) {
        return Stream.of(Objects.requireNonNull(state.listFiles((parent, name) -> name.endsWith(".resume"))))
                .mapToLong(File::lastModified)
                .max()
                .orElse(0);
    }

    private static Map<String, Object> fix(int id, long millis, double lon, double lat) {
        return Map.of(
                "aircraft_id",
                id,
                "timestamp",
                Instant.ofEpochMilli(1_780_000_000_000L + millis),
                "longitude",
                lon,
                "latitude",
                lat,
                "altitude",
                35_000);
    }

    private double liveHeap(Path folder) {
        try (Child histogram = new Child(
                List.of(Child.jdk("jcmd"), Long.toString(members.process(0).pid()), "GC.class_histogram"),
                Map.of(),
                folder.resolve("histogram.log"))) {
            histogram.status();
            Matcher total = Pattern.compile("(?m)^Total +\\d+ +(\\d+)").matcher(histogram.output());
            if (!total.find()) {
                throw new InputException("jcmd gave no histogram: " + histogram.tail());
            }
            return Double.parseDouble(total.group(1)) / 1e6;
        }
    }
}
