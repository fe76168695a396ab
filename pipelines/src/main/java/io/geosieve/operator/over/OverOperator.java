package io.geosieve.operator.over;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Rejections;
import io.geosieve.plan.Over;
import io.geosieve.plan.WindowCall;
import io.geosieve.state.KeyType;
import io.geosieve.state.KeyedState;
import io.geosieve.state.Packer;
import io.geosieve.state.Reservation;
import io.geosieve.state.StatePart;
import io.geosieve.state.WholeState;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs an {@link Over}. This class keeps the rows until their time has come, and a subclass takes them through their partitions. */
public abstract sealed class OverOperator extends BatchOperator permits WholePartitions, RunningPartitions {
    /** The time of an input that has ended, and the earliest of no rows. */
    static final long NEVER = Long.MAX_VALUE;

    /** A slot's number in the lists by which rows are grouped and sorted. */
    private static final int BYTES_PER_SLOT = 16;

    private static final int BYTES_PER_TIME = 120;

    final Over node;
    final RowLayout layout;
    final RowStore store;

    /** The cell of a row that holds its clock, or -1. */
    final int clock;

    private final Evaluators cells;
    private final Reservation memory;

    /** The slots of the waiting rows by their clock, in the order of their coming. */
    private final NavigableMap<Long, Slots> waiting = new TreeMap<>();

    /** Hears of all changes of {@link #waiting}. */
    private final KeyedState<Long, Slots> waitingState =
            new KeyedState<>(KeyType.NUMBER, waiting, this::write, this::read);

    private final Series[] out;
    private int outSize;
    private long watermark = Long.MIN_VALUE;
    private long passed = Long.MIN_VALUE;

    private static final class Slots {
        int[] list = new int[1];
        int size;

        void add(int slot) {
            list = size < list.length ? list : Arrays.copyOf(list, 2 * size);
            list[size++] = slot;
        }
    }

    OverOperator(Over node, ColumnSource input, OperatorContext context) {
        super(
                Stream.concat(node.columns().stream(), node.calls().stream().map(WindowCall::column))
                        .toList(),
                context);
        this.node = node;
        layout = new RowLayout(node);
        store = new RowStore(layout);
        cells = input.values(layout.cells);
        Over.Release release = node.release();
        clock = release == null ? -1 : layout.cells.indexOf(release.clock());
        memory = reserveMemory(
                "the rows of a window function",
                node.ends()
                        ? "Use smaller partitions, or ask for fewer rows or columns"
                        : "Use fewer partitions, a shorter frame or a shorter lateness");
        out = RowLayout.newColumns(node.columns().size() + node.calls().size());
    }

    public static Operator of(Over node, ColumnSource input, OperatorContext context) {
        Over.Release release = node.release();
        return release == null || release.byWindow()
                ? new WholePartitions(node, input, context)
                : new RunningPartitions(node, input, context);
    }

    /** Does a little of what is due, and tells whether there was anything. */
    abstract boolean step();

    /** When nothing is due: the time before which no more rows will be given. */
    long outputWatermark() {
        return watermark;
    }

    /** What the partitions take of the heap. */
    abstract long partitionBytes();

    @Override
    public final void process(int rows) {
        add(cells.evaluate(rows), rows);
        afterAdding();
    }

    @Override
    public final void advance(long time) {
        // In an input that ends, a watermark tells of the windows below, and not of this node's clock.
        if (!node.ends()) {
            watermark = Math.max(watermark, time);
        }
    }

    @Override
    public final void finish() {
        watermark = NEVER;
    }

    @Override
    public final boolean work() {
        boolean more = passed != NEVER && !isSatisfied();
        while (more && outSize < BATCH_ROWS / 2) {
            more = step();
        }
        if (outSize > 0) {
            emitBatch();
            return true;
        }
        long reached = watermark == NEVER ? NEVER : outputWatermark();
        if (reached <= passed) {
            return false;
        }
        passed = reached;
        if (reached == NEVER) {
            passEnd();
        } else {
            passWatermark(reached);
        }
        return true;
    }

    @Override
    public List<StatePart> state() {
        return List.of(
                new WholeState(state -> state.numbers(watermark), state -> watermark = state.numbers(1)[0]),
                waitingState);
    }

    /** The store still has the rows of times that a later chunk has replaced or removed. */
    @Override
    public void restored() {
        waitingState.erase((time, slots) -> slots.size == 0);
        BitSet unused = new BitSet();
        unused.set(0, store.size());
        waiting.values()
                .forEach(slots -> Arrays.stream(slots.list, 0, slots.size).forEach(unused::clear));
        store.free(unused.stream().toArray());
    }

    /** That of the input; {@link #NEVER} once it has ended. */
    final long watermark() {
        return watermark;
    }

    /** The clock of the first waiting rows. */
    final long earliest() {
        return waiting.isEmpty() ? NEVER : waiting.firstKey();
    }

    /** The slots of the rows with the {@link #earliest} clock. They wait no longer, and the caller frees them. */
    final int[] takeEarliest() {
        Slots slots = requireNonNull(waitingState.remove(waiting.firstKey()));
        return Arrays.copyOf(slots.list, slots.size);
    }

    /** Gives a partition's next rows, as many as the batch has room for. */
    final void give(Partition partition, long most) {
        if (outSize == BATCH_ROWS) {
            emitBatch();
        }
        int count = (int) Math.min(most, BATCH_ROWS - outSize);
        for (Series column : out) {
            column.reserve(outSize + count);
        }
        partition.give(count, out, outSize);
        outSize += count;
    }

    final void rejectLate(long time) {
        Rejections rejections = context.rejections();
        rejections.late(
                time == NO_TIME || watermark == Long.MIN_VALUE
                        ? 0
                        : Math.max(0, watermark + context.clock().lateness() - time));
        if (time != NO_TIME && rejections.wantsExample(Rejections.LATE)) {
            rejections.quote(Rejections.LATE, "a window function", "a row of " + Instant.ofEpochMilli(time));
        }
    }

    /** The store has taken a batch. */
    void afterAdding() {
        checkMemory();
    }

    /** Whether the memory pool has room for rows that could go to disk. */
    final boolean fitsMemory() {
        return memory.tryResize(bytes());
    }

    final void checkMemory() {
        memory.resize(bytes());
    }

    private long bytes() {
        return store.size() * (store.bytesPerRow() + BYTES_PER_SLOT)
                + (long) BYTES_PER_TIME * waiting.size()
                + partitionBytes();
    }

    private void add(Series[] columns, int rows) {
        if (clock < 0) {
            store.addAll(columns, rows);
            return;
        }
        for (int row = 0; row < rows; row++) {
            long time = columns[clock].isNull(row) ? NO_TIME : columns[clock].integer(row);
            if (time == NO_TIME || time < watermark) {
                rejectLate(time);
            } else {
                waiting.computeIfAbsent(time, first -> new Slots()).add(store.add(columns, row));
                waitingState.changed(time);
            }
        }
    }

    private void write(Slots slots, Packer state) {
        RowBatch rows = new RowBatch(slots.size, RowLayout.newColumns(layout.cells.size()));
        store.gather(slots.list, 0, slots.size, rows.columns());
        state.putBytes(rows.toBytes());
    }

    private Slots read(long time, ByteBuffer state) {
        RowBatch rows = RowBatch.of(Packer.bytes(state));
        Slots slots = new Slots();
        for (int row = 0; row < rows.size(); row++) {
            if (!context.erased().has(layout.cells, rows.columns(), row)) {
                slots.add(store.add(rows.columns(), row));
            }
        }
        return slots;
    }

    private void emitBatch() {
        int rows = outSize;
        outSize = 0;
        emit(out, rows);
    }
}
