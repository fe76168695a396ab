package io.geosieve.node.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirTest {
    private static final String STATEMENT = "00000000-0000-0000-0000-000000000000";

    @TempDir
    Path folder;

    @Test
    void laterFormatIsRefusedAndLeftAlone() throws IOException {
        Files.writeString(folder.resolve("format"), "3\n");
        assertThatThrownBy(() -> DataDir.open(folder)).hasMessageContaining("has format 3");
        assertThat(DataDir.list(folder)).hasSize(1);
    }

    @Test
    void newFolderAndOneThatAllCouldReadAreTheOwnersAlone() throws IOException {
        Path old = Files.createDirectories(folder.resolve("old/catalog")).getParent();
        Files.writeString(old.resolve("format"), "1\n");
        Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("rwxr-xr-x"));

        assertThat(mode(DataDir.open(old).root())).isEqualTo("rwx------");
        assertThat(mode(DataDir.open(folder.resolve("new")).root())).isEqualTo("rwx------");
    }

    @Test
    void folderThatHoldsOtherFilesKeepsItsModeAndTheDataInItIsClosed() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));

        DataDir.open(folder);

        assertThat(mode(folder)).isEqualTo("rwxr-xr-x");
        for (String name : List.of("catalog", "files", "uploads", "routes", "streams", "history")) {
            assertThat(mode(folder.resolve(name))).as(name).isEqualTo("rwx------");
        }
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    @Test
    void folderWithOtherDataIsRefused() throws IOException {
        Files.createDirectory(folder.resolve("files"));
        assertThatThrownBy(() -> DataDir.open(folder)).hasMessageContaining("holds other data");
    }

    /** Every later release must pass this as it stands. */
    @Test
    void entryOfFormatOneIsReadAndWrittenBackUnderTheSameName() throws IOException {
        EntryFiles files = new EntryFiles(DataDir.open(folder));
        Path file =
                Files.createDirectory(folder.resolve("catalog")).resolve("a-0cc175b9-c0f1-36a8-b1c3-99e269772661.json");
        Files.writeString(file, """
                {"kind":"layer","name":"A","sql":"CREATE LAYER A FROM 'a.kml'","id":"y","lineage":"x","generation":1,"file":"files/y/a.kml","plan":null}""");
        CatalogEntry entry = new CatalogEntry(
                "layer",
                "A",
                "CREATE LAYER A FROM 'a.kml'",
                "y",
                "x",
                1,
                "files/y/a.kml",
                null,
                CatalogEntry.FIRST_DIALECT);
        assertThat(files.readAll()).containsExactly(entry);

        assertThatThrownBy(() -> files.store("a", entry)).isInstanceOf(EntryFiles.JoiningException.class);
        files.admit();
        files.store("a", entry);
        assertThat(DataDir.list(file.getParent())).containsExactly(file);
        assertThat(files.readAll()).containsExactly(entry);

        for (String damaged : List.of("", "{\"kind\":", "[]", "{\"kind\":\"layer\"}")) {
            Files.writeString(file, damaged);
            assertThatThrownBy(files::readAll).hasMessageContaining(file + " is damaged");
        }
    }

    @Test
    void piecesMayRepeatButNotLeaveAHoleAndOnlyAbandonedUploadsAreSwept() throws IOException {
        Uploads uploads = new Uploads(DataDir.open(folder));
        for (int index = 0; index < 3; index++) {
            for (int offset : List.of(0, 1, 1)) {
                uploads.accept(new Request.Upload(STATEMENT, index, "f", offset, new byte[] {(byte) ('a' + offset)}));
            }
        }
        assertThatThrownBy(() -> uploads.accept(new Request.Upload(STATEMENT, 0, "f", 3, new byte[1])))
                .hasMessageContaining("was lost");
        Path kept = folder.resolve(uploads.keep(STATEMENT + "-0", "f"));
        for (Path path : DataDir.tree(folder)) {
            if (!path.toString().contains(STATEMENT + "-2")) {
                Files.setLastModifiedTime(path, java.nio.file.attribute.FileTime.fromMillis(0));
            }
        }
        uploads.sweep(Set.of(STATEMENT + "-0"));
        assertThat(kept).hasContent("ab");
        assertThat(DataDir.list(folder.resolve("uploads")))
                .containsExactly(folder.resolve("uploads/" + STATEMENT + "-2"));
    }

    @Test
    void earlierFormatIsMarkedAsOursSoThatItsReleaseRefusesIt() throws IOException {
        Files.writeString(folder.resolve("format"), "1\n");
        DataDir.open(folder);
        assertThat(folder.resolve("format")).hasContent("2");
    }
}
