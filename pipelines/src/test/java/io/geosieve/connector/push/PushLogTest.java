package io.geosieve.connector.push;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.PushSettings;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.BatchId;
import io.geosieve.model.Position;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PushLogTest {
    private static final Reply DONE = Reply.Done.QUIETLY;

    @TempDir
    Path dir;

    private PushSettings settings = PushSettings.USUAL;
    private PushLog log;

    @BeforeEach
    void create() throws IOException {
        log = new PushLog(dir, "s");
        log.log().create();
    }

    @Test
    void repeatsAreDroppedInTheSameGroupAndByALaterWriter() {
        PushWriter first = new PushWriter(log, settings);
        assertThat(first.commit(List.of(batch(1, 0, "a"), batch(1, 0, "a"), batch(2, 0, "b"))))
                .containsOnly(DONE);
        PushWriter second = new PushWriter(log, settings);
        assertThat(second.commit(List.of(batch(1, 0, "a"), batch(1, 1, "c"), batch(2, 0, "other"))))
                .map(PushLogTest::kind)
                .containsExactly(null, null, Kind.USAGE);
        // The first comes back from a pause. It is fenced, and then learns what the second has stored.
        assertThat(first.commit(List.of(batch(1, 1, "c"))))
                .map(PushLogTest::kind)
                .containsExactly(Kind.UNAVAILABLE);
        assertThat(first.commit(List.of(batch(1, 1, "c"), batch(1, 0, "a")))).containsOnly(DONE);
        assertThat(rest(feed(StreamSource.EARLIEST))).containsExactly("a", "b", "c");
    }

    @Test
    void positionDoesNotGrowWithTheSenders() {
        PushFeed feed = feed(StreamSource.LATEST);
        int before = feed.positions().get(0).memory().length;
        new PushWriter(log, settings)
                .commit(new SplittableRandom(1)
                        .longs(10_000)
                        .mapToObj(sender -> batch(sender, 0, "a"))
                        .toList());
        assertThat(rest(feed)).hasSize(10_000);
        assertThat(feed.positions().get(0).memory()).hasSize(before);
    }

    @Test
    void sendersAreRememberedForTheirLifetimeInBoundedMemory() {
        RecentBatches recent = new RecentBatches();
        long[] senders =
                new SplittableRandom(1).longs(3L * RecentBatches.SENDERS).toArray();
        for (int i = 0; i < senders.length; i++) {
            recent.add(new BatchId(senders[i], 0, -i), 0);
        }
        assertThat(recent.bytes()).isLessThan(16 << 20);
        ByteBuffer saved = ByteBuffer.allocate(recent.bytes());
        recent.write(saved);
        RecentBatches read = RecentBatches.read(saved.flip());
        int oldest = senders.length - RecentBatches.SENDERS;
        read.add(new BatchId(1, 0, 0), RecentBatches.LIFETIME.toMillis());
        assertThat(read.last(senders[oldest])).isEqualTo(new BatchId(senders[oldest], 0, -oldest));
        read.add(new BatchId(2, 0, 0), 2 * RecentBatches.LIFETIME.toMillis());
        assertThat(read.last(senders[oldest])).isNull();
    }

    @Test
    void retentionSparesTheHistoryAndTheKeysAndASlowReaderLearnsWhatItMissed() throws IOException {
        settings = new PushSettings(1, Duration.ofDays(1), 4000);
        PushWriter writer = new PushWriter(log, settings);
        writer.commit(List.of(batch(99, 0, "before the reader")));
        PushFeed slow = feed(StreamSource.LATEST);
        for (int i = 0; i < 20; i++) {
            writer.commit(List.of(batch(1, i, "x".repeat(500), "y")));
        }
        writer.maintain(settings, 0);
        assertThat(log.first()).isZero();
        writer.maintain(settings, Long.MAX_VALUE);

        int read = rest(slow).size();
        assertThat(read).isBetween(2, 16);
        assertThat(slow.takeGaps()).containsExactly(new Feed.Gap(0, 40 - read));
        assertThat(new PushWriter(log, settings).commit(List.of(batch(99, 0, "before the reader"))))
                .containsOnly(DONE);
        assertThat(rest(slow)).isEmpty();
    }

    @Test
    void writerThatComesBackKnowsTheKeysOfEntriesThatWereDeletedMeanwhile() throws IOException {
        settings = new PushSettings(1, Duration.ofDays(1), 100);
        PushWriter first = new PushWriter(log, settings);
        first.commit(List.of(batch(1, 0, "a")));
        PushWriter second = new PushWriter(log, settings);
        second.commit(List.of(batch(2, 0, "b")));
        second.commit(List.of(batch(3, 0, "c")));
        second.maintain(settings, Long.MAX_VALUE);
        first.maintain(settings, Long.MAX_VALUE);
        first.commit(List.of(batch(2, 0, "b")));
        assertThat(first.commit(List.of(batch(2, 0, "b")))).containsOnly(DONE);
        assertThat(rest(feed(StreamSource.EARLIEST))).containsExactly("c");
    }

    @Test
    void ageDeletesTheLastRecordsOfASilentStreamToo() throws Exception {
        settings = new PushSettings(1, Duration.ofMillis(1), 1 << 20);
        PushFeed slow = feed(StreamSource.LATEST);
        PushWriter writer = new PushWriter(log, settings);
        writer.commit(List.of(batch(1, 0, "a", "b")));
        Thread.sleep(5);
        writer.maintain(settings, Long.MAX_VALUE);
        assertThat(rest(slow)).isEmpty();
        assertThat(slow.takeGaps()).containsExactly(new Feed.Gap(0, 2));
    }

    @Test
    void eachPartitionIsReadOnceInOrderWhereverItsReaderIsReplaced() {
        settings = new PushSettings(3, Duration.ofDays(1), 1 << 20);
        SplittableRandom random = new SplittableRandom(7);
        PushWriter writer = new PushWriter(log, settings);
        List<Position> positions = log.start(source(StreamSource.LATEST));
        List<String> sent = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            String[] lines = Stream.generate(() -> random.nextInt(3) + "," + random.nextLong() + " ".repeat(9000))
                    .limit(random.nextInt(20))
                    .toArray(String[]::new);
            writer.commit(List.of(batch(1, i, lines)));
            sent.addAll(List.of(lines));
        }
        List<String> read = new ArrayList<>();
        while (positions.stream().anyMatch(position -> position.offset() < log.end())) {
            PushFeed feed = new PushFeed(log, source(StreamSource.LATEST), positions, 0);
            for (int polls = random.nextInt(1, 4); polls > 0; polls--) {
                feed.poll().ifPresent(delivery -> read.addAll(lines(delivery)));
            }
            positions = feed.positions();
        }
        for (String key : List.of("0,", "1,", "2,")) {
            assertThat(read.stream().filter(line -> line.startsWith(key)))
                    .isEqualTo(
                            sent.stream().filter(line -> line.startsWith(key)).toList());
        }
    }

    @Test
    void folderThatIsAwayRefusesAndIsUsableWhenItIsBack() throws IOException {
        PushWriter writer = new PushWriter(log, settings);
        PushFeed feed = feed(StreamSource.LATEST);
        writer.commit(List.of(batch(1, 0, "a")));
        Path aside = Files.move(log.folder(), dir.resolve("aside"));
        assertThat(writer.commit(List.of(batch(1, 1, "refused")))).doesNotContain(DONE);
        assertThat(writer.commit(List.of(batch(1, 1, "refused"))))
                .map(PushLogTest::kind)
                .containsExactly(Kind.FAILED);
        assertThat(rest(feed)).isEmpty();
        assertThat(feed.problem().orElseThrow()).contains("is missing");
        Files.move(aside, log.folder());
        assertThat(writer.commit(List.of(batch(1, 2, "b")))).containsOnly(DONE);
        assertThat(rest(feed)).containsExactly("a", "b");
    }

    @Test
    void logThatEndsBeforeAReadersPlaceIsAProblem() {
        PushFeed feed = new PushFeed(log, source(0), List.of(new PushLog.Place(5, 5, 0).toPosition(0)), 0);
        assertThat(rest(feed)).isEmpty();
        assertThat(feed.problem().orElseThrow()).contains("ends before what was read");
    }

    @Test
    void diskThatHangsLeavesTheBatchInHandInDoubtAndWithdrawsTheOthers() {
        CompletableFuture<List<PushBatch>> taken = new CompletableFuture<>();
        CompletableFuture<Void> disk = new CompletableFuture<>();
        List<Integer> stored = new ArrayList<>();
        GroupCommit groups = new GroupCommit(
                group -> {
                    taken.complete(group);
                    disk.join();
                    group.forEach(batch -> stored.add(batch.id().sequence()));
                    return group.stream().map(batch -> DONE).toList();
                },
                task -> new Thread(task).start());
        Reply first;
        do {
            first = groups.append(batch(1, 0, "a"), Duration.ofMillis(50));
        } while (kind(first) == Kind.UNAVAILABLE);
        assertThat(kind(first)).isEqualTo(Kind.IN_DOUBT);
        assertThat(kind(groups.append(batch(1, 1, "b"), Duration.ofMillis(1)))).isEqualTo(Kind.UNAVAILABLE);
        disk.complete(null);
        assertThat(groups.append(batch(1, 2, "c"), Duration.ofMinutes(1))).isEqualTo(DONE);
        assertThat(stored).containsExactly(0, 2);
    }

    @Test
    void bufferOfFormat1KeepsItsOffsetsAlsoAfterAMigrationThatWasCutShort() throws IOException {
        log = new PushLog(dir, "old");
        ByteBuffer buffer = ByteBuffer.allocate(1000).putLong(42).putLong(5000);
        piece(buffer, 0, false, true, "end of a lost batch\n");
        piece(buffer, 1, true, false, "a\nb");
        piece(buffer, 1, false, true, "c\n");
        piece(buffer, 1, true, true, "a\nbc\n");
        piece(buffer, 2, true, true, "d\n");
        Files.writeString(Files.createDirectory(dir.resolve("old.draft")).resolve("0000000001.log"), "cut short");
        PushBufferMigration.migrate(Arrays.copyOf(buffer.array(), buffer.position()), log);
        new PushWriter(log, settings).commit(List.of(batch(1, 0, "new")));

        assertThat(rest(feedOfFormat1(5001))).containsExactly("a", "bc", "d", "new");
        assertThat(rest(feedOfFormat1(5003))).containsExactly("d", "new");
        assertThat(rest(feedOfFormat1(9999))).as("after a crash").containsExactly("new");
        assertThat(rest(feed(StreamSource.EARLIEST))).hasSize(4);
    }

    private static void piece(ByteBuffer out, long sequence, boolean first, boolean last, String text) {
        out.putLong(7).putLong(sequence).put((byte) (first ? 1 : 0)).put((byte) (last ? 1 : 0));
        out.putLong(0).putInt(text.length()).put(text.getBytes(UTF_8));
    }

    private PushFeed feedOfFormat1(long offset) {
        return new PushFeed(log, source(StreamSource.LATEST), List.of(Position.at(0, offset, new byte[32])), 0);
    }

    private PushBatch batch(long sender, int sequence, String... lines) {
        PushEntry.Builder entries = new PushEntry.Builder(settings.partitions());
        for (String line : lines) {
            entries.add(line.charAt(0) % settings.partitions(), (line + "\n").getBytes(UTF_8), line.length() + 1, 1);
        }
        return new PushBatch(new BatchId(sender, sequence, Arrays.hashCode(lines)), entries.finish());
    }

    private StreamSource source(long start) {
        return new StreamSource(
                "s", null, StreamSource.Format.CSV, Duration.ZERO, Duration.ZERO, start, settings, null);
    }

    private PushFeed feed(long start) {
        return new PushFeed(log, source(start), log.start(source(start)), 0);
    }

    private static List<String> rest(PushFeed feed) {
        List<String> lines = new ArrayList<>();
        for (Optional<Feed.Delivery> next = feed.poll(); next.isPresent(); next = feed.poll()) {
            lines.addAll(lines(next.get()));
        }
        return lines;
    }

    private static List<String> lines(Feed.Delivery delivery) {
        var block = delivery.block();
        return new String(block.bytes(), block.from(), block.to() - block.from(), UTF_8)
                .lines()
                .toList();
    }

    private static Kind kind(Reply reply) {
        return reply instanceof Reply.Failure failure ? failure.kind() : null;
    }
}
