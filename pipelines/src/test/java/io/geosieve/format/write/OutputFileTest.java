package io.geosieve.format.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.UsageException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    private static void write(Path target, String text) throws IOException {
        try (OutputFile output = OutputFile.create(target, List.of())) {
            output.writer().write(text);
            output.commit();
        }
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** Writes half a file, says so, and waits to be ended. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Writer writer = OutputFile.create(Path.of(args[0]), List.of()).writer();
        writer.append("half").flush();
        System.out.println();
        new CountDownLatch(1).await();
    }

    @Test
    void aCommitReplacesTheFileBehindALinkAndKeepsItsPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

        write(Files.createSymbolicLink(folder.resolve("link"), Path.of("out")), "区");

        assertThat(Files.readString(file)).isEqualTo("区");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(files()).containsExactlyInAnyOrder("out", "link");
    }

    @Test
    void withoutACommitTheOldFileIsIntact() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");

        try (OutputFile output = OutputFile.create(file, List.of())) {
            output.writer().append("half").flush();
        }

        assertThat(file).hasContent("old");
        assertThat(files()).containsExactly("out");
    }

    @Test
    void aProcessThatIsEndedLeavesNothing() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        folder.resolve("out").toString())
                .start();
        try {
            assertThat(process.getInputStream().read()).isNotNegative();
            assertThat(files()).hasSize(1);
        } finally {
            process.destroy();
            process.waitFor();
        }

        assertThat(files()).isEmpty();
    }

    @Test
    void anInputIsRefusedUnderAnyOfItsNames() throws IOException {
        Path input = Files.writeString(folder.resolve("zones.shp"), "in");
        List<Path> aliases = List.of(
                folder.resolve("./zones.shp"),
                Files.createSymbolicLink(folder.resolve("soft"), input),
                Files.createLink(folder.resolve("hard"), input),
                Files.writeString(folder.resolve("zones.DBF"), "in"));

        for (Path alias : aliases) {
            assertThatThrownBy(() -> OutputFile.create(alias, List.of(input))).isInstanceOf(UsageException.class);
            assertThatThrownBy(() -> OutputFile.create(alias, List.of(folder))).isInstanceOf(UsageException.class);
        }
    }

    @Test
    void aTargetThatCannotBeWrittenIsRefusedAtOnce() {
        assertThatThrownBy(() -> OutputFile.create(folder.resolve("no/out"), List.of()))
                .hasMessageContaining("folder does not exist");
        assertThatThrownBy(() -> OutputFile.create(folder, List.of())).hasMessageContaining("it is a folder");
    }

    @Test
    void aPipeIsWrittenAndNotReplaced() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Process reader = new ProcessBuilder("cat", pipe.toString()).start();

        write(pipe, "rows");

        assertThat(reader.getInputStream()).hasContent("rows");
        assertThat(Files.isRegularFile(pipe)).isFalse();
    }
}
