package io.geosieve.operator.aggregate;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import io.geosieve.expr.Tuples;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** COUNT(DISTINCT x): the different values of each cell. */
final class DistinctCounts implements Accumulator {
    private static final int BYTES_PER_VALUE = 80;

    /** Of a slot and a value. */
    private final Tuples pairs = new Tuples(2);

    private final SlotRows rows = new SlotRows();
    private final Series slots = new Series().reserve(1);
    private final Series[] entered = {slots, new Series().reserve(1)};
    private long bytes;

    @Override
    public void add(Batch batch) {
        Series[] pair = {slots.reserve(batch.rows()), batch.columns()[0]};
        for (int row = 0; row < batch.rows(); row++) {
            if (!pair[1].isNull(row)) {
                offer(batch.slots()[row], pair, row);
            }
        }
    }

    @Override
    public void entries(int slot, Consumer<List<@Nullable Object>> out) {
        rows.of(slot).forEach(row -> out.accept(Collections.singletonList(pairs.parts()[1].get(row, ZoneOffset.UTC))));
    }

    @Override
    public void merge(int slot, List<@Nullable Object> entry) {
        entered[1].set(0, entry.get(0));
        offer(slot, entered, 0);
    }

    @Override
    public Object value(List<Integer> own, double parameter) {
        if (own.size() == 1) {
            return rows.of(own.get(0)).count();
        }
        Tuples united = new Tuples(1);
        Series[] values = {pairs.parts()[1]};
        own.forEach(slot -> rows.of(slot).forEach(row -> united.number(values, row)));
        return (long) united.size();
    }

    @Override
    public long bytes() {
        return bytes;
    }

    private void offer(int slot, Series[] pair, int row) {
        slots.setInteger(row, slot);
        if (pairs.number(pair, row) == rows.size()) {
            rows.add(slot);
            bytes += BYTES_PER_VALUE + AccumulatorTable.contentBytes(pair[1], row);
        }
    }
}
