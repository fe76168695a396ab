package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.history.Lookback;
import io.geosieve.connector.history.Store;
import io.geosieve.connector.rows.LogLimits;
import io.geosieve.model.ClockReading;
import io.geosieve.model.Parcel;
import io.geosieve.model.Partial;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import io.geosieve.model.Rates;
import io.geosieve.model.RoutesSeen;
import io.geosieve.model.ScanHealth;
import io.geosieve.model.ScanReport;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Continuous queries that read the history, with a lateness of 5 s. Times are seconds from 08:00. */
class LookbackTest {
    private static final String COLUMNS = "columns = 'time', time_format = 'epoch_s'";
    private static final String COMPARISON =
            "SELECT COUNT(*), EARLIER(COUNT(*), INTERVAL '1' MINUTE) FROM v [WINDOW INTERVAL '1' MINUTE]";

    @TempDir
    Path folder;

    private final List<List<Object>> rows = new ArrayList<>();
    private Store store;
    private MemberShare share;
    private Collector collector;
    private ClockReading clock = ClockReading.UNSET;

    private void begin(String sql, Checkpoint from) {
        share = store.share(sql);
        collector = new Collector(share, from, RowReceiver.ofRows(share.plan().zone(), rows::add), 0);
        collector.lookBack(() -> store.history.view());
    }

    private static String lines(int... seconds) {
        return IntStream.of(seconds)
                .mapToObj(second -> Store.START / 1000 + second + "\n")
                .collect(Collectors.joining());
    }

    /** To the history, and to the query. Without a record, the partition is idle. */
    private void send(int... seconds) {
        Partial partial = new Following(share).scan(List.of(), Rates.FULL, lines(seconds));
        if (seconds.length > 0) {
            store.add(0, lines(seconds));

            clock = new ClockReading(
                    Math.max(clock.time(), Store.START + 1000L * seconds[seconds.length - 1]), 100, 1000);
        }
        Position read = new Position(0, store.history.view().tail(0).position().offset(), clock, 1, new byte[0]);
        ScanHealth health = new ScanHealth(0, 0, Map.of(), List.of(), 0, 0, 0, 1, null, null);
        PartitionReport partition = new PartitionReport(read, seconds.length > 0, seconds.length == 0, false);
        assertThat(collector.catchUp()).isTrue();
        ScanReport report = new ScanReport(0, 1, List.of(partition), 0, health, RoutesSeen.NONE);
        collector.add(new Parcel(0, 0, Parcel.UNORDERED, partial, report, null), 0);
    }

    private List<String> windows() {
        return rows.stream()
                .map(row -> ((OffsetDateTime) row.get(0)).getMinute() + ": " + row.subList(2, row.size()))
                .toList();
    }

    private Checkpoint atTheEnd() {
        return new Checkpoint(List.of(
                new SourceProgress("s", List.of(store.history.view().tail(0).position()), Long.MIN_VALUE)));
    }

    @Test
    void comparisonOutlivesARestartBeforeItsFirstRecord() throws IOException {
        store = new Store(folder, COLUMNS);
        store.add(0, lines(10, 20, 30));
        begin(COMPARISON, atTheEnd());
        send();
        begin(COMPARISON, Checkpoint.of(collector.checkpoint()));
        send(70, 80);
        send(130);
        assertThat(windows()).containsExactly("1: [2, 3, exact]");
    }

    @Test
    void outerSinceKeepsTheComparisonOfItsSubquery() throws IOException {
        store = new Store(folder, COLUMNS);
        Plan plan = store.share("SELECT * FROM (" + COMPARISON + ") SINCE INTERVAL '1' HOUR AGO")
                .plan();
        Lookback both = new StreamPlan("q", plan, null, LogLimits.USUAL).lookback();
        assertThat(both.since()).isNotNull();
        assertThat(both.earlier()).isNotNull();
    }

    @Test
    void earlierRecordThatComesAfterAProvisionalRowCounts() throws IOException {
        store = new Store(folder, COLUMNS);
        begin(COMPARISON, atTheEnd());
        send(10, 61);
        send();
        assertThat(windows()).containsExactly("0: [1, 0, provisional]", "1: [1, 1, provisional]");
        rows.clear();
        send(59);
        send(130);
        assertThat(windows()).containsExactly("0: [2, 0, exact]", "1: [1, 2, exact]");
    }

    @Test
    void provisionalRowAddsSettledRecordsOnce() throws IOException {
        store = new Store(folder, COLUMNS);
        store.add(0, lines(10, 20, 30));
        begin(COMPARISON, new Checkpoint(List.of(SourceProgress.filling("s", store.history.view()))));
        send(90);
        send();
        begin(COMPARISON, Checkpoint.of(collector.checkpoint()));
        send(100);
        send(130);
        assertThat(windows()).containsExactly("1: [1, 3, provisional]", "1: [2, 3, exact]");
    }

    @Test
    void windowThatIsOpenWhenAComparisonBeginsIsWhole() throws IOException {
        store = new Store(folder, COLUMNS);
        store.add(0, lines(10, 20, 30, 70, 80));
        begin(COMPARISON, new Checkpoint(List.of(SourceProgress.filling("s", store.history.view()))));
        send(90);
        send(130);
        send(190);
        assertThat(windows()).containsExactly("1: [3, 3, exact]", "2: [1, 3, exact]");
    }

    @Test
    void pastIsNotReadUntilTheHistoryHasAgainWhatTheGridLost() throws IOException {
        store = new Store(folder, "FROM 'kafka://127.0.0.1:9092/v'", COLUMNS);
        store.add(0, lines(10));
        store.flush();
        store.add(0, lines(20, 30));
        Checkpoint start = new Checkpoint(List.of(SourceProgress.since("s", store.history.view(), Store.START)));
        store.shelf.chunks.clear();
        store.restart();
        begin("SELECT COUNT(*) FROM v [WINDOW INTERVAL '1' MINUTE] SINCE TIMESTAMP '2026-03-02 08:00:00'", start);
        for (int turn = 0; turn < 10; turn++) {
            assertThat(collector.catchUp()).isFalse();
        }
        store.add(0, lines(20, 30));
        for (int turn = 0; turn < 10; turn++) {
            collector.catchUp();
        }
        send(70);
        assertThat(windows()).containsExactly("0: [3, exact]");
    }
}
