package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.format.points.parquet.ParquetTable;
import io.geosieve.node.catalog.DataDir;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** It looks into {@code /proc} for the member that is writing a file, and mounts a small disk in a namespace of its own. */
@EnabledOnOs(OS.LINUX)
class HistoryFaultIT {
    private static final String OPTIONS =
            "format = 'csv', columns = 'vid BIGINT, time, n BIGINT, padding VARCHAR', entity = 'vid', retention = '1d'";
    private static final int MEMBERS = 3;
    private static final int PARTITIONS = 4;
    private static final int PARTS_OF_A_COMPACTION = 8;
    private static final int LINES = 200;
    private static final int RECORDS_OF_A_FILE = 13_000;

    /** Wide records fill the grid's share soon, so that files are written often. */
    private static final String PADDING = "x".repeat(1000);

    @TempDir
    Path folder;

    @Test
    void killDuringAFlushOrACompactionLeavesNoTornFileNoDuplicateAndNoHole() throws Exception {
        AtomicBoolean producing = new AtomicBoolean(true);
        try (Broker broker = Brokers.start(folder);
                Members members = Members.of(folder, MEMBERS);
                KafkaProducer<String, String> producer = broker.newProducer(Map.of())) {
            broker.ensureTopic("fleet", PARTITIONS);
            Path files;
            try (GeoSieve geo = members.startAll().connect()) {
                geo.execute("CREATE STREAM v FROM '" + broker.url("fleet") + "' WITH (" + OPTIONS + ")");
                files = folder.resolve("data").resolve(history(geo).string("folder"));
            }
            CompletableFuture<Long> produced = CompletableFuture.supplyAsync(() -> produce(producer, producing, files));
            try {
                for (boolean compacting : List.of(false, true)) {
                    members.process(writer(members, files, compacting)).destroy();
                    writer(members, files, compacting);
                    members.close();
                    members.startAll();
                }
            } finally {
                producing.set(false);
            }
            long count = produced.get();
            try (GeoSieve geo = members.connect()) {
                Await.until(
                        () -> history(geo).integer("records") >= count
                                && history(geo).integer("recent") == 0,
                        () -> history(geo) + members.logs());
                assertWhole(geo, count);
            }
            Await.until(
                    () -> recordsInFiles(files) == count,
                    () -> recordsInFiles(files) + " of " + count + " records in the files");
        }
    }

    @Test
    void fullDiskIsReportedAndHarmsNothing() throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        int port = Ports.free();
        // Pushes need room too, so only the history's disk fills.
        Path histories = Files.createDirectory(DataDir.open(data).root().resolve("history"));
        String script =
                "mount -t tmpfs -o size=4m tmpfs \"$1/history\" && exec \"$0\" node --data-dir \"$1\" --port $2 --http-port $3";
        List<String> command = List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                script,
                Child.home().resolve("bin/geosieve").toString(),
                data.toString(),
                "" + port,
                "" + Ports.free());
        try (Child member = new Child(
                command,
                Map.of("JAVA_OPTS", Members.FRUGAL, "GEOSIEVE_TOKEN", Members.TOKEN),
                folder.resolve("member.log"))) {
            member.awaitReady(() -> member.output().lines().anyMatch("ready"::equals));
            Path filler = Path.of("/proc/" + member.pid() + "/root" + histories.toRealPath(), "filler");
            try (GeoSieve geo = GeoSieve.builder()
                    .addresses("127.0.0.1:" + port)
                    .token(Members.TOKEN)
                    .connect()) {
                geo.execute("CREATE STREAM v WITH (" + OPTIONS + ")");
                push(geo, 0, RECORDS_OF_A_FILE);
                Await.until(() -> history(geo).integer("files") > 0, member::tail);
                assertThatThrownBy(() -> Files.write(filler, new byte[8 << 20])).isInstanceOf(IOException.class);

                push(geo, RECORDS_OF_A_FILE, 2 * RECORDS_OF_A_FILE);
                Await.until(() -> history(geo).string("state").equals("stalled"), member::tail);
                assertThat(history(geo).string("detail")).contains("cannot be written", "No space left on device");
                assertThatThrownBy(() -> geo.execute("CREATE STREAM w WITH (" + OPTIONS + ")"))
                        .hasMessageContaining("No space left on device");
                assertWhole(geo, 2 * RECORDS_OF_A_FILE);

                Files.delete(filler);
                Await.until(
                        () -> history(geo).string("state").equals("running")
                                && history(geo).integer("recent") == 0,
                        member::tail);
                assertWhole(geo, 2 * RECORDS_OF_A_FILE);
            }
        }
    }

    private static Row history(GeoSieve geo) {
        return geo.query("SHOW HISTORY").toList().get(0);
    }

    /** Each run of records must have its count and its sum. */
    private static void assertWhole(GeoSieve geo, long count) {
        List<Row> runs = geo.query("SELECT FLOOR(n / " + LINES + ") AS run, COUNT(*) AS records, SUM(n % " + LINES
                        + ") AS total FROM v GROUP BY run")
                .toList();
        assertThat(runs)
                .hasSize((int) (count / LINES))
                .allMatch(run -> run.integer("records") == LINES && run.integer("total") == LINES * (LINES - 1) / 2);
    }

    private static void push(GeoSieve geo, int from, int to) {
        geo.stream("v")
                .send(IntStream.range(from, to)
                        .mapToObj(n -> Map.of(
                                "vid",
                                n % 100,
                                "time",
                                Instant.ofEpochMilli(Fleet.START + n),
                                "n",
                                n,
                                "padding",
                                PADDING))
                        .toList());
    }

    /** It stays two files ahead of the history, so that a slow machine builds no backlog. */
    private static long produce(KafkaProducer<String, String> producer, AtomicBoolean producing, Path files) {
        Set<Path> written = new HashSet<>();
        long count = 0;
        while (producing.get()) {
            written.addAll(parquet(files));
            if (count < RECORDS_OF_A_FILE * (written.size() + 2L)) {
                String lines = LongStream.range(count, count + LINES)
                        .mapToObj(n -> n % 100 + "," + (Fleet.START + n) + "," + n + "," + PADDING)
                        .collect(Collectors.joining("\n"));
                producer.send(new ProducerRecord<>("fleet", (int) (count / LINES % PARTITIONS), null, lines));
                count += LINES;
            }
            LockSupport.parkNanos(15_000_000);
        }
        producer.flush();
        return count;
    }

    /** Waits until a member is in the middle of a new file, after the first. With many on top, that is a compaction. */
    private static int writer(Members members, Path files, boolean compacting) {
        for (long began = System.nanoTime();
                System.nanoTime() - began < Await.PATIENCE.toNanos();
                LockSupport.parkNanos(5_000_000)) {
            int parts = parquet(files).size();
            for (int member = 0;
                    parts > 0 && (parts >= PARTS_OF_A_COMPACTION) == compacting && member < MEMBERS;
                    member++) {
                if (members.process(member).isAlive()
                        && isWriting(members.process(member).pid())) {
                    return member;
                }
            }
        }
        throw new AssertionError("no member wrote a file\n" + members.logs());
    }

    /** The permissions of a descriptor's link are those that its file was opened with. */
    private static boolean isWriting(long pid) {
        try (Stream<Path> open = Files.list(Path.of("/proc/" + pid + "/fd"))) {
            for (Path link : open.toList()) {
                if (Files.readSymbolicLink(link).toString().endsWith(".aside")
                        && Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
                                .contains(PosixFilePermission.OWNER_WRITE)) {
                    return true;
                }
            }
            return false;
        } catch (IOException | UncheckedIOException closedMeanwhile) {
            return false;
        }
    }

    private static List<Path> parquet(Path files) {
        try (Stream<Path> all = Files.list(files)) {
            return all.filter(file -> file.toString().endsWith(".parquet")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads every file on top to its end, with the reader of users' files. */
    private static long recordsInFiles(Path files) {
        AtomicLong count = new AtomicLong();
        try {
            for (Path file : parquet(files)) {
                ParquetTable table = new ParquetTable(file);
                table.scan(IntStream.range(0, table.names().size()).toArray(), row -> count.incrementAndGet() > 0);
            }
            return count.get();
        } catch (IOException compactedMeanwhile) {
            return -1;
        }
    }
}
