package io.geosieve.node.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.geosieve.client.GeoSieve;
import io.geosieve.node.Members;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

/** The API of a real member. */
@Timeout(120)
class ApiTest {
    private static final String COLUMNS =
            "columns = 'vid BIGINT, time TIMESTAMP, lon, lat, speed DOUBLE, driver VARCHAR', entity = 'vid'";
    private static final String ROW = "data: {\"vid\":%d,\"lon\":1.5,\"speed\":%s,\"driver\":%s,\"note\":\"exact\"}";

    @TempDir
    static Path folder;

    private static Members members;
    private static Http http;

    @BeforeAll
    static void start() throws Exception {
        members = new Members(folder.resolve("data"), 1).start();
        http = new Http(members.node(0).httpPort());
        Path zones = Files.writeString(
                folder.resolve("zones.csv"), "name,wkt\n<b>Süd</b>,\"POLYGON ((0 0, 0 3, 3 3, 3 0, 0 0))\"\n");
        Path many = Files.writeString(
                folder.resolve("many.csv"), "lon,lat,word\n" + ("1,1," + "w".repeat(1000) + "\n").repeat(5000));
        try (GeoSieve geo = members.client().connect()) {
            geo.execute("CREATE LAYER zones FROM '" + zones + "'; CREATE STREAM many FROM '" + many
                    + "'; CREATE STREAM idle WITH (" + COLUMNS + ")");
        }
    }

    @AfterAll
    static void stop() {
        members.close();
    }

    @Test
    void statusNamesTheMember() throws Exception {
        JsonNode status = http.get("/api/v1/status").json();
        assertThat(status.at("/members/0/name").asText()).isEqualTo(members.address(0));
        assertThat(status.at("/members/0/state").asText()).isEqualTo("ready");
        assertThat(status.at("/controller/state").isTextual()).isTrue();
    }

    @Test
    void postedCodesKeepTheirSpelling() throws Exception {
        http.sql("CREATE STREAM coded WITH (columns = 'line, lon, lat'); CREATE QUERY codes AS SELECT line FROM coded");
        try (Http.Events events = http.events(http.to("/api/v1/queries/codes/rows"))) {
            http.post("/api/v1/streams/coded", "1.10,1,1\nN/A,1,1\n007,1,1");
            http.post(
                    "/api/v1/streams/coded",
                    "{\"line\":1.10,\"lon\":1,\"lat\":1} {\"line\":\"17\",\"lon\":1,\"lat\":1}");
            for (String line : List.of("1.10", "null", "\"007\"", "1.10", "\"17\"")) {
                assertThat(events.next()).startsWith("data: {\"line\":" + line + ",");
            }
        }
    }

    @Test
    void lastEventIdResumesEvenBeforeTheFirstRow() throws Exception {
        http.sql("CREATE STREAM ids_in WITH (columns = 'n BIGINT'); CREATE QUERY ids AS SELECT n FROM ids_in");
        String rows = "/api/v1/queries/ids/rows";
        String start;
        try (Http.Events events = http.events(http.to(rows))) {
            start = events.nextOrId().substring("id: ".length());
        }
        http.post("/api/v1/streams/ids_in", "1\n2\n3");
        String ofFirst;
        try (Http.Events events = http.events(http.to(rows).header("Last-Event-ID", start))) {
            ofFirst = events.nextOrId().substring("id: ".length());
            assertThat(events.nextOrId()).startsWith("data: {\"n\":1,");
        }
        try (Http.Events events = http.events(http.to(rows + "?from_start=true").header("Last-Event-ID", ofFirst))) {
            assertThat(events.next()).startsWith("data: {\"n\":2,");
        }
        try (Http.Events events = http.events(http.to(rows + "?from_start=recent"))) {
            assertThat(events.next()).startsWith("data: {\"n\":1,");
        }
        assertThat(http.send(http.to(rows).header("Last-Event-ID", "17")).error())
                .startsWith("400 this is no position");
    }

    @Test
    void layerIsGeoJson() throws Exception {
        JsonNode feature = http.get("/api/v1/layers/ZONES").json().at("/features/0");
        assertThat(feature.path("id").asText()).isEqualTo("<b>Süd</b>");
        assertThat(feature.at("/properties/name").asText()).isEqualTo("<b>Süd</b>");
        assertThat(feature.at("/geometry/coordinates")).hasToString("[[[0,0],[3,0],[3,3],[0,3],[0,0]]]");
        assertThat(http.get("/api/v1/layers/zone").error()).isEqualTo("404 no layer \"zone\". There are: zones");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void postedRecordsOfAnyFormComeBackAsEvents(String format) throws Exception {
        assertThat(http.sql("CREATE STREAM " + format + "_in WITH (format = '" + format + "', " + COLUMNS
                                + "); CREATE QUERY " + format + "_out AS SELECT vid, lon, speed, driver FROM " + format
                                + "_in EMIT REALTIME")
                        .status())
                .isEqualTo(200);
        String stream = "/api/v1/streams/" + format + "_in";
        String record = "{\"vid\":%d,\"time\":\"2026-01-01T00:00:00Z\",\"lon\":1.5,\"lat\":1}";
        try (Http.Events events = http.events(http.to("/api/v1/queries/" + format + "_out/rows"))) {
            assertThat(http.post(stream, "9,2026-01-01T00:00:00Z,1.5,1,2,a\n9,short")
                            .error())
                    .startsWith("400 line 2: there are 2 fields");
            assertThat(http.post(stream, "9;2026-01-01T00:00:00Z;1.5;1;2;a").error())
                    .contains("Commas must separate them");
            assertThat(http.post(stream, "{\"vid\":NaN}").error()).endsWith("Non-standard token 'NaN'");
            assertThat(http.post(stream, "1,2026-01-01T00:00:00Z,1.5,1,2.5,\"a,\nb\"\r\n  \r\n")
                            .body())
                    .isEqualTo("{\"accepted\":1}\n");
            assertThat(events.next()).isEqualTo(ROW.formatted(1, 2.5, "\"a,\\nb\""));
            http.post(stream, "LAT,lon,vid,time\n1,1.5,2,2026-01-01T00:00:00Z");
            assertThat(events.next()).isEqualTo(ROW.formatted(2, null, null));
            assertThat(http.post(stream, "[" + record.formatted(3) + "]\n" + record.formatted(4))
                            .json()
                            .path("accepted")
                            .asInt())
                    .isEqualTo(2);
            assertThat(List.of(events.next(), events.next()))
                    .containsExactly(ROW.formatted(3, null, null), ROW.formatted(4, null, null));
            try (Http.Events again = http.events(http.to("/api/v1/queries/" + format + "_out/rows?from_start=true"))) {
                assertThat(again.next()).startsWith("data: {\"vid\":1,");
            }
            http.sql("DROP QUERY " + format + "_out");
            assertThat(events.next()).isEqualTo("event: end");
        }
    }

    @Test
    void laterHeaderWithOtherColumnsIsRefused() throws Exception {
        assertThat(http.post("/api/v1/streams/idle", "lon,lat\nreport,\nlat,lon\n1,2")
                        .error())
                .startsWith("400 line 3: this header has other columns");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "idle | {\"vid\": | 400 the body is not valid JSON at line 1",
                "idle | [{\"vid\":1} | 400 the body is not valid JSON",
                "idle | [1] | 400 line 1: a record must be",
                "idle | {\"sped\":1} | 400 line 1: the stream has no column \"sped\"",
                "idle | {\"lon\":[1]} | 400 line 1: the value of lon must be",
                "idle | vid,lon,lat,sped | 400 line 1: the stream has no column",
                "idle | 1,\"open | 400 the body is not valid CSV",
                "many | 1,1 | 400 the stream many reads a file",
                "none | 1 | 404 no stream"
            })
    void badRecordsAreRefusedByName(String stream, String body, String error) throws Exception {
        assertThat(http.post("/api/v1/streams/" + stream, body).error()).startsWith(error);
    }

    @Test
    void bodiesHaveALimitAlsoWithoutALength() throws Exception {
        byte[] large = new byte[SqlRoute.MOST_BYTES + 1];
        assertThat(http.send(http.to("/api/v1/sql")
                                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large))))
                        .error())
                .startsWith("413");
        assertThat(http.raw(
                        "POST /api/v1/streams/idle",
                        "Host: localhost",
                        "Authorization: Bearer " + Members.TOKEN,
                        "Expect: 100-continue",
                        "Content-Length: " + (PushRoute.MOST_BYTES + 1)))
                .startsWith("HTTP/1.1 413");
        assertThat(http.send(http.to("/api/v1/sql").POST(HttpRequest.BodyPublishers.ofByteArray(new byte[] {-1})))
                        .error())
                .isEqualTo("400 the body is not UTF-8");
    }

    @Test
    void statementsRunUpToTheFirstThatFails() throws Exception {
        Http.Answer answer = http.post(
                "/api/v1/sql",
                "{\"sql\": \"SELECT COUNT(*) AS n FROM many WHERE lon = ?;\\nSELECT wort FROM many; CREATE STREAM never\", \"parameters\": [1]}");
        assertThat(answer.error()).startsWith("400 line 2, column 8").contains("word");
        assertThat(answer.json().at("/results")).hasSize(1);
        assertThat(answer.json().at("/results/0/rows/0/n").asInt()).isEqualTo(5000);
        assertThat(http.sql("SHOW STREAMS").body()).contains("idle").doesNotContain("never");
    }

    @Test
    void noStatementOpensAPath() throws Exception {
        Path file = folder.resolve("zones.csv");
        for (String kind : List.of("LAYER", "TABLE", "STREAM")) {
            assertThat(http.sql("CREATE STREAM before; CREATE " + kind + " /* */ read FROM '" + file + "'")
                            .error())
                    .startsWith("400 a statement that names a file");
            assertThat(http.sql("{\"sql\": \"CREATE " + kind + " read FROM ?\", \"parameters\": [\"zones.csv\"]}")
                            .error())
                    .startsWith("400 a statement that names a file");
        }
        assertThat(http.sql("SHOW STREAMS; SHOW TABLES; SHOW LAYERS").body()).doesNotContain("\"before\"", "\"read\"");
    }

    @Test
    void largeAnswerIsCutAndSaysSoButEventsHaveItAll() throws Exception {
        JsonNode result = http.sql("SELECT word FROM many").json().at("/results/0");
        assertThat(result.path("truncated").asBoolean()).isTrue();
        assertThat(result.at("/warnings/0").asText())
                .contains("first " + result.path("rows").size() + " rows");
        try (Http.Events events = http.events(http.to("/api/v1/sql")
                .POST(HttpRequest.BodyPublishers.ofString("SELECT word FROM many; SELECT x FROM none")))) {
            List<String> lines = events.lines().lines().toList();
            assertThat(lines.stream()
                            .filter(line -> line.startsWith("data: {\"word\""))
                            .count())
                    .isEqualTo(5000);
            assertThat(lines.stream().filter(line -> line.startsWith("event")))
                    .containsExactly("event: columns", "event: end", "event: failure");
        }
    }

    @Test
    void continuousSelectNeedsEventsAndEndsWithItsReader() throws Exception {
        String select = "SELECT vid FROM idle EMIT REALTIME";
        assertThat(http.sql(select).error()).startsWith("400 this SELECT is continuous");
        try (Http.Events events =
                http.events(http.to("/api/v1/sql").POST(HttpRequest.BodyPublishers.ofString(select)))) {
            assertThat(List.of(events.next(), events.next()))
                    .containsExactly(
                            "event: columns",
                            "data: {\"columns\":[{\"name\":\"vid\",\"type\":\"integer\"},{\"name\":\"note\",\"type\":\"text\"}],\"layer\":null,\"continuous\":true}");
            assertThat(http.sql("SHOW QUERIES").body()).contains(select);
        }
        Members.await("the SELECT's end", () -> !http.sql("SHOW QUERIES").body().contains(select));
    }

    @Test
    void queriesAreSearchedAndDescribed() throws Exception {
        Http.Answer made = http.sql(
                IntStream.range(100, 400)
                                .mapToObj(vid -> "CREATE QUERY van" + vid + " AS SELECT lon, lat FROM idle WHERE vid = "
                                        + vid + " EMIT REALTIME;")
                                .collect(Collectors.joining())
                        + "CREATE QUERY cells AS SELECT z.name, GEOHASH(t, 5) AS cell, AVG(speed) AS v FROM idle t [WINDOW INTERVAL '1' MINUTE] JOIN zones z ON ST_Covers(z, t) GROUP BY z.name, GEOHASH(t, 5) ERROR WITHIN 3%");
        assertThat(made.error()).isEqualTo("200 ");
        assertThat(http.get("/api/v1/queries?contains=VAN2&limit=2").body())
                .isEqualTo("{\"total\":100,\"queries\":[\"van200\",\"van201\"]}\n");
        assertThat(http.get("/api/v1/queries/van217").json().path("sql").asText())
                .contains("vid = 217");
        JsonNode query = http.get("/api/v1/queries/Cells").json();
        assertThat(query.path("keys")).hasToString("[\"window_start\",\"window_end\",\"name\",\"cell\"]");
        assertThat(query.path("columns").findValuesAsText("type")).containsSequence("region", "geohash", "number");
        assertThat(query.path("layer").asText()).isEqualTo("zones");
        assertThat(query.at("/budget/relative_error").asDouble()).isEqualTo(0.03);
        assertThat(http.get("/api/v1/queries/none/rows").error()).startsWith("404 no query");
    }
}
