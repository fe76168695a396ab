package io.geosieve.connector.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.data.IdSet;
import io.geosieve.error.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartEraserTest {
    private static final String COUNT = "SELECT COUNT(*) FROM v";

    @TempDir
    Path folder;

    private Store store;
    private long added;

    @BeforeEach
    void open() throws IOException {
        store = new Store(folder, "columns = 'vid BIGINT, time, lon, lat, line', entity = 'vid', index = 'line'");
    }

    /** One record of each vehicle, whose longitude is its number. */
    private void addPart(int... vids) {
        StringBuilder lines = new StringBuilder();
        for (int vid : vids) {
            lines.append("%d,%d,%d,1,a\n".formatted(vid, Store.START + 1000 * added++, vid));
        }
        store.add(0, lines.toString());
        store.flush();
    }

    private void request(int vid) throws IOException {
        IdSet ids = new IdSet();
        store.query("SELECT \"\0row\" FROM v WHERE vid = " + vid).forEach(row -> ids.add((Long) row.get(0)));
        store.history.folder().request("r", new Erasure(ids, Extent.ALL));
        store.shelf.call();
    }

    private boolean isPending() throws IOException {
        return !store.history.folder().requests().isEmpty();
    }

    private void finish() throws IOException {
        store.pass(Duration.ZERO);
        store.pass(HistoryWriter.ERASURE_GRACE);
        assertThat(isPending()).isFalse();
    }

    private void assertOnlyNeededFiles() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            assertThat(all.filter(file -> file.toString().contains(".parquet")))
                    .hasSize(2 * store.history.manifest().parts().size())
                    .allMatch(file -> file.toString().endsWith(".parquet"));
        }
    }

    @Test
    void onlyPartsWithMatchesAreReplacedAndTheirExtentsShrink() throws IOException {
        addPart(1, 2);
        addPart(1, 90);
        addPart(90);
        List<Part> before = store.history.manifest().parts();
        request(90);
        finish();

        List<Part> after = store.history.manifest().parts();
        assertThat(after).hasSize(2).startsWith(before.get(0)).doesNotContain(before.get(1));
        assertThat(after.get(1).records()).isEqualTo(1);
        assertThat(after.get(1).extent().east()).isEqualTo(1);
        assertThat(store.query("SELECT vid FROM v WHERE line = 'a' ORDER BY vid"))
                .containsExactly(List.of(1L), List.of(1L), List.of(2L));
        assertOnlyNeededFiles();
    }

    @Test
    void erasedRecordsLeaveTheTableOfLatestRecords() throws IOException {
        addPart(1, 2, 90);
        request(90);
        finish();

        assertThat(store.query("SELECT vid FROM v WHERE time = NOW")).containsExactly(List.of(1L), List.of(2L));
        assertThat(store.history.files().latest().current().orElseThrow().rows())
                .isEqualTo(2);
        assertThat(folder.resolve("_latest").toFile().list()).hasSize(1);
    }

    @Test
    void filesThatACompactionReplacedGoTooAndAnOldViewThenFails() throws IOException {
        for (int i = 0; i < Compaction.PARTS; i++) {
            addPart(1, 2);
        }
        HistorySnapshot old = store.history.view();
        request(2);
        store.pass(Duration.ZERO);
        assertThat(store.query(COUNT, old)).containsExactly(List.of(16L));
        finish();

        assertOnlyNeededFiles();
        store.history.forget();
        assertThatThrownBy(() -> store.query(COUNT, old))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("DELETE");
    }

    @Test
    void readersSeeAllOrNoneWhileWritersDieOvertakeEachOtherAndAddRecords() throws IOException {
        Random random = new Random(3);
        for (int round = 0; round < 4; round++) {
            store.shelf.hazard = () -> {};
            for (int i = 0; i < 3; i++) {
                addPart(1, 2);
            }
            request(2);
            HistoryWriter rival = store.archivist;
            store.restart();
            store.shelf.hazard = () -> {
                if (random.nextInt(4) == 0) {
                    throw new CancellationException();
                }
            };
            for (int step = 0; isPending(); step++) {
                assertThat(step).isLessThan(200);
                if (random.nextInt(4) == 0) {
                    store.add(0, "1," + (Store.START + 1000 * added++) + ",1,1,a\n");
                }
                store.now += 4000;
                try {
                    (random.nextInt(8) == 0 ? rival : store.archivist).step(store.now);
                } catch (CancellationException death) {
                    store.restart();
                }
                assertThat(store.query(COUNT + " WHERE vid = 2").get(0).get(0)).isIn(0L, 3L);
            }
            assertThat(store.query(COUNT + " WHERE vid = 2")).containsExactly(List.of(0L));
            assertThat(store.query(COUNT + " WHERE line = 'a'")).containsExactly(List.of(added - 3 * (round + 1)));
            assertOnlyNeededFiles();
        }
    }
}
