package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.cli.Cli;
import io.geosieve.client.Estimate;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.InvalidRequestException;
import io.geosieve.client.Row;
import io.geosieve.client.Rows;
import io.geosieve.client.Subscription;
import io.geosieve.client.UnavailableException;
import io.geosieve.connection.Connection;
import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.connection.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The SDK against one member. */
@Timeout(120)
class SdkTest {
    @TempDir
    static Path folder;

    private static Members members;
    private static GeoSieve geo;

    @BeforeAll
    static void start() throws Exception {
        members = new Members("geosieve", folder.resolve("data"), 1).start();
        geo = members.client().connect();
    }

    @AfterAll
    static void stop() {
        geo.close();
        members.close();
    }

    @Test
    void pushedRecordsComeBackAsTypedRowsAndMetrics() throws Exception {
        Inbox.define(geo, folder, "typed");
        Inbox inbox = new Inbox();
        Subscription subscription = geo.subscribe("TYPED", inbox);
        geo.stream("typed_in").send(Inbox.records(0, 20_000));
        geo.stream("typed_in").send(List.of(Map.of("time", Inbox.START.plusSeconds(11), "lon", "east", "lat", 1)));
        geo.stream("typed_in").send(Inbox.closing(0));

        Row row = inbox.of(0);
        assertThat(row.string("name")).isEqualTo("a");
        assertThat(row.integer("N")).isEqualTo(20_000);
        assertThat(row.estimate("speed")).isEqualTo(new Estimate(30, 30, 30));
        assertThatThrownBy(() -> row.number("name")).isInstanceOf(IllegalArgumentException.class);
        Members.await(
                "the reject",
                () -> geo.query("SHOW REJECTS FOR typed_in").toList().stream()
                        .anyMatch(reject -> reject.string("record").contains("east")));
        String plan = geo.query("SHOW QUERIES").toList().stream()
                .filter(query -> query.string("name").equals("typed"))
                .findFirst()
                .orElseThrow()
                .string("plan");
        Members.await("a controller", () -> !metrics().contains("geosieve_controller_epoch 0.0"));
        assertThat(metrics())
                .contains(
                        "geosieve_records_offered_total{query=\"typed\",plan=\"" + plan + "\",} 22001.0",
                        "geosieve_records_kept_total{query=\"typed\",plan=\"" + plan + "\",} 22000.0",
                        "geosieve_records_matched_total{query=\"typed\",plan=\"" + plan + "\",} 20000.0",
                        "geosieve_records_rejected_total{query=\"typed\",plan=\"" + plan,
                        "geosieve_sampling_ratio{query=\"typed\",plan=\"" + plan + "\",} 1.0",
                        "geosieve_result_latency_seconds_count{query=\"typed\",plan=\"" + plan,
                        "geosieve_refinement_ratio{",
                        "geosieve_lag_seconds{",
                        "geosieve_ready 1.0",
                        "jvm_memory_bytes_used");

        geo.execute("DROP QUERY typed");
        subscription.ended().get();
        assertThat(inbox.gaps).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void awkwardTextAndTimesSurviveAPush(String format) throws Exception {
        String stream = "awkward_" + format;
        geo.execute(
                "CREATE STREAM " + stream
                        + " WITH (format = ?, columns = 'label VARCHAR, ts, x, y', time = 'ts', lon = 'x', lat = 'y', time_format = 'dd/MM/yyyy HH:mm:ss', time_zone = 'Asia/Tokyo')",
                format);
        List<String> labels = List.of("a,\"b\"", "two\nlines", " padded ", "東京\\");
        try (Rows rows = geo.query("SELECT label, time FROM " + stream + " EMIT REALTIME")) {
            geo.stream(stream)
                    .send(labels.stream()
                            .map(label -> Map.of("LABEL", label, "time", Inbox.START, "lon", 1, "y", 2))
                            .toList());
            Iterator<Row> each = rows.iterator();
            for (String label : labels) {
                Row row = each.next();
                // In CSV, padding is no part of a field, wherever the line comes from.
                assertThat(row.string("label")).isEqualTo(format.equals("csv") ? label.strip() : label);
                assertThat(row.time("time").toInstant()).isEqualTo(Inbox.START);
            }
        }
        assertThatThrownBy(() -> geo.stream(stream).send(List.of(Map.of("lable", "x"))))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("lable", "label");
    }

    @Test
    void replacedLayerTakesEffectInARunningQueryUnlessItLacksWhatThatUses() throws Exception {
        Inbox.define(geo, folder, "swap");
        Inbox inbox = new Inbox();
        geo.subscribe("swap", inbox);
        geo.stream("swap_in").send(Inbox.records(0, 5));
        geo.stream("swap_in").send(Inbox.closing(0));
        assertThat(inbox.of(0).string("name")).isEqualTo("a");

        String nameless = write("nameless.geojson", Cli.squares("c").replace("name", "id"));
        assertThatThrownBy(() -> geo.execute("CREATE OR REPLACE LAYER swap_zones FROM ?", nameless))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContainingAll("swap", "name");
        assertThat(geo.layer("swap_zones").regionsAt(2, 1)).containsExactly("a", "b");

        geo.execute("CREATE OR REPLACE LAYER swap_zones FROM ?", write("new.geojson", Cli.squares("c")));
        assertThat(geo.layer("swap_zones").regionsAt(2, 1)).containsExactly("c");
        geo.stream("swap_in").send(Inbox.records(1, 4));
        geo.stream("swap_in").send(Inbox.closing(1));
        assertThat(inbox.of(1).string("name")).isEqualTo("c");
        assertThat(inbox.of(1).integer("n")).isEqualTo(4);
    }

    @Test
    void subscriptionFollowsAReplacedQueryWhichKeepsItsPlace() throws Exception {
        Inbox.define(geo, folder, "next");
        Inbox inbox = new Inbox();
        geo.subscribe("next", inbox);
        geo.stream("next_in").send(Inbox.records(0, 3));
        geo.stream("next_in").send(Inbox.records(1, 7));
        geo.stream("next_in").send(Inbox.closing(0));
        inbox.of(0);
        geo.execute(
                "CREATE OR REPLACE QUERY next AS SELECT COUNT(*) AS total FROM next_in [WINDOW INTERVAL '1' MINUTE]");
        geo.stream("next_in").send(Inbox.closing(1));
        assertThat(inbox.of(1).integer("total")).isEqualTo(7 + Inbox.CLOSING);
        assertThat(inbox.gaps).isEmpty();
    }

    @Test
    void whatIsInUseCannotBeDroppedAndNamesAreNotTakenTwice() throws Exception {
        Inbox.define(geo, folder, "used");
        for (String refused : List.of(
                "DROP LAYER used_zones",
                "DROP STREAM used_in",
                "CREATE OR REPLACE STREAM used_in WITH (columns = 'time,lon,lat')")) {
            assertThatThrownBy(() -> geo.execute(refused))
                    .isInstanceOf(InvalidRequestException.class)
                    .hasMessageContaining("in use by the query used");
        }
        assertThatThrownBy(() -> geo.execute("CREATE STREAM USED_IN WITH (columns = 'time,lon,lat')"))
                .hasMessageContaining("OR REPLACE");
        assertThatThrownBy(() -> geo.execute("DROP TABLE used_zones")).hasMessageContaining("is a layer");
        assertThatThrownBy(() -> geo.subscribe("usde", row -> {}))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("usde");
        assertThat(geo.query("DESCRIBE used").toList())
                .extracting(row -> row.string("column") + " " + row.string("type"))
                .contains("window_start TIMESTAMP", "name VARCHAR", "n BIGINT", "speed DOUBLE");
        geo.execute("DROP QUERY used; DROP LAYER used_zones; DROP STREAM used_in; DROP QUERY IF EXISTS used");
        assertThat(geo.query("SHOW LAYERS").toList())
                .extracting(row -> row.string("name"))
                .doesNotContain("used_zones");
        assertThat(stored()).doesNotContain("used.geojson");
    }

    @Test
    void fileThatIsRefusedIsNamedAsTheUserKnowsItAndIsNotKept() throws Exception {
        assertThatThrownBy(() -> geo.execute("CREATE LAYER broken FROM ?", write("broken.geojson", "{\"type\":")))
                .hasMessageContaining("broken.geojson")
                .hasMessageNotContaining("data/files");
        assertThat(stored()).doesNotContain("broken.geojson");
    }

    @Test
    void parametersAreDataAndLargeAnswersArePaged() throws Exception {
        String trap = "x' OR 1 = 1 --";
        geo.execute(
                "CREATE STREAM paged FROM ?",
                write("paged.csv", "lon,lat,label\n" + "1,1,some label\n".repeat(100_000) + "2,2," + trap + "\n"));
        assertThat(geo.query("SELECT lon FROM paged WHERE label = ?", trap).toList())
                .singleElement()
                .extracting(row -> row.number("lon"))
                .isEqualTo(2.0);
        assertThat(geo.query("SELECT lon, label FROM paged").toList()).hasSize(100_001);
        assertThat(geo.query("EXPLAIN SELECT COUNT(*) FROM paged").toList()).isNotEmpty();
        assertThatThrownBy(() -> geo.query("SELECT lable FROM paged"))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContainingAll("line 1", "label");
        assertThatThrownBy(() -> geo.query("SELECT ? FROM paged", new Object()))
                .isInstanceOf(InvalidRequestException.class);
    }

    @Test
    void selectsOfAClientThatStopsReadingEndByThemselves() throws Exception {
        geo.execute(
                "CREATE STREAM left_in WITH (columns = 'time,lon,lat'); CREATE STREAM left_file FROM ?",
                write("left.csv", "lon,lat\n" + "1,1\n".repeat(200_000)));
        try (Connection idle = members.connection(Duration.ofMillis(1));
                Rows read = geo.query("SELECT COUNT(*) FROM left_in [WINDOW INTERVAL '1' SECOND]")) {
            Result pages = new Script(idle, "SELECT lon, lat FROM left_file", List.of()).next();
            assertThat(metrics()).contains("geosieve_open_cursors 1.0");
            new Script(idle, "SELECT lon FROM left_in EMIT REALTIME", List.of()).next();
            assertThat(selects()).hasSize(2);

            Members.await(
                    "the leases to end", () -> selects().size() < 2 && metrics().contains("geosieve_open_cursors 0.0"));
            assertThat(selects()).singleElement().asString().contains("COUNT");
            assertThatThrownBy(read::toList).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> {
                        while (pages.next() instanceof Delivery.Cells cells) {
                            assertThat(cells.rows()).hasSizeLessThan(20_000);
                        }
                    })
                    .hasMessageContaining("not read for too long");
        }
        assertThat(selects()).isEmpty();
    }

    @Test
    void messagesNameOptionsAndTheUsersFileButQuoteRowsAsTheyAre() throws IOException {
        geo.execute(
                "CREATE STREAM worded FROM ?",
                write(
                        "worded.csv",
                        "time,from_lon,from_lat,to_lon,to_lat\n" + "2026-03-02 08:00:00,1,1,2,2\n".repeat(20)
                                + "--soon,1,1,2,2\n"));
        Rows rows = geo.query("SELECT MIN(time) FROM worded");
        rows.toList();

        assertThat(rows.warnings())
                .singleElement()
                .asString()
                .contains("the option time_format", " worded.csv, line 22: --soon");
        assertThatThrownBy(() -> geo.query("SELECT lon FROM worded"))
                .hasMessageContainingAll(": worded.csv: ", "the option lon");
        assertThatThrownBy(() -> geo.execute("CREATE STREAM all_files FROM ''")).hasMessageContaining("is empty");
    }

    @Test
    void wrongClusterNameOrTokenIsRefusedWithAClearError() {
        assertThatThrownBy(() -> members.client().clusterName("other").connect())
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("refuses", "\"other\"");
        assertThatThrownBy(() -> members.client().token("not-the-members-token").connect())
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("refuses the token")
                .hasMessageNotContaining("not-the-members-token");
        assertThatThrownBy(() -> members.client().tokenFile(folder.resolve("nowhere")))
                .isInstanceOf(InvalidRequestException.class);
    }

    @Test
    void exampleCompilesAndRuns() throws Exception {
        Path output = folder.resolve("example.out");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "../examples/Fleet.java",
                        members.address(0),
                        "../examples/districts.geojson")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().put("GEOSIEVE_TOKEN", Members.TOKEN);
        Process example = command.start();
        try {
            assertThat(example.waitFor()).as(Files.readString(output)).isZero();
        } finally {
            example.destroyForcibly();
        }
        assertThat(Files.readString(output)).containsPattern("The depot is in \\[(.+)]\\R2026-03-02T08:00Z \\1 40.0");
    }

    private static List<String> selects() {
        return geo.query("SHOW QUERIES").toList().stream()
                .filter(query -> query.string("name").startsWith("#"))
                .map(query -> query.string("sql"))
                .toList();
    }

    private static List<String> stored() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("data/files"))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    private static String metrics() throws Exception {
        return members.http(0, "/metrics").body();
    }

    private static String write(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }
}
