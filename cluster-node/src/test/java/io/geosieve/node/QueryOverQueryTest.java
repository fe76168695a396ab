package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.Gap;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.client.RowListener;
import io.geosieve.client.Subscription;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Named queries as relations: read by other queries, and kept as histories. */
@Timeout(180)
class QueryOverQueryTest {
    private static final Instant START = Instant.parse("2026-03-02T08:00:00Z");
    private static final String STREAM =
            "CREATE STREAM %s WITH (columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, word VARCHAR', entity = 'vid', lateness = '%s', idle = '%s')";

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
    void readerSeesEachWindowOnceWhenItIsFinal() throws Exception {
        geo.execute(STREAM.formatted("a", "0s", "100ms")
                + "; CREATE QUERY minutes AS SELECT vid, COUNT(*) AS n FROM a [WINDOW 1m] GROUP BY vid"
                + "; CREATE QUERY totals AS SELECT SUM(n) AS n, COUNT(*) AS groups FROM minutes [WINDOW 2m]"
                + "; CREATE QUERY each AS SELECT SUM(n) AS n FROM minutes GROUP BY window_start");
        Inbox minutes = follow("minutes");
        Inbox totals = follow("totals");
        Inbox each = follow("each");
        send("a", 1, IntStream.range(0, 30));
        Members.await("a provisional row", () -> !minutes.rows.isEmpty());
        assertThat(minutes.rows.get(0).string("note")).contains("provisional");
        send("a", 2, IntStream.range(30, 130));

        assertThat(finalRows(totals, 1))
                .singleElement()
                .matches(row -> row.integer("n") == 120 && row.integer("groups") == 3);
        assertThat(finalRows(each, 2)).extracting(row -> row.integer("n")).containsExactly(60L, 60L);
    }

    @Test
    void readerKeepsTheTimeOfTheQueryThatItReadsEvenWhileThatHasNoRows() throws Exception {
        geo.execute(STREAM.formatted("b", "90s", "1h")
                + "; CREATE QUERY one AS SELECT vid, time FROM b WHERE vid = 1"
                + "; CREATE QUERY two AS SELECT vid, time FROM b WHERE vid = 2"
                + "; CREATE QUERY counts AS SELECT COUNT(*) AS n FROM one [WINDOW 1m]");
        Inbox counts = follow("counts");
        send("b", 1, IntStream.range(30, 130));
        send("b", 2, IntStream.range(40, 50));
        // These are out of order, but within the stream's lateness.
        send("b", 1, IntStream.range(0, 30));
        send("b", 3, IntStream.range(130, 220));

        assertThat(finalRows(counts, 2)).extracting(row -> row.integer("n")).containsExactly(60L, 60L);
    }

    @Test
    void readerCountsEachRowOnceThroughTheDeathOfTheMember() throws Exception {
        geo.execute(STREAM.formatted("f", "0s", "1h")
                + "; CREATE QUERY fixes AS SELECT vid, time FROM f"
                + "; CREATE QUERY fixes_counted AS SELECT COUNT(*) AS n FROM fixes [WINDOW 1m]");
        Inbox counted = follow("fixes_counted");
        send("f", 1, IntStream.range(0, 90));
        finalRows(counted, 1);
        members.kill(0);
        members.start();
        send("f", 1, IntStream.range(90, 190));

        assertThat(finalRows(counted, 3)).extracting(row -> row.integer("n")).containsExactly(60L, 60L, 60L);
        assertThat(counted.gaps).isEmpty();
    }

    @Test
    void keptRowsComeBackJustAsSubscribersGotThem() throws Exception {
        geo.execute(STREAM.formatted("c", "5s", "1h") + """
                ; CREATE QUERY odd WITH (retention = '90d') AS
                SELECT vid, time, NULLIF(lon, 1) AS lon, lat * 1000 AS lat, speed / 3 AS "a.b", word, speed > 1 AS fast,
                       ST_Point(speed / 7, lat) AS geometry, speed * INTERVAL '1' HOUR AS span, 'Feature' AS type
                FROM c;
                CREATE QUERY timeless WITH (retention = '1d', index = 'word') AS SELECT word, speed FROM c""");
        Inbox odd = follow("odd");
        Inbox timeless = follow("timeless");
        send("c", 1, IntStream.range(0, 4));
        send("c", 2, IntStream.range(4, 6));
        Members.await("all rows", () -> odd.rows.size() == 6 && timeless.rows.size() == 6);

        assertKept("SELECT * FROM odd ORDER BY time", odd.rows);
        assertKept(
                "SELECT * FROM odd WHERE vid = 1 AND time > '2026-03-02 08:00:01' ORDER BY time",
                odd.rows.subList(2, 4));
        assertKept("SELECT * FROM timeless WHERE word = 'é \"2\"'", timeless.rows.subList(2, 3));
        assertThat(geo.query("SHOW HISTORY").toList().toString()).contains("odd", "timeless");
        assertThatThrownBy(() -> geo.execute("CREATE QUERY w AS SELECT COUNT(*) FROM timeless [WINDOW 1m]"))
                .hasMessageContaining("windows need a time");
        assertThatThrownBy(() -> geo.execute("CREATE OR REPLACE QUERY odd AS SELECT vid FROM c WHERE vid = 1"))
                .hasMessageContaining("has a history");

        assertThatThrownBy(() -> geo.execute("DROP QUERY odd")).hasMessageContaining("DROP QUERY odd WITH HISTORY");
        geo.execute("DROP QUERY odd WITH HISTORY; DROP QUERY timeless WITH HISTORY");
        assertThat(folder.resolve("data/history")).isEmptyDirectory();
    }

    @Test
    void queryThatOthersReadIsNeitherDroppedNorReplaced() {
        geo.execute(STREAM.formatted("d", "5s", "1h") + """
                ; CREATE QUERY shares AS SELECT vid, time FROM d WHERE vid = 1;
                CREATE OR REPLACE QUERY shares AS SELECT vid, time, speed FROM d WHERE vid = 1;
                CREATE QUERY over_shares AS SELECT speed FROM shares WHERE vid = 1;
                CREATE QUERY alone AS SELECT vid, time FROM d;
                CREATE VIEW v AS SELECT vid FROM alone;
                CREATE QUERY over_view AS SELECT vid FROM v""");
        Map.of(
                        "DROP QUERY shares", "in use by the query over_shares",
                        "CREATE OR REPLACE QUERY shares AS SELECT vid FROM d WHERE vid = 2",
                                "in use by the query over_shares",
                        "DROP QUERY alone", "in use by the query over_view",
                        "CREATE OR REPLACE QUERY alone AS SELECT vid FROM d", "in use by the query over_view",
                        "CREATE OR REPLACE QUERY over_view AS SELECT vid FROM over_view", "cannot read itself",
                        "SELECT vid FROM alone", "needs a query's history",
                        "CREATE QUERY x WITH (retention = '1d', entity = 'no') AS SELECT vid FROM d", "no column",
                        "CREATE QUERY x WITH (retension = '1d') AS SELECT vid FROM d", "Did you mean",
                        "CREATE QUERY x WITH (index = 'vid') AS SELECT vid FROM d", "with a retention")
                .forEach((statement, refusal) -> assertThatThrownBy(() -> geo.execute(statement), statement)
                        .hasMessageContaining(refusal));
        geo.execute("DROP QUERY over_shares; DROP QUERY shares; DROP QUERY over_view; DROP VIEW v; DROP QUERY alone");
    }

    @Test
    void logKeepsToTheLimitsOfItsQuery() throws Exception {
        geo.execute(STREAM.formatted("e", "5s", "1h")
                + "; CREATE QUERY brief WITH (log_retention = '1s') AS SELECT vid FROM e");
        Inbox first = follow("brief");
        send("e", 1, IntStream.range(0, 3));
        Members.await("the rows", () -> first.rows.size() == 3);

        Members.await("a gap", () -> {
            CompletableFuture<Object> heard = new CompletableFuture<>();
            RowListener listener = new RowListener() {
                @Override
                public void onRow(Row row) {
                    heard.complete(row);
                }

                @Override
                public void onGap(Gap gap) {
                    heard.complete(gap);
                }
            };
            Subscription again = geo.subscribeAfter("brief", first.rows.get(0).position(), listener);
            try (again) {
                return heard.get().toString().startsWith("2 rows are missing");
            }
        });
    }

    private static Inbox follow(String query) {
        Inbox inbox = new Inbox();
        geo.subscribeFromStart(query, inbox);
        return inbox;
    }

    private static void send(String stream, int vid, IntStream seconds) {
        List<String> words = List.of("007", "N/A", "é \"2\"", " x\ny ", "null", "1.10");
        geo.stream(stream)
                .send(seconds.mapToObj(second -> Map.<String, Object>of(
                                "vid",
                                vid,
                                "time",
                                START.plusSeconds(second),
                                "lon",
                                vid,
                                "lat",
                                1.5,
                                "speed",
                                second * 1.1,
                                "word",
                                words.get(second % words.size())))
                        .toList());
    }

    private static List<Row> finalRows(Inbox inbox, int count) throws Exception {
        Predicate<Row> isFinal = row -> !row.string("note").contains("provisional");
        Members.await(
                count + " final rows", () -> inbox.rows.stream().filter(isFinal).count() >= count);
        return inbox.rows.stream().filter(isFinal).toList();
    }

    /** A history's job may still be starting. */
    private static void assertKept(String select, List<Row> rows) throws Exception {
        Members.await("the history", () -> geo.query(select).toList().size() >= rows.size());
        assertThat(geo.query(select).toList()).isEqualTo(rows);
    }
}
