package io.geosieve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracksCommandTest {
    private static final String SHIPS = """
            MMSI,time,lon,lat,region,load
            007,2026-01-01T00:02:00Z,2.001,1,x,3
            9,2026-01-01T00:00:00Z,1.999,1,y,1.5
            007,2026-01-01T00:00:00Z,1.997,1,z,
            007,2026-01-01T00:01:00Z,1.999,1,x,2
            007,2026-01-01T00:01:00Z,1.999,1,x,2
            007,2026-01-01T00:01:30Z,40,1,x,2
            ,2026-01-01T00:01:00Z,1.999,1,x,2
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("ships.csv"), SHIPS);
        Files.writeString(folder.resolve("seas.json"), Cli.squares("west", "east"));
    }

    @Test
    void synopsisOfAnUnorderedFileAccountsForEveryRow() throws IOException {
        Cli run = Cli.run(
                folder,
                "tracks @ships.csv --profile vessel --max-error 50m --report @report.json --rejects @rejects.csv");
        assertThat(run.lines())
                .containsExactly(
                        "entity,time,lon,lat,speed,heading,labels",
                        "9,2026-01-01T00:00:00Z,1.999,1,,,start|end",
                        "007,2026-01-01T00:00:00Z,1.997,1,3.706,90,start",
                        "007,2026-01-01T00:02:00Z,2.001,1,3.706,90,end");
        assertThat(run.err())
                .contains(
                        "7 rows of 2 entities: 3 kept (25.0% compression), largest error 0.0 m",
                        "2 noise (1 duplicate, 1 impossible_speed), 1 rejected");
        assertThat(Cli.json(folder.resolve("report.json")).get("rejected"))
                .hasToString("{\"duplicate\":1,\"impossible_speed\":1,\"missing_entity\":1}");
        assertThat(folder.resolve("rejects.csv")).content().contains(",8,missing_entity,");
    }

    @Test
    void aircraftOnTheGroundOfAHighAirfieldTakesOffAndLands() throws IOException {
        StringBuilder text = new StringBuilder("icao24,time,lon,lat,alt_baro\n");
        String[] altitudes = {"ground", "ground", "ground", "5400", "5425", "5400", "ground", "ground"};
        for (int i = 0; i < altitudes.length; i++) {
            text.append("a," + (1_709_632_800 + 5 * i) + ",1.0" + i + ",1," + altitudes[i] + "\n");
        }
        Files.writeString(folder.resolve("flight.csv"), text);
        Cli run = Cli.run(folder, "tracks @flight.csv --profile aircraft --strict");
        assertThat(run.lines().stream().skip(1).map(line -> line.split(",", -1)).map(row -> row[4] + " " + row[7]))
                .containsExactly("0 start", "5400 take_off", "0 landing", "0 end");
    }

    @Test
    void eventsFromStdinRepeatTheOtherColumnsOfFilteredFixes() {
        Cli run = Cli.run(
                SHIPS.getBytes(StandardCharsets.UTF_8),
                "tracks",
                "-",
                "--emit",
                "events",
                "--regions",
                folder.resolve("seas.json").toString(),
                "--where",
                "lon < 10 AND load > 1.5");
        assertThat(run.lines())
                .containsExactly(
                        "entity,time,event,region,cause,lon,lat,fix_region,load",
                        "007,2026-01-01T00:01:00Z,enter,west,first_seen,1.999,1,x,2",
                        "007,2026-01-01T00:02:00Z,exit,west,crossed,2.001,1,x,3",
                        "007,2026-01-01T00:02:00Z,enter,east,crossed,2.001,1,x,3");
    }

    @Test
    void nearReadsPointsAndRdfFollowsTheNameOfTheOutput() throws IOException {
        Files.writeString(folder.resolve("ports.csv"), "name,wkt\nquay,POINT (2.002 1)\n");
        assertThat(Cli.run(folder, "tracks @ships.csv --emit events --regions @ports.csv --near 150m --output @out.ttl")
                        .status())
                .isZero();
        assertThat(folder.resolve("out.ttl"))
                .content()
                .startsWith("@prefix")
                .containsOnlyOnce("gs:Near")
                .contains("dul:nearTo <urn:geosieve:region/quay>");
    }

    @Test
    void geoJsonDrawsALineThatIsCutAtTheAntimeridian() throws IOException {
        Files.writeString(
                folder.resolve("dateline.jsonl"),
                "{\"id\":\"a\",\"time\":\"2026-01-01 00:00\",\"lon\":179,\"lat\":0,\"alt\":null}\n{\"id\":\"a\",\"time\":\"2026-01-02 00:00\",\"lon\":-179,\"lat\":2,\"alt\":5}\n");
        JsonNode line = new ObjectMapper()
                .readTree(Cli.run(folder, "tracks @dateline.jsonl --profile aircraft --format geojson")
                        .out())
                .at("/features/0");
        assertThat(line.get("geometry"))
                .hasToString("{\"type\":\"MultiLineString\",\"coordinates\":[[[179,0],[180,1]],[[-180,1],[-179,2]]]}");
        assertThat(line.at("/properties/kept").asInt()).isEqualTo(2);
    }

    @Test
    void wrongUsageSaysWhatToDo() throws IOException {
        Files.writeString(folder.resolve("nameless.csv"), "boat,time,lon,lat\n1,2026-01-01 00:00,1,1\n");
        Map.of(
                        "@ships.csv",
                        "needs --profile",
                        "@ships.csv --emit events",
                        "needs --regions",
                        "@nameless.csv --profile road",
                        "Name it with --entity",
                        "@ships.csv --profile road --region-id name",
                        "--regions",
                        "@ships.csv --profile road --entity msi",
                        "Did you mean MMSI",
                        "@ships.csv --emit events --regions @seas.json --max-error 5m",
                        "no effect on events")
                .forEach((words, message) -> {
                    Cli run = Cli.run(folder, "tracks " + words);
                    assertThat(run.status()).as(words).isEqualTo(2);
                    assertThat(run.err()).contains(message);
                });
    }

    @Test
    void strictFailsAtARowWithoutEntityAndLeavesNoOutput() {
        Cli run = Cli.run(folder, "tracks @ships.csv --profile vessel --strict --output @out.csv");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("line 8: --strict stops at missing_entity");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }

    @Test
    void wordsForNoValueAreNoEntity() throws IOException {
        Files.writeString(folder.resolve("export.csv"), """
            id,time,lon,lat
            NULL,2026-01-01T00:00:00Z,1,1
            \\N,2026-01-01T00:00:00Z,1,1
            NA,2026-01-01T00:00:00Z,1,1
            """);
        Cli run = Cli.run(folder, "tracks @export.csv --profile road");
        assertThat(run.rows()).extracting(row -> row.get("entity")).containsExactly("NA");
        assertThat(run.err()).contains("2 rows rejected as missing_entity");
    }
}
