package io.geosieve.connector.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.model.Position;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Recent records of one partition, as the grid holds them. Each column has a byte of state and 8 bytes for each row, and then its texts, so a lookup decodes only the rows that it needs. Immutable and thread-safe. */
public final class Chunk {
    /** The state of a value. */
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
    private final ByteBuffer content;

    /** By column: where its states begin. */
    private final int[] starts;

    private final AtomicReferenceArray<long[]> indexes;

    public Chunk(HistoryPlan plan, String key, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        this.plan = plan;
        this.key = key;
        this.bytes = bytes;
        end = PartitionTail.read(in);
        storedMillis = in.getLong();
        size = in.getInt();
        extent = Extent.read(in);
        content = in;
        indexes = new AtomicReferenceArray<>(plan.width());
        starts = new int[plan.width()];
        int at = in.position();
        for (int column : plan.stored()) {
            if (column != HistoryPlan.ID) {
                starts[column] = at + Integer.BYTES;
                at = starts[column] + in.getInt(at);
            }
        }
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

    /** All records, with these columns. */
    Records records(int[] columns) {
        Records all = new Records(plan.width(), columns);
        addTo(all);
        return all;
    }

    void addTo(Records target) {
        add(0, size, target);
    }

    /** Adds the records that have the key in a column, and perhaps some others. */
    void find(int column, long wanted, Records target) {
        long[] index = index(column);
        long first = entry(wanted, 0);
        int found = Arrays.binarySearch(index, first);
        for (int at = found < 0 ? -found - 1 : found; at < size && (index[at] ^ first) >>> Integer.SIZE == 0; at++) {
            add((int) index[at], 1, target);
        }
    }

    /** Two threads may both make it, and either will do. */
    private long[] index(int column) {
        long[] index = indexes.get(column);
        if (index == null) {
            Records keys = records(new int[] {column});
            index = new long[size];
            Arrays.setAll(index, row -> entry(keys.key(column, row), row));
            Arrays.sort(index);
            indexes.set(column, index);
        }
        return index;
    }

    private static long entry(long key, int row) {
        return (long) Long.hashCode(key) << Integer.SIZE | row;
    }

    /** A text's 8 bytes are where it begins among the column's texts, and its length. */
    private static void write(Series values, ValueType type, int size, GrowingBuffer out) {
        byte[] states = new byte[size];
        long[] words = new long[size];
        ByteArrayOutputStream texts = new ByteArrayOutputStream();
        for (int row = 0; row < size; row++) {
            if (!values.isNull(row)) {
                states[row] = values.isQuoted(row) ? QUOTED : PRESENT;
                words[row] = switch (type) {
                    case TEXT, ANY -> {
                        int start = texts.size();
                        texts.writeBytes(values.text(row).getBytes(UTF_8));
                        yield (long) start << Integer.SIZE | (texts.size() - start);
                    }
                    case NUMBER -> Double.doubleToRawLongBits(values.number(row));
                    case INTEGER, TIME, BOOLEAN -> values.integer(row);
                    default -> throw new IllegalArgumentException("a stream has no column of the type " + type);
                };
            }
        }
        int length = size + size * Long.BYTES + texts.size();
        ByteBuffer buffer = out.room(Integer.BYTES + length).putInt(length).put(states);
        buffer.asLongBuffer().put(words);
        buffer.position(buffer.position() + size * Long.BYTES).put(texts.toByteArray());
    }

    private void add(int from, int count, Records target) {
        int first = target.grow(count);
        long[] words = new long[count];
        for (int column : target.present()) {
            Series values = target.column(column);
            if (column == HistoryPlan.ID) {
                for (int i = 0; i < count; i++) {
                    values.setInteger(first + i, end.nextId() - size + from + i);
                }
            } else {
                content.slice(starts[column] + size + from * Long.BYTES, count * Long.BYTES)
                        .asLongBuffer()
                        .get(words);
                read(column, from, words, values, first);
            }
        }
    }

    private void read(int column, int from, long[] words, Series values, int first) {
        ValueType type = plan.column(column).type();
        int texts = starts[column] + size + size * Long.BYTES;
        for (int i = 0; i < words.length; i++) {
            byte state = bytes[starts[column] + from + i];
            if (state == NULL) {
                continue;
            }
            int row = first + i;
            switch (type) {
                case TEXT, ANY ->
                    values.setText(
                            row, new String(bytes, texts + (int) (words[i] >>> Integer.SIZE), (int) words[i], UTF_8));
                case NUMBER -> values.setNumber(row, Double.longBitsToDouble(words[i]));
                case INTEGER -> values.setInteger(row, words[i]);
                case TIME -> values.setTime(row, words[i]);
                case BOOLEAN -> values.setBoolean(row, words[i] != 0);
                default -> throw new IllegalArgumentException("a stream has no column of the type " + type);
            }
            if (state == QUOTED) {
                values.quote(row);
            }
        }
    }
}
