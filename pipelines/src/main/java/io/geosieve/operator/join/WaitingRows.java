package io.geosieve.operator.join;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Expr;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.ErasedKeys;
import io.geosieve.operator.RowOutlet;
import io.geosieve.plan.IntervalJoin;
import io.geosieve.state.KeyType;
import io.geosieve.state.KeyedState;
import io.geosieve.state.Packer;
import io.geosieve.state.StatePart;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one side of an {@link IntervalJoin} that may still get a partner, by key and by time. */
final class WaitingRows {
    private static final int BYTES_PER_ROW = 180;
    private static final int BYTES_PER_CELL = 13;
    private static final int BYTES_PER_OBJECT = 48;
    private static final Comparator<Row> BY_TIME =
            Comparator.<Row>comparingLong(row -> row.time).thenComparingInt(row -> row.slot);

    /** The cells of {@link IntervalJoin.Side#stored}, each row in a slot that is used again when the row has gone. */
    private final Series[] cells;

    private final Series[] keys;
    private final Deque<Integer> free = new ArrayDeque<>();
    private final KeyedState<Long, Row> bySlot = new KeyedState<>(KeyType.NUMBER, this::write, this::read);
    private final PriorityQueue<Row> byTime = new PriorityQueue<>(BY_TIME);
    private final NavigableSet<Row> byKey =
            new TreeSet<>(Comparator.<Row>comparingLong(row -> row.hash).thenComparing(BY_TIME));

    private long bytes;

    static final class Row {
        final long hash;

        /** {@link ColumnSource#NO_TIME} if the time or a key is NULL, so that the row can have no partner. */
        final long time;

        final int slot;
        boolean paired;

        private Row(long hash, long time, int slot) {
            this.hash = hash;
            this.time = time;
            this.slot = slot;
        }
    }

    WaitingRows(IntervalJoin.Side side) {
        cells = new Series[side.stored().size()];
        Arrays.setAll(cells, cell -> new Series());
        keys = Arrays.copyOfRange(cells, side.columns().size(), cells.length - 1);
    }

    int size() {
        return byTime.size();
    }

    /** About what they take of the heap. */
    long bytes() {
        return bytes;
    }

    /** By slot. Those of a row that was removed stay until the next is added. */
    Series column(int number) {
        return cells[number];
    }

    Row add(Series[] source, int from) {
        Row row = store(source, from, free.isEmpty() ? size() : free.pop());
        bySlot.put((long) row.slot, row);
        index(row);
        return row;
    }

    void markPaired(Row row) {
        if (!row.paired) {
            row.paired = true;
            bySlot.changed((long) row.slot);
        }
    }

    /** The row with the earliest time. */
    @Nullable
    Row first() {
        return byTime.peek();
    }

    void removeFirst() {
        Row row = byTime.remove();
        byKey.remove(row);
        bySlot.remove((long) row.slot);
        free.push(row.slot);
        bytes -= bytes(row.slot);
    }

    /** The rows whose keys have this hash, from one time up to and with another. */
    Iterable<Row> between(long hash, long from, long to) {
        return from > to ? List.of() : byKey.subSet(new Row(hash, from, -1), new Row(hash, to, Integer.MAX_VALUE));
    }

    boolean hasSameKeys(Row row, WaitingRows other, Row ofOther) {
        for (int key = 0; key < keys.length; key++) {
            if (!keys[key].same(row.slot, other.keys[key], ofOther.slot)) {
                return false;
            }
        }
        return true;
    }

    StatePart state() {
        return bySlot;
    }

    void restored(List<Expr> stored, ErasedKeys erased) {
        bySlot.erase((slot, row) -> erased.has(stored, cells, row.slot));
        bySlot.values().forEach(this::index);
        int last = byTime.stream().mapToInt(row -> row.slot).max().orElse(0);
        IntStream.range(0, last).filter(slot -> bySlot.get((long) slot) == null).forEach(free::add);
    }

    private Row store(Series[] source, int from, int slot) {
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell].reserve(slot + 1).copy(slot, source[cell], from);
        }
        Series time = cells[cells.length - 1];
        return new Row(
                RowOutlet.hash(keys, slot),
                time.isNull(slot) || TableIndex.hasNull(keys, slot) ? ColumnSource.NO_TIME : time.integer(slot),
                slot);
    }

    private void index(Row row) {
        byTime.add(row);
        byKey.add(row);
        bytes += bytes(row.slot);
    }

    private void write(Row row, Packer out) {
        RowBatch.Builder one = new RowBatch.Builder(cells.length);
        one.add(cells, row.slot, row.slot + 1);
        out.putBytes(one.take().toBytes()).putByte(row.paired ? 1 : 0);
    }

    private Row read(long slot, ByteBuffer in) {
        Row row = store(RowBatch.of(Packer.bytes(in)).columns(), 0, (int) slot);
        row.paired = in.get() == 1;
        return row;
    }

    private long bytes(int slot) {
        long sum = BYTES_PER_ROW + (long) BYTES_PER_CELL * cells.length;
        for (Series cell : cells) {
            if (cell.isText(slot) || cell.hasSpelling(slot)) {
                sum += BYTES_PER_OBJECT + cell.text(slot).length();
            } else if (cell.isGeometry(slot)) {
                sum += BYTES_PER_OBJECT + cell.geometry(slot).wkb().length;
            }
        }
        return sum;
    }
}
