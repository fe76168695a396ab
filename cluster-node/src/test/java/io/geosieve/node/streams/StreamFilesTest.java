package io.geosieve.node.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Position;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.SourceProgress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamFilesTest {
    @TempDir
    Path folder;

    /** The tracks are where format 1 has them, or where the first step has put them. */
    @ParameterizedTest
    @ValueSource(strings = {"p.tracks", "p.state"})
    void filesOfFormat1MoveIntoThePlansFolderWhereverAnEarlierTryWasKilled(String tracks) throws IOException {
        StreamFiles files = new StreamFiles(DataDir.open(folder));
        Path streams = folder.resolve("streams");
        files.createState(
                "other", new Checkpoint(List.of(new SourceProgress("s", List.of(Position.at(0, 7)), 0))), null);
        Files.move(streams.resolve("other.state/1.resume"), streams.resolve("p.resume"));
        Files.writeString(Files.createDirectory(streams.resolve(tracks)).resolve("lane"), "tracks");

        for (int start = 0; start < 2; start++) {
            assertThat(files.claimState("p")
                            .checkpoint()
                            .source(0)
                            .positions()
                            .get(0)
                            .offset())
                    .isEqualTo(7);
            assertThat(streams.resolve("p.state/lane")).hasContent("tracks");
            assertThat(streams.toFile().list()).containsExactlyInAnyOrder("other.state", "p.state");
        }
    }
}
