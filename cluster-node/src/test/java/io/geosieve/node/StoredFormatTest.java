package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.sqltest.ScriptRunner;
import io.geosieve.sqltest.SqlClient;
import io.geosieve.sqltest.SqlScript;
import io.geosieve.sqltest.SqlScript.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release has stored must open, whole, in every later one. See {@code src/test/resources/stored/README.md}. */
@Timeout(300)
class StoredFormatTest {
    private static final Path STORED = SqlClient.RESOURCES.resolve("stored");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"format-1-minimal, b", "format-1-queries, east"})
    void dataDirOfAReleaseOpensWholeAndItsQueriesGoOn(String name, String region) throws Exception {
        unpack("/stored/" + name + "/data-dir.zip", folder.resolve("data"));
        SqlScript after = new SqlScript(STORED.resolve(name).resolve("after.sql"));
        try (SqlClient client = SqlClient.start(folder, 1)) {
            assertThat(client.geo.layer("zones").regionsAt(3, 1)).containsExactly(region);
            new ScriptRunner(client, after, false).run(after.steps());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1-minimal", "format-1-queries"})
    void runWithoutAStopGivesTheSameRows(String name) throws Exception {
        SqlScript before = new SqlScript(STORED.resolve(name).resolve("before.sql"));
        SqlScript after = new SqlScript(STORED.resolve(name).resolve("after.sql"));
        // Waiting for a history's file takes ten seconds, and changes no row.
        List<Step> steps = Stream.concat(before.setup.stream(), after.setup.stream())
                .filter(step -> !step.command().equals("!stored"))
                .toList();
        try (SqlClient client = SqlClient.start(folder, 1)) {
            new ScriptRunner(client, after, false).run(steps);
        }
    }

    static void unpack(String archive, Path into) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(StoredFormatTest.class.getResourceAsStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path path = into.resolve(entry.getName());
                Files.createDirectories(entry.isDirectory() ? path : path.getParent());
                if (!entry.isDirectory()) {
                    Files.copy(zip, path);
                }
            }
        }
    }
}
