package io.geosieve.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.format.points.PointsFuzzer;
import io.geosieve.format.regions.RegionBytesFuzzer;
import io.geosieve.format.regions.RegionFormatsFuzzer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * No parser crashes, hangs or disagrees with its oracle under Jazzer, which runs in a JVM of its own. For a longer
 * search, set -Dfuzz.runs and -Dfuzz.seed.
 */
class FuzzIT {
    private static final int RUNS = Integer.getInteger("fuzz.runs", 20_000);
    private static final int SHOWN_CHARS = 5000;

    @TempDir
    Path folder;

    @Test
    void pointsEqualTheirOracles() throws Exception {
        fuzz(PointsFuzzer.class, PointsFuzzer.seeds(), RUNS);
    }

    @Test
    void anyRegionFileIsRefusedOrSound() throws Exception {
        fuzz(RegionBytesFuzzer.class, RegionBytesFuzzer.seeds(), RUNS);
    }

    @Test
    void allRegionFormatsGiveWhatJtsReads() throws Exception {
        fuzz(RegionFormatsFuzzer.class, List.of(new byte[] {0, 0, 0, 0, 9, 0, 0, 0, 9, 0, 9, 0}), RUNS / 10);
    }

    private void fuzz(Class<?> target, List<byte[]> seeds, int runs) throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(folder.resolve("corpus"));
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed" + i), seeds.get(i));
        }
        Path log = folder.resolve("log");
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + target.getName(),
                        "--instrumentation_includes=io.geosieve.format.**",
                        "--custom_hook_includes=io.geosieve.format.**",
                        "-seed=" + Integer.getInteger("fuzz.seed", 1),
                        "-runs=" + runs,
                        "-max_len=1200",
                        "-timeout=60",
                        corpus.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = jazzer.waitFor();
            String output = Files.readString(log, StandardCharsets.ISO_8859_1);
            String ending = output.substring(Math.max(0, output.length() - SHOWN_CHARS));
            assertThat(status).as(ending).isZero();
            assertThat(output).contains("Instrumented io.geosieve.format.", "Done " + runs + " runs");
        } finally {
            jazzer.destroyForcibly();
        }
    }
}
