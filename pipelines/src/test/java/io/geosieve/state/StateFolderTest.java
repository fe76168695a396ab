package io.geosieve.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.InputException;
import io.geosieve.error.LastingFailureException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest {
    @TempDir
    Path path;

    private StateFolder folder;
    private long first;

    @BeforeEach
    void commitOnce() throws IOException {
        folder = new StateFolder(path);
        first = folder.claim();
        Files.writeString(path.resolve("a"), "a");
        folder.commit(first, new byte[] {1}, List.of("a"));
    }

    @Test
    void pausedRunCanNeitherReplaceANewerPointNorDeleteItsFiles() throws IOException {
        long second = folder.claim();
        assertThat(folder.read()).containsExactly(1);
        assertThatThrownBy(() -> folder.commit(first, new byte[] {2}, List.of()))
                .hasMessageContaining("taken over");
        assertThat(path.resolve("a")).exists();

        Files.writeString(path.resolve("b"), "b");
        folder.commit(second, new byte[] {3}, List.of("b"));
        assertThat(path.toFile().list()).containsExactlyInAnyOrder("b", second + ".resume");
        assertThatThrownBy(() -> folder.commit(first, new byte[] {4}, List.of()))
                .hasMessageContaining("taken over");
        assertThat(folder.read()).containsExactly(3);
        assertThat(path.resolve("b")).exists();
    }

    @Test
    void runsThatNeverCommitLeaveThePointAndOneClaim() {
        for (int run = 0; run < 5; run++) {
            folder.claim();
        }
        assertThat(folder.read()).containsExactly(1);
        assertThat(path.toFile().list()).containsExactlyInAnyOrder("a", "1.resume", "6.resume");
    }

    @Test
    void damagedPointLastsButADiskThatIsAwayPasses() throws IOException {
        Files.writeString(path.resolve(first + ".resume"), "rubbish");
        assertThatThrownBy(folder::read).isInstanceOf(LastingFailureException.class);

        assertThatThrownBy(new StateFolder(path.resolve("unmounted/plan"))::claim)
                .isExactlyInstanceOf(InputException.class);
    }
}
