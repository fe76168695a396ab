package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeathOfAllIT {
    /** So many that their tracks need files of their own. */
    private static final int VEHICLES = 3000;

    private static final int ROUNDS = 12;
    private static final long MINUTE = 60_000;
    private static final String EVENTS = "EVENTS(fleet, zones, keep_noise = TRUE)";

    @TempDir
    Path folder;

    /** In each round a quarter of the vehicles report, so that a checkpoint has only changes. */
    private static void send(GeoSieve geo, int from, int to) {
        for (int round = from; round < to; round++) {
            long time = Fleet.START + round * MINUTE;
            double lon = round / 4 % 2 == 0 ? 0.5 : 50;
            geo.stream("fleet")
                    .send(IntStream.iterate(round % 4, vid -> vid < VEHICLES, vid -> vid + 4)
                            .mapToObj(vid -> new Fleet.Fix(vid, time, lon, 0.5, 9.0).map())
                            .toList());
        }
    }

    private boolean hasStateFiles() {
        try (Stream<Path> files = Files.walk(folder.resolve("data/streams"))) {
            return files.anyMatch(file -> file.toString().matches(".*/visits-.*\\.state/[-0-9a-f]{36}"));
        } catch (IOException | UncheckedIOException e) {
            return false; // A checkpoint has deleted a file meanwhile.
        }
    }

    @Test
    void tracksInStateFilesAndTotalsOverTheirEventsOutliveAKillAndAStop() throws IOException {
        try (Members members = Members.of(folder, 1);
                GeoSieve geo = members.startAll().connect()) {
            geo.execute(
                    "CREATE LAYER zones FROM ?",
                    Fleet.zones(folder.resolve("zones.geojson"), 0).toString());
            geo.execute(
                    "CREATE STREAM fleet WITH (format = 'csv', columns = 'vid BIGINT, ts TIMESTAMP, lon, lat, speed DOUBLE',"
                            + " entity = 'vid', lateness = '0s', idle = '1h')");
            geo.execute("CREATE QUERY visits AS SELECT entity, event, cause FROM " + EVENTS);
            geo.execute("CREATE QUERY totals AS SELECT event, COUNT(*) AS n FROM " + EVENTS
                    + " e [WINDOW UNBOUNDED] GROUP BY event EMIT EVERY 1m");
            Tape visits = Tape.of(geo, "visits");
            Tape totals = Tape.of(geo, "totals");

            send(geo, 0, 4);
            Await.until(() -> visits.rows.size() == VEHICLES && hasStateFiles(), members::logs);
            send(geo, 4, 6);
            members.close();
            members.startAll();

            send(geo, 6, 9);
            members.process(0).terminate();
            members.startAll();

            send(geo, 9, ROUNDS);
            // A vehicle outside all zones moves time on, with enough fixes for the clock to believe it.
            geo.stream("fleet")
                    .send(IntStream.range(0, 1100)
                            .mapToObj(
                                    i -> new Fleet.Fix(VEHICLES, Fleet.START + ROUNDS * MINUTE + i, 50, 0.5, 9.0).map())
                            .toList());
            Await.until(() -> visits.rows.size() >= 3 * VEHICLES, members::logs);
            Map<Long, String> stories = visits.rows.stream()
                    .collect(Collectors.groupingBy(
                            row -> row.integer("entity"),
                            Collectors.mapping(
                                    row -> row.string("event") + " " + row.string("cause"), Collectors.joining(", "))));
            assertThat(stories).hasSize(VEHICLES);
            assertThat(stories.values()).containsOnly("enter first_seen, exit crossed, enter crossed");

            List<String> expected = IntStream.rangeClosed(1, ROUNDS)
                    .mapToObj(rounds -> (Math.min(4, rounds) + Math.max(0, rounds - 8)) * VEHICLES / 4 + " exact")
                    .toList();
            Await.until(() -> enters(totals).size() >= ROUNDS, () -> enters(totals) + members.logs());
            assertThat(enters(totals)).isEqualTo(expected);
        }
    }

    private static List<String> enters(Tape totals) {
        return totals.rows.stream()
                .filter(row -> "enter".equals(row.string("event")))
                .map(row -> row.integer("n") + " " + row.string("note"))
                .toList();
    }
}
