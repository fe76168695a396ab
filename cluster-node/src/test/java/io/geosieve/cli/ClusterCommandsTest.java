package io.geosieve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.client.Rows;
import io.geosieve.connection.Connection;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.node.Inbox;
import io.geosieve.node.Members;
import io.geosieve.node.Node;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ClusterCommandsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"sql", "node", "stop", "send", "watch", "status"})
    void helpHasAnExample(String command) {
        assertThat(Cli.run(folder, command + " --help").out()).contains("Example:", "geosieve " + command);
        assertThat(Cli.run(folder, "--help").out()).contains("  " + command + " ");
    }

    @Test
    void embeddedSqlReadsFilesInPlaceAndStopsAtTheFirstError() throws IOException {
        Path points = write("p.csv", "lon,lat\n1,1\n3,1\n3,1\n");
        String script =
                "CREATE LAYER z FROM '%s'; CREATE STREAM p FROM '%s';%nSELECT z.name, COUNT(*) AS n FROM p JOIN z ON ST_Covers(z, p) GROUP BY z.name;"
                        .formatted(write("z.geojson", Cli.squares("a", "b")), points);
        write("s.sql", script);
        assertThat(Cli.run(folder, "sql -f @s.sql --output @out.geojson").lines())
                .isEmpty();
        assertThat(Cli.json(folder.resolve("out.geojson"))
                        .at("/features/1/geometry/type")
                        .asText())
                .isEqualTo("Polygon");
        assertThat(Cli.run(folder, "sql -f @s.sql --output @p.csv").status()).isNotZero();

        Cli failed = Cli.run((script + "\nSELECT nothing FROM p; SHOW LAYERS").getBytes(StandardCharsets.UTF_8), "sql");
        assertThat(failed.out().lines()).containsExactly("name,n", "a,1", "b,2");
        assertThat(failed.status()).isEqualTo(2);
        assertThat(failed.err()).contains("line 3");
    }

    @Test
    void shellTakesStatementsOverSeveralLinesAndSurvivesAnError() throws Exception {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        StringWriter rows = new StringWriter();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), said, new PrintStream(said, true, StandardCharsets.UTF_8), false, false);
        byte[] typed =
                "SELEC 1;\nCREATE STREAM s\nWITH (columns = 'time,lon,lat', separator = ';'\n);\nhelp\nSHOW STREAMS;\nexit\n"
                        .getBytes(StandardCharsets.UTF_8);
        try (Node node = Node.embedded();
                Connection connection = Connection.within(node.member(), ClusterFlags.PATIENT);
                org.jline.terminal.Terminal console =
                        new DumbTerminal(new ByteArrayInputStream(typed), OutputStream.nullOutputStream())) {
            Shell.run(
                    console,
                    folder.resolve("history"),
                    new ResultPrinter(terminal, connection, OutputFormat.CSV, rows),
                    terminal);
        }
        assertThat(said.toString(StandardCharsets.UTF_8))
                .containsOnlyOnce("error: ")
                .contains("docs/sql.md");
        assertThat(rows.toString()).contains("CREATE STREAM s");
    }

    @Test
    void sendMatchesColumnsByNameAndWatchPrintsUntilTheDrop() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start()) {
            members.cli(
                            "sql",
                            "CREATE STREAM s WITH (columns = 'vid VARCHAR, time, lon, lat, speed DOUBLE, spare'); CREATE QUERY q AS SELECT vid, time, lon, speed FROM s EMIT REALTIME")
                    .lines();
            Path out = folder.resolve("rows");
            PipedInputStream printed = new PipedInputStream(1 << 16);
            Terminal terminal = new Terminal(
                    InputStream.nullInputStream(),
                    new PipedOutputStream(printed),
                    new PrintStream(OutputStream.nullOutputStream()),
                    false,
                    false);
            Path file = write(
                    "p.csv",
                    "Speed;Latitude;Longitude;Timestamp;VID;other\n1,5;2,5;3,5;25.03.2026 08:00:00;007;x\n;2,5;4,5;25.03.2026 08:00:01;008;x\n1;no;1;25.03.2026 08:00:01;009;x\n");
            Cli sent = members.cli("send", "s", file.toString(), "--rate", "1000");
            assertThat(sent.status()).as(sent.err()).isZero();
            assertThat(sent.err()).contains("sent 2 records", "1 row rejected", "spare");

            CompletableFuture<Integer> watch = CompletableFuture.supplyAsync(
                    () -> new Main(terminal).run(members.with("watch", "q", "--from-start")));
            BufferedReader lines = new BufferedReader(new InputStreamReader(printed, StandardCharsets.UTF_8));
            assertThat(lines.readLine()).startsWith("vid,time,lon,speed");
            assertThat(lines.readLine()).startsWith("007,2026-03-25T08:00:00Z,3.5,1.5");
            assertThat(lines.readLine()).startsWith("008,2026-03-25T08:00:01Z,4.5,");
            Members.await(
                    "a healthy cluster",
                    () -> members.cli("status", "--format", "jsonl", "--output", out.toString())
                                    .status()
                            == 0);
            assertThat(out).content().contains("\"kind\":\"member\"", "\"kind\":\"controller\"", "\"name\":\"q\"");
            members.cli("sql", "DROP QUERY q").lines();
            assertThat(watch.get()).isZero();
            assertThat(members.cli("watch", "q").status()).isEqualTo(2);
        }
    }

    @Test
    void watchGoesOnAfterAPositionThatItPrinted() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect()) {
            geo.execute("CREATE STREAM s WITH (columns = 'n BIGINT'); CREATE QUERY q AS SELECT n FROM s");
            geo.stream("s").send(List.of(Map.of("n", 1), Map.of("n", 2)));

            BufferedReader first = watch(members, "--from-start", "--positions");
            assertThat(first.readLine()).isEqualTo("n,note,geosieve_position");
            BufferedReader second = watch(members, "--after", first.readLine().substring("1,exact,".length()));
            assertThat(List.of(second.readLine(), second.readLine())).containsExactly("n,note", "2,exact");
            assertThat(members.cli("watch", "q", "--after", "first").err()).contains("no position");

            geo.execute("DROP QUERY q");
            assertThat(second.readLine()).isNull();
            assertThat(first.lines()).hasSize(1);
        }
    }

    /** What it prints until the query q is dropped. */
    private static BufferedReader watch(Members members, String... flags) throws IOException {
        PipedInputStream printed = new PipedInputStream(1 << 16);
        PrintStream out = new PrintStream(new PipedOutputStream(printed), true, StandardCharsets.UTF_8);
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), out, new PrintStream(OutputStream.nullOutputStream()), false, false);
        String[] command = members.with(
                Stream.concat(Stream.of("watch", "q"), Stream.of(flags)).toArray(String[]::new));
        new Thread(() -> {
                    try (out) {
                        new Main(terminal).run(command);
                    }
                })
                .start();
        return new BufferedReader(new InputStreamReader(printed, StandardCharsets.UTF_8));
    }

    @Test
    void sendReadsItsFilesTogetherAndSendsDatesOnlyIfTheyAreNamed() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start()) {
            String options = "columns = 'time, lon, lat', time_zone = 'Europe/Berlin', retention = '36500d'";
            members.cli("sql", "CREATE STREAM s WITH (" + options + ")").lines();
            Path first = write("a.csv", "time,lon,lat\n10/11/2024 12:00,1,1\n");
            Path second =
                    write("b.csv", "time,lon,lat\n10/27/2024 01:50,1,1\n10/27/2024 02:50,1,1\n10/27/2024 02:10,1,1\n");
            String dates = write("c.csv", "date,lon,lat\n2024-10-28,1,1\n").toString();

            assertThat(members.cli("send", "s", dates).err()).contains("without a time of day");
            members.cli("send", "s", first.toString(), second.toString()).lines();
            members.cli("send", "s", dates, "--time", "date").lines();

            assertThat(members.cli("sql", "SELECT time FROM s ORDER BY time").lines())
                    .containsExactly(
                            "time",
                            "2024-10-11T12:00:00+02:00",
                            "2024-10-27T01:50:00+02:00",
                            "2024-10-27T02:50:00+02:00",
                            "2024-10-27T02:10:00+01:00",
                            "2024-10-28T00:00:00+01:00");
        }
    }

    @Test
    void sendTakesTheStreamsOwnColumnsAndZoneAndAtSigtermTellsHowFarItCame() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect()) {
            geo.execute(
                    "CREATE STREAM s WITH (lon = 'to_x', lat = 'to_y', time = 'arrival', time_zone = 'Asia/Tokyo')");
            String file = write(
                            "p.csv",
                            "lon,lat,time,To_X,To_Y,arrival\n"
                                    + "1,2,2026-03-02 08:00:00,3,4,2026-03-02 09:00:00\n".repeat(1000))
                    .toString();
            Process send = Cli.process("-Xmx256m", members.with("send", "s", file, "--rate", "5"))
                    .redirectOutput(folder.resolve("said").toFile())
                    .start();
            try (Rows rows = geo.query("SELECT lon, lat, time FROM s EMIT REALTIME")) {
                Iterator<Row> each = rows.iterator();
                each.next();
                assertThat(each.next().toMap().values())
                        .startsWith(3.0, 4.0, OffsetDateTime.parse("2026-03-02T09:00+09:00"));

                send.destroy();
                assertThat(send.waitFor()).isNotZero();
                assertThat(Files.readString(folder.resolve("said"))).matches("sent [1-9]\\d{0,2} records? to s\\R");
            } finally {
                send.destroyForcibly();
            }
        }
    }

    @Test
    void embeddedSqlLeavesNoFolderAtSigterm() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Process sql = Cli.process(
                        "-Djava.io.tmpdir=" + temporary,
                        "sql",
                        "CREATE STREAM s FROM '%s'; SELECT * FROM s"
                                .formatted(write("p.csv", "lon,lat\n" + "1,1\n".repeat(200_000))))
                .start();
        try (BufferedReader said = sql.inputReader(StandardCharsets.UTF_8)) {
            assertThat(said.readLine()).isEqualTo("stream s created");
            assertThat(said.readLine()).isEqualTo("lon,lat");
            assertThat(temporary).isNotEmptyDirectory();

            sql.toHandle().destroy();
            sql.waitFor();
            assertThat(temporary).isEmptyDirectory();
        } finally {
            sql.destroyForcibly();
        }
    }

    @Test
    void onlyMemberSavesAtSigterm() throws Exception {
        Path log = folder.resolve("log");
        try (Members members = new Members("geosieve", folder.resolve("data"), 1)) {
            ProcessBuilder command = Cli.process(
                    "-Xmx256m",
                    "node",
                    "--config",
                    write("node.yaml", "http-port: 0").toString(),
                    "--port",
                    members.address(0).replaceAll(".*:", ""));
            command.environment()
                    .put("GEOSIEVE_DATA_DIR", folder.resolve("data").toString());
            Process node = command.redirectOutput(log.toFile()).start();
            try (GeoSieve geo = members.client().connect()) {
                Members.await("ready", () -> Files.readAllLines(log).contains("ready"));
                Inbox.define(geo, folder, "q");
                geo.stream("q_in").send(Inbox.records(0, 7));
                node.destroy();
                assertThat(node.waitFor()).as(Files.readString(log)).isZero();
                assertThat(Files.readAllLines(log))
                        .hasSizeLessThan(15)
                        .last()
                        .asString()
                        .endsWith("all state is saved");

                members.start();
                Inbox inbox = new Inbox();
                geo.subscribe("q", inbox);
                geo.stream("q_in").send(Inbox.closing(0));
                assertThat(inbox.of(0).integer("n")).isEqualTo(7);
            } finally {
                node.destroyForcibly();
            }
        }
    }

    private Path write(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }
}
