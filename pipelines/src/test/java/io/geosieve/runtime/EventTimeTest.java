package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.geosieve.sql.Database;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventTimeTest {
    private static final long DAY = 86_400_000;
    private Database db;
    private Simulation stream;

    @BeforeEach
    void start(@TempDir Path folder) {
        db = Simulation.catalog(folder);
        stream = new Simulation(db, Simulation.counts(db, 10, ""), 3, 1);
    }

    private void sendToAll(long from, long to) {
        for (int partition = 0; partition < 3; partition++) {
            stream.send(partition, from, to, 100);
        }
    }

    @Test
    void windowClosesWhenEveryPartitionHasPassedItByTheLateness() {
        sendToAll(0, 12_000);
        stream.send(0, 12_000, 12_100, 100);
        stream.send(1, 12_000, 12_100, 100);
        stream.run(1000);
        assertThat(stream.rows).isEmpty();
        stream.send(2, 12_000, 12_100, 100);
        stream.run(50);
        assertThat(stream.windows()).containsExactly(entry(0L, "300 exact"));
    }

    @Test
    void strayTimesAndJunkSkewNothingAndAreCountedByReason() {
        stream.send(0, DAY, DAY + 1, 1);
        stream.send(0, 0, 15_000, 100);
        stream.send(0, "0,0.5,0.5");
        stream.send(0, DAY, DAY + 1, 1);
        stream.send(0, null);
        stream.send(0, 15_000, 25_000, 100);
        for (int second = 0; second < 12; second++) {
            stream.send(1, "junk");
            stream.run(1000);
        }
        assertThat(stream.windows())
                .containsExactly(
                        entry(0L, "100 exact"),
                        entry(10L, "100 exact"),
                        entry(20L, "50 provisional"),
                        entry(DAY / 1000, "2 provisional"));
        assertThat(stream.progress().rejected())
                .containsOnly(entry("late", 1L), entry("empty_message", 1L), entry("missing_coordinate", 12L));
        assertThat(stream.progress().latestRejects())
                .anySatisfy(record -> assertThat(List.of(record.reason(), record.place(), record.text()))
                        .containsExactly("late", "partition 0, offset 151", "0,0.5,0.5"));
    }

    @Test
    void emptyPartitionHoldsTimeForTheIdleTimeOnly() {
        for (int second = 0; second < 24; second++) {
            stream.send(0, 1000L * second, 1000L * second + 1000, 100);
            stream.run(1000);
        }
        assertThat(stream.windows()).containsExactly(entry(0L, "100 exact"), entry(10L, "100 exact"));
    }

    @Test
    void unreachablePartitionIsNeverIdle() {
        stream.cutOff(2);
        sendToAll(0, 30_000);
        stream.run(60_000);
        assertThat(stream.rows).isEmpty();
        stream.cutOff(-1);
        stream.run(1000);
        assertThat(stream.windows()).containsExactly(entry(0L, "300 exact"), entry(10L, "300 exact"));
    }

    @Test
    void pauseLosesNothingAlthoughOnePartitionWakesFirstAndRacesAhead() {
        sendToAll(0, 5000);
        stream.run(30_000);
        assertThat(stream.rows).hasSize(1);
        assertThat(stream.windows()).containsExactly(entry(0L, "150 provisional"));
        for (int partition = 0; partition < 3; partition++) {
            stream.send(partition, 5000, 25_000, 100);
            stream.run(2000);
        }
        assertThat(stream.windows()).containsExactly(entry(0L, "300 exact"), entry(10L, "300 exact"));
    }

    @Test
    void sparseStreamBesideEmptyPartitionsStillMovesOn() {
        for (int record = 0; record < 10; record++) {
            stream.send(0, 7000L * record, 7000L * record + 1, 1);
            stream.run(7000);
        }
        assertThat(stream.windows())
                .contains(entry(0L, "2 exact"), entry(10L, "1 exact"), entry(20L, "2 exact"), entry(30L, "1 exact"));
    }

    @Test
    void idlePartitionThatReturnsTooLateIsCountedAndChangesNoClosedWindow() {
        for (int second = 0; second < 24; second++) {
            stream.send(0, 1000L * second, 1000L * second + 1000, 100);
            stream.run(1000);
        }
        stream.send(1, 0, 1000, 100);
        stream.run(1000);
        assertThat(stream.rows).hasSize(2);
        assertThat(stream.progress().rejected()).containsOnly(entry("late", 10L));
    }

    @Test
    void recordsThatAreOftenLateNameTheLatenessThatKeepsThem() {
        for (long time = 100_000; time < 200_000; time += 100) {
            stream.send(0, time, time + 1, 1);
            stream.send(0, time % 1000 == 500 ? time - 30_000 : time, time % 1000 == 500 ? time - 29_999 : time + 1, 1);
        }
        stream.run(1000);
        assertThat(stream.progress().warning())
                .isEqualTo("5% of recent records are late. lateness = '33s' would keep most of them");
    }

    @Test
    void onlyTheWindowThatMetTwoVersionsOfTheLayerSaysSo() {
        sendToAll(0, 15_000);
        stream.run(100);
        db.file("z.json", Database.layer(Database.square(-1, "\"name\":\"a\"")))
                .define("CREATE LAYER zones FROM 'z.json'");
        stream.reload();
        sendToAll(15_000, 33_000);
        stream.run(1000);
        assertThat(stream.windows())
                .containsExactly(
                        entry(0L, "300 exact"), entry(10L, "300 exact|layer_changed"), entry(20L, "300 exact"));
    }

    @Test
    void sampledWindowsAreNeverCalledExactAndTheirIntervalsCover() {
        int covered = 0;
        for (int seed = 0; seed < 10; seed++) {
            Simulation sampled =
                    new Simulation(db, Simulation.counts(db, 1, "FRACTION 10% USING srs SEED " + seed), 2, seed);
            sampled.send(0, 0, 33_000, 1);
            sampled.send(1, 0, 33_000, 1);
            sampled.run(2000);
            assertThat(sampled.windows())
                    .hasSize(30)
                    .allSatisfy((start, row) -> assertThat(row).doesNotContain("exact"));
            covered += (int) sampled.rows.stream()
                    .filter(row -> (double) row.get(4) <= 2000 && 2000 <= (double) row.get(5))
                    .count();
        }
        assertThat(covered).isBetween(275, 297);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100})
    void deviceADayAheadInAPartitionOfItsOwnMakesNothingLateAtAPause(int records) {
        stream.send(0, 0, 5000, 10);
        stream.run(records == 2 ? 3000 : 0);
        stream.send(2, DAY, DAY + records, 1);
        stream.run(records == 2 ? 0 : 3000);
        stream.send(0, 5000, records == 2 ? 5000 : 5010, 10);
        stream.run(30_000);
        stream.send(0, records == 2 ? 5000 : 5010, 25_000, 10);
        stream.run(30_000);
        assertThat(stream.windows()).contains(entry(0L, "1000 exact"), entry(10L, "1000 exact"));
        assertThat(stream.progress().rejected()).isEmpty();
    }

    @Test
    void burstOfWrongTimestampsAfterAPauseMakesNothingLate() {
        stream.send(0, 0, 5000, 1);
        stream.run(30_000);
        stream.send(0, DAY, DAY + 20, 1);
        stream.run(1000);
        stream.send(0, 5000, 25_000, 1);
        stream.run(30_000);
        assertThat(stream.windows()).contains(entry(0L, "10000 exact"), entry(10L, "10000 exact"));
    }
}
