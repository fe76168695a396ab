package io.geosieve.connector.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers with the table must be those that all records give. */
class LatestTableTest {
    private static final String NOW = "SELECT vid, n FROM v WHERE time = NOW";

    @TempDir
    Path folder;

    private Store store;
    private long added;

    @BeforeEach
    void open() throws IOException {
        store = new Store(folder, "columns = 'vid VARCHAR, time, n BIGINT', entity = 'vid', time_format = 'epoch_ms'");
    }

    private String line(Object vid, long time) {
        return vid + "," + time + "," + added++ + "\n";
    }

    private void addPart(int records, int entities) {
        store.add(
                0,
                IntStream.range(0, records)
                        .mapToObj(i -> line(added % entities, Store.START + 1000 * added))
                        .collect(Collectors.joining()));
        store.flush();
    }

    private List<Path> tables() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("_latest"))) {
            return files.toList();
        }
    }

    private LatestTable table() {
        return store.history.files().latest().current().orElseThrow();
    }

    /** Sorts all records, and takes each entity's last. */
    private Map<Object, Object> expected(long moment, HistorySnapshot view) {
        Map<Object, Object> last = new HashMap<>();
        store.query(
                        "SELECT vid, n FROM v WHERE vid IS NOT NULL AND time <= '" + Instant.ofEpochMilli(moment)
                                + "' ORDER BY time, n",
                        view)
                .forEach(row -> last.put(row.get(0), row.get(1)));
        return last;
    }

    private void assertLast(String condition, long moment, Object entity, HistorySnapshot view) {
        Map<Object, Object> expected = expected(moment, view);
        String sql = "SELECT vid, n FROM v WHERE " + condition;
        assertThat(store.query(sql, view).stream().collect(Collectors.toMap(row -> row.get(0), row -> row.get(1))))
                .as(sql)
                .isEqualTo(expected);
        assertThat(store.query(sql + " AND vid = '" + entity + "'", view).stream()
                        .map(row -> row.get(1)))
                .as(sql + " of " + entity)
                .containsExactlyElementsOf(
                        Stream.ofNullable(expected.get(entity)).toList());
    }

    @Test
    void randomHistoriesGiveTheLastOfAllRecordsThroughCompactionExpiryAndRestarts() {
        Random random = new Random(3);
        Supplier<Object> entity =
                () -> random.nextInt(20) == 0 ? "07" : String.valueOf((int) (40 * Math.pow(random.nextDouble(), 6)));
        for (int round = 0; round < 45; round++) {
            HistorySnapshot before = store.history.view();
            StringBuilder lines = new StringBuilder();
            for (int i = 10 + random.nextInt(50); i > 0; i--) {
                long days = random.nextInt(8) == 0 ? random.nextInt(60) - 40 : 0;
                lines.append(line(
                        random.nextInt(30) == 0 ? "" : entity.get(),
                        store.now + Duration.ofDays(days).toMillis() - 1000L * random.nextInt(20)));
            }
            store.add(0, lines.toString());
            if (random.nextInt(6) == 0) {
                store.restart();
            }
            store.pass(round % 12 < 10 ? Duration.ofSeconds(random.nextInt(30)) : Duration.ofDays(random.nextInt(16)));
            for (HistorySnapshot view :
                    round % 12 < 10 ? List.of(before, store.history.view()) : List.of(store.history.view())) {
                long moment = store.now
                        + Duration.ofHours(List.of(0, 1, 1, 400, -100).get(random.nextInt(5)))
                                .toMillis();
                assertLast(
                        "time = '" + Instant.ofEpochMilli(moment) + "' AS OF",
                        moment,
                        String.valueOf(random.nextInt(42)),
                        view);
            }
        }
        assertThat(store.history.manifest().removed()).isPositive();
        assertThat(table().removed()).isEqualTo(store.history.manifest().removed());
    }

    @Test
    void latestRecordsNeedNoOldPartAlsoAfterARestart() throws IOException {
        store.add(
                0,
                line("parked", Store.START - 1)
                        + line("parked", Instant.parse("2999-01-01T00:00:00Z").toEpochMilli()));
        for (int part = 0; part < 6; part++) {
            addPart(100, 10);
        }
        List<List<Object>> all = store.query(NOW);
        for (Part part : store.history.manifest().parts()) {
            if (part.extent().to() < Store.START + 1000 * (added - 1)) {
                Files.delete(folder.resolve(part.name() + ".parquet"));
            }
        }
        store.restart();
        assertThat(store.query(NOW)).hasSize(11).containsExactlyInAnyOrderElementsOf(all);
        assertThat(store.query(NOW + " AND vid IN ('parked', 'unknown')")).containsExactly(List.of("parked", 0L));
        assertThat(store.query(
                        "SELECT n FROM v WHERE vid = 'unknown' AND time < '2100-01-01' ORDER BY time DESC LIMIT 5"))
                .isEmpty();
    }

    @Test
    void whenTheLatestRecordExpiresAnEarlierOneThatWasStoredLaterTakesItsPlace() {
        store.add(0, line("a", Store.START) + line("b", Store.START));
        store.pass(Duration.ofDays(20));
        store.add(
                0,
                line("a", Store.START - 5)
                        + IntStream.range(0, 9)
                                .mapToObj(i -> line("c", Store.START + i))
                                .collect(Collectors.joining()));
        store.flush();
        assertThat(table().covered()).hasSize(2);
        store.pass(Duration.ofDays(11));
        assertThat(store.query(NOW)).containsExactlyInAnyOrder(List.of("a", 2L), List.of("c", 11L));
        assertThat(table().rows()).isEqualTo(2);
        assertThat(table().covered()).hasSize(1);
    }

    @Test
    void smallChangesDoNotRewriteIt() throws IOException {
        addPart(1000, 1000);
        List<Path> first = tables();
        for (int part = 0; part < 10; part++) {
            addPart(10, 7);
        }
        assertThat(tables()).hasSize(1).isEqualTo(first);
        addPart(4000, 7);
        assertThat(tables()).hasSize(1).isNotEqualTo(first);
    }

    @Test
    void damagedTableIsPassedOverAndMadeAgain() throws IOException {
        addPart(100, 10);
        List<List<Object>> all = store.query(NOW);
        Path file = tables().get(0);
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 30, 60, (byte) 1);
        Files.write(file, bytes);
        store.restart();
        assertThat(store.query(NOW)).isEqualTo(all);
        addPart(100, 10);
        assertThat(tables()).hasSize(1).doesNotContain(file);
        assertThat(table().covered()).hasSize(2);
    }
}
