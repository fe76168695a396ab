package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.GeoSieveException;
import io.geosieve.client.Row;
import io.geosieve.client.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One member with a heap of 256 MB, and queries that want more. The same process must live through all of them. */
class MemoryIT {
    private static final int ROWS = 600_000;
    private static final String LARGEST = "the largest was ";

    @TempDir
    static Path folder;

    private static Members members;
    private static GeoSieve geo;

    @BeforeAll
    static void start() throws IOException {
        Files.createDirectory(folder.resolve("tmp"));
        members = new Members(
                folder,
                List.of("127.0.0.1"),
                "-Xmx256m -XX:ActiveProcessorCount=2 -XX:TieredStopAtLevel=1 -Djava.io.tmpdir="
                        + folder.resolve("tmp"));
        geo = members.startAll().connect();
        Stream<String> lines = IntStream.range(0, ROWS)
                .mapToObj(row ->
                        "v" + row + "," + (Fleet.START + row) + ",0." + row % 997 + ",0.5," + row * 7919L % ROWS);
        Path file = Files.write(
                folder.resolve("ids.csv"),
                Stream.concat(Stream.of("vid,time,lon,lat,n"), lines).toList());
        geo.execute("CREATE STREAM s FROM '" + file + "'; CREATE VIEW few AS SELECT n FROM s LIMIT 40;"
                + " CREATE LAYER zones FROM '" + Fleet.zones(folder.resolve("zones.geojson"), 0) + "'");
    }

    @AfterEach
    void memberLivesAndHasItsMemoryBack() {
        assertThat(members.process(0).isAlive()).as(members.logs()).isTrue();
        Await.until(() -> members.metric(0, "geosieve_memory_pool_used_bytes") == 0, members::logs);
        assertThat(answer("SELECT COUNT(*) AS x FROM few")).isEqualTo("40");
        assertThat(members.process(0).output()).doesNotContain("OutOfMemoryError");
    }

    @AfterAll
    static void stop() {
        geo.close();
        members.close();
    }

    @Test
    void ofEightDistinctCountsAtOnceTheLargestFailAndTheRestAreExact() throws Exception {
        List<String> queries = new ArrayList<>(Collections.nCopies(8, "SELECT COUNT(DISTINCT vid) AS x FROM s"));
        queries.add("SELECT COUNT(DISTINCT n % 1000) AS x FROM s");

        List<String> answers = atOnce(queries);

        assertThat(answers.remove(8)).isEqualTo("1000");
        assertThat(answers).contains(Integer.toString(ROWS));
        assertThat(answers)
                .filteredOn(answer -> !answer.equals(Integer.toString(ROWS)))
                .isNotEmpty()
                .allSatisfy(answer -> assertThat(answer).contains(LARGEST + '"' + queries.get(0), "distinct values"));
    }

    @Test
    void eventsOfTooManyEntitiesFailForGoodAndASmallQueryBesideThemStaysExact() {
        geo.execute(
                "CREATE STREAM fleet WITH (format = 'csv', columns = 'vid, time, lon, lat', entity = 'vid', lateness = '1s');"
                        + " CREATE QUERY crowd AS SELECT * FROM EVENTS(fleet, zones) EMIT REALTIME;"
                        + " CREATE QUERY small AS SELECT COUNT(*) AS n FROM fleet [WINDOW 1d]");
        Tape small = Tape.of(geo, "small");
        push(0, 50_000);
        Await.until(() -> members.metric(0, "geosieve_query_memory_bytes\\{query=\"crowd\"") > 1e7, members::logs);
        assertThat(members.command("status").output()).containsPattern("queries hold .* MB: crowd \\d+ MB, small");

        push(50_000, 400_000);

        Await.until(() -> members.command("status").output().contains(LARGEST + "crowd"), members::logs);
        Await.until(() -> small.rows.stream().anyMatch(row -> row.integer("n") == 400_000), small.rows::toString);
        assertThat(members.command("status").output()).contains("crowd,stalled", "small,running", "tracks");
        assertThat(members.metric(0, "geosieve_memory_pool_used_bytes")).isLessThan(1e6);
        geo.execute("DROP QUERY crowd; DROP QUERY small; DROP STREAM fleet");
    }

    @Test
    void continuousQueryWhoseRowsAreTooWideFails() {
        geo.execute("CREATE STREAM fleet WITH (format = 'csv', columns = 'vid, time, lon, lat');"
                + " CREATE QUERY wide AS SELECT vid, '" + "x".repeat(100_000)
                + "' AS padding FROM fleet EMIT REALTIME");

        push(0, 20_000);

        Await.until(() -> members.process(0).output().contains(LARGEST + "wide"), members::logs);
        geo.execute("DROP QUERY wide; DROP STREAM fleet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT vid, AVG(n), MAX(lon) FROM s GROUP BY vid | pairs of window and group
            SELECT s.n * 40 + few.n, COUNT(*) FROM s CROSS JOIN few GROUP BY 1 | pairs of window and group
            SELECT MEDIAN(s.n + few.n) FROM s CROSS JOIN few | APPROX_PERCENTILE
            SELECT ST_Length(ST_MakeLine(ST_Point(lon, lat) ORDER BY few.n)) FROM s CROSS JOIN few | their values
            SELECT * FROM s a JOIN (SELECT * FROM s LIMIT 100000) b ON a.lat = b.lat | a join makes
            SELECT MAX(b.w) FROM few JOIN (SELECT n, RPAD(vid, 2000) AS w FROM s) b ON few.n = b.n | right side of a join
            SELECT COUNT(DISTINCT RPAD(vid, 5000)) FROM s | distinct values
            SELECT n FROM s LIMIT 1 BY RPAD(vid, 2000) | LIMIT BY
            SELECT MAX(w) OVER () FROM (SELECT RPAD(vid, 5000) AS w FROM s) | a window function
            CREATE TABLE copy AS SELECT * FROM s | rows to be stored
            """)
    void queryThatOutgrowsThePoolFailsAndSaysWhy(String sql, String cause) {
        assertThat(answer(sql)).contains(LARGEST, cause);
    }

    @Test
    void sortsOfMoreThanTheHeapSpillAndLeaveNoFile() throws IOException {
        String wide = "(SELECT n, RPAD(vid, 500) AS w FROM s)";
        long next = 0;
        for (Row row : geo.query("SELECT n, LEFT(w, 1) FROM " + wide + " ORDER BY n, w")) {
            assertThat(row.integer("n")).isEqualTo(next++);
        }
        assertThat(next).isEqualTo(ROWS);
        assertThat(answer("SELECT MAX(r) AS x FROM (SELECT RANK() OVER (PARTITION BY n % 100 ORDER BY w) AS r FROM "
                        + wide + ")"))
                .isEqualTo(Integer.toString(ROWS / 100));
        try (Stream<Path> files = Files.list(folder.resolve("tmp"))) {
            assertThat(files).noneMatch(file -> file.toString().contains("spill"));
        }
    }

    @Test
    void ofThirtyTwoQueriesWhoseClientsStopReadingMostGoOnLater() {
        List<Rows> unread = Stream.generate(() -> geo.query("SELECT *, RPAD(vid, 100) FROM s LIMIT 30000"))
                .limit(32)
                .toList();

        List<String> counts = unread.stream()
                .map(rows -> orFailure(() -> rows.toList().size()))
                .toList();

        assertThat(counts).allMatch(count -> count.equals("30000") || count.contains(LARGEST));
        assertThat(Collections.frequency(counts, "30000")).isGreaterThan(16);
    }

    @Test
    void largestQueryGivesItsMemoryBackEvenWhileItsClientIsNotReading() {
        try (Rows unread = geo.query("SELECT vid, COUNT(*) FROM (SELECT * FROM s LIMIT 200000) GROUP BY vid")) {
            Await.until(() -> members.metric(0, "geosieve_memory_pool_used_bytes") > 1e8, members::logs);

            assertThat(answer("SELECT COUNT(DISTINCT vid) AS x FROM s")).isEqualTo(Integer.toString(ROWS));
            assertThatThrownBy(unread::toList).hasMessageContaining(LARGEST + "\"SELECT vid, COUNT(*)");
        }
    }

    @Test
    void explainAnalyzeShowsTheShareOfThePool() {
        List<Row> plan =
                geo.query("EXPLAIN ANALYZE SELECT COUNT(DISTINCT n) FROM s").toList();

        assertThat(plan.get(plan.size() - 1).string("plan")).matches("memory: at most \\d\\d MB of the pool's 141 MB");
    }

    private static void push(int from, int to) {
        Iterable<Map<String, Object>> fixes = () -> IntStream.range(from, to)
                .mapToObj(id -> Map.<String, Object>of(
                        "vid", "v" + id, "time", Instant.ofEpochMilli(Fleet.START + id), "lon", 0.5, "lat", 0.5))
                .iterator();
        geo.stream("fleet").send(fixes);
    }

    private static List<String> atOnce(List<String> queries) throws InterruptedException, ExecutionException {
        ExecutorService clients = Executors.newCachedThreadPool();
        List<String> answers = new ArrayList<>();
        for (Future<String> answer : clients.invokeAll(
                queries.stream().<Callable<String>>map(sql -> () -> answer(sql)).toList())) {
            answers.add(answer.get());
        }
        clients.shutdown();
        return answers;
    }

    /** The column x of the first row, or the message of the failure. */
    private static String answer(String sql) {
        return orFailure(
                () -> sql.startsWith("SELECT") ? geo.query(sql).toList().get(0).get("x") : geo.execute(sql));
    }

    private static String orFailure(Supplier<?> result) {
        try {
            return String.valueOf(result.get());
        } catch (GeoSieveException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
