package io.geosieve.operator.aggregate;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbers rows 0, 1, 2 and so on, and finds those of a cell, without an object for either. */
final class SlotRows {
    /** For each slot its last row, and for each row the one before it in its slot; plus one, so that 0 is none. */
    private int[] last = new int[0];

    private int[] previous = new int[0];
    private int size;

    /** Returns the new row's number. */
    int add(int slot) {
        last = slot < last.length ? last : Arrays.copyOf(last, 2 * slot + 1);
        previous = size < previous.length ? previous : Arrays.copyOf(previous, 2 * size + 1);
        previous[size] = last[slot];
        last[slot] = ++size;
        return size - 1;
    }

    int size() {
        return size;
    }

    IntStream of(int slot) {
        return IntStream.iterate(slot < last.length ? last[slot] - 1 : -1, row -> row >= 0, row -> previous[row] - 1);
    }
}
