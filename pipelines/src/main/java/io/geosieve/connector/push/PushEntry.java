package io.geosieve.connector.push;

import io.geosieve.model.BatchId;
import io.geosieve.model.PushBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An entry of a push stream's log: a slice of whole lines for each partition. It is stored as the id of its batch, the
 * number of partitions, a row of figures for each slice, and then the slices.
 */
public final class PushEntry {
    /** Of all its lines. Readers take an entry whole, so this bounds what they hold at once. */
    public static final int MOST_BYTES = 128 << 10;

    /** For an entry that no client sent. */
    static final BatchId NO_SENDER = new BatchId(0, 0, 0);

    private static final int SEQUENCE = 8;
    private static final int DIGEST = 12;
    private static final int PARTITIONS = 16;
    private static final int ROWS = 20;

    // Where a slice's row has what, after its total.
    private static final int RECORDS = 8;
    private static final int FOLLOWING = 12;
    private static final int START = 16;
    private static final int LENGTH = 20;
    private static final int ROW_BYTES = 24;

    private final ByteBuffer bytes;

    public PushEntry(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    BatchId id() {
        return new BatchId(bytes.getLong(0), bytes.getInt(SEQUENCE), bytes.getInt(DIGEST));
    }

    public int partitions() {
        return bytes.getInt(PARTITIONS);
    }

    public ByteBuffer lines(int partition) {
        return bytes.slice(start(partition), bytes.getInt(row(partition) + LENGTH));
    }

    /** Where in the entry the partition's lines begin. */
    int start(int partition) {
        return bytes.getInt(row(partition) + START);
    }

    int records(int partition) {
        return bytes.getInt(row(partition) + RECORDS);
    }

    /** How many records the partition has had since the log began, these included. */
    long total(int partition) {
        return bytes.getLong(row(partition));
    }

    /** How many of the entry's records were sent after the partition's last. */
    int following(int partition) {
        return bytes.getInt(row(partition) + FOLLOWING);
    }

    /** Fills in what only the writer knows, adds the entry's records to the totals, and returns its bytes. */
    static byte[] stamp(PushBatch.Entry entry, BatchId id, long[] totals) {
        ByteBuffer out = ByteBuffer.wrap(entry.bytes());
        out.putLong(0, id.sender()).putInt(SEQUENCE, id.sequence()).putInt(DIGEST, id.digest());
        for (int partition = 0; partition < totals.length; partition++) {
            totals[partition] += out.getInt(row(partition) + RECORDS);
            out.putLong(row(partition), totals[partition]);
        }
        return entry.bytes();
    }

    private static int row(int partition) {
        return ROWS + ROW_BYTES * partition;
    }

    /** Deals lines out to the partitions, and cuts them into entries. For one thread. */
    public static final class Builder {
        private final List<PushBatch.Entry> entries = new ArrayList<>();
        private final byte[][] slices;
        private final int[] lengths;
        private final int[] records;

        /** For each partition, how many records the entry had with its last. */
        private final int[] lastAt;

        private int size;
        private int count;

        public Builder(int partitions) {
            slices = new byte[partitions][0];
            lengths = new int[partitions];
            records = new int[partitions];
            lastAt = new int[partitions];
        }

        /** Takes the first bytes of the array, which are so many whole lines. */
        public void add(int partition, byte[] lines, int length, int lineCount) {
            if (size > 0 && size + length > MOST_BYTES) {
                cut();
            }
            int end = lengths[partition] + length;
            if (end > slices[partition].length) {
                slices[partition] = Arrays.copyOf(slices[partition], 2 * end);
            }
            System.arraycopy(lines, 0, slices[partition], lengths[partition], length);
            lengths[partition] = end;
            records[partition] += lineCount;
            size += length;
            count += lineCount;
            lastAt[partition] = count;
        }

        /** All entries. Without lines there is one that is empty. */
        public List<PushBatch.Entry> finish() {
            cut();
            return entries;
        }

        private void cut() {
            byte[] entry = new byte[row(slices.length) + size];
            ByteBuffer out = ByteBuffer.wrap(entry).putInt(PARTITIONS, slices.length);
            out.position(row(slices.length));
            for (int partition = 0; partition < slices.length; partition++) {
                out.putInt(row(partition) + RECORDS, records[partition])
                        .putInt(row(partition) + FOLLOWING, count - lastAt[partition])
                        .putInt(row(partition) + START, out.position())
                        .putInt(row(partition) + LENGTH, lengths[partition])
                        .put(slices[partition], 0, lengths[partition]);
                lengths[partition] = 0;
                records[partition] = 0;
                lastAt[partition] = 0;
            }
            size = 0;
            count = 0;
            entries.add(new PushBatch.Entry(entry));
        }
    }
}
