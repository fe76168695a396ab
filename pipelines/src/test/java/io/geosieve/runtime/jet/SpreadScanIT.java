package io.geosieve.runtime.jet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.cluster.ClusterState;
import com.hazelcast.config.Config;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.spi.exception.RetryableHazelcastException;
import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.Store;
import io.geosieve.error.InputException;
import io.geosieve.grid.GridConfig;
import io.geosieve.grid.GridMember;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.Profile;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A history in a folder that two members share, scanned by both. */
@Timeout(120)
class SpreadScanIT {
    private static final int PARTS = 6;
    private static final int PART_RECORDS = 100_000;
    private static final int RECORDS = PARTS * PART_RECORDS + 1000;

    @TempDir
    static Path folder;

    private static Store store;
    private static HazelcastInstance asked;
    private static int port;
    private final long usedBefore = MemoryPool.PROCESS.used();
    private HazelcastInstance other;

    @BeforeAll
    static void fill() throws IOException {
        store = new Store(
                folder.resolve("written"),
                "columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, kind', entity = 'vid', time_format = 'epoch_ms'");
        for (int from = 0; from < RECORDS; from += PART_RECORDS) {
            store.flush();
            store.add(
                    0,
                    IntStream.range(from, Math.min(RECORDS, from + PART_RECORDS))
                            .mapToObj(n -> n % 997 + "," + (Store.START + 100L * n) + "," + n % 10 + ",1,"
                                    + n % 400 / 4.0 + ",k" + n % 3 + "\n")
                            .collect(Collectors.joining()));
        }
        Files.createSymbolicLink(folder.resolve(store.history.plan().id()), folder.resolve("written"));
        port = freePort();
        asked = start(port, folder);
    }

    @AfterAll
    static void stop() {
        asked.getLifecycleService().terminate();
    }

    @AfterEach
    void stopOther() {
        other.getLifecycleService().terminate();
        await(() -> asked.getCluster().getMembers().size() == 1);
        await(() -> MemoryPool.PROCESS.used() <= usedBefore);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static HazelcastInstance start(int own, Path histories) {
        Config config = GridConfig.member("spread-" + port, "127.0.0.1", own, List.of("127.0.0.1:" + port), 1);
        config.setProperty("hazelcast.logging.type", "none");
        HazelcastInstance member = GridMember.start(config);
        StreamHost.install(member, null, new Histories(member, histories), null, null, null);
        return member;
    }

    private void join(Path histories) throws IOException {
        other = start(freePort(), histories);
        await(() -> asked.getCluster().getMembers().size() == 2
                && asked.getPartitionService().isClusterSafe());
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(10_000_000);
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
        }
    }

    /** Returns how many records the asked member has read itself. */
    private static long run(String sql, Consumer<List<Object>> rows) {
        return run(asked, sql, rows);
    }

    private static long run(HazelcastInstance member, String sql, Consumer<List<Object>> rows) {
        Plan planned = store.plan(sql).plan();
        Plan plan = new Plan(UUID.randomUUID().toString(), planned.root(), planned.zone());
        HistorySnapshot view = store.history.view();
        try (MemoryAccount memory = MemoryPool.PROCESS.open("spread")) {
            return new OneTimeQuery(
                            member,
                            scan -> new Input.OfSplits(((HistoryScanSource) scan.source()).open(view, memory)),
                            Profile.NONE,
                            share -> {})
                    .run(plan, memory, RowReceiver.ofRows(plan.zone(), rows))
                    .tally()
                    .offered();
        }
    }

    /** The asked member may be done before the other begins, so it runs until both have read. */
    private static void assertSpreadAndRight(String sql, long records) {
        List<List<Object>> alone = store.query(sql);
        await(() -> {
            List<List<Object>> rows = new ArrayList<>();
            long own = run(sql, rows::add);
            assertThat(rows).as(sql).isNotEmpty().isEqualTo(alone);
            return own < records;
        });
    }

    @Test
    void twoMembersGiveTheRowsOfOne() throws IOException {
        join(folder);
        assertSpreadAndRight(
                "SELECT kind, COUNT(*), SUM(speed), MIN(time), COUNT(DISTINCT vid), MEDIAN(speed), STDDEV(lat), APPROX_PERCENTILE(speed, 0.9) FROM v GROUP BY kind ORDER BY kind",
                RECORDS);
        assertSpreadAndRight("SELECT * FROM v WHERE speed = 7", RECORDS);
        assertSpreadAndRight("SELECT vid, time FROM v ORDER BY speed DESC, time LIMIT 20", RECORDS);
        assertSpreadAndRight(
                "SELECT COUNT(*) FROM v WHERE vid IN (SELECT vid FROM v WHERE speed = 1 AND vid < 100)", RECORDS);
        assertSpreadAndRight("SELECT COUNT(*) FROM v UNION ALL SELECT vid FROM v WHERE speed = 7", 2L * RECORDS);
    }

    @Test
    void smallScanStaysAndAFileThatAHelperLacksIsNamed() throws IOException {
        join(folder.resolve("elsewhere"));
        List<List<Object>> rows = new ArrayList<>();
        run("SELECT COUNT(*) FROM v WHERE time < '2026-03-02 18:00'", rows::add);
        assertThat(rows).containsExactly(List.of(360_000L));
        assertThatThrownBy(() -> await(() -> run("SELECT SUM(speed) FROM v", row -> {}) < RECORDS))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(".parquet is missing");
    }

    @Test
    void limitAndCancellingEndTheScanOnAllMembers() throws IOException {
        join(folder);
        List<List<Object>> rows = new ArrayList<>();
        run("SELECT time FROM v LIMIT 3", rows::add);
        assertThat(rows).isEqualTo(store.query("SELECT time FROM v LIMIT 3"));

        Thread caller = Thread.currentThread();
        AtomicBoolean told = new AtomicBoolean();
        assertThatThrownBy(() -> run("SELECT * FROM v", row -> {
                    if (!told.getAndSet(true)) {
                        caller.interrupt();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        await(() -> other.getUserContext().values().stream().noneMatch(Execution.class::isInstance));
    }

    @Test
    void memberThatHasJustJoinedAndOwnsNoPartitionAnswersInFull() throws IOException {
        asked.getMap("any").size();
        asked.getCluster().changeClusterState(ClusterState.NO_MIGRATION);
        try {
            other = start(freePort(), folder);
            List<List<Object>> rows = new ArrayList<>();
            run(other, "SELECT COUNT(*) FROM v WHERE time < '2026-03-02 18:00'", rows::add);
            run(other, "SELECT COUNT(*) FROM v", rows::add);
            assertThat(rows).containsExactly(List.of(360_000L), List.of((long) RECORDS));
        } finally {
            asked.getCluster().changeClusterState(ClusterState.ACTIVE);
        }
    }

    @Test
    void memberThatDiesLeavesNoShortAnswer() throws IOException {
        join(folder);
        AtomicLong rows = new AtomicLong();
        try {
            run("SELECT * FROM v", row -> {
                if (rows.getAndIncrement() == 0) {
                    other.getLifecycleService().terminate();
                }
            });
            assertThat(rows).hasValue(RECORDS);
        } catch (RetryableHazelcastException e) {
            assertThat(e).hasMessage("a member left the cluster while the query ran");
        }
    }
}
