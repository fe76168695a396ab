package io.geosieve.operator.over;

import io.geosieve.data.Series;
import io.geosieve.expr.Tuples;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.plan.Over;
import org.jspecify.annotations.Nullable;

/** Computes partitions that are complete, one after another: all at the end of the input, or those of each window that closes.
 * An input that outgrows the memory is sorted by partition on disk, and comes back a few partitions at a time. */
final class WholePartitions extends OverOperator {
    private static final int BYTES_PER_KEY_PART = 40;

    /** The rows of the partition in hand, side by side. */
    private final Series[] columns;

    private Partition current;
    private boolean tookAll;

    /** The slots of the complete rows, by partition, and where in that list each partition ends. */
    private int[] slots = new int[0];

    private int[] ends = new int[0];
    private int nextPartition;
    private long bytes;

    /** Null while all rows are in the store. */
    private @Nullable SpilledPartitions spilled;

    WholePartitions(Over node, ColumnSource input, OperatorContext context) {
        super(node, input, context);
        columns = RowLayout.newColumns(layout.cells.size());
        current = new Partition(layout, columns, 0);
    }

    @Override
    boolean step() {
        if (current.next() < current.size()) {
            give(current, current.size() - current.next());
        } else if (nextPartition < ends.length) {
            load(nextPartition == 0 ? 0 : ends[nextPartition - 1], ends[nextPartition]);
            nextPartition++;
        } else if (earliest() < watermark()) {
            store.free(slots);
            group(takeEarliest());
        } else if (clock < 0 && watermark() == NEVER && !tookAll) {
            tookAll = spilled == null || !spilled.refill(store, this::checkMemory);
            group(allSlots());
        } else {
            return false;
        }
        return true;
    }

    @Override
    long partitionBytes() {
        return bytes;
    }

    @Override
    void afterAdding() {
        if (clock >= 0 || layout.partition.length == 0) {
            checkMemory();
        } else if (spilled != null || !fitsMemory()) {
            spill();
        }
    }

    @Override
    public void close() {
        if (spilled != null) {
            spilled.close();
        }
        super.close();
    }

    private void spill() {
        if (spilled == null) {
            spilled = new SpilledPartitions(
                    layout, reserveMemory("the rows of a window function", "Ask for fewer columns"));
        }
        int[] all = allSlots();
        for (int from = 0; from < all.length; from += BATCH_ROWS) {
            int to = Math.min(all.length, from + BATCH_ROWS);
            store.gather(all, from, to, columns);
            spilled.add(columns, to - from);
        }
        store.clear();
        checkMemory();
    }

    /** Of a store in which none has been freed. */
    private int[] allSlots() {
        int[] all = new int[store.size()];
        for (int slot = 0; slot < all.length; slot++) {
            all[slot] = slot;
        }
        return all;
    }

    /** A counting sort, which keeps the order within a partition. */
    private void group(int[] complete) {
        Tuples keys = new Tuples(layout.partition.length);
        Series[] key = RowLayout.newColumns(layout.partition.length);
        int[] numbers = new int[complete.length];
        int[] ofBatch = new int[Math.min(complete.length, BATCH_ROWS)];
        for (int from = 0; from < complete.length; from += BATCH_ROWS) {
            int to = Math.min(complete.length, from + BATCH_ROWS);
            for (int part = 0; part < key.length; part++) {
                store.gather(layout.partition[part], complete, from, to, key[part], 0);
            }
            keys.numbers(key, to - from, ofBatch);
            System.arraycopy(ofBatch, 0, numbers, from, to - from);

            reserve((long) BYTES_PER_KEY_PART * key.length * keys.size());
        }
        ends = new int[keys.size()];
        slots = new int[complete.length];
        // By batches, so that these loops are compiled after a few calls.
        for (int from = 0; from < complete.length; from += BATCH_ROWS) {
            count(numbers, from, Math.min(complete.length, from + BATCH_ROWS));
        }
        for (int number = 1; number < ends.length; number++) {
            ends[number] += ends[number - 1];
        }
        for (int from = 0; from < complete.length; from += BATCH_ROWS) {
            place(complete, numbers, from, Math.min(complete.length, from + BATCH_ROWS));
        }

        nextPartition = 0;
    }

    /** Adds each row to the start of the partition after its own. */
    private void count(int[] numbers, int from, int to) {
        for (int i = from; i < to; i++) {
            if (numbers[i] + 1 < ends.length) {
                ends[numbers[i] + 1]++;
            }
        }
    }

    private void place(int[] complete, int[] numbers, int from, int to) {
        for (int i = from; i < to; i++) {
            slots[ends[numbers[i]]++] = complete[i];
        }
    }

    private void load(int from, int to) {
        if (to - from > BATCH_ROWS) {
            reserve((long) Series.BYTES_PER_ROW
                    * (to - from)
                    * (columns.length + node.calls().size()));
        }
        store.gatherSorted(slots, from, to, columns);
        current = new Partition(layout, columns, to - from);
    }

    private void reserve(long needed) {
        bytes = Math.max(bytes, needed);
        checkMemory();
    }
}
