package io.geosieve.operator.sort;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Tuples;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.plan.Sort;
import io.geosieve.state.Reservation;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a {@link Sort}. It keeps only the rows that can still win. */
public final class SortOperator extends BatchOperator {
    private static final int FIRST_TRIM = 4096;

    /** A part of a key that LIMIT BY counts, with its share of the table and of the counts. */
    private static final int BYTES_PER_KEY_PART = 72;

    private final Sort node;

    /** Of a held row: its columns, its sort keys, then what it is limited by. */
    private final Evaluators cells;

    private final ExternalSort held;
    private final Reservation keyMemory = reserveMemory("the values of LIMIT BY", "Limit by fewer values");
    private Tuples limited;
    private long[] counts = new long[1];
    private long keyBytes;
    private long trimAt = FIRST_TRIM;

    public SortOperator(Sort node, ColumnSource input, OperatorContext context) {
        super(node.columns(), context);
        this.node = node;
        int width = node.columns().size();
        cells = input.values(Stream.concat(node.columns().stream(), node.expressions().stream())
                .toList());
        held = new ExternalSort(
                width + node.expressions().size(),
                RowComparator.of(
                        node.order(),
                        IntStream.range(width, width + node.order().size()).toArray()),
                reserveMemory("the rows of ORDER BY", "Ask for fewer columns"));
        limited = new Tuples(node.limitBy().size());
    }

    @Override
    public void process(int rows) {
        Series[] columns = cells.evaluate(rows);
        if (node.order().isEmpty()) {
            admit(columns, rows, this::emit);
            return;
        }
        held.add(columns, rows);
        if (held.size() >= trimAt && node.limit() != Sort.NO_LIMIT) {
            takeWinners(held::add);
            trimAt = Math.max(FIRST_TRIM, 2 * held.size());
        }
    }

    @Override
    public void advance(long watermark) {
        if (node.eachWindow()) {
            drain();
            passWatermark(watermark);
        }
    }

    @Override
    public void finish() {
        drain();
        passEnd();
    }

    @Override
    public boolean isSatisfied() {
        return (isFull() && !node.eachWindow()) || super.isSatisfied();
    }

    @Override
    public void close() {
        held.close();
        super.close();
    }

    private boolean isFull() {
        return node.limitBy().isEmpty() && counts[0] >= node.limit();
    }

    /** Emits the rows in order, and starts afresh. */
    private void drain() {
        takeWinners(this::emit);
        held.close();
    }

    private void takeWinners(ObjIntConsumer<Series[]> winners) {
        try (ExternalSort.Merge sorted = held.take()) {
            for (RowBatch block = sorted.next(); block.size() > 0 && !isFull(); block = sorted.next()) {
                admit(block.columns(), block.size(), winners);
            }
        }
        limited = new Tuples(node.limitBy().size());
        counts = new long[1];
        keyBytes = 0;
        keyMemory.resize(0);
    }

    /** Passes on those of the rows that are within the limit. */
    private void admit(Series[] columns, int rows, ObjIntConsumer<Series[]> winners) {
        if (node.limitBy().isEmpty()) {
            int count = (int) Math.min(rows, node.limit() - counts[0]);
            counts[0] += count;
            winners.accept(columns, count);
            return;
        }
        Series[] key =
                Arrays.copyOfRange(columns, columns.length - node.limitBy().size(), columns.length);
        RowBatch.Builder kept = new RowBatch.Builder(columns.length);
        for (int row = 0; row < rows; row++) {
            if (countOf(key, row) < node.limit()) {
                kept.add(columns, row, row + 1);
            }
        }
        keyMemory.resize(keyBytes);
        winners.accept(kept.columns(), kept.size());
    }

    /** Counts a row, and returns how many with its key came before it. */
    private long countOf(Series[] key, int row) {
        int number = limited.number(key, row);
        if (number == counts.length) {
            counts = Arrays.copyOf(counts, 2 * number);
        }
        for (int part = 0; counts[number] == 0 && part < key.length; part++) {
            keyBytes += BYTES_PER_KEY_PART + Series.sizeOf(key[part].reference(row));
        }
        return counts[number]++;
    }
}
