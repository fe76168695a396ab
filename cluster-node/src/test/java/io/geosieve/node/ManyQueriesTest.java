package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Rows;
import io.geosieve.client.Subscription;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Queries that share plans, through the SDK. */
@Timeout(180)
class ManyQueriesTest {
    static final String STREAM =
            "CREATE STREAM %s WITH (format = 'csv', columns = 'vid BIGINT, time, segment, speed DOUBLE', entity = 'vid', lateness = '1s', idle = '1h'%s)";
    static final String COUNT =
            "CREATE OR REPLACE QUERY %s AS SELECT COUNT(*) AS n FROM %s [WINDOW 1m] WHERE vid IN (%s)";

    @TempDir
    static Path folder;

    private static Members members;
    private static GeoSieve geo;

    @BeforeAll
    static void start() throws Exception {
        members = new Members(folder.resolve("data"), 1).start();
        geo = members.client().connect();
    }

    @AfterAll
    static void stop() {
        geo.close();
        members.close();
    }

    @Test
    void thousandsOfQueriesAreOneJobOneStatusRowAndFewThreads() throws Exception {
        int queries = 1000;
        geo.execute(STREAM.formatted("many", ""));
        geo.execute(script(
                queries,
                i -> "CREATE QUERY p" + i + " AS SELECT speed FROM many WHERE vid = " + i
                        + " AND time = NOW EMIT EVERY INTERVAL '1' MINUTE"));
        int threads = Thread.activeCount();
        Map<Integer, List<Double>> speeds = new ConcurrentHashMap<>();
        List<Subscription> subscriptions = IntStream.range(0, queries)
                .mapToObj(i -> geo.subscribe(
                        "p" + i,
                        row -> speeds.computeIfAbsent(i, first -> new CopyOnWriteArrayList<>())
                                .add(row.number("speed"))))
                .toList();
        Inbox one = new Inbox();

        geo.stream("many")
                .send(IntStream.range(0, 2 * queries)
                        .mapToObj(i -> record(i, 0, i / 2.0))
                        .toList());
        close(geo, "many", 0);

        Members.await("all rows", () -> speeds.size() == queries);
        assertThat(speeds).allSatisfy((i, own) -> assertThat(own).containsExactly(i / 2.0));
        assertThat(Thread.activeCount() - threads).isLessThan(200);
        try (GeoSieve other = members.client().connect()) {
            other.subscribeFromStart("p634", one);
            assertThat(one.of(0).number("speed")).isEqualTo(317);
        }
        assertThat(geo.query("SHOW QUERIES").toList())
                .filteredOn(row -> row.string("sql").contains("FROM many"))
                .hasSize(queries)
                .allMatch(row -> row.integer("queries_in_plan") == queries
                        && row.string("plan").startsWith("shared.p0-"));
        assertThat(members.cli("status").out()).contains("p0 and 999 more").doesNotContain("p634");
        assertThat(members.http(0, "/metrics").body())
                .contains("query=\"*\",plan=\"shared.p0-")
                .doesNotContain("p634");
        assertThat(geo.query("EXPLAIN SELECT speed FROM many WHERE vid IN (5, 6) AND time = NOW EMIT EVERY 1m")
                        .toList())
                .last()
                .matches(row -> row.string("plan")
                        .matches("share a plan .* literals of vid; shared.p0-.* runs for p0 and 999 more"));
        assertThatThrownBy(() -> geo.execute("DROP STREAM many")).hasMessageContaining("p0 and 999 more");

        geo.execute(script(queries, i -> "DROP QUERY p" + i) + "; DROP STREAM many");
        for (Subscription subscription : subscriptions) {
            subscription.ended().get();
        }
        Members.await(
                "the job's end",
                () -> members.node(0).member().getJet().getJobs().stream()
                        .noneMatch(job -> job.getName().contains("shared.p0-")
                                && !job.getStatus().isTerminal()));
    }

    @Test
    void queriesJoinAndLeaveARunningPlan() throws Exception {
        geo.execute(STREAM.formatted("flow", ""));
        Inbox first = follow(geo, "first", "flow", "1");
        send(geo, "flow", 0);
        close(geo, "flow", 0);
        first.of(0);
        Inbox second = follow(geo, "second", "flow", "1, 2");
        send(geo, "flow", 1);
        send(geo, "flow", 2);
        close(geo, "flow", 2);
        first.of(2);
        geo.execute("DROP QUERY first");
        send(geo, "flow", 3);
        close(geo, "flow", 3);
        second.of(3);

        assertThat(counts(first)).containsExactly("0:1", "1:1", "2:1");
        assertThat(counts(second)).containsExactly("2:11", "3:11");
    }

    @Test
    void replacedQueryKeepsItsPlaceWhicheverPlanItGoesTo() throws Exception {
        geo.execute(STREAM.formatted("moves", ""));
        Inbox stays = follow(geo, "stays", "moves", "3");
        Inbox moves = follow(geo, "mover", "moves", "1, 2");
        // The one that keeps its plan is last: a subscriber that finds two replacements at once must report a possible
        // gap.
        List<String> replacements = List.of("3", "2) OR vid IN (3", "1, 2", "1");
        for (int minute = 0; minute < replacements.size(); minute++) {
            send(geo, "moves", minute);
            assertThat(geo.execute(COUNT.formatted("mover", "moves", replacements.get(minute))))
                    .isEmpty();
            close(geo, "moves", minute);
            moves.of(minute);
        }
        stays.of(3);

        assertThat(counts(moves)).containsExactly("0:100", "1:110", "2:11", "3:1");
        assertThat(counts(stays)).containsExactly("0:100", "1:100", "2:100", "3:100");
        assertThat(moves.gaps).isEmpty();
    }

    @Test
    void queryOnAStreamThatStartsEarliestStillReadsTheBacklog() throws Exception {
        geo.execute(STREAM.formatted("early", ", start = 'earliest'"));
        send(geo, "early", 0);
        close(geo, "early", 0);
        geo.execute(COUNT.formatted("e1", "early", "1") + ";" + COUNT.formatted("e2", "early", "2"));
        geo.execute(COUNT.formatted("e3", "early", "3"));

        for (int i = 1; i <= 3; i++) {
            Inbox inbox = new Inbox();
            geo.subscribeFromStart("e" + i, inbox);
            assertThat(inbox.of(0).integer("n")).isEqualTo((long) Math.pow(10, i - 1));
        }
        assertThat(geo.query("SHOW QUERIES").toList())
                .filteredOn(row -> row.string("name").matches("e\\d"))
                .extracting(row -> row.integer("queries_in_plan"))
                .containsExactly(2L, 2L, 1L);
    }

    @Test
    void beyondEightPlansOfAShapeAQueryJoinsOneAndWarnsOfWhatItLeavesOut() {
        geo.execute(STREAM.formatted("capped", ", start = 'earliest'"));
        send(geo, "capped", 0);

        List<List<String>> warnings = IntStream.range(0, 9)
                .mapToObj(i -> geo.execute(COUNT.formatted("c" + i, "capped", i)))
                .toList();

        assertThat(warnings.subList(0, 8)).allMatch(List::isEmpty);
        assertThat(warnings.get(8)).singleElement().asString().contains("c8", "next whole window");
        geo.execute(script(9, i -> "DROP QUERY c" + i));
    }

    @Test
    void scriptStopsAtItsFirstWrongStatementAndKeepsThoseBefore() {
        geo.execute(STREAM.formatted("halts", ""));
        String create = "CREATE QUERY %s AS SELECT %s FROM halts WHERE vid = 1;";

        assertThatThrownBy(() -> geo.execute(create.formatted("h1", "speed")
                        + create.formatted("h2", "sped")
                        + create.formatted("h3", "speed")))
                .hasMessageContaining("sped");
        assertThatThrownBy(() -> geo.execute(create.formatted("h4", "speed")
                        + create.formatted("h4", "speed")
                        + create.formatted("h5", "speed")))
                .hasMessageContaining("there is a query \"h4\"");
        assertThatThrownBy(() -> geo.execute(STREAM.formatted("h1", "")))
                .hasMessageContaining("there is a query \"h1\"");

        assertThat(geo.query("SHOW QUERIES").toList())
                .extracting(row -> row.string("name"))
                .filteredOn(name -> name.matches("h\\d"))
                .containsExactly("h1", "h4");
    }

    @Test
    void selectsThatShareAPlanAreNotCappedAndEndWithTheirClient() throws Exception {
        geo.execute(STREAM.formatted("live", ""));
        try (GeoSieve client = members.client().connect()) {
            List<Rows> selects = IntStream.range(0, 100)
                    .parallel()
                    .mapToObj(i -> client.query("SELECT speed FROM live WHERE vid = ? EMIT REALTIME", i))
                    .toList();
            geo.stream("live")
                    .send(IntStream.range(0, 100).mapToObj(i -> record(i, 0, i)).toList());

            for (int i = 0; i < 100; i++) {
                assertThat(selects.get(i).iterator().next().number("speed")).isEqualTo(i);
            }
        }
        geo.execute("DROP STREAM live");
    }

    @Test
    void listenerThatBlocksHoldsUpNoOtherAndMissesNothing() throws Exception {
        geo.execute(STREAM.formatted("slow", "") + ";"
                + script(2, i -> "CREATE QUERY s" + i + " AS SELECT speed FROM slow WHERE vid = " + i));
        CompletableFuture<Void> gate = new CompletableFuture<>();
        Queue<Double> blocked = new ConcurrentLinkedQueue<>();
        Queue<Double> free = new ConcurrentLinkedQueue<>();
        geo.subscribe("s0", row -> {
            gate.join();
            blocked.add(row.number("speed"));
        });
        geo.subscribe("s1", row -> free.add(row.number("speed")));

        geo.stream("slow")
                .send(IntStream.range(0, 80_000)
                        .mapToObj(i -> record(i % 2, 0, i / 2))
                        .toList());
        Members.await("the other's rows", () -> free.size() >= 40_000);
        gate.complete(null);
        Members.await("the rows that waited", () -> blocked.size() >= 40_000);

        List<Double> all = IntStream.range(0, 40_000).mapToObj(i -> (double) i).toList();
        assertThat(List.copyOf(blocked)).isEqualTo(all);
        assertThat(List.copyOf(free)).isEqualTo(all);
    }

    @Test
    void stationsWithoutCoordinatesAreTestedAgainstTheirLimitsAndThePapersQueryRuns() throws Exception {
        geo.execute(
                STREAM.formatted("vehicles", "") + """
                ; CREATE TABLE limits FROM ?;
                CREATE QUERY above AS SELECT s.vid, AVG(s.speed) AS mean FROM vehicles s [WINDOW INTERVAL '30' MINUTE] JOIN limits l ON l.station = s.vid
                  GROUP BY s.vid, l.most HAVING mean > l.most;
                CREATE QUERY each AS SELECT vid, speed FROM vehicles WHERE speed > 50 EMIT REALTIME;
                CREATE QUERY paper AS SELECT segment, AVG(speed) FROM VEHICLES [WINDOW INTERVAL '1' MINUTE] GROUP BY segment SAMPLE INTERVAL '1' MINUTE""",
                Files.writeString(folder.resolve("limits.csv"), "station,most\n1,45\n2,55\n")
                        .toString());
        Map<String, Inbox> inboxes = Map.of("above", new Inbox(), "each", new Inbox(), "paper", new Inbox());
        inboxes.forEach(geo::subscribe);

        geo.stream("vehicles").send(List.of(record(1, 0, 40), record(2, 0, 40), record(1, 20, 60), record(2, 20, 60)));
        close(geo, "vehicles", 29);

        assertThat(inboxes.get("above").of(0).number("mean")).isEqualTo(50);
        assertThat(inboxes.get("paper").of(20).number("avg")).isEqualTo(60);
        Members.await("the records", () -> inboxes.get("each").rows.size() == 2);
        assertThat(inboxes.get("above").rows)
                .extracting(row -> row.integer("vid"))
                .containsExactly(1L);
    }

    static Inbox follow(GeoSieve client, String name, String stream, String vehicles) {
        Inbox inbox = new Inbox();
        client.execute(COUNT.formatted(name, stream, vehicles));
        client.subscribe(name, inbox);
        return inbox;
    }

    /** The vehicles 1, 2 and 3 report once, ten times and a hundred times. */
    static void send(GeoSieve client, String stream, int minute) {
        client.stream(stream)
                .send(IntStream.range(0, 111)
                        .mapToObj(i -> record(i == 0 ? 1 : i <= 10 ? 2 : 3, minute, 0))
                        .toList());
    }

    static void close(GeoSieve client, String stream, int minute) {
        client.stream(stream).send(Collections.nCopies(Inbox.CLOSING, record(-1, minute + 1, 0)));
    }

    private static Map<String, Object> record(int vehicle, int minute, double speed) {
        return Map.of("vid", vehicle, "time", Inbox.START.plusSeconds(60L * minute + 10), "segment", 1, "speed", speed);
    }

    private static List<String> counts(Inbox inbox) {
        return inbox.rows.stream()
                .map(row -> row.time("window_start").getMinute() + ":" + row.integer("n"))
                .toList();
    }

    private static String script(int statements, IntFunction<String> statement) {
        return IntStream.range(0, statements).mapToObj(statement).collect(Collectors.joining(";\n"));
    }
}
