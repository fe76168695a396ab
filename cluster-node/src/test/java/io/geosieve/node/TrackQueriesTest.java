package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.cli.Cli;
import io.geosieve.client.GeoSieve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** SYNOPSIS and EVENTS on a member. */
@Timeout(180)
class TrackQueriesTest {
    private static final String VISITS =
            "QUERY visits AS SELECT entity, event, region, cause, load FROM EVENTS(v, zones, expire = '1h', keep_noise = TRUE)";

    @TempDir
    Path folder;

    private Members members;
    private GeoSieve geo;
    private final Inbox inbox = new Inbox();
    private int seen;

    @BeforeEach
    void start() throws Exception {
        members = new Members(folder.resolve("data"), 1).start();
        geo = members.client().connect();
        layer("a", "b");
        geo.execute(
                "CREATE STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, load', lateness = '1s', idle = '200ms')");
    }

    @AfterEach
    void stop() {
        geo.close();
        members.close();
    }

    private void layer(String... names) throws IOException {
        geo.execute(
                "CREATE OR REPLACE LAYER zones FROM ?",
                Files.writeString(folder.resolve("zones.json"), Cli.squares(names))
                        .toString());
    }

    private void send(int vid, int second, double lon) {
        geo.stream("v")
                .send(List.of(Map.of(
                        "vid", vid, "time", Inbox.START.plusSeconds(second), "lon", lon, "lat", 1, "load", second)));
    }

    private void expect(String... rows) throws Exception {
        Members.await(List.of(rows).toString(), () -> inbox.rows.size() >= seen + rows.length);
        assertThat(inbox.rows.subList(seen, seen + rows.length))
                .map(row -> row.integer("entity") + " " + row.string("event") + " " + row.string("region") + " "
                        + row.string("cause") + " " + row.integer("load"))
                .containsExactlyInAnyOrder(rows);
        seen += rows.length;
    }

    @Test
    void noiseThatIsCountedAsRejectedIsListedToo() throws Exception {
        geo.execute("CREATE QUERY visits AS SELECT * FROM EVENTS(v, zones, profile = 'road')");
        send(1, 0, 1);
        send(1, 1, 1);
        send(1, 1, 1);
        send(1, 2, 3);
        send(1, 3, 1);

        Members.await("both", () -> geo.query("SHOW REJECTS FOR v").toList().size() == 2);
        assertThat(geo.query("SHOW REJECTS FOR v").toList())
                .map(row -> row.string("reason") + ", " + row.string("place") + ", " + row.string("record"))
                .containsExactly(
                        "duplicate, entity 1, its fix of 2026-03-02T08:00:01Z",
                        "impossible_speed, entity 1, its fix of 2026-03-02T08:00:02Z");
        assertThat(geo.query("SHOW QUERIES").toList().get(0).integer("rejected"))
                .isEqualTo(2);
    }

    @Test
    void eventsAlternateAcrossANewLayerANewQueryAndAPlannedStopUntilTheEntityIsLost() throws Exception {
        geo.execute("CREATE " + VISITS);
        geo.subscribeFromStart("visits", inbox);
        send(1, 0, 1);
        send(2, 0, 1);
        send(1, 10, 3);
        expect("1 enter a first_seen 0", "2 enter a first_seen 0", "1 exit a crossed 10", "1 enter b crossed 10");

        layer("a", "c");
        expect("1 exit b layer_changed 10", "1 enter c layer_changed 10");
        geo.execute("CREATE OR REPLACE " + VISITS + " WHERE entity < 9");
        send(9, 20, 1);
        send(2, 20, 3);
        expect("2 exit a crossed 20", "2 enter c crossed 20");

        CompletableFuture<?> closed = members.node(0).ended().thenRunAsync(members::close);
        assertThat(members.cli("stop").err()).contains("all state is saved");
        closed.get();
        members.start();
        send(1, 5, 1);
        send(2, 30, 3);
        send(1, 30, 1);
        expect("1 exit c crossed 30", "1 enter a crossed 30");
        Members.await(
                "the late fix",
                () -> geo.query("SHOW REJECTS FOR v").toList().stream()
                        .anyMatch(row -> row.toString().contains("entity 1")));

        IntStream.range(0, 20).forEach(i -> send(9, 4000 + i, 50));
        expect("1 exit a lost 30", "2 exit c lost 30");
        assertThat(inbox.rows).hasSize(seen);
        assertThatThrownBy(() -> geo.execute("DROP LAYER zones")).hasMessageContaining("in use by the query visits");
        geo.execute("DROP QUERY visits");
        assertThat(folder.resolve("data/streams")).isDirectoryNotContaining("glob:**.state");
    }

    @Test
    void overAFileSqlPrintsWhatTheTracksCommandPrints() throws IOException {
        Path fixes = Files.writeString(
                folder.resolve("f.csv"),
                "mmsi,time,lon,lat,load\n7,2026-01-01 02:00,3,1,5\n7,2026-01-01 00:00,1,1,2\nx,2026-01-01 00:00,3,1,4\n7,2026-01-01 00:00,1,1,2\n");
        geo.execute(
                "CREATE STREAM f FROM ?; CREATE LAYER ports FROM ? WITH (points_and_lines = true)",
                fixes.toString(),
                Files.writeString(folder.resolve("p.csv"), "name,wkt\nquay,POINT (3.001 1)\n")
                        .toString());
        assertThat(members.cli("sql", "SELECT * FROM EVENTS(f, zones)").lines())
                .isEqualTo(Cli.run(folder, "tracks @f.csv --emit events --regions @zones.json")
                        .lines())
                .hasSize(5);
        assertThat(members.cli("sql", "SELECT * FROM SYNOPSIS(f, profile = 'road', max_error = '50m')")
                        .lines())
                .isEqualTo(Cli.run(folder, "tracks @f.csv --profile road --max-error 50m")
                        .lines())
                .hasSize(4);
        assertThat(members.cli(
                                "sql",
                                "--format",
                                "geojson",
                                "SELECT p.name FROM f JOIN ports p ON ST_DWithin(p, f, 200) LIMIT 1")
                        .out())
                .contains("{\"type\":\"Point\",\"coordinates\":[3.001,1]}");
    }
}
