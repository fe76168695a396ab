package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.cli.Cli;
import io.geosieve.client.GeoSieve;
import io.geosieve.connection.Connection;
import io.geosieve.model.Call;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.state.StateFolder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class FaultyDataDirTest {
    @TempDir
    Path folder;

    @Test
    void queryOutlivesAReplacementThatCannotBeStoredWhichCanThenBeTriedAgain() throws Exception {
        Path catalog = folder.resolve("data/catalog");
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect();
                Connection connection = members.connection(Members.PATIENCE)) {
            Inbox.define(geo, folder, "q");
            Inbox inbox = new Inbox();
            geo.subscribe("q", inbox);
            Request replace = new Request.Execute(
                    UUID.randomUUID().toString(),
                    "CREATE OR REPLACE QUERY q AS SELECT COUNT(*) AS total FROM q_in [WINDOW 1m] WHERE lon < 2",
                    RowCodec.encode(List.of(List.of())),
                    0,
                    null,
                    false);
            Callable<?> refused = () -> {
                Path aside = Files.move(catalog, folder.resolve("aside"));
                Files.createFile(catalog);
                assertThatThrownBy(() -> connection.ask(replace, Reply.Executed.class))
                        .hasMessageContaining("cannot be written");
                return Files.move(aside, catalog, StandardCopyOption.REPLACE_EXISTING);
            };

            refused.call();
            geo.stream("q_in").send(Inbox.records(0, 3));
            geo.stream("q_in").send(Inbox.closing(0));
            assertThat(inbox.of(0).integer("n")).isEqualTo(3);

            refused.call();
            connection.ask(replace, Reply.Executed.class);
            geo.stream("q_in").send(Inbox.records(1, 4));
            geo.stream("q_in").send(Inbox.closing(1));
            assertThat(inbox.of(1).integer("total")).isEqualTo(4);
        }
    }

    @Test
    void queryWhoseLayerIsDamagedKeepsItsStreamAndGoesOnOnceTheLayerIsReplaced() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect()) {
            Inbox.define(geo, folder, "q");
            geo.stream("q_in").send(Inbox.records(0, 3));
            members.node(0).leave();
            members.kill(0);
            DataDir.delete(folder.resolve("data/files"));
            members.start();

            assertThatThrownBy(() -> geo.execute("DROP STREAM q_in")).hasMessageContaining("in use by the query q");
            geo.execute(
                    "CREATE OR REPLACE LAYER q_zones FROM ?",
                    folder.resolve("q.geojson").toString());
            Inbox inbox = new Inbox();
            geo.subscribe("q", inbox);
            geo.stream("q_in").send(Inbox.closing(0));
            assertThat(inbox.of(0).integer("n")).isEqualTo(3);
        }
    }

    private static long savedOffset(Path state) {
        return Checkpoint.of(new StateFolder(state).read())
                .source(0)
                .positions()
                .get(0)
                .offset();
    }

    /** Starts a query of tracks that has saved a vehicle, and returns the folder of its state. */
    private Path startTracks(GeoSieve geo, Inbox inbox) throws Exception {
        geo.execute(
                """
                CREATE LAYER zones FROM ?;
                CREATE STREAM v WITH (format = 'csv', columns = 'vid, time, lon, lat', lateness = '1s', idle = '200ms');
                CREATE QUERY visits AS SELECT * FROM EVENTS(v, zones, keep_noise = TRUE) EMIT REALTIME""",
                Files.writeString(folder.resolve("zones.json"), Cli.squares("a", "b"))
                        .toString());
        Path state = folder.resolve("data/streams/" + shown(geo, "plan") + ".state");
        long start = savedOffset(state);
        geo.subscribeFromStart("visits", inbox);
        geo.stream("v").send(List.of(Map.of("vid", 1, "time", Inbox.START, "lon", 1, "lat", 1)));
        Members.await("the entry", () -> !inbox.rows.isEmpty());
        Members.await("a resume point after it", () -> savedOffset(state) > start);
        return state;
    }

    private static String shown(GeoSieve geo, String column) {
        return String.valueOf(geo.query("SHOW QUERIES").toList().get(0).get(column));
    }

    private static void crossAndExpectNoSecondEntry(GeoSieve geo, Inbox inbox) throws Exception {
        geo.stream("v").send(List.of(Map.of("vid", 1, "time", Inbox.START.plusSeconds(9), "lon", 3, "lat", 1)));
        Members.await("the crossing", () -> inbox.rows.size() >= 3);
        assertThat(inbox.rows).map(row -> row.string("cause")).containsExactly("first_seen", "crossed", "crossed");
    }

    @Test
    void queryWhoseStateCannotBeWrittenGoesOnByItselfAndLosesNoTrack() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect()) {
            Inbox inbox = new Inbox();
            Path state = startTracks(geo, inbox);
            Path aside = Files.move(state, folder.resolve("aside"));
            Files.createFile(state);
            geo.stream("v").send(List.of(Map.of("vid", 1, "time", Inbox.START.plusSeconds(2), "lon", 1, "lat", 1)));
            Members.await("the complaint", () -> shown(geo, "detail").contains("cannot be kept in " + state));

            Files.move(aside, state, StandardCopyOption.REPLACE_EXISTING);
            crossAndExpectNoSecondEntry(geo, inbox);
        }
    }

    @Test
    void damagedStateStopsTheRetriesUntilItIsRestored() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect()) {
            Inbox inbox = new Inbox();
            Path state = startTracks(geo, inbox);
            members.node(0).leave();
            members.kill(0);
            Path point = Stream.of(state.toFile().listFiles())
                    .findFirst()
                    .orElseThrow()
                    .toPath();
            byte[] whole = Files.readAllBytes(point);
            Files.write(point, Arrays.copyOf(whole, whole.length - 1));
            members.start();

            Members.await("the end of the retries", () -> shown(geo, "detail").contains("not tried again"));
            Cli status = members.cli("status");
            assertThat(status.status()).isEqualTo(1);
            assertThat(status.out()).contains(point + " is damaged. Restore that folder from a backup");

            Files.write(point, whole);
            crossAndExpectNoSecondEntry(geo, inbox);
        }
    }

    @Test
    void dataDirThatHangsIsReportedAndHoldsUpNoPush() throws Exception {
        Path format = folder.resolve("data/format");
        Path pipe = folder.resolve("pipe");
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect()) {
            geo.execute("CREATE STREAM v WITH (columns = 'vid, time, lon, lat, speed', retention = '1d')");
            geo.stream("v").send(Inbox.records(0, 1));
            // To open a named pipe that nobody writes is to wait as for a share that hangs.
            assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                    .isZero();
            Files.move(Files.createLink(folder.resolve("link"), pipe), format, StandardCopyOption.ATOMIC_MOVE);
            HazelcastInstance grid = members.node(0).member();
            List<Future<Reply>> statuses = Stream.generate(
                            () -> Call.send(grid, grid.getCluster().getLocalMember(), new Request.Status()))
                    .limit(20)
                    .toList();

            geo.stream("v").send(Inbox.records(0, 1));
            Members.await(
                    "the metric",
                    () -> members.http(0, "/metrics").body().contains("geosieve_history_stalled{stream=\"v\",} 1"));
            Members.await("every status", () -> statuses.stream().allMatch(Future::isDone));
            Cli status = members.cli("status");
            assertThat(status.status()).isEqualTo(1);
            assertThat(status.out()).contains("history,v,stalled", "has not answered");
            assertThat(members.cli("stop").err()).contains("has not answered");

            Files.move(Files.writeString(folder.resolve("format"), "1"), format, StandardCopyOption.ATOMIC_MOVE);
            FileChannel.open(pipe, StandardOpenOption.READ, StandardOpenOption.WRITE)
                    .close();
            Members.await("the folder", () -> members.cli("status").out().contains(",ready,"));
        }
    }
}
