package io.geosieve.connector.kafka;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.record.DefaultRecord;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.MemoryRecordsBuilder;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.record.Records;
import org.apache.kafka.common.record.TimestampType;

/**
 * Wraps fetched batches of messages as single records, which {@link Unbundler} opens again. A bundle has the last offset,
 * the transaction and the leader's epoch of its batches, so Kafka's fetcher treats it just as it would treat them.
 */
final class Bundles {
    private static final int OVERHEAD =
            DefaultRecordBatch.RECORD_BATCH_OVERHEAD + DefaultRecord.MAX_RECORD_OVERHEAD + 16;

    /** Batches that follow one another and share their fate, by their bytes and the last of them. */
    private record Run(int from, int to, RecordBatch last) {}

    private Bundles() {}

    /** Ends before a damaged batch. If that is the first, it stays as it is, and the fetcher's error names its partition. */
    static MemoryRecords of(MemoryRecords fetched) {
        ByteBuffer bytes = fetched.buffer().slice();
        List<Run> runs = runs(bytes);
        if (runs.isEmpty()) {
            return fetched;
        }
        ByteBuffer bundled = ByteBuffer.allocate(runs.get(runs.size() - 1).to() + OVERHEAD * runs.size());
        for (Run run : runs) {
            ByteBuffer batches = bytes.slice(run.from(), run.to() - run.from());
            if (run.last().isControlBatch()) {
                bundled.put(batches);
            } else {
                wrap(batches, run.last(), bundled);
            }
        }
        return MemoryRecords.readableRecords(bundled.flip());
    }

    private static List<Run> runs(ByteBuffer bytes) {
        List<Run> runs = new ArrayList<>();
        int at = 0;
        try {
            for (RecordBatch batch : MemoryRecords.readableRecords(bytes).batches()) {
                batch.ensureValid();
                int last = runs.size() - 1;
                int from = last >= 0 && areAlike(runs.get(last).last(), batch)
                        ? runs.remove(last).from()
                        : at;
                at += batch.sizeInBytes();
                runs.add(new Run(from, at, batch));
            }
        } catch (CorruptRecordException e) {
            // The fetcher checks whole batches of the current format only.
            if (at == 0
                    && bytes.limit() > Records.MAGIC_OFFSET
                    && bytes.get(Records.MAGIC_OFFSET) < RecordBatch.MAGIC_VALUE_V2) {
                throw e;
            }
        }
        return runs;
    }

    private static boolean areAlike(RecordBatch one, RecordBatch next) {
        return !one.isControlBatch()
                && !next.isControlBatch()
                && one.partitionLeaderEpoch() == next.partitionLeaderEpoch()
                && transactionOwner(one) == transactionOwner(next);
    }

    private static long transactionOwner(RecordBatch batch) {
        return batch.isTransactional() ? batch.producerId() : RecordBatch.NO_PRODUCER_ID;
    }

    private static void wrap(ByteBuffer batches, RecordBatch last, ByteBuffer out) {
        try (MemoryRecordsBuilder bundle = MemoryRecords.builder(
                out,
                RecordBatch.MAGIC_VALUE_V2,
                Compression.NONE,
                TimestampType.CREATE_TIME,
                last.lastOffset(),
                RecordBatch.NO_TIMESTAMP,
                transactionOwner(last),
                last.producerEpoch(),
                0,
                last.isTransactional(),
                last.partitionLeaderEpoch())) {
            bundle.append(0, null, batches);
        }
    }
}
