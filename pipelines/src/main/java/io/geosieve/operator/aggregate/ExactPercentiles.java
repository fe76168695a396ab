package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Batch;
import io.geosieve.stats.Quickselect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * MEDIAN and PERCENTILE_CONT: all numbers of each cell, in chunks that the merge takes over without copying them. New numbers
 * are first noted in a row, and dealt out to their cells many at once, since one at a time would miss the cache for each.
 */
final class ExactPercentiles implements Accumulator {
    private static final int MOST_NOTED = 1 << 20;

    /** A cell's numbers are copied once more to find its percentile. */
    private static final int COPIES = 2;

    /** Shorter chunks are joined, since an array of their own would be mostly overhead. */
    private static final int SHORTEST_CHUNK = 32;

    private static final int BYTES_PER_CELL = 80;
    private static final int BYTES_PER_CHUNK = 24;

    /** By slot. A chunk never changes, so others may have it too. */
    private final List<List<double[]>> cells = new ArrayList<>();

    private long chunkBytes;
    private int[] notedSlots = new int[0];
    private double[] notedNumbers = new double[0];
    private int noted;

    @Override
    public void add(Batch batch) {
        double[] numbers = batch.numbers();
        int[] slots = batch.slots();
        reserve(batch.rows());
        for (int row = 0; row < batch.rows(); row++) {
            notedSlots[noted] = slots[row];
            notedNumbers[noted] = numbers[row];
            noted += Double.isFinite(numbers[row]) ? 1 : 0;
        }
    }

    @Override
    public void entries(int slot, Consumer<List<@Nullable Object>> out) {
        deal();
        chunks(slot).forEach(chunk -> out.accept(List.of(chunk)));
    }

    @Override
    public void merge(int slot, List<@Nullable Object> entry) {
        keep(slot, (double[]) requireNonNull(entry.get(0)));
    }

    @Override
    public @Nullable Object value(List<Integer> slots, double fraction) {
        deal();
        int count = 0;
        for (int slot : slots) {
            for (double[] chunk : chunks(slot)) {
                count += chunk.length;
            }
        }
        // The room for noted numbers is free now.
        double[] all = count <= notedNumbers.length ? notedNumbers : new double[count];
        notedNumbers = count <= MOST_NOTED ? all : notedNumbers;
        int at = 0;
        for (int slot : slots) {
            for (double[] chunk : chunks(slot)) {
                System.arraycopy(chunk, 0, all, at, chunk.length);
                at += chunk.length;
            }
        }
        return count == 0 ? null : Quickselect.percentile(all, count, fraction);
    }

    @Override
    public long bytes() {
        return (long) BYTES_PER_CELL * cells.size()
                + COPIES * chunkBytes
                + (long) Integer.BYTES * notedSlots.length
                + (long) Double.BYTES * notedNumbers.length;
    }

    private List<double[]> chunks(int slot) {
        while (cells.size() <= slot) {
            cells.add(new ArrayList<>(1));
        }
        return cells.get(slot);
    }

    private void reserve(int more) {
        if (noted + more > MOST_NOTED) {
            deal();
        }
        if (notedSlots.length < noted + more) {
            notedSlots = Arrays.copyOf(notedSlots, Math.max(more, Math.min(MOST_NOTED, 2 * (noted + more))));
            notedNumbers = Arrays.copyOf(notedNumbers, notedSlots.length);
        }
    }

    /** Gives each cell its noted numbers as one chunk: a counting sort. */
    private void deal() {
        if (noted == 0) {
            return;
        }
        int[] left = new int[0];
        for (int i = 0; i < noted; i++) {
            if (notedSlots[i] >= left.length) {
                left = Arrays.copyOf(left, 2 * notedSlots[i] + 1);
            }
            left[notedSlots[i]]++;
        }
        double[][] dealt = new double[left.length][];
        for (int slot = 0; slot < left.length; slot++) {
            dealt[slot] = new double[left[slot]];
        }
        for (int i = 0; i < noted; i++) {
            dealt[notedSlots[i]][--left[notedSlots[i]]] = notedNumbers[i];
        }
        noted = 0;
        for (int slot = 0; slot < dealt.length; slot++) {
            if (dealt[slot].length > 0) {
                keep(slot, dealt[slot]);
            }
        }
    }

    private void keep(int slot, double[] chunk) {
        List<double[]> chunks = chunks(slot);
        int last = chunks.size() - 1;
        chunkBytes += (long) Double.BYTES * chunk.length;
        if (last >= 0 && chunk.length < SHORTEST_CHUNK && chunks.get(last).length < SHORTEST_CHUNK) {
            double[] joined = Arrays.copyOf(chunks.get(last), chunks.get(last).length + chunk.length);
            System.arraycopy(chunk, 0, joined, chunks.get(last).length, chunk.length);
            chunks.set(last, joined);
        } else {
            chunks.add(chunk);
            chunkBytes += BYTES_PER_CHUNK;
        }
    }
}
