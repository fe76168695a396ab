package io.geosieve.operator.over;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.sort.ExternalSort;
import io.geosieve.state.Reservation;
import org.jspecify.annotations.Nullable;

/** Takes rows in any order, and gives them back as whole partitions, each in the order of its coming. */
final class SpilledPartitions implements AutoCloseable {
    private final int[] key;
    private final ExternalSort sort;
    private ExternalSort.@Nullable Merge sorted;
    private RowBatch block = new RowBatch(0, new Series[0]);
    private int row;

    SpilledPartitions(RowLayout layout, Reservation memory) {
        key = layout.partition;
        sort = new ExternalSort(layout.cells.size(), this::compare, memory);
    }

    void add(Series[] columns, int rows) {
        sort.add(columns, rows);
    }

    /** Replaces the store's rows with the next partitions, and tells whether more follow. {@code grown} hears of each block. */
    boolean refill(RowStore store, Runnable grown) {
        sorted = sorted == null ? sort.take() : sorted;
        store.clear();
        Series[] last = block.columns();
        int lastRow = 0;
        while (true) {
            if (row == block.size()) {
                grown.run();
                block = sorted.next();
                row = 0;
            }
            if (block.size() == 0
                    || (store.size() >= BatchOperator.BATCH_ROWS
                            && compare(last, lastRow, block.columns(), row) != 0)) {
                return block.size() > 0;
            }
            last = block.columns();
            lastRow = row++;
            store.add(last, lastRow);
        }
    }

    @Override
    public void close() {
        sort.close();
    }

    private int compare(Series[] columns, int first, Series[] others, int second) {
        int order = 0;
        for (int part = 0; part < key.length && order == 0; part++) {
            order = columns[key[part]].compareSpelled(first, others[key[part]], second);
        }
        return order;
    }
}
