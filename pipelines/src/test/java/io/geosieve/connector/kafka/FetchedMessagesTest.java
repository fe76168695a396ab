package io.geosieve.connector.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.Messages;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.format.points.TextBlock;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.record.ControlRecordType;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.EndTransactionMarker;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.MemoryRecordsBuilder;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.record.Records;
import org.apache.kafka.common.record.SimpleRecord;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.utils.Crc32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolledTest {
    private static final int CHECKSUM_AT = 17;
    private static final int CHECKED_FROM = 21;

    private final FetchedMessages polled = new FetchedMessages();
    private final Messages block = new Messages(StreamSource.Format.CSV);
    private final Random random = new Random(1);
    private final List<String> expected = new ArrayList<>();
    private final List<String> found = new ArrayList<>();
    private int empty;

    @Test
    void everyMessageKeepsItsPartitionAndOffsetThroughGapsNullsCodecsAndFullBlocks() {
        for (int round = 0; round < 60; round++) {
            long from = round % 2 == 0 ? random.nextInt(300) : 0;
            long end = round % 3 == 0 ? random.nextInt(600) : Long.MAX_VALUE;
            for (int partition = 0; partition < 2; partition++) {
                add(partition, from, randomFetch(partition, from, end));
            }
            readAll(end);
            polled.check();
        }
        assertThat(found).hasSizeGreaterThan(10_000).isEqualTo(expected);
        assertThat(empty).isZero();
    }

    @Test
    void bundlesEndAtEachMarkerTransactionAndEpoch() {
        ByteBuffer log = ByteBuffer.allocate(4096);
        long none = RecordBatch.NO_PRODUCER_ID;
        write(log, 0, none, 1);
        write(log, 2, none, 1);
        write(log, 4, 7, 1);
        write(log, 6, 7, 1);
        write(log, 8, 8, 1);
        log.put(MemoryRecords.withEndTransactionMarker(
                        10, 0, 1, 8, (short) 0, new EndTransactionMarker(ControlRecordType.ABORT, 0))
                .buffer());
        write(log, 11, 8, 1);
        write(log, 13, 8, 2);

        assertThat(Bundles.of(MemoryRecords.readableRecords(log.flip())).batches())
                .allMatch(RecordBatch::isValid)
                .map(batch -> (batch.isControlBatch() ? "marker " : batch.isTransactional() ? "open " : "plain ")
                        + batch.lastOffset() + " " + batch.producerId() + " " + batch.partitionLeaderEpoch())
                .containsExactly(
                        "plain 3 -1 1", "open 7 7 1", "open 9 8 1", "marker 10 8 1", "open 12 8 1", "open 14 8 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {Records.MAGIC_OFFSET, CHECKSUM_AT, DefaultRecordBatch.RECORD_BATCH_OVERHEAD + 6})
    void damagedBatchIsLeftToTheFetcherOnceThoseBeforeItAreRead(int at) {
        ByteBuffer log = ByteBuffer.allocate(4096);
        write(log, 0, RecordBatch.NO_PRODUCER_ID, 1);
        int second = log.position();
        write(log, 2, RecordBatch.NO_PRODUCER_ID, 1);
        log.put(second + at, (byte) (log.get(second + at) + 1)).flip();

        add(0, 0, MemoryRecords.readableRecords(log.duplicate()));
        readAll(Long.MAX_VALUE);

        assertThat(found).containsExactly("0 0 m0", "0 1 m1");
        MemoryRecords damaged = MemoryRecords.readableRecords(log.position(second));
        assertThat(Bundles.of(damaged)).isSameAs(damaged);
    }

    @Test
    void damagedBatchOfAnOldFormatIsRefusedAtOnce() {
        ByteBuffer log = ByteBuffer.allocate(4096);
        write(log, 0, RecordBatch.NO_PRODUCER_ID, 1);
        log.put(Records.MAGIC_OFFSET, RecordBatch.MAGIC_VALUE_V0).flip();

        assertThatThrownBy(() -> Bundles.of(MemoryRecords.readableRecords(log)))
                .isInstanceOf(CorruptRecordException.class);
    }

    @Test
    void unreadableMessageIsReportedAfterThoseBeforeItAndNoneAfterItIsRead() {
        ByteBuffer log = ByteBuffer.allocate(4096);
        write(log, 0, RecordBatch.NO_PRODUCER_ID, 1);
        int size = log.position();
        int valueLength = size - 4;
        log.put(valueLength, (byte) 100);
        log.putInt(CHECKSUM_AT, (int) Crc32C.compute(log.array(), CHECKED_FROM, size - CHECKED_FROM));
        write(log, 2, 7, 1);

        add(0, 0, MemoryRecords.readableRecords(log.flip()));
        readAll(Long.MAX_VALUE);

        assertThat(found).containsExactly("0 0 m0");
        assertThatThrownBy(polled::check)
                .isInstanceOf(InvalidRecordException.class)
                .hasMessage("a message of the batch at offset 0 is damaged");
    }

    /** A batch of two messages. */
    private static void write(ByteBuffer log, long offset, long transaction, int epoch) {
        log.put(MemoryRecords.withRecords(
                        RecordBatch.MAGIC_VALUE_V2,
                        offset,
                        Compression.NONE,
                        TimestampType.CREATE_TIME,
                        transaction,
                        (short) 0,
                        0,
                        epoch,
                        transaction != RecordBatch.NO_PRODUCER_ID,
                        new SimpleRecord(("m" + offset).getBytes(UTF_8)),
                        new SimpleRecord(("m" + (offset + 1)).getBytes(UTF_8)))
                .buffer());
    }

    /** It ends within a batch, as a fetch may. */
    private MemoryRecords randomFetch(int partition, long from, long end) {
        ByteBuffer log = ByteBuffer.allocate(2 << 20);
        for (long offset = 0; offset < 600; ) {
            if (random.nextInt(10) == 0) {
                DefaultRecordBatch.writeEmptyHeader(
                        log,
                        (byte) 2,
                        5,
                        (short) 0,
                        0,
                        offset,
                        offset++,
                        1,
                        TimestampType.CREATE_TIME,
                        0,
                        false,
                        false);
            }
            boolean old = random.nextInt(10) == 0;
            CompressionType codec = random.nextBoolean()
                    ? CompressionType.NONE
                    : CompressionType.forId(1 + random.nextInt(old ? 3 : 4));
            MemoryRecordsBuilder batch = MemoryRecords.builder(
                    ByteBuffer.allocate(1024),
                    old ? RecordBatch.MAGIC_VALUE_V1 : RecordBatch.MAGIC_VALUE_V2,
                    Compression.of(codec).build(),
                    TimestampType.CREATE_TIME,
                    offset);
            for (int left = 1 + random.nextInt(random.nextBoolean() ? 3 : 100); left > 0; left--) {
                String text = random.nextInt(50) == 0 ? "" : random.nextInt() + "x".repeat(random.nextInt(2000));
                batch.appendWithOffset(
                        offset,
                        random.nextLong(1L << 45),
                        random.nextBoolean() ? null : new byte[random.nextInt(200)],
                        text.isEmpty() && random.nextBoolean() ? null : text.getBytes(UTF_8),
                        old || random.nextBoolean()
                                ? new Header[0]
                                : new Header[] {new RecordHeader("h", new byte[3])});
                if (offset >= from && offset < end && text.isEmpty()) {
                    empty++;
                } else if (offset >= from && offset < end) {
                    expected.add(partition + " " + offset + " " + text);
                }
                offset += random.nextInt(100) == 0 ? 2 : 1;
            }
            log.put(batch.build().buffer());
        }
        write(log, 1000, 7, 1);
        return MemoryRecords.readableRecords(log.flip().limit(log.limit() - 1 - random.nextInt(70)));
    }

    private void add(int partition, long from, MemoryRecords fetched) {
        Bundles.of(fetched).records().forEach(bundle -> polled.add(partition, from, bundle.value()));
    }

    private void readAll(long end) {
        while (!polled.isEmpty()) {
            int partition = polled.partition();
            polled.moveTo(block, end);
            if (!block.isEmpty()) {
                block.drain(partition, 0, 1, this::read);
            }
        }
    }

    private void read(Feed.Delivery delivery) {
        TextBlock text = delivery.block();
        empty -= delivery.emptyMessages();
        long at = text.offset();
        for (String line : new String(text.bytes(), text.from(), text.to() - text.from(), UTF_8)
                .lines()
                .toList()) {
            found.add(text.partition() + " " + delivery.offsets().applyAsLong(at) + " " + line);
            at += line.length() + 1;
        }
    }
}
