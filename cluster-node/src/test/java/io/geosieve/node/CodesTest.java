package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.cli.Cli;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values of an untyped column keep their spelling, wherever they come from. */
@Timeout(120)
class CodesTest {
    private static final List<String> LINES = List.of("1.10", "10", "1.1", "9.0", "1.10", "9");
    private static final List<String> GROUPS = List.of("1.1,1", "1.10,2", "9,1", "9.0,1", "10,1");

    @TempDir
    static Path folder;

    private static Members members;
    private static GeoSieve geo;

    @BeforeAll
    static void start() throws Exception {
        members = new Members(folder.resolve("data"), 1).start();
        geo = members.client().connect();
        records("csv", "line,time,lon,lat\n", "%s,%s,1,1\n", LINES);
        records("numbers", "", "{\"line\":%s,\"time\":\"%s\",\"lon\":1,\"lat\":1}\n", LINES);
        records("strings", "", "{\"line\":\"%s\",\"time\":\"%s\",\"lon\":1,\"lat\":1}\n", LINES);
        // A comment sends a record through the general JSON parser.
        records("commented", "", "{\"line\":\"%s\",/* c */\"time\":\"%s\",\"lon\":1,\"lat\":1}\n", LINES);
        geo.execute("CREATE TABLE names FROM ?", file("names.csv", "line,name\n1.1,short\n1.10,long\n10,ten\n"));
        geo.execute(
                "CREATE LAYER zones FROM ?",
                file("zones.geojson", Cli.squares("1.10").replace("{\"name\"", "{\"n\":9,\"name\"")));
    }

    @AfterAll
    static void stop() {
        geo.close();
        members.close();
    }

    private static String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    /** A file of one record a second, and a stream of it, both of this name. */
    private static String records(String name, String header, String record, List<String> codes) throws IOException {
        String file = file(
                name,
                IntStream.range(0, codes.size())
                        .mapToObj(i -> record.formatted(codes.get(i), Inbox.START.plusSeconds(i)))
                        .collect(Collectors.joining("", header, "")));
        geo.execute("CREATE OR REPLACE STREAM " + name + " FROM ? WITH (entity = 'line')", file);
        return file;
    }

    private static List<String> csv(String sql) {
        return members.cli("sql", sql, "--format", "csv").lines().stream()
                .skip(1)
                .toList();
    }

    private static List<String> json(String sql) {
        return members.cli("sql", sql, "--format", "jsonl").lines();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "numbers", "strings", "commented"})
    void codesAreGroupsAsSpelledAndSortAsNumbers(String stream) {
        assertThat(csv("SELECT line, COUNT(*) FROM " + stream + " GROUP BY line"))
                .isEqualTo(GROUPS);
        assertThat(csv("SELECT COUNT(DISTINCT line), MIN(line), MAX(line), MAX(line) + 1 FROM " + stream))
                .containsExactly("5,1.1,10,11");
        assertThat(csv("SELECT line FROM " + stream + " ORDER BY line, time DESC LIMIT 1 BY line"))
                .containsExactly("1.10", "1.1", "9", "9.0", "10");
        assertThat(members.cli("sql", "SELECT DISTINCT line FROM " + stream, "--format", "table")
                        .lines())
                .endsWith("1.1", "1.10", "9", "9.0", "10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "numbers", "strings"})
    void codesJoinByTheirSpelling(String stream) {
        String from = " FROM " + stream + " s ";
        assertThat(csv("SELECT s.line, n.name" + from + "JOIN names n ON n.line = s.line"))
                .containsExactly("1.10,long", "10,ten", "1.1,short", "1.10,long");
        assertThat(csv("SELECT line" + from + "JOIN zones z ON ST_Covers(z, s) AND z.name = s.line"))
                .containsExactly("1.10", "1.10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "strings"})
    void typeOrComparisonAsksForTheNumber(String stream) {
        String from = " FROM " + stream + " s ";
        assertThat(csv("SELECT line" + from + "WHERE line = 1.1")).containsExactly("1.10", "1.1", "1.10");
        assertThat(csv("SELECT CAST(line AS DOUBLE), COUNT(*)" + from + "GROUP BY 1"))
                .containsExactly("1.1,3", "9,2", "10,1");
        assertThat(csv("SELECT COUNT(DISTINCT CAST(COALESCE(line, line) AS DOUBLE))" + from))
                .containsExactly("3");
        assertThat(csv("SELECT line" + from + "JOIN zones z ON ST_Covers(z, s) AND z.n = s.line"))
                .containsExactly("9.0", "9");
    }

    @Test
    void jsonStringIsATextAndOneGroupWithTheNumberThatPrintsAlike() throws Exception {
        List<String> values = List.of("17", "\"17\"", "1.50", "\"1.5\"", "\"true\"", "\"N/A\"", "\"007\"", "null");
        records("mixed", "", "{\"line\":%s,\"time\":\"%s\",\"lon\":1,\"lat\":1}\n", values);

        assertThat(json("SELECT line FROM mixed"))
                .isEqualTo(values.stream().map("{\"line\":%s}"::formatted).toList());
        assertThat(csv("SELECT line, COUNT(*) FROM mixed GROUP BY line HAVING COUNT(*) > 1"))
                .containsExactly("17,2");
        List<Row> rows = geo.query("SELECT line FROM mixed LIMIT 4").toList();
        assertThat(rows).map(row -> row.get("line")).containsExactly(17L, "17", 1.5, "1.5");
        assertThat(rows).map(row -> row.string("line")).containsExactly("17", "17", "1.50", "1.5");
        assertThat(rows).map(row -> row.number("line")).containsExactly(17.0, 17.0, 1.5, 1.5);
    }

    @Test
    void decimalCommaIsPrintedAsAPoint() throws Exception {
        records("german", "line;time;lon;lat\n", "%s;%s;1,5;1,5\n", List.of("1,10", "1,1"));

        assertThat(csv("SELECT g.line, n.name FROM german g JOIN names n ON n.line = g.line"))
                .containsExactly("1.10,long", "1.1,short");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            219021240.0   |         | 219021240.0
            219021240.0   | DOUBLE  | 219021240
            219021240.0   | BIGINT  | 219021240
            219021240.0   | VARCHAR | "219021240.0"
            "219021240"   |         | "219021240"
            "219021240.0" | DOUBLE  | 219021240
            1.5           |         | 1.5
            """)
    void entityHasOneIdInEveryFunction(String written, String type, String id) throws Exception {
        String file =
                records("ship", "", "{\"line\":%s,\"time\":\"%s\",\"lon\":1,\"lat\":1}\n", List.of(written, written));
        geo.execute(
                "CREATE OR REPLACE STREAM ship FROM ? WITH (entity = 'line', columns = 'line "
                        + (type == null ? "" : type) + ", time, lon, lat')",
                file);

        for (String from : List.of("ship", "SYNOPSIS(ship, profile = 'vessel')", "EVENTS(ship, zones)")) {
            assertThat(json("SELECT entity AS id FROM " + from)).as(from).containsOnly("{\"id\":" + id + "}");
        }
        if (type == null) {
            assertThat(Cli.run(folder, "tracks @ship --entity line --profile vessel --format jsonl")
                            .out())
                    .startsWith("{\"entity\":" + id + ",");
            assertThat(Cli.run(folder, "tracks @ship --entity line --profile vessel --format turtle")
                            .out())
                    .contains("rdfs:label \"" + id.replace("\"", "") + "\"");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "strings"})
    void eventsRepeatACodeAsItIsWritten(String stream) {
        geo.execute(
                "CREATE OR REPLACE STREAM placed FROM ? WITH (entity = 'lon')",
                folder.resolve(stream).toString());

        assertThat(json("SELECT line FROM EVENTS(placed, zones)"))
                .isEqualTo(json("SELECT line FROM " + stream + " LIMIT 1"));
        assertThat(csv("SELECT line FROM EVENTS(placed, zones)")).containsExactly("1.10");
    }

    @ParameterizedTest
    @CsvSource({"csv,csv", "json,csv", "json,strings"})
    void sentCodesAreTheSameLiveAndInTheHistory(String format, String file) throws Exception {
        String name = format + "_of_" + file;
        geo.execute("""
                CREATE STREAM # WITH (format = ?, columns = 'line, time, lon, lat', entity = 'line', retention = '36000d', lateness = '1s');
                CREATE QUERY #_shared AS SELECT line, COUNT(*) AS n FROM # [WINDOW INTERVAL '1' MINUTE] WHERE line IN (1.1, 9, 10) GROUP BY line""".replace("#", name), format);
        Inbox shared = new Inbox();
        geo.subscribe(name + "_shared", shared);
        members.cli("send", name, folder.resolve(file).toString()).lines();
        Members.await("the records", () -> history(name).integer("records") == LINES.size());
        checkHistory(name, file);

        // Enough bytes for the history to write a file.
        geo.stream(name)
                .send(IntStream.range(0, 1300)
                        .mapToObj(n -> Map.of(
                                "line",
                                "x".repeat(10_000) + n,
                                "time",
                                Inbox.START.plusSeconds(130),
                                "lon",
                                1,
                                "lat",
                                1))
                        .toList());
        Members.await("a file", () -> history(name).integer("files") > 0);
        checkHistory(name, file);
        Members.await("the window", () -> shared.rows.size() >= GROUPS.size());
        assertThat(shared.rows)
                .map(row -> row.string("line") + "," + row.integer("n"))
                .startsWith(GROUPS.toArray(String[]::new));
    }

    private static Row history(String stream) {
        return geo.query("SHOW HISTORY").toList().stream()
                .filter(row -> stream.equals(row.string("stream")))
                .findAny()
                .orElseThrow();
    }

    private static void checkHistory(String stream, String file) {
        String early = " WHERE time < TIMESTAMP '2026-03-02 08:01:00'";
        for (String rest : List.of(
                early + " ORDER BY time",
                early + " GROUP BY line",
                " WHERE line = '1.10'",
                " WHERE line = 9 ORDER BY time")) {
            assertThat(json("SELECT line FROM " + stream + rest))
                    .as(rest)
                    .isEqualTo(json("SELECT line FROM " + file + rest));
        }
        assertThat(json("SELECT line FROM " + stream
                        + " WHERE time = TIMESTAMP '2026-03-02 08:01:00' AS OF ORDER BY time"))
                .isEqualTo(json("SELECT line FROM " + file + " WHERE time > TIMESTAMP '2026-03-02 08:00:00'"));
    }

    @Test
    void pushedDoubleHasNoSpellingOfItsOwn() throws Exception {
        geo.execute(
                "CREATE STREAM pushed; CREATE QUERY named AS SELECT n.name FROM pushed p JOIN names n ON n.line = p.line");
        Inbox inbox = new Inbox();
        geo.subscribe("named", inbox);

        geo.stream("pushed").send(List.of(Map.of("line", 10.0, "lon", 1, "lat", 1, "time", Inbox.START)));

        Members.await("the row", () -> !inbox.rows.isEmpty());
        assertThat(inbox.rows.get(0).string("name")).isEqualTo("ten");
    }
}
