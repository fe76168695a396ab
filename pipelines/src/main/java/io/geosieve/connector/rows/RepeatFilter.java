package io.geosieve.connector.rows;

import io.geosieve.model.RowCodec;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that are in a plan's log already, and that its job will make again because it has gone back to a checkpoint.
 *
 * <p>A window's final row is known by its window and group, since its figures may differ the second time: the sample is
 * another, or sums are added in another order. Any other row is known by all its cells. Equal rows are counted, so that
 * only as many are left out as the log has. For one thread.
 */
final class RepeatFilter {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final List<Integer> keyColumns;
    private final RowCodec codec = new RowCodec();

    /** By the hash of a row, how often it is yet to come. */
    private final Map<Long, Integer> counts = new HashMap<>();

    RepeatFilter(List<Integer> keyColumns) {
        this.keyColumns = keyColumns;
    }

    void expect(RowEntry logged) {
        logged.forEach((row, tag) -> counts.merge(hash(row, tag, logged.provisional()), 1, Integer::sum));
    }

    void expect(RepeatFilter other) {
        other.counts.forEach((hash, count) -> counts.merge(hash, count, Integer::sum));
    }

    /** Whether the row must be left out. It is then expected once less. */
    boolean removes(List<@Nullable Object> row, long tag, boolean provisional) {
        if (counts.isEmpty()) {
            return false;
        }
        long hash = hash(row, tag, provisional);
        if (counts.containsKey(hash)) {
            counts.computeIfPresent(hash, (same, count) -> count == 1 ? null : count - 1);
            return true;
        }
        // A provisional row must not follow the final one of its window.
        return provisional && counts.containsKey(hash(row, tag, false));
    }

    void clear() {
        counts.clear();
    }

    int savedBytes() {
        return Integer.BYTES + counts.size() * (Long.BYTES + Integer.BYTES);
    }

    void save(ByteBuffer out) {
        out.putInt(counts.size());
        counts.forEach((hash, count) -> out.putLong(hash).putInt(count));
    }

    void restore(ByteBuffer in) {
        for (int left = in.getInt(); left > 0; left--) {
            counts.put(in.getLong(), in.getInt());
        }
    }

    private long hash(List<@Nullable Object> row, long tag, boolean provisional) {
        codec.addInteger(tag);
        codec.addCell(provisional);
        if (provisional || keyColumns.isEmpty()) {
            codec.add(row);
        } else {
            keyColumns.forEach(column -> codec.addCell(row.get(column)));
        }
        long hash = FNV_BASIS;
        for (byte each : codec.take()) {
            hash = (hash ^ Byte.toUnsignedLong(each)) * FNV_PRIME;
        }
        return hash;
    }
}
