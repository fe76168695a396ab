package io.geosieve.connector.history;

import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Sorts the numbers of rows, which the JDK does only as objects. */
final class RowSorter {
    private RowSorter() {}

    static int[] sorted(int size, IntBinaryOperator order) {
        int[] from = IntStream.range(0, size).toArray();
        int[] to = new int[size];
        for (int run = 1; run < size; run *= 2) {
            for (int start = 0; start < size; start += 2 * run) {
                merge(from, to, start, Math.min(size, start + run), Math.min(size, start + 2 * run), order);
            }
            int[] merged = to;
            to = from;
            from = merged;
        }
        return from;
    }

    private static void merge(int[] from, int[] to, int start, int middle, int end, IntBinaryOperator order) {
        for (int at = start, left = start, right = middle; at < end; at++) {
            boolean takesLeft = right == end || (left < middle && order.applyAsInt(from[left], from[right]) <= 0);
            to[at] = from[takesLeft ? left++ : right++];
        }
    }
}
