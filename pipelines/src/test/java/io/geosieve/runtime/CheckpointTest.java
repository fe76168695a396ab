package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.geosieve.model.ClockReading;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import io.geosieve.plan.Plan;
import io.geosieve.sql.Database;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private Database db;

    @BeforeEach
    void define(@TempDir Path folder) {
        db = Simulation.catalog(folder);
    }

    private Simulation filled(Plan plan, long seed) {
        Simulation stream = new Simulation(db, plan, 3, seed);
        for (int partition = 0; partition < 3; partition++) {
            stream.send(partition, 0, 303_000, 10);
        }
        return stream;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void everyRecordCountsOnceWhereverTheJobRestarts(long seed) {
        Plan plan = Simulation.counts(db, 20, "EMIT EVERY 10s");
        Simulation stream = filled(plan, seed);
        SplittableRandom random = new SplittableRandom(seed);
        for (int restart = 0; restart < 20; restart++) {
            stream.run(random.nextInt(60));
            Checkpoint saved = stream.checkpoint();
            stream.run(random.nextInt(60));
            stream.start(plan, saved);
        }
        stream.run(3000);
        assertThat(stream.windows().keySet()).hasSize(30);
        assertThat(stream.windows())
                .allSatisfy((start, row) -> assertThat(row).isEqualTo(start < 0 ? "3000 exact" : "6000 exact"));
        assertThat(stream.progress().offered()).isEqualTo(3 * 30_300);
    }

    @ParameterizedTest
    @ValueSource(longs = {1000, 100_000})
    void successorEmitsWholeEveryWindowThatEndsAfterThoseOfItsPredecessor(long size) {
        Simulation stream = filled(Simulation.counts(db, 1, ""), size);
        stream.run(600);
        long closed = stream.windows().size();
        assertThat(closed).isBetween(101L, 250L);
        stream.rows.clear();
        Plan next = Simulation.counts(db, size / 1000, "");
        SourceProgress start =
                stream.checkpoint().source(0).successor(next.windows().orElseThrow());
        assertThat(start.positions())
                .allSatisfy(position -> assertThat(position.offset()).isPositive());
        stream.start(next, start);
        stream.run(3000);
        long seconds = size / 1000;
        assertThat(stream.windows().keySet())
                .containsExactlyElementsOf(LongStream.range(closed / seconds, 300 / seconds)
                        .map(each -> each * seconds)
                        .boxed()
                        .toList());
        assertThat(stream.windows().values()).containsOnly(300 * seconds + " exact");
        assertThat(stream.progress().rejected()).isEmpty();
    }

    @Test
    void successorThatCannotRewindShowsNoPartOfAWindow() {
        Plan plan = Simulation.counts(db, 100, "");
        Simulation stream = filled(plan, 1);
        stream.run(500);
        stream.rows.clear();
        stream.start(plan, stream.checkpoint().source(0).successorWithoutRewind());
        stream.run(3000);
        assertThat(stream.windows()).containsExactly(entry(200L, "30000 exact"));
    }

    @Test
    void bytesOfAnotherKindOrCutShortAreRefused() {
        byte[] whole = filled(Simulation.counts(db, 1, ""), 1).checkpoint().toBytes();
        assertThatThrownBy(() -> Checkpoint.of(Arrays.copyOf(whole, whole.length - 1)))
                .hasMessageContaining("cut short");
        whole[7] = 3;
        assertThatThrownBy(() -> Checkpoint.of(whole)).hasMessageContaining("not of format 1 to 2");
    }

    @ParameterizedTest
    @ValueSource(longs = {10, 1000, 50_000})
    void oldPlanRewindsLittleFurtherThanNeeded(long seconds) {
        OffsetTimeIndex trail = new OffsetTimeIndex(Position.at(0, 0));
        for (long second = 1; second <= 100_000; second++) {
            trail.follow(new PartitionReport(
                    new Position(0, second, new ClockReading(1000 * second, 1, 1), 1, new byte[0]),
                    true,
                    false,
                    false));
        }
        assertThat(100_000
                        - trail.rewoundTo(1000 * (100_000 - seconds)).position().offset())
                .isBetween(seconds + 1, seconds * 13 / 10 + 1);
    }
}
