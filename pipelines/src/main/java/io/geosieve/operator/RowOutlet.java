package io.geosieve.operator;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.model.Encodable;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.plan.Exchange;
import io.geosieve.state.Reservation;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds rows for an {@link Exchange}, dealt out by key if they go to lanes. */
public final class RowOutlet extends Outlet {

    private final Reservation memory =
            reserveMemory("the rows that a join makes of one batch", "Join on a more selective key");
    private final Evaluators cells;
    private @Nullable Dealing dealing;
    private int batchSize;
    private final RowBatch.Builder[] held;
    private int[] laneOfRow = new int[0];
    private int[] order = new int[0];

    private record Dealing(
            IntFunction<Series[]> keys,
            LongToIntFunction laneOfHash,
            @Nullable IntConsumer keyless) {}

    public RowOutlet(Exchange node, ColumnSource input, int lanes, OperatorContext context) {
        super(context);
        cells = input.values(node.columns());

        held = Stream.generate(() -> new RowBatch.Builder(node.columns().size()))
                .limit(lanes)
                .toArray(RowBatch.Builder[]::new);
    }

    /** {@code keyless} takes the number of each row whose key is NULL; without it such rows go to a lane too. */
    public void dealBy(IntFunction<Series[]> keys, LongToIntFunction laneOfHash, @Nullable IntConsumer keyless) {
        dealing = new Dealing(keys, laneOfHash, keyless);
    }

    /** Of the batch in hand. */
    public int batchSize() {
        return batchSize;
    }

    /** The hash by which a key finds its lane and its key group. That of one text is the text's own. */
    public static long hash(Series[] key, int row) {
        long hash = 0;
        for (Series part : key) {
            hash = hash * 0x100000001B3L + part.hash(row);
        }
        return hash;
    }

    @Override
    protected void add(int rows) {
        meter().addRows(rows);
        Series[] columns = cells.evaluate(rows);
        batchSize = rows;
        memory.resize(memory.bytes()
                + RowBatch.bytes(columns, rows)
                + (memory.bytes() == 0 ? 0 : growthBytes(rows, columns.length)));
        if (dealing == null) {
            held[0].add(columns, 0, rows);
            return;
        }
        int[] ends = deal(dealing, rows);
        for (int lane = 0; lane < held.length; lane++) {
            held[lane].add(columns, order, lane == 0 ? 0 : ends[lane - 1], ends[lane]);
        }
    }

    @Override
    public long bytes() {
        return memory.bytes();
    }

    @Override
    public boolean isDue() {
        return Arrays.stream(held).anyMatch(rows -> rows.size() > 0);
    }

    @Override
    public Partial flush(int lane, List<RateSpan> spans) {
        memory.resize(0);
        return Partial.ofRows(held[lane].size() == 0 ? Encodable.NOTHING : held[lane].take());
    }

    /** Only a join that multiplies rows adds twice before a flush. The arrays then double, and the old ones are alive meanwhile. */
    private static long growthBytes(int rows, int width) {
        return 2L * Series.BYTES_PER_ROW * rows * width;
    }

    /** Orders the rows by lane, and returns where those of each lane end. Rows that go nowhere come last. */
    private int[] deal(Dealing by, int rows) {
        Series[] key = by.keys().apply(rows);
        IntConsumer keyless = by.keyless();
        if (order.length < rows) {
            order = new int[2 * rows];
            laneOfRow = new int[order.length];
        }
        int[] next = new int[held.length + 2];
        for (int row = 0; row < rows; row++) {
            if (keyless != null && key[0].isNull(row)) {
                keyless.accept(row);
                laneOfRow[row] = held.length;
            } else {
                laneOfRow[row] = by.laneOfHash().applyAsInt(hash(key, row));
            }
            next[laneOfRow[row] + 1]++;
        }
        for (int lane = 0; lane < held.length; lane++) {
            next[lane + 1] += next[lane];
        }
        for (int row = 0; row < rows; row++) {
            order[next[laneOfRow[row]]++] = row;
        }
        return next;
    }
}
