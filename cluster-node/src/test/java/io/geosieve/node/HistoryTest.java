package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.jet.Job;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.InvalidRequestException;
import io.geosieve.client.Row;
import io.geosieve.client.Rows;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The life of a push stream's history on a member. */
@Timeout(180)
class HistoryTest {
    private static final String STREAM =
            "STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE', entity = 'vid', lateness = '1s', idle = '1h', retention = '14d')";
    private static final int DAY = 24 * 60;

    @TempDir
    Path folder;

    private Members members;
    private GeoSieve geo;

    @BeforeEach
    void start() throws Exception {
        members = new Members(folder, 1).start();
        geo = members.client().connect();
        geo.execute("CREATE " + STREAM);
        awaitRecorder();
    }

    /** A query waits only 2 s for the history, and on a loaded machine its job takes longer to start. */
    private void awaitRecorder() throws Exception {
        Members.await(
                "the history's job",
                () -> geo.query("SHOW HISTORY").toList().get(0).string("state").equals("running"));
    }

    @AfterEach
    void stop() {
        geo.close();
        members.close();
    }

    /** A record a second, at one speed. */
    private void send(int fromMinute, int toMinute, double speed) {
        geo.stream("v")
                .send(IntStream.range(60 * fromMinute, 60 * toMinute)
                        .mapToObj(second -> Map.of(
                                "vid",
                                second % 5,
                                "time",
                                Inbox.START.plusSeconds(second),
                                "lon",
                                1,
                                "lat",
                                1,
                                "speed",
                                speed))
                        .toList());
    }

    private long count() {
        return geo.query("SELECT COUNT(*) AS n FROM v").toList().get(0).integer("n");
    }

    private void restart() throws Exception {
        geo.close();
        members.node(0).leave();
        members.kill(0);
        members.start();
        geo = members.client().connect();
        awaitRecorder();
    }

    @Test
    void preparedQueryTakesEachRunsValuesAndFollowsTheCatalog() {
        send(0, 1, 10);
        geo.execute("CREATE VIEW w AS SELECT vid, time, speed FROM v");
        String sql = "SELECT vid, speed FROM w WHERE vid = $2 AND time < $1";
        for (long vid = 0; vid < 5; vid++) {
            if (vid == 4) {
                geo.execute("CREATE OR REPLACE VIEW w AS SELECT vid, time, 2 * speed AS speed FROM v");
            }
            assertThat(geo.query(sql, Inbox.START.plusSeconds(5), vid).toList())
                    .extracting(row -> row.integer("vid") + " at " + row.number("speed"))
                    .containsExactly(vid + (vid == 4 ? " at 20.0" : " at 10.0"));
        }
    }

    @Test
    void queryThatStartsInThePastRunsOnWithEachRecordOnce() throws Exception {
        send(0, 30, 10);
        assertThat(count()).isEqualTo(1800);
        geo.execute(
                "CREATE QUERY q AS SELECT COUNT(*) AS n FROM v [WINDOW INTERVAL '1' MINUTE] SINCE TIMESTAMP '2026-03-02 08:04:30'");
        Inbox inbox = new Inbox();
        geo.subscribeFromStart("q", inbox);
        inbox.of(28);
        send(30, 41, 10);
        inbox.of(39);
        assertThat(inbox.rows).extracting(row -> row.integer("n")).hasSize(35).containsOnly(60L);

        try (Rows rows = geo.query("SELECT time FROM v WHERE vid = 0 SINCE TIMESTAMP '2026-03-02 08:40:00'")) {
            send(41, 42, 10);
            Iterator<Row> each = rows.iterator();
            for (int i = 0; i < 24; i++) {
                assertThat(each.next().time("time").toInstant()).isEqualTo(Inbox.START.plusSeconds(2400 + 5 * i));
            }
        }
    }

    @Test
    void windowIsComparedWithThatOfTheDayBeforeAlsoAfterARestart() throws Exception {
        send(0, 3, 10);
        send(3, 20, 20);
        geo.execute("""
                CREATE QUERY q AS SELECT AVG(speed) AS speed, EARLIER(AVG(speed), INTERVAL '1' DAY) AS before, EARLIER(COUNT(*), INTERVAL '1' DAY) AS n
                FROM v [WINDOW INTERVAL '1' MINUTE] HAVING speed < before""");
        Inbox first = new Inbox();
        geo.subscribe("q", first);
        send(DAY, DAY + 6, 15);
        first.of(DAY + 4);
        restart();
        Inbox second = new Inbox();
        geo.subscribe("q", second);
        send(DAY + 6, DAY + 9, 15);
        second.of(DAY + 7);
        assertThat(Stream.concat(first.rows.stream(), second.rows.stream()))
                .extracting(row -> List.of(row.number("speed"), row.number("before"), row.number("n")))
                .hasSize(5)
                .containsOnly(List.of(15.0, 20.0, 60.0));
    }

    @Test
    void windowThatIsOpenAtTheStartOrAtAReplacementIsWholeOrLeftOut() throws Exception {
        String counts = "SELECT COUNT(*) AS n%s FROM v [WINDOW INTERVAL '10' MINUTE] ";
        String compares = counts.formatted(", EARLIER(COUNT(*), INTERVAL '10' MINUTE) AS before");
        String since = counts.formatted("") + "SINCE TIMESTAMP '2026-03-02 08:10:00'";
        send(0, 15, 10);
        assertThat(count()).isEqualTo(900);
        geo.execute("CREATE QUERY fresh AS " + compares + "; CREATE QUERY heir AS " + since + "; CREATE QUERY plain AS "
                + since);
        geo.execute("CREATE OR REPLACE QUERY heir AS " + compares);
        geo.execute("CREATE OR REPLACE QUERY plain AS " + counts.formatted(""));
        send(15, 31, 10);
        for (String name : List.of("fresh", "heir", "plain")) {
            Inbox inbox = new Inbox();
            geo.subscribeFromStart(name, inbox);
            inbox.of(20);
            assertThat(inbox.rows)
                    .as(name)
                    .extracting(row -> row.integer("n"))
                    .hasSize(name.equals("plain") ? 1 : 2)
                    .containsOnly(600L);
        }
    }

    @Test
    void recordsThatFollowTheDeathOfAllMembersAreNotTakenFromTheHistoryToo() throws Exception {
        send(0, 15, 10);
        assertThat(count()).isEqualTo(900);
        geo.execute("""
                CREATE QUERY q AS SELECT COUNT(*) AS n, EARLIER(COUNT(*), INTERVAL '10' MINUTE) AS before
                FROM v [WINDOW INTERVAL '10' MINUTE]""");
        geo.close();
        members.kill(0);
        members.start();
        geo = members.client().connect();
        Inbox inbox = new Inbox();
        geo.subscribe("q", inbox);
        send(15, 21, 10);

        long counted = inbox.of(10).integer("n");
        Row kept = geo.query("SELECT COUNT(*) AS n FROM v WHERE EXTRACT(MINUTE FROM time) BETWEEN 10 AND 19")
                .toList()
                .get(0);
        assertThat(counted).isGreaterThanOrEqualTo(300).isEqualTo(kept.integer("n"));
    }

    @Test
    void historyOutlivesAStopAndAReplacementButNotADrop() throws Exception {
        send(0, 10, 10);
        geo.stream("v").send(List.of(Map.of("vid", 1, "time", Inbox.START, "lon", "east", "lat", 1)));
        Members.await(
                "the reject",
                () -> geo.query("SHOW REJECTS FOR v").toList().stream()
                        .anyMatch(row -> row.string("record").contains("east")));
        restart();
        assertThat(count()).isEqualTo(600);

        assertThatThrownBy(() -> geo.execute("CREATE OR REPLACE " + STREAM.replace("speed", "kmh")))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("DROP STREAM");
        geo.execute("CREATE OR REPLACE " + STREAM.replace("14d", "30d', start = '2030-01-01 00:00:00"));
        send(10, 20, 10);
        assertThat(count()).isEqualTo(1200);
        Row history = geo.query("SHOW HISTORY").toList().get(0);
        assertThat(history.toMap()).containsEntry("records", 1200L).containsEntry("rejected", 1L);

        assertThat(members.http(0, "/metrics").body())
                .contains(
                        "geosieve_history_records{stream=\"v\",} 1200.0",
                        "geosieve_history_stalled{stream=\"v\",} 0.0");

        geo.execute("DROP STREAM v WITH HISTORY; CREATE " + STREAM);
        assertThat(folder.resolve(history.string("folder"))).doesNotExist();
        assertThat(count()).isZero();
    }

    @Test
    void retentionChangesUnderARunningQueryAndOutlivesARestart() throws Exception {
        send(0, 5, 10);
        geo.execute(
                "CREATE QUERY q AS SELECT COUNT(*) AS n FROM v [WINDOW INTERVAL '10' MINUTE] SINCE TIMESTAMP '2026-03-02 08:00:00'");
        Inbox inbox = new Inbox();
        geo.subscribe("q", inbox);
        geo.execute("ALTER STREAM v SET (retention = '30d')");
        send(5, 11, 10);
        assertThat(inbox.of(0).integer("n")).isEqualTo(600);
        restart();
        assertThat(geo.query("SHOW STREAMS").toList().get(0).string("sql")).contains("retention = '30d'");
        assertThat(count()).isEqualTo(660);

        geo.execute("DROP QUERY q; DELETE FROM v WHERE vid = 9");
        assertThatThrownBy(() -> geo.execute("CREATE OR REPLACE " + STREAM.replace("14d", "1ms")))
                .hasMessageContainingAll("would delete 660 of the records", "ALTER STREAM v SET (retention = '1ms')");
        assertThat(geo.execute("ALTER STREAM v SET (retention = '1ms')"))
                .containsExactly("the new retention deletes 660 of its records now");
        Members.await("the records to expire", () -> count() == 0);
    }

    @Test
    void largeAnswerIsPagedAndCanBeCancelledOrSampled() throws Exception {
        send(0, 1500, 10);
        assertThat(geo.query("SELECT * FROM v").toList()).hasSize(90_000);
        try (Rows rows = geo.query("SELECT * FROM v")) {
            assertThat(rows.iterator().next().columns()).containsExactly("vid", "time", "lon", "lat", "speed");
            assertThat(members.node(0).member().getJet().getJobs()).anyMatch(Job::isLightJob);
        }
        Members.await(
                "the job to end",
                () -> members.node(0).member().getJet().getJobs().stream().noneMatch(Job::isLightJob));

        Row sampled = geo.query("SELECT SUM(vid) AS total FROM v FRACTION 10% AT CONFIDENCE 99.99% SEED 1")
                .toList()
                .get(0);
        assertThat(sampled.integer("sampled")).isBetween(8000L, 10_000L);
        assertThat(180_000.0).isBetween(sampled.number("total_low"), sampled.number("total_high"));
    }
}
