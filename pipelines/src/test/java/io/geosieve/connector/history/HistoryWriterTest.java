package io.geosieve.connector.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.InputException;
import io.geosieve.model.Position;
import io.geosieve.state.Accounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryWriterTest {
    private static final String TOTALS = "SELECT COUNT(*), COUNT(DISTINCT n) FROM v";

    @TempDir
    Path folder;

    private Store store;
    private long added;

    @BeforeEach
    void open() throws IOException {
        store = new Store(
                folder, "columns = 'vid BIGINT, time, lon, lat, n BIGINT, segment', entity = 'vid', index = 'segment'");
    }

    /** One record a second. */
    private void add(int count) {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < count; i++, added++) {
            lines.append("%d,%d,%d,1,%d,s%d\n"
                    .formatted(added % 7, Store.START + 1000 * added, added / 1000 % 180, added, added % 3));
        }
        store.add((int) (added / count % 2), lines.toString());
    }

    private void assertWhole() {
        assertThat(store.query(TOTALS)).containsExactly(List.of(added, added));
        assertThat(store.query(TOTALS + " WHERE segment IN ('s0', 's1', 's2')")).containsExactly(List.of(added, added));
    }

    private List<Path> files(String suffix) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }

    @Test
    void eachRecordIsSeenOnceThroughFlushesAndCompactions() throws IOException {
        for (int round = 0; round < 70; round++) {
            add(20);
            if (round % 9 == 0) {
                assertWhole();
            }
            store.flush();
        }
        assertWhole();
        assertThat(store.history.manifest().parts())
                .extracting(Part::generation)
                .containsExactly(2, 0, 0, 0, 0, 0, 0);
        assertThat(store.shelf.chunks).isEmpty();
        assertThat(files(".parquet")).hasSize(14);
    }

    @Test
    void viewOutlivesACompactionUntilTheGraceEnds() throws IOException {
        for (int round = 0; round < Compaction.PARTS - 1; round++) {
            add(10);
            store.flush();
        }
        HistorySnapshot pinned = store.history.view();
        add(10);
        store.flush();
        store.pass(Duration.ofMinutes(1));
        assertThat(store.query(TOTALS, pinned)).containsExactly(List.of(70L, 70L));

        store.pass(HistoryWriter.GRACE.plusMinutes(1));
        store.history.forget();
        assertThat(files(".aside")).isEmpty();
        assertThatThrownBy(() -> store.query(TOTALS, pinned))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("run it again");
        assertWhole();
    }

    @Test
    void archivistThatDiesAtAnyMomentLosesAndRepeatsNothing() {
        Random random = new Random(5);
        AtomicInteger deaths = new AtomicInteger();
        store.shelf.hazard = () -> {
            if (random.nextInt(3) == 0) {
                deaths.incrementAndGet();
                throw new CancellationException();
            }
        };
        for (int round = 0; round < 40; round++) {
            add(10);
            add(10);
            try {
                store.flush();
            } catch (CancellationException death) {
                store.restart();
            }
            assertWhole();
        }
        store.shelf.hazard = () -> {};
        store.pass(Duration.ofMinutes(1));
        store.pass(Duration.ofMinutes(1));
        assertThat(deaths).hasValueGreaterThan(10);
        assertThat(store.shelf.chunks).isEmpty();
        assertWhole();
    }

    @Test
    void commitWhoseFilesWereNotMovedIsReadAndThenFinished() throws IOException {
        add(10);
        store.flush();
        store.history
                .folder()
                .move(List.of(store.history.manifest().parts().get(0).name()), false);
        store.shelf.manifest = null;
        store.restart();
        assertWhole();
        store.pass(Duration.ZERO);
        assertThat(files(".parquet")).hasSize(2);
    }

    @Test
    void replacedWriterCannotCommit() throws IOException {
        Manifest old = store.history.manifest();
        for (int round = 0; round < 3; round++) {
            add(10);
            store.flush();
            assertThatThrownBy(() -> store.history.folder().commit(old.next(List.of(), List.of(), List.of())))
                    .isInstanceOf(HistoryFolder.OvertakenException.class);
        }
        store.shelf.manifest = null;
        store.restart();
        assertWhole();
    }

    @Test
    void folderThatCannotBeWrittenKeepsTheRecordsInTheGrid() throws IOException {
        add(10);
        store.flush();
        add(10);
        Path aside = folder.resolve("_index-1/_aside");
        Files.delete(aside);
        assertThatThrownBy(store::flush)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("history of v", "cannot be written");
        assertThat(files(".aside")).isEmpty();
        assertWhole();

        Files.createDirectory(aside);
        store.flush();
        assertThat(store.history.view().recent()).isZero();
        assertWhole();
    }

    @Test
    void recordsExpireByWhenTheyWereStoredWhateverTheirTimes() throws IOException {
        store.add(0, "1,1999-01-01T00:00:00Z,1,1,-1,s0\n1,2090-01-01T00:00:00Z,1,1,-2,s0\n");
        store.flush();
        store.pass(Duration.ofDays(29));
        add(10);
        store.flush();
        assertThat(store.history.view().records()).isEqualTo(12);
        store.pass(Duration.ofDays(2));
        assertWhole();
        store.pass(Duration.ofHours(1));
        assertThat(files(".parquet")).hasSize(2);
        assertThat(files(".aside")).isEmpty();
    }

    @Test
    void queryReadsOnlyThePartsOfItsTimeAndAreaDespiteWrongTimestamps() {
        for (int round = 0; round < 5; round++) {
            add(1000);
            store.add(0, "1,1971-01-01T00:00:00Z,0,1,-1,s0\n");
            store.flush();
        }
        assertThat(store.blocks(TOTALS)).isEqualTo(10);
        assertThat(store.blocks(TOTALS + " WHERE time BETWEEN '2026-03-02 08:20:00' AND '2026-03-02 08:21:00'"))
                .isEqualTo(1);
        assertThat(store.blocks(TOTALS + " WHERE lon > 2.5")).isEqualTo(2);
    }

    @Test
    void damagedFileOrManifestIsNamed() throws IOException {
        add(1000);
        store.flush();
        Path file = store.history
                .folder()
                .live(
                        store.history.manifest().parts().get(0).name(),
                        store.stream.history().entity());
        byte[] bytes = Files.readAllBytes(file);
        bytes[60] ^= 1;
        Files.write(file, bytes);
        assertThatThrownBy(() -> store.query(TOTALS))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(file.toString());

        Files.writeString(folder.resolve("_manifest/2"), "no");
        assertThatThrownBy(store.history.folder()::read)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("damaged");
    }

    @Test
    void sourceThatHasGoneBackIsNotedAtOnce(@TempDir Path own) throws IOException {
        Store back = new Store(own, "columns = 'vid, time'");
        HistoryPlan plan = back.stream.history();
        back.add(0, "1,2026-03-02 08:00\n");
        back.flush();
        Chunk chunk = Chunk.after(back.history.view().tail(0), plan, plan.newRecords(), 0, Position.at(0, 0), back.now);
        back.shelf.add(chunk.key(), chunk.bytes());
        back.pass(Duration.ZERO);
        assertThat(back.history.folder().read().tail(0).position().offset()).isZero();
    }

    @Test
    void damagedFileDoesNotKeepLaterOnesFromBeingMerged() throws IOException {
        add(100);
        store.flush();
        Part damaged = store.history.manifest().parts().get(0);
        Files.writeString(
                store.history
                        .folder()
                        .live(damaged.name(), store.stream.history().entity()),
                "no");
        for (int part = 2; part < Compaction.PARTS; part++) {
            add(100);
            store.flush();
        }
        add(100);
        assertThatThrownBy(store::flush).isInstanceOf(InputException.class).hasMessageContaining(damaged.name());
        add(100);
        store.flush();
        assertThat(store.history.manifest().parts())
                .extracting(Part::records)
                .containsExactly(100L, 100L * Compaction.PARTS);
    }

    @Test
    void lastRecordsOfMoreEntitiesThanFitAreRefused() {
        add(100);
        Records records = store.history
                .view()
                .chunks()
                .get(0)
                .records(store.stream.history().stored());
        int entity = store.stream.history().entity();
        LastRecords roomy = new LastRecords(records.like(), entity, Accounts.of(4000));
        roomy.offer(records, Extent.ALL);
        assertThat(roomy.records().size()).isEqualTo(7);
        assertThatThrownBy(() -> new LastRecords(records.like(), entity, Accounts.of(1000)).offer(records, Extent.ALL))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("the last record of each entity");
    }
}
