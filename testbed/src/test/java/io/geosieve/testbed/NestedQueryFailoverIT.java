package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.PushStream;
import io.geosieve.client.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries whose state is in several places: tracks in the lanes of all members, and open windows and joins in the merge. */
class NestedQueryFailoverIT {
    private static final int MEMBERS = 3;
    private static final int VESSELS = 30;
    private static final int HOURS = 9;
    private static final long HOUR = 3_600_000;
    private static final long STEP = 30_000;
    private static final long START = Fleet.START / HOUR * HOUR;
    private static final String COLUMNS =
            "columns = 'vid BIGINT, ts TIMESTAMP, lon, lat, speed DOUBLE', entity = 'vid'";
    private static final String COUNT = """
            WITH crossings AS (SELECT * FROM EVENTS(%s, zones, profile = 'vessel') WHERE event IN ('enter', 'exit'))
            SELECT c.region, d.name AS district, c.event, COUNT(*) AS n
            FROM crossings c [WINDOW INTERVAL '1' HOUR] JOIN districts d ON ST_Covers(d, c)
            GROUP BY c.region, d.name, c.event""";
    private static final String LEGS = """
            SELECT COUNT(*) AS n FROM fleet a [WINDOW INTERVAL '1' HOUR]
            JOIN fleet b ON a.vid = b.vid AND b.time > a.time AND b.time <= a.time + INTERVAL '1' MINUTE""";

    @TempDir
    Path folder;

    private final List<Fleet.Fix> fixes = sail();
    private int sent;

    /** Vessels that cross a border back and forth. After the last hour they stay outside all zones, which moves time on. */
    private static List<Fleet.Fix> sail() {
        Random random = new Random(12);
        List<Fleet.Fix> fixes = new ArrayList<>();
        for (long time = 0; time < (HOURS + 1) * HOUR; time += STEP) {
            for (int vessel = 0; vessel < VESSELS; vessel++) {
                double swing = time < HOURS * HOUR - HOUR / 6 ? Math.cos(time / (3.0 * STEP + 999 * vessel)) : 1;
                fixes.add(new Fleet.Fix(
                        vessel, START + time + vessel, 4 + 0.006 * swing + random.nextDouble(3e-4), 0.5, 9.0));
            }
        }
        return fixes;
    }

    private static String text(Row row) {
        return "%s %s %s %s %d"
                .formatted(
                        row.time("window_start").toInstant(),
                        row.string("region"),
                        row.string("district"),
                        row.string("event"),
                        row.integer("n"));
    }

    private List<String> countsOfTheFile(GeoSieve geo) throws IOException {
        Path file = Files.write(
                folder.resolve("fleet.csv"), fixes.stream().map(Fleet.Fix::csv).toList());
        geo.execute("CREATE STREAM recorded FROM ? WITH (" + COLUMNS + ")", file.toString());
        return geo.query(COUNT.formatted("recorded")).toList().stream()
                .map(NestedQueryFailoverIT::text)
                .toList();
    }

    /** Sends all fixes up to the middle of an hour. */
    private void sendUntil(int hour, PushStream stream) {
        while (sent < fixes.size() && fixes.get(sent).time() < START + hour * HOUR + HOUR / 2) {
            stream.send(fixes.subList(sent, sent + 5 * VESSELS).stream()
                    .map(Fleet.Fix::map)
                    .toList());
            sent += 5 * VESSELS;
        }
    }

    /** Sends until that hour is open, and waits for the rows of the one before. */
    private void flowUntil(int hour, PushStream stream, Tape tape, Members members) {
        sendUntil(hour, stream);
        tape.awaitFinal(START + (hour - 1) * HOUR, members);
    }

    /** Only the member with the merge measures how long results take. */
    private static double[] results(Members members) {
        return IntStream.range(0, MEMBERS)
                .mapToDouble(member -> members.metric(member, "geosieve_result_latency_seconds_count.*\"hourly\""))
                .toArray();
    }

    private int mergingWhileFlowingUntil(int hour, PushStream stream, Tape tape, Members members) {
        double[] before = results(members);
        flowUntil(hour, stream, tape, members);
        Await.until(() -> !Arrays.equals(before, results(members)), members::logs);
        return Arrays.mismatch(before, results(members));
    }

    @Test
    void hourlyCountsOverEventsAndOverAJoinOfStreamsAreExactWhicheverMemberIsKilled() throws IOException {
        try (Members members = Members.of(folder, MEMBERS);
                GeoSieve geo = members.startAll().connect()) {
            geo.execute(
                    "CREATE LAYER zones FROM ?; CREATE LAYER districts FROM ?",
                    Fleet.zones(folder.resolve("zones.geojson"), 0).toString(),
                    Fleet.zones(folder.resolve("districts.geojson"), 3).toString());
            List<String> expected = countsOfTheFile(geo);
            assertThat(expected).hasSize(2 * HOURS);
            geo.execute("CREATE STREAM fleet WITH (format = 'csv', " + COLUMNS + ", lateness = '1m', idle = '1h')");
            geo.execute("CREATE QUERY hourly AS " + COUNT.formatted("fleet"));
            Tape tape = Tape.of(geo, "hourly");
            geo.execute("CREATE QUERY legs AS " + LEGS);
            Tape legs = Tape.of(geo, "legs");
            PushStream stream = geo.stream("fleet");

            int merging = mergingWhileFlowingUntil(1, stream, tape, members);
            sendUntil(2, stream);
            members.process(merging).destroy();
            flowUntil(3, stream, tape, members);

            members.start(merging);
            Await.until(() -> members.get(merging, "/metrics").contains("query=\"hourly\""), members::logs);
            flowUntil(4, stream, tape, members);
            int other = (mergingWhileFlowingUntil(5, stream, tape, members) + 1) % MEMBERS;
            sendUntil(6, stream);
            members.process(other).destroy();
            flowUntil(HOURS, stream, tape, members);

            Await.until(
                    () -> tape.rows.stream()
                                    .map(NestedQueryFailoverIT::text)
                                    .distinct()
                                    .count()
                            >= expected.size(),
                    members::logs);
            assertThat(tape.rows.stream().map(NestedQueryFailoverIT::text)).containsExactlyElementsOf(expected);
            assertThat(tape.gaps).isEmpty();

            legs.awaitFinal(START + (HOURS - 1) * HOUR, members);
            assertThat(legs.rows.stream().map(row -> row.time("window_start")).distinct())
                    .hasSize(HOURS);
            assertThat(legs.rows.stream().map(row -> row.integer("n"))).containsOnly(2 * VESSELS * HOUR / STEP);
        }
    }
}
