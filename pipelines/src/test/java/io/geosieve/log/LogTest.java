package io.geosieve.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
    private static final long LARGE = 1 << 20;
    private static final Duration DAY = Duration.ofDays(1);

    @TempDir
    Path dir;

    private final FaultyStorage disk = new FaultyStorage();
    private Log log;

    /** Fills up after some bytes, and runs a step once, just before a sync or a write. */
    private static final class FaultyStorage extends Storage {
        long room = Long.MAX_VALUE;
        Callable<?> beforeSync;
        Callable<?> beforeWrite;

        @Override
        void write(FileChannel file, ByteBuffer bytes, long position) throws IOException {
            Callable<?> step = beforeWrite;
            beforeWrite = null;
            run(step);
            long growth = Math.max(0, position + bytes.limit() - file.size());
            long lacking = Math.max(0, growth - room);
            room -= growth - lacking;
            super.write(file, bytes.slice(0, (int) (bytes.limit() - lacking)), position);
            if (lacking > 0) {
                throw new IOException("No space left on device");
            }
        }

        @Override
        void sync(FileChannel file) throws IOException {
            Callable<?> step = beforeSync;
            beforeSync = null;
            run(step);
        }

        private static void run(Callable<?> step) throws IOException {
            try {
                if (step != null) {
                    step.call();
                }
            } catch (Exception e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }

    @BeforeEach
    void create() throws IOException {
        log = new Log(dir.resolve("log"), disk);
        log.create();
    }

    @Test
    void entriesAreReadFromAnyOffsetAcrossSegmentsAndWriters() throws IOException {
        List<String> all = new ArrayList<>();
        for (int life = 0; life < 3; life++) {
            LogWriter writer = open(200);
            for (int i = 0; i < 10; i++) {
                String[] group = {"a" + all.size(), "", "b".repeat(i == 5 ? 300_000 : i)};
                assertThat(writer.end()).isEqualTo(all.size());
                write(writer, group);
                all.addAll(List.of(group));
            }
        }
        for (int from = 0; from <= all.size(); from++) {
            assertThat(rest(log.reader(from))).isEqualTo(all.subList(from, all.size()));
        }
        assertThat(log.end()).isEqualTo(all.size());
    }

    @Test
    void readersSeeNothingBeforeItIsSynced() throws IOException {
        LogReader reader = log.reader(0);
        LogWriter writer = open(LARGE);
        List<String> early = new ArrayList<>();
        disk.beforeSync = () -> early.addAll(rest(reader));
        write(writer, "a");
        assertThat(early).isEmpty();
        assertThat(rest(reader)).containsExactly("a");
    }

    @Test
    void lastWriteTornAtAnyByteIsDroppedWholeAndAWholeOneIsKept() throws IOException {
        LogWriter writer = open(LARGE);
        write(writer, "a");
        byte[] before = Files.readAllBytes(log.file(1));
        write(writer, "b", "c");
        byte[] after = Files.readAllBytes(log.file(1));
        System.arraycopy(before, 0, after, 0, before.length);
        for (int length = before.length; length <= after.length; length++) {
            Files.write(log.file(1), Arrays.copyOf(after, length));
            Files.deleteIfExists(log.file(2));
            LogReader reader = log.reader(0);
            assertThat(rest(reader)).containsExactly("a");
            write(open(LARGE), "d");
            assertThat(rest(reader)).isEqualTo(length == after.length ? List.of("b", "c", "d") : List.of("d"));
        }
    }

    @Test
    void damageInTheMiddleIsAnErrorThatNamesTheFile() throws IOException {
        LogWriter writer = open(LARGE);
        write(writer, "a");
        write(writer, "b");
        int place = (int) Files.size(log.file(1)) - 1;
        write(writer, "c");
        byte[] bytes = Files.readAllBytes(log.file(1));
        bytes[place] ^= 1;
        Files.write(log.file(1), bytes);
        assertThat(open(LARGE).end()).isEqualTo(3);
        LogReader reader = log.reader(0);
        assertThat(reader.read(1000)).hasSize(1);
        assertThatThrownBy(() -> reader.read(1000)).hasMessageContaining(log.file(1) + " is damaged at byte");
    }

    @Test
    void oldWriterStoresNothingOnceANewOneHasOpened() throws IOException {
        LogWriter old = open(LARGE);
        write(old, "a");
        LogWriter next = open(LARGE);
        assertThatThrownBy(() -> write(old, "lost")).isInstanceOf(FencedException.class);
        assertThatThrownBy(old::open).isInstanceOf(FencedException.class);
        write(next, "b");
        assertThat(rest(log.reader(0))).containsExactly("a", "b");
    }

    @Test
    void writerThatIsReplacedInTheMiddleOfASyncAcknowledgesNothing() throws IOException {
        LogWriter first = open(LARGE);
        LogWriter second = log.writer(LARGE);
        LogWriter third = log.writer(LARGE);
        disk.beforeWrite = second::open;
        assertThatThrownBy(() -> write(first, "too late")).isInstanceOf(InDoubtException.class);
        disk.beforeSync = third::open;
        assertThatThrownBy(() -> write(second, "in time")).isInstanceOf(InDoubtException.class);
        write(third, "last");
        assertThat(rest(log.reader(0))).containsExactly("in time", "last");
    }

    @Test
    void writerThatIsOvertakenWhileItOpensLeavesNoTrace() throws IOException {
        write(open(LARGE), "a");
        disk.beforeWrite = () -> write(open(LARGE), "b");
        assertThatThrownBy(() -> open(LARGE)).isInstanceOf(FencedException.class);
        assertThat(rest(log.reader(0))).containsExactly("a", "b");
    }

    @Test
    void fullDiskStoresNothingAndTheLogIsUsableAfterwards() throws IOException {
        LogWriter writer = open(LARGE);
        write(writer, "a");
        disk.room = 40;
        assertThatThrownBy(() -> write(writer, "fits", "does not fit"))
                .isExactlyInstanceOf(IOException.class)
                .hasMessageContaining("No space");
        disk.room = Long.MAX_VALUE;
        write(writer, "b");

        disk.room = 0;
        LogWriter next = log.writer(LARGE);
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(next::open).hasMessageContaining("No space");
        }
        assertThat(log.numbers()).hasSize(2);
        disk.room = Long.MAX_VALUE;
        next.open();
        write(next, "c");
        assertThat(rest(log.reader(0))).containsExactly("a", "b", "c");
    }

    @Test
    void failedSyncIsInDoubtUntilTheWriterOpensAgain() throws IOException {
        LogWriter writer = open(LARGE);
        disk.beforeSync = () -> {
            throw new IOException("Input/output error");
        };
        assertThatThrownBy(() -> write(writer, "a")).isInstanceOf(InDoubtException.class);
        assertThat(writer.isOpen()).isFalse();
        assertThat(rest(log.reader(0))).isEmpty();
        assertThat(writer.open()).isEqualTo(1);
        assertThat(rest(log.reader(0))).containsExactly("a");
    }

    @Test
    void retentionDeletesTheOldestSegmentsButNoneThatIsStillNeeded() throws IOException {
        LogWriter writer = open(100);
        for (int i = 0; i < 10; i++) {
            write(writer, i + "x".repeat(999));
        }
        LogReader slow = log.reader(0);
        slow.read(1);
        writer.trim(DAY, Long.MAX_VALUE, Long.MAX_VALUE);
        assertThat(log.start()).isZero();
        writer.trim(DAY, 4500, 3);
        assertThat(log.start()).isEqualTo(3);
        writer.trim(DAY, 4500, Long.MAX_VALUE);
        assertThat(log.start()).isEqualTo(6);
        assertThat(slow.read(1).get(0).offset()).isEqualTo(6);
        writer.trim(Duration.ZERO, Long.MAX_VALUE, Long.MAX_VALUE);
        assertThat(log.start()).isEqualTo(10);
        assertThat(open(100).end()).isEqualTo(10);
    }

    @Test
    void rewriteChangesEntriesUnderAReaderAndKeepsTheirOffsets() throws IOException {
        LogWriter writer = open(LARGE);
        write(writer, "secret");
        write(writer, "a", "secret");
        write(writer, "b");
        LogReader reader = log.reader(0);
        reader.read(1);
        writer.roll();
        log.rewrite(entry -> text(entry).equals("secret") ? ByteBuffer.allocate(0) : entry.bytes());
        write(writer, "c");
        assertThat(rest(reader)).containsExactly("a", "", "b", "c");
        assertThat(new String(Files.readAllBytes(log.file(1)), UTF_8)).doesNotContain("secret");
    }

    @Test
    void deletedLogStaysDeleted() throws IOException {
        LogWriter writer = open(LARGE);
        log.delete();
        assertThatThrownBy(() -> write(writer, "a")).isInstanceOf(FencedException.class);
        assertThatThrownBy(() -> open(LARGE)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> log.reader(0).read(1)).isInstanceOf(NoSuchFileException.class);
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void syncWakesAWaitingReader() throws Exception {
        LogWriter writer = open(LARGE);
        FutureTask<List<LogEntry>> reading =
                new FutureTask<>(() -> log.reader(0).read(1, DAY));
        Thread thread = new Thread(reading);
        thread.start();
        while (thread.getState() != Thread.State.TIMED_WAITING && thread.isAlive()) {
            Thread.sleep(1);
        }
        write(writer, "a");
        assertThat(reading.get(1, TimeUnit.MINUTES)).hasSize(1);
    }

    private LogWriter open(long segmentBytes) throws IOException {
        LogWriter writer = log.writer(segmentBytes);
        writer.open();
        return writer;
    }

    private static long write(LogWriter writer, String... entries) throws IOException {
        for (String entry : entries) {
            writer.append(entry.getBytes(UTF_8));
        }
        writer.sync();
        return writer.end();
    }

    private static List<String> rest(LogReader reader) throws IOException {
        List<String> texts = new ArrayList<>();
        for (List<LogEntry> read = reader.read(100); !read.isEmpty(); read = reader.read(100)) {
            read.forEach(entry -> texts.add(text(entry)));
        }
        return texts;
    }

    private static String text(LogEntry entry) {
        return UTF_8.decode(entry.bytes().duplicate()).toString();
    }
}
