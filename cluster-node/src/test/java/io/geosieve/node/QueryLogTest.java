package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.Gap;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.InvalidRequestException;
import io.geosieve.connector.rows.RowLogs;
import io.geosieve.log.Log;
import io.geosieve.log.LogWriter;
import io.geosieve.runtime.jet.StreamJobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The logs of named queries' rows, as subscribers see them. */
@Timeout(180)
class QueryLogTest {
    private static final String OWN = "SELECT n FROM s WHERE n >= 0";
    private static final String SHARED = "SELECT n FROM s WHERE line = 'a'";

    @TempDir
    Path folder;

    private Members members;
    private GeoSieve geo;

    @BeforeEach
    void start() throws Exception {
        members = new Members(folder.resolve("data"), 1).start();
        geo = members.client().connect();
        geo.execute("CREATE STREAM s WITH (columns = 'n BIGINT, line VARCHAR'); CREATE QUERY own AS " + OWN
                + "; CREATE QUERY shared AS " + SHARED + "; CREATE QUERY other AS " + SHARED.replace("'a'", "'b'"));
    }

    @AfterEach
    void stop() {
        geo.close();
        members.close();
    }

    @Test
    void pastRowsAndPositionsOutlastAPlannedRestart() throws Exception {
        Inbox own = new Inbox();
        Inbox shared = new Inbox();
        geo.subscribe("own", own);
        geo.subscribe("shared", shared);
        send(0, 10);
        assertGets(own, 0, 10);
        assertGets(shared, 0, 10);

        stopCluster();
        members.start();
        for (Map.Entry<String, Inbox> query :
                Map.of("own", own, "shared", shared).entrySet()) {
            Inbox all = new Inbox();
            Inbox rest = new Inbox();
            geo.subscribeFromStart(query.getKey(), all);
            geo.subscribeAfter(query.getKey(), query.getValue().rows.get(3).position(), rest);
            assertGets(all, 0, 10);
            assertGets(rest, 4, 10);
        }
        send(10, 20);
        assertGets(own, 0, 20);
        assertGets(shared, 0, 20);
    }

    @Test
    void rowsThatAJobMakesAgainComeOnce() throws Exception {
        Inbox own = new Inbox();
        geo.subscribe("own", own);
        for (int round = 0; round < 3; round++) {
            send(10 * round, 10 * round + 10);
            assertGets(own, 0, 10 * round + 10);
            // A job that is cancelled is started again from its resume point, which is older than these rows.
            StreamJobs.find(members.node(0).member(), plan("own")).orElseThrow().cancel();
        }
        send(30, 31);
        assertGets(own, 0, 31);
    }

    @Test
    void subscriberThatRetentionHasPassedIsToldHowManyRowsItMissed() throws Exception {
        Inbox own = new Inbox();
        Inbox shared = new Inbox();
        geo.subscribe("own", own);
        geo.subscribe("shared", shared);
        List<Log> logs = List.of(log("own"), log("shared"));
        send(0, 10);
        assertGets(own, 0, 10);
        assertGets(shared, 0, 10);
        stopCluster();
        for (Log log : logs) {
            LogWriter writer = log.writer(1);
            writer.open();
            writer.trim(Duration.ofDays(1), 0, Long.MAX_VALUE);
        }
        members.start();
        send(10, 12);
        assertGets(own, 0, 12);
        assertGets(shared, 0, 12);

        Inbox late = new Inbox();
        Inbox lateOfShared = new Inbox();
        Inbox fromStart = new Inbox();
        geo.subscribeAfter("own", own.rows.get(2).position(), late);
        geo.subscribeAfter("shared", shared.rows.get(2).position(), lateOfShared);
        geo.subscribeFromStart("own", fromStart);
        assertGets(fromStart, 10, 12);
        Members.await("the rows that are left", () -> late.rows.size() == 2 && lateOfShared.rows.size() == 2);
        assertThat(late.gaps).singleElement().asString().startsWith("7 rows are missing");
        assertThat(lateOfShared.gaps).singleElement().asString().startsWith("up to 7 rows are missing");
    }

    @Test
    void positionThatTheLogDoesNotHaveIsAGapAndNoSilence() throws Exception {
        Inbox own = new Inbox();
        geo.subscribe("own", own);
        send(0, 1);
        assertGets(own, 0, 1);
        String position = own.rows.get(0).position();

        Inbox ahead = new Inbox();
        geo.subscribeAfter("own", position.substring(0, position.indexOf('-')) + "-500-500", ahead);
        Members.await("a gap", () -> !ahead.gaps.isEmpty());
        assertThat(ahead.gaps).singleElement().matches(Gap::isRestart);

        geo.execute("CREATE OR REPLACE QUERY own AS " + OWN + " AND n < 100");
        send(1, 2);
        assertGets(own, 0, 2);
        Inbox replaced = new Inbox();
        geo.subscribeAfter("own", position, replaced);
        Members.await("the next row", () -> replaced.rows.size() == 1 && ahead.rows.size() == 1);
        assertThat(replaced.gaps).singleElement().asString().contains("replaced");
        assertThatThrownBy(() -> geo.subscribeAfter("own", "7", replaced)).isInstanceOf(InvalidRequestException.class);
    }

    @Test
    void queryStallsVisiblyWhileItsLogIsAwayAndLosesNothing() throws Exception {
        Inbox own = new Inbox();
        geo.subscribe("own", own);
        send(0, 5);
        assertGets(own, 0, 5);

        Files.move(folder.resolve("data/rows"), folder.resolve("away"));
        send(5, 10);
        Members.await("the stall", () -> members.cli("status").err().contains("query own: its rows wait"));
        assertThat(own.rows).hasSize(5);
        Files.move(folder.resolve("away"), folder.resolve("data/rows"));
        assertGets(own, 0, 10);
        Members.await("a healthy cluster", () -> members.cli("status").status() == 0);
    }

    private void stopCluster() throws Exception {
        CompletableFuture<?> closed = members.node(0).ended().thenRunAsync(() -> members.kill(0));
        assertThat(members.cli("stop").status()).isZero();
        closed.get();
    }

    private void send(long from, long to) {
        geo.stream("s")
                .send(LongStream.range(from, to)
                        .mapToObj(n -> Map.<String, Object>of("n", n, "line", "a"))
                        .toList());
    }

    private String plan(String query) {
        return geo.query("SHOW QUERIES").toList().stream()
                .filter(row -> query.equals(row.string("name")))
                .findAny()
                .orElseThrow()
                .string("plan");
    }

    private Log log(String query) {
        return new RowLogs(folder.resolve("data/rows")).rows(plan(query));
    }

    private static void assertGets(Inbox inbox, long from, long to) throws Exception {
        Members.await("the row " + (to - 1), () -> inbox.rows.stream().anyMatch(row -> row.integer("n") == to - 1));
        assertThat(inbox.rows.stream().map(row -> row.integer("n")))
                .isEqualTo(LongStream.range(from, to).boxed().toList());
        assertThat(inbox.gaps).isEmpty();
    }
}
