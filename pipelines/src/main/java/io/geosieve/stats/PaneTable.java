package io.geosieve.stats;

import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Cells by pane and group, in flat arrays. Only cells that a record has reached exist. Not thread-safe. */
public final class PaneTable {
    private static final int FIRST_CAPACITY = 64;

    private final int stride;
    private long[] panes = new long[FIRST_CAPACITY];
    private int[] groups = new int[FIRST_CAPACITY];
    private double[] state;
    /** Open addressing; each bucket holds a slot plus one. */
    private int[] buckets = new int[2 * FIRST_CAPACITY];
    /** A guess that spares the hashing for records in time order. */
    private int[] lastSlotOfGroup = new int[FIRST_CAPACITY];

    private int size;

    public PaneTable(CellLayout layout) {
        stride = layout.stride();
        state = new double[FIRST_CAPACITY * stride];
    }

    /** Where the cell begins in {@link #state}, which this call may replace. A new cell is all zeros. */
    public int cell(long pane, int group) {
        int slot = group < lastSlotOfGroup.length ? lastSlotOfGroup[group] : size;
        return (slot < size && panes[slot] == pane && groups[slot] == group ? slot : find(pane, group)) * stride;
    }

    public double[] state() {
        return state;
    }

    /** The number of cells. Their slots count from 0, in the order of their making. */
    public int size() {
        return size;
    }

    public long pane(int slot) {
        return panes[slot];
    }

    public int group(int slot) {
        return groups[slot];
    }

    public void clear() {
        Arrays.fill(state, 0, size * stride, 0);
        if (size > buckets.length / 16) {
            Arrays.fill(buckets, 0);
        } else {
            // Newest first, so that each search still finds the cells that it once had to step over.
            for (int slot = size - 1; slot >= 0; slot--) {
                buckets[bucket(panes[slot], groups[slot])] = 0;
            }
        }
        size = 0;
    }

    /** A copy of all cells, with their groups by name. */
    public Partial toPartial(IntFunction<String> groupName, List<RateSpan> spans) {
        return toPartial(0, size, groupName, spans);
    }

    /** The same of the cells from one slot up to another. */
    public Partial toPartial(int from, int to, IntFunction<String> groupName, List<RateSpan> spans) {
        String[] names = new String[to - from];
        Arrays.setAll(names, i -> groupName.apply(groups[from + i]));
        return new Partial(
                Arrays.copyOfRange(panes, from, to),
                names,
                Arrays.copyOfRange(state, from * stride, to * stride),
                spans);
    }

    private int find(long pane, int group) {
        if (size == panes.length) {
            grow();
        }
        int bucket = bucket(pane, group);
        if (buckets[bucket] == 0) {
            panes[size] = pane;
            groups[size] = group;
            buckets[bucket] = ++size;
        }
        if (group >= lastSlotOfGroup.length) {
            lastSlotOfGroup = Arrays.copyOf(lastSlotOfGroup, 2 * group);
        }
        lastSlotOfGroup[group] = buckets[bucket] - 1;
        return lastSlotOfGroup[group];
    }

    /** The bucket that holds the cell, or the free one where it belongs. */
    private int bucket(long pane, int group) {
        int mask = buckets.length - 1;
        int bucket = (int) (((pane * 0x9E3779B97F4A7C15L + group) * 0xBF58476D1CE4E5B9L) >>> Integer.SIZE) & mask;
        while (buckets[bucket] != 0 && (panes[buckets[bucket] - 1] != pane || groups[buckets[bucket] - 1] != group)) {
            bucket = (bucket + 1) & mask;
        }
        return bucket;
    }

    private void grow() {
        int capacity = 2 * size;
        panes = Arrays.copyOf(panes, capacity);
        groups = Arrays.copyOf(groups, capacity);
        state = Arrays.copyOf(state, capacity * stride);
        buckets = new int[2 * capacity];
        for (int slot = 0; slot < size; slot++) {
            buckets[bucket(panes[slot], groups[slot])] = slot + 1;
        }
    }
}
