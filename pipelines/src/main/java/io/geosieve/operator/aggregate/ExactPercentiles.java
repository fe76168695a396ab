package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Batch;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.numbers.arrays.Selection;
import org.jspecify.annotations.Nullable;

/** MEDIAN and PERCENTILE_CONT: all numbers of each cell, in chunks that the merge takes over without copying them. */
final class ExactPercentiles implements Accumulator {
    private static final int LONGEST_CHUNK = 4096;
    /** Fewer numbers are copied, since an array of their own would be mostly overhead. */
    private static final int SHORTEST_CHUNK = 32;

    private static final int BYTES_PER_CELL = 80;
    private static final int BYTES_PER_CHUNK = 24;

    private @Nullable Cell[] cells = new Cell[0];
    private long bytes;

    private static final class Cell {
        /** They never change, so others may have them too. */
        final List<double[]> chunks = new ArrayList<>();

        double[] tail = new double[2];
        int filled;
    }

    @Override
    public void add(Batch batch) {
        double[] numbers = batch.numbers();
        int[] slots = batch.slots();
        for (int row = 0; row < batch.rows(); row++) {
            if (!Double.isNaN(numbers[row])) {
                append(cell(slots[row]), numbers[row]);
            }
        }
    }

    @Override
    public void entries(int slot, Consumer<List<@Nullable Object>> out) {
        Cell cell = cell(slot);
        cell.chunks.forEach(chunk -> out.accept(List.of(chunk)));
        if (cell.filled > 0) {
            out.accept(List.of(Arrays.copyOf(cell.tail, cell.filled)));
        }
    }

    @Override
    public void merge(int slot, List<@Nullable Object> entry) {
        double[] chunk = (double[]) requireNonNull(entry.get(0));
        Cell cell = cell(slot);
        if (chunk.length >= SHORTEST_CHUNK) {
            keep(cell, chunk);
        } else {
            for (double number : chunk) {
                append(cell, number);
            }
        }
    }

    /** Between the two numbers that are nearest in rank, it interpolates. */
    @Override
    public @Nullable Object value(List<Integer> slots, double fraction) {
        double[] all = numbers(slots);
        if (all.length == 0) {
            return null;
        }
        double rank = fraction * (all.length - 1);
        int below = (int) rank;
        int above = (int) Math.ceil(rank);
        Selection.select(all, new int[] {below, above});
        return all[below] + (rank - below) * (all[above] - all[below]);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    private double[] numbers(List<Integer> slots) {
        int count = 0;
        for (int slot : slots) {
            count += cell(slot).filled;
            for (double[] chunk : cell(slot).chunks) {
                count += chunk.length;
            }
        }
        DoubleBuffer all = DoubleBuffer.allocate(count);
        for (int slot : slots) {
            Cell cell = cell(slot);
            cell.chunks.forEach(all::put);
            all.put(cell.tail, 0, cell.filled);
        }
        return all.array();
    }

    private Cell cell(int slot) {
        if (slot >= cells.length) {
            cells = Arrays.copyOf(cells, 2 * slot + 1);
        }
        Cell cell = cells[slot];
        if (cell == null) {
            cell = new Cell();
            cells[slot] = cell;
            bytes += BYTES_PER_CELL;
        }
        return cell;
    }

    private void append(Cell cell, double number) {
        if (cell.filled == LONGEST_CHUNK) {
            keep(cell, cell.tail);
            cell.tail = new double[LONGEST_CHUNK];
            cell.filled = 0;
        } else if (cell.filled == cell.tail.length) {
            cell.tail = Arrays.copyOf(cell.tail, 2 * cell.filled);
            bytes += (long) Double.BYTES * cell.filled;
        }
        cell.tail[cell.filled++] = number;
    }

    private void keep(Cell cell, double[] chunk) {
        cell.chunks.add(chunk);
        bytes += BYTES_PER_CHUNK + (long) Double.BYTES * chunk.length;
    }
}
