package io.geosieve.operator.over;

import io.geosieve.read.Series;
import java.util.Arrays;

/** Rows by column, each in a numbered slot. It grows by pages, so that no row is ever moved. */
final class RowStore {
    static final int BYTES_PER_CELL = 13;
    private static final int BYTES_PER_TEXT = 48;
    private static final int BYTES_PER_GEOMETRY = 100;
    private static final int PAGE_BITS = 12;
    private static final int PAGE_ROWS = 1 << PAGE_BITS;
    private static final int KNOWN_TEXTS = 1 << 16;

    private final RowLayout layout;
    private final int width;
    private Series[][] pages = new Series[1][];
    private int slots;
    private int[] free = new int[0];
    private int freeCount;
    private final Series[] sortKeys;

    /** Readers give one object for a text that repeats, which then takes memory only once. */
    private String[] knownTexts = new String[0];

    private long added;
    private long objectBytes;

    RowStore(RowLayout layout) {
        this.layout = layout;
        width = layout.cells.size();
        sortKeys = RowLayout.newColumns(width);
    }

    int size() {
        return slots - freeCount;
    }

    /** About what a row takes of the heap, on average. */
    long bytesPerRow() {
        return (long) BYTES_PER_CELL * width + objectBytes / Math.max(1, added);
    }

    Series[] page(int slot) {
        return pages[slot >>> PAGE_BITS];
    }

    /** A slot's row in its {@link #page}. */
    static int row(int slot) {
        return slot & (PAGE_ROWS - 1);
    }

    /** Returns the row's slot. Until one is freed, they count from 0. */
    int add(Series[] source, int from) {
        int slot = freeCount > 0 ? free[--freeCount] : newSlot();
        Series[] page = page(slot);
        for (int column = 0; column < width; column++) {
            Series values = source[column];
            page[column].copy(row(slot), values, from);
            if (values.isText(from) || values.hasSpelling(from)) {
                count(values.text(from));
            } else if (values.isGeometry(from)) {
                objectBytes += BYTES_PER_GEOMETRY;
            }
        }
        added++;
        return slot;
    }

    void free(int[] gone) {
        if (free.length < freeCount + gone.length) {
            free = Arrays.copyOf(free, 2 * (freeCount + gone.length));
        }
        System.arraycopy(gone, 0, free, freeCount, gone.length);
        freeCount += gone.length;
    }

    /** Copies one column of the rows in a stretch of the list. */
    void gather(int column, int[] list, int from, int to, Series target) {
        target.reserve(to - from);
        for (int i = from; i < to; i++) {
            target.copy(i - from, page(list[i])[column], row(list[i]));
        }
    }

    /** Puts a stretch of the list into the order of the ORDER BY. Ties keep theirs. */
    void sort(int[] list, int from, int to) {
        int count = to - from;
        if (count < 2) {
            return;
        }
        for (int column : layout.order) {
            gather(column, list, from, to, sortKeys[column]);
        }
        int sorted = 1;
        while (sorted < count && isInOrder(sorted - 1, sorted)) {
            sorted++;
        }
        if (sorted < count) {
            int[] places = new int[count];
            Arrays.setAll(places, place -> place);
            mergeSort(places.clone(), places, 0, count);
            Arrays.setAll(places, place -> list[from + places[place]]);
            System.arraycopy(places, 0, list, from, count);
        }
    }

    /** Both arrays begin with the same numbers in the stretch. The JDK sorts numbers by a comparator only as objects. */
    private void mergeSort(int[] source, int[] target, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(target, source, from, middle);
        mergeSort(target, source, middle, to);
        int left = from;
        int right = middle;
        for (int i = from; i < to; i++) {
            target[i] = right == to || (left < middle && isInOrder(source[left], source[right]))
                    ? source[left++]
                    : source[right++];
        }
    }

    private boolean isInOrder(int first, int second) {
        return layout.compare(sortKeys, first, sortKeys, second) <= 0;
    }

    private int newSlot() {
        if (row(slots) == 0) {
            int page = slots >>> PAGE_BITS;
            pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
            pages[page] = new Series[width];
            Arrays.setAll(pages[page], column -> new Series().reserve(PAGE_ROWS));
        }
        return slots++;
    }

    @SuppressWarnings("ReferenceEquality")
    private void count(String text) {
        if (knownTexts.length == 0) {
            knownTexts = new String[KNOWN_TEXTS];
        }
        int place = text.hashCode() & (KNOWN_TEXTS - 1);
        if (knownTexts[place] != text) {
            knownTexts[place] = text;
            objectBytes += BYTES_PER_TEXT + text.length();
        }
    }
}
