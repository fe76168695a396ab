package io.geosieve.node.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.map.IMap;
import io.geosieve.model.GridNames;
import io.geosieve.model.Position;
import io.geosieve.model.PushBatch;
import io.geosieve.model.PushPiece;
import io.geosieve.model.PushReader;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.jet.PushBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntakeTest {
    @TempDir
    Path folder;

    private static PushBatch batch(long sequence) {
        return new PushBatch("sender", sequence, new byte[PushBatch.MOST_BYTES]);
    }

    @Test
    void fullBufferRefusesUntilItsSlowestReaderMovesOnAndIsSavedWhole() {
        try (EmbeddedMember member = new EmbeddedMember(false)) {
            StreamFiles files = new StreamFiles(DataDir.open(folder));
            PushIntake intake = new PushIntake(member.get(), files);
            Position start = intake.buffer("s").start(true);
            IMap<String, PushReader> readers = member.get().getMap(GridNames.PUSH_READERS);
            readers.set("slow", new PushReader("s", start.offset()));
            readers.set("quick", new PushReader("s", Long.MAX_VALUE));
            int taken = 0;
            while (taken < 1000 && intake.push("s", batch(taken), List.of(), null)) {
                taken++;
            }
            assertThat(taken).isEqualTo(480);
            intake.saveAll();
            PushBuffer.Saved saved = files.readPushed("s").orElseThrow();
            assertThat(saved.firstOffset()).isEqualTo(start.offset());
            assertThat(saved.pieces().stream().filter(PushPiece::last).map(PushPiece::sequence))
                    .containsExactlyElementsOf(LongStream.range(0, 480).boxed().toList());

            readers.set("slow", new PushReader("s", start.offset() + 16));
            PushIntake another = new PushIntake(member.get(), files);
            assertThat(another.push("s", batch(480), List.of(), null)).isTrue();
            assertThat(another.push("s", batch(481), List.of(), null)).isFalse();
        }
    }
}
