package io.geosieve.operator.aggregate;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** MIN and MAX, or with a key beside the value MIN_BY and MAX_BY. Of equal keys the least value wins, in any order of rows. */
final class Extremes implements Accumulator {
    private static final int BYTES_PER_VALUE = 30;

    private final boolean greatest;
    /** By slot: the value, and any key. The last column decides. */
    private final Series[] best;

    private final Series[] entered;
    private long bytes;

    Extremes(boolean greatest, boolean keyed) {
        this.greatest = greatest;
        best = new Series[keyed ? 2 : 1];
        entered = new Series[best.length];
        Arrays.setAll(best, column -> new Series());
        Arrays.setAll(entered, column -> new Series().reserve(1));
    }

    @Override
    public void add(Batch batch) {
        for (int row = 0; row < batch.rows(); row++) {
            if (!batch.hasNull(row)) {
                offer(batch.slots()[row], batch.columns(), row);
            }
        }
    }

    @Override
    public void entries(int slot, Consumer<List<@Nullable Object>> out) {
        if (!isEmpty(slot)) {
            out.accept(Evaluators.row(best, slot, ZoneOffset.UTC));
        }
    }

    @Override
    public void merge(int slot, List<@Nullable Object> entry) {
        for (int column = 0; column < entered.length; column++) {
            entered[column].set(0, entry.get(column));
        }
        offer(slot, entered, 0);
    }

    @Override
    public @Nullable Object value(List<Integer> slots, double parameter) {
        return slots.stream()
                .filter(slot -> !isEmpty(slot))
                .reduce((a, b) -> beats(best, a, b) ? a : b)
                .map(slot -> best[0].get(slot, ZoneOffset.UTC))
                .orElse(null);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    private boolean isEmpty(int slot) {
        return best[0].reserve(slot + 1).isNull(slot);
    }

    private void offer(int slot, Series[] columns, int row) {
        boolean first = isEmpty(slot);
        if (first || beats(columns, row, slot)) {
            for (int column = 0; column < best.length; column++) {
                best[column].reserve(slot + 1).copyCanonical(slot, columns[column], row);
                bytes += first ? BYTES_PER_VALUE + AccumulatorTable.contentBytes(columns[column], row) : 0;
            }
        }
    }

    /** In an untyped column any number beats a stray word. */
    private boolean beats(Series[] columns, int row, int slot) {
        int key = best.length - 1;
        if (columns[key].isNumber(row) != best[key].isNumber(slot)) {
            return columns[key].isNumber(row);
        }
        int order = columns[key].compareSpelled(row, best[key], slot);
        if (order == 0) {
            return key > 0 && columns[0].compareSpelled(row, best[0], slot) < 0;
        }
        return greatest ? order > 0 : order < 0;
    }
}
