package io.geosieve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.geosieve.node.Members;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file holds what its name promises, and GeoJSON has the place of each row. */
@Timeout(120)
class OutputsTest {
    @TempDir
    static Path folder;

    private static Members members;
    private static String definitions;

    @BeforeAll
    static void start() throws Exception {
        Path points = Files.writeString(
                folder.resolve("p.csv"),
                "vid,time,Longitude,Latitude\n7,2026-03-02T08:00:00Z,1.5,0.5\n7,2026-03-02T18:00:00Z,3.5,0.5\n");
        Path zones = Files.writeString(
                folder.resolve("z.geojson"), Cli.squares("a", "b").replace("\"name\"", "\"town\":\"T\",\"name\""));
        definitions =
                "CREATE LAYER z FROM '%s' WITH (id = 'name'); CREATE STREAM p FROM '%s';".formatted(zones, points);
        members = new Members(folder.resolve("data"), 1).start();
        members.cli("sql", definitions).lines();
    }

    @AfterAll
    static void stop() {
        members.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT vid, lon, lat FROM p | Point | [1.5,0.5]
        SELECT * FROM p | Point | [1.5,0.5]
        SELECT z.name, lon, lat FROM p JOIN z ON ST_Covers(z, p) | Point | [1.5,0.5]
        SELECT * FROM SYNOPSIS(p, profile = 'road') | Point | [1.5,0.5]
        SELECT * FROM EVENTS(p, z) | Point | [1.5,0.5]
        SELECT GEOHASH(p, 1) cell, COUNT(*) FROM p GROUP BY cell | Polygon | [[[0,0],[45,0],[45,45],[0,45],[0,0]]]
        SELECT region, COUNT(*) FROM EVENTS(p, z) GROUP BY region | Polygon | [[[0,0],[2,0],[2,2],[0,2],[0,0]]]
        SELECT town, COUNT(*) FROM p JOIN z ON ST_Covers(z, p) GROUP BY town | Polygon | [2,0],[4,0],[4,2],[2,2]
        """)
    void geoJsonHasThePlaceOfEachRow(String select, String type, String coordinates) throws IOException {
        Path file = folder.resolve("rows.geojson");
        members.cli("sql", select, "--output", file.toString()).lines();

        JsonNode geometry = Cli.json(file).at("/features/0/geometry");
        assertThat(geometry.path("type").asText()).isEqualTo(type);
        assertThat(geometry.path("coordinates").toString()).contains(coordinates);
    }

    @Test
    void embeddedMemberWritesTheSameGeoJson() {
        String select = "SELECT * FROM EVENTS(p, z)";
        assertThat(Cli.run(new byte[0], "sql", definitions + select, "--format", "geojson")
                        .lines())
                .isEqualTo(members.cli("sql", select, "--format", "geojson").lines());
    }

    @Test
    void watchWritesPoints() throws Exception {
        members.cli("sql", "CREATE STREAM s; CREATE QUERY q AS SELECT lon, lat FROM s")
                .lines();
        members.cli("send", "s", folder.resolve("p.csv").toString()).lines();
        PipedInputStream printed = new PipedInputStream(1 << 16);
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                new PipedOutputStream(printed),
                new PrintStream(OutputStream.nullOutputStream()),
                false,
                false);
        CompletableFuture<Integer> watch = CompletableFuture.supplyAsync(
                () -> new Main(terminal).run(members.with("watch", "q", "--from-start", "--format", "geojson")));

        assertThat(new Scanner(printed, StandardCharsets.UTF_8).findWithinHorizon("\"geometry\":[^}]*}", 0))
                .contains("Point", "[1.5,0.5]");
        members.cli("sql", "DROP QUERY q").lines();
        assertThat(watch.get()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT COUNT(*) FROM p | GeoJSON needs a place
        SELECT lon, lat FROM p; SELECT lon, lat FROM p | holds one result
        """)
    void whatIsNoGeoJsonOfPlacesIsRefused(String script, String message) {
        Path file = folder.resolve("refused.geojson");
        Cli refused = members.cli("sql", script, "--output", file.toString());

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
        assertThat(file).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sql SELECT --output @x.ttl",
                "sql SELECT --output @x.GeoParquet",
                "join @p.csv --regions @z.geojson --output @x.nt",
                "join @p.csv --regions @z.geojson --report @x.csv",
                "join @p.csv --regions @z.geojson --rejects @x.json",
                "tracks @p.csv --profile road --report @x.html",
                "tracks @p.csv --profile road --output @x.gpx",
            })
    void endingOfAnotherFormatIsRefused(String command) {
        Cli refused = Cli.run(folder, command);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("would hold", "End the name in");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rows", "rows.CSV", "rows.txt", "rows.2026-03-02", "tmp.Xk3fQ9aZb2"})
    void nameThatPromisesNoOtherFormatHoldsCsv(String name) {
        members.cli(
                        "sql",
                        "SELECT COUNT(*) n FROM p",
                        "--output",
                        folder.resolve(name).toString())
                .lines();

        assertThat(folder.resolve(name)).hasContent("n\n2");
    }
}
