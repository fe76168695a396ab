package io.geosieve.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.connection.Connection;
import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.connection.Script;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.node.catalog.EntryFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a DELETE or a DROP of a stream leaves in the data-dir. */
@Timeout(240)
class EraseIT {
    private static final String COLUMNS = "columns = 'vid TEXT, time, lon, lat, driver TEXT', entity = 'vid'";

    /** They share no four bytes with anything else, so that compression leaves them as they are. */
    private static final String SECRET = "Zq7XwK2pLm9";

    private static final String DRIVER = "Hj4YbN8vRt3";
    private static final String DELETE = "DELETE FROM v WHERE vid = '" + SECRET + "'";

    @TempDir
    Path folder;

    private Members members;
    private GeoSieve geo;
    private int seconds;

    @BeforeEach
    void start() throws Exception {
        members = new Members(folder, 1).start();
        geo = members.client().connect();
    }

    @AfterEach
    void stop() {
        geo.close();
        members.close();
    }

    @Test
    void noFileHasTheRecordsWhenTheStatementReturns() throws Exception {
        createHistory();
        send(100);
        assertThat(run("DELETE FROM v WHERE vid = 'nobody'")).isEqualTo("0 records deleted from v");
        assertThat(filesWith(DRIVER))
                .filteredOn(name -> name.endsWith(".parquet"))
                .hasSize(2);
        send(100);

        assertThat(run(DELETE)).isEqualTo("40 records deleted from v");
        assertErased(160);
        send(10);
        assertThat(count("vid = '" + SECRET + "'")).isEqualTo(2);
    }

    @Test
    void deleteThatIsCutShortFinishesByItself() throws Exception {
        createHistory();
        send(100);
        try (GeoSieve other = members.client().connect()) {
            CompletableFuture<?> reply = CompletableFuture.runAsync(() -> other.execute(DELETE));
            Members.await("the DELETE to take effect", this::isErasing);
            members.kill(0);
            assertThat(reply).isNotDone();
        }
        assertThat(isErasing()).isTrue();
        members.start();
        Members.await("the DELETE to finish", () -> !isErasing());
        assertErased(80);
    }

    @Test
    void clientThatRepeatsTheStatementHearsTheFirstCount() throws Exception {
        createHistory();
        send(100);
        CompletableFuture<String> reply = CompletableFuture.supplyAsync(() -> run(DELETE));
        Members.await("the DELETE to take effect", this::isErasing);
        members.kill(0);
        members.start();
        assertThat(reply.get()).isEqualTo("20 records deleted from v");
        assertErased(80);
    }

    @Test
    void replayOfAStreamWithoutHistoryHasOnlyTheRest() throws Exception {
        for (String format : List.of("csv", "json")) {
            geo.execute("CREATE STREAM v WITH (" + COLUMNS + ", partitions = 3, start = 'earliest', format = '" + format
                    + "')");
            send(1);
            send(99);
            String quoted = "\"" + DRIVER + "\",\n" + DRIVER;
            for (String vid : List.of("car1", SECRET)) {
                geo.stream("v")
                        .send(List.of(Map.of(
                                "vid",
                                vid,
                                "time",
                                Inbox.START,
                                "lon",
                                1,
                                "lat",
                                1,
                                "driver",
                                vid.equals(SECRET) ? quoted : "a\n\"b")));
            }
            assertThat(filesWith(DRIVER)).isNotEmpty();

            assertThat(run(DELETE)).isEqualTo("21 records deleted from v");
            assertThat(filesWith(SECRET)).isEmpty();
            assertThat(filesWith(DRIVER)).isEmpty();
            assertThat(run(DELETE)).isEqualTo("0 records deleted from v");

            geo.execute("CREATE QUERY q AS SELECT vid, driver FROM v EMIT REALTIME");
            Inbox inbox = new Inbox();
            geo.subscribeFromStart("q", inbox);
            Members.await("the replay", () -> inbox.rows.size() >= 81);
            assertThat(inbox.rows).hasSize(81).allMatch(row -> row.string("vid").startsWith("car"));
            assertThat(geo.query("SHOW REJECTS FOR v").toList()).isEmpty();
            geo.execute("DROP QUERY q; DROP STREAM v");
        }
    }

    @Test
    void runningQueryForgetsTheEntityAndKeepsTheOthers() throws Exception {
        geo.execute("CREATE STREAM v WITH (" + COLUMNS + ", lateness = '1s', retention = '1d')");
        geo.execute("CREATE QUERY q AS SELECT COUNT(*) AS n FROM v WHERE time = NOW EMIT EVERY INTERVAL '1' MINUTE");
        Inbox inbox = new Inbox();
        geo.subscribe("q", inbox);
        send(90);
        assertThat(inbox.of(0).integer("n")).isEqualTo(5);
        Members.await(
                "a checkpoint",
                () -> filesWith(SECRET).stream().anyMatch(name -> !name.matches(".*/(pushed|history)/.*")));

        assertThat(run(DELETE)).isEqualTo("18 records deleted from v");
        assertThat(filesWith(SECRET)).isEmpty();
        geo.stream("v")
                .send(IntStream.range(90, 130)
                        .mapToObj(second ->
                                Map.of("vid", "car1", "time", Inbox.START.plusSeconds(second), "lon", 1, "lat", 1))
                        .toList());
        assertThat(inbox.of(1).integer("n")).isEqualTo(4);
    }

    @Test
    void dropThatIsCutShortLeavesAllOrNothing() throws Exception {
        createHistory();
        send(100);
        run("DELETE FROM v WHERE vid = 'nobody'");
        for (boolean tookEffect : List.of(false, true)) {
            members.kill(0);
            EntryFiles catalog = new EntryFiles(DataDir.open(folder));
            catalog.admit();
            catalog.markDropping(catalog.readAll().get(0));
            if (tookEffect) {
                catalog.delete("v");
            }
            members.start();
            assertThat(catalog.dropping()).isEmpty();
            assertThat(filesWith(DRIVER).stream().anyMatch(name -> name.endsWith(".parquet")))
                    .isEqualTo(!tookEffect);
        }
        assertThat(folder.resolve("history")).isEmptyDirectory();
        assertThat(filesWith(DRIVER)).isEmpty();
    }

    /** Returns what the statement says that it has done. */
    private String run(String sql) {
        try (Connection connection = members.connection(Members.PATIENCE);
                Result result = new Script(connection, sql, List.of()).next()) {
            return ((Delivery.End) result.next()).message();
        }
    }

    private void createHistory() {
        geo.execute("CREATE STREAM v WITH (" + COLUMNS + ", index = 'driver', partitions = 2, retention = '1d')");
    }

    /** A record a second. Each fifth is of the secret vehicle. */
    private void send(int records) {
        geo.stream("v")
                .send(IntStream.range(seconds, seconds + records)
                        .mapToObj(second -> Map.of(
                                "vid",
                                second % 5 == 0 ? SECRET : "car" + second % 5,
                                "time",
                                Inbox.START.plusSeconds(second),
                                "lon",
                                1,
                                "lat",
                                1,
                                "driver",
                                second % 5 == 0 ? DRIVER : "ann"))
                        .toList());
        seconds += records;
    }

    private void assertErased(long left) throws IOException {
        assertThat(filesWith(SECRET)).isEmpty();
        assertThat(filesWith(DRIVER)).isEmpty();
        assertThat(count("TRUE")).isEqualTo(left);
        assertThat(count("driver IN ('ann', '" + DRIVER + "')")).isEqualTo(left);
        assertThat(count("time = NOW")).isEqualTo(4);
    }

    private long count(String condition) {
        return geo.query("SELECT COUNT(*) AS n FROM v WHERE " + condition)
                .toList()
                .get(0)
                .integer("n");
    }

    private boolean isErasing() {
        return files(folder.toFile()).anyMatch(file -> file.getName().endsWith(".erasing"));
    }

    private List<String> filesWith(String text) throws IOException {
        List<String> found = new ArrayList<>();
        for (File file : files(folder.toFile()).toList()) {
            try {
                if (Files.readString(file.toPath(), ISO_8859_1).contains(text)) {
                    found.add(file.toString());
                }
            } catch (NoSuchFileException e) {
                // The member has just deleted it.
            }
        }
        return found;
    }

    /** Unlike {@link Files#walk}, it does not fail when a file goes meanwhile. */
    private static Stream<File> files(File top) {
        File[] inside = top.listFiles();
        return inside == null ? Stream.of(top) : Stream.of(inside).flatMap(EraseIT::files);
    }
}
