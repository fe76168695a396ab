package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.geosieve.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which column tells objects apart, for {@code tracks} and for SQL alike. */
@Timeout(120)
class EntityColumnTest {
    private static final String SELECT = "SELECT entity FROM SYNOPSIS(t, profile = 'road')";

    @TempDir
    static Path folder;

    private static Members members;

    @BeforeAll
    static void start() throws Exception {
        members = new Members(folder.resolve("data"), 1).start();
    }

    @AfterAll
    static void stop() {
        members.close();
    }

    /** Returns the statement that makes the stream t of one record with these members. */
    private static String record(String fields) throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.jsonl"),
                "{" + fields.replace('\'', '"') + ",\"time\":\"2026-01-01T00:00:00Z\",\"lon\":1,\"lat\":1}\n");
        return "CREATE OR REPLACE STREAM t FROM '" + file + "'";
    }

    private static List<Cli> follow(String fields) throws IOException {
        return List.of(
                members.cli("sql", record(fields) + ";" + SELECT, "--format", "csv"),
                Cli.run(folder, "tracks @t.jsonl --profile road --format csv"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'id':1,'IMEI':'a'
            'id':1,'plate':'a'
            'id':1,'trackerId':'a','driver_id':2
            'id':1,'vehicle':{'trip':{'id':2},'vehicle':{'id':'a'}}
            'id':1,'device':{'id':'a'}
            'id':'a','route_id':2
            'entity':'a','imei':2,'mmsi':3
            """)
    void nameOfAnObjectWinsOverId(String fields) throws IOException {
        for (Cli run : follow(fields)) {
            assertThat(run.rows()).map(row -> row.get("entity")).containsExactly("a");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'id':1,'imei':2,'plate':3      | imei, plate
            'mmsi':1,'tracker':{'id':2}    | mmsi, tracker.id
            'id':1,'callsign':2            | id, callsign
            """)
    void severalCandidatesAreAUsageError(String fields, String candidates) throws IOException {
        for (Cli run : follow(fields)) {
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains("several columns could be the entity: " + candidates + ".");
        }
    }

    @Test
    void runFailsIfNoRowHasAnId() throws IOException {
        List<Cli> runs = follow("'imei':''");
        for (Cli run : runs) {
            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).contains("no row has an id in the column imei");
        }
        assertThat(runs.get(0).err()).doesNotContain("--entity");
        assertThat(runs.get(1).err()).contains("--entity");
    }

    @Test
    void streamOfTheFirstReleaseKeepsItsEntity(@TempDir Path data) throws Exception {
        try (Members own = new Members(data, 1).start()) {
            own.cli("sql", record("'id':'a','imei':2,'plate':3")).lines();
            own.node(0).leave();
        }
        try (Stream<Path> entries = Files.list(data.resolve("catalog"))) {
            Path entry = entries.findAny().orElseThrow();
            Files.writeString(
                    entry, ((ObjectNode) Cli.json(entry)).without("dialect").toString());
        }
        try (Members own = new Members(data, 1).start()) {
            assertThat(own.cli("sql", SELECT, "--format", "csv").lines()).containsExactly("entity", "a");
        }
    }
}
