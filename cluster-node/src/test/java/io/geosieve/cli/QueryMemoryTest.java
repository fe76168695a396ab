package io.geosieve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a process with a small heap, which a query without its bound would exhaust. */
@Timeout(120)
class QueryMemoryTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeRecords() throws IOException {
        Files.write(
                folder.resolve("ids.csv"),
                IntStream.range(-1, 1_500_000)
                        .mapToObj(id -> id < 0 ? "id,one" : "x" + id + ",1")
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT id, COUNT(*) FROM s GROUP BY id|pairs of window and group",
                "SELECT COUNT(DISTINCT id) FROM s|distinct values"
            })
    void queryThatOutgrowsItsShareOfTheHeapFailsAndSaysWhy(String sql, String complaint) throws Exception {
        Process process = Cli.process("-Xmx128m", "sql", "CREATE STREAM s FROM 'ids.csv'; " + sql)
                .directory(folder.toFile())
                .start();
        try {
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

            assertThat(process.waitFor()).as(said).isOne();
            assertThat(said).contains(complaint, "the largest was");

        } finally {
            process.destroyForcibly();
        }
    }
}
