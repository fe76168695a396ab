package io.geosieve.connector.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.model.Position;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Recent records of one partition, as the grid holds them. Immutable and thread-safe; they are decoded when first read. */
public final class Chunk {
    /** The byte before each value. */
    private static final byte NULL = 0;

    private static final byte PRESENT = 1;
    private static final byte QUOTED = 2;

    private final HistoryPlan plan;
    private final String key;
    private final byte[] bytes;
    private final PartitionTail end;
    private final long storedMillis;
    private final int size;
    private final Extent extent;
    private final int body;
    private final Map<Integer, long[]> indexes = new HashMap<>(2);
    private @Nullable Records records;

    public Chunk(HistoryPlan plan, String key, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        this.plan = plan;
        this.key = key;
        this.bytes = bytes;
        end = PartitionTail.read(in);
        storedMillis = in.getLong();
        size = in.getInt();
        extent = Extent.read(in);
        body = in.position();
    }

    /** The chunk that follows a tail, with all records up to the position. */
    public static Chunk after(
            PartitionTail tail, HistoryPlan plan, Records records, long rejected, Position position, long nowMillis) {
        GrowingBuffer out = new GrowingBuffer();
        long link = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        new PartitionTail(
                        position, link, tail.chunks() + 1, tail.records() + records.size(), tail.rejected() + rejected)
                .write(out);
        out.room(Long.BYTES + Integer.BYTES).putLong(nowMillis).putInt(records.size());
        Extent.of(records, plan.placed()).write(out);
        for (int column : plan.stored()) {
            if (column != HistoryPlan.ID) {
                write(records.column(column), plan.column(column).type(), records.size(), out);
            }
        }
        return new Chunk(plan, tail.nextKey(), out.toArray());
    }

    public String key() {
        return key;
    }

    public byte[] bytes() {
        return bytes;
    }

    public PartitionTail end() {
        return end;
    }

    long storedMillis() {
        return storedMillis;
    }

    int size() {
        return size;
    }

    Extent extent() {
        return extent;
    }

    synchronized Records records() {
        if (records == null) {
            records = plan.newRecords();
            addTo(records);
        }
        return records;
    }

    /** Decodes the records without keeping them. */
    void addTo(Records target) {
        ByteBuffer in = ByteBuffer.wrap(bytes).position(body);
        int first = target.grow(size);
        for (int row = 0; row < size; row++) {
            target.column(HistoryPlan.ID).setInteger(first + row, end.nextId() - size + row);
        }
        for (int column : plan.stored()) {
            if (column != HistoryPlan.ID) {
                read(in, plan.column(column).type(), target.column(column), first);
            }
        }
    }

    /** Tells the rows that have the key in a column, and perhaps some others. */
    void find(int column, long wanted, IntConsumer rows) {
        long[] index = index(column);
        long first = entry(wanted, 0);
        int found = Arrays.binarySearch(index, first);
        for (int at = found < 0 ? -found - 1 : found; at < size && (index[at] ^ first) >>> Integer.SIZE == 0; at++) {
            rows.accept((int) index[at]);
        }
    }

    private synchronized long[] index(int column) {
        return indexes.computeIfAbsent(column, first -> {
            Records all = records();
            long[] index = new long[size];
            Arrays.setAll(index, row -> entry(all.key(column, row), row));
            Arrays.sort(index);
            return index;
        });
    }

    private static long entry(long key, int row) {
        return (long) Long.hashCode(key) << Integer.SIZE | row;
    }

    private static void write(Series values, ValueType type, int size, GrowingBuffer out) {
        for (int row = 0; row < size; row++) {
            ByteBuffer buffer =
                    out.room(1 + Long.BYTES).put(values.isNull(row) ? NULL : values.isQuoted(row) ? QUOTED : PRESENT);
            if (values.isNull(row)) {
                continue;
            }
            switch (type) {
                case TEXT, ANY -> out.putSized(values.text(row).getBytes(UTF_8));
                case NUMBER -> buffer.putDouble(values.number(row));
                case INTEGER, TIME, BOOLEAN -> buffer.putLong(values.integer(row));
                default -> throw new IllegalArgumentException("a stream has no column of the type " + type);
            }
        }
    }

    private void read(ByteBuffer in, ValueType type, Series values, int first) {
        for (int row = first; row < first + size; row++) {
            byte state = in.get();
            if (state == NULL) {
                values.setNull(row);
                continue;
            }
            switch (type) {
                case TEXT, ANY -> values.setText(row, new String(GrowingBuffer.getSized(in), UTF_8));
                case NUMBER -> values.setNumber(row, in.getDouble());
                case INTEGER -> values.setInteger(row, in.getLong());
                case TIME -> values.setTime(row, in.getLong());
                case BOOLEAN -> values.setBoolean(row, in.getLong() != 0);
                default -> throw new IllegalArgumentException("a stream has no column of the type " + type);
            }
            if (state == QUOTED) {
                values.quote(row);
            }
        }
    }
}
