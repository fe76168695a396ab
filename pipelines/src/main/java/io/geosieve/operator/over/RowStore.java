package io.geosieve.operator.over;

import io.geosieve.data.Series;
import java.util.Arrays;

/**
 * Rows, each in a numbered slot. The cells of a row lie side by side, since the rows of a partition are far apart and each
 * then costs only one cache miss. It grows by pages, so that no row is ever moved.
 */
final class RowStore {

    private static final int PAGE_BITS = 12;
    private static final int PAGE_ROWS = 1 << PAGE_BITS;
    private static final int KNOWN_VALUES = 1 << 16;

    /** So many rows stay in the processor's cache from one column to the next. */
    private static final int ROWS_AT_ONCE = 256;

    private final RowLayout layout;
    private final int width;

    /** A row has a word for each cell, and then the cells' tags, eight to a word. */
    private final int words;

    private long[][] pages = new long[1][];

    /** By page. Null for one that has only numbers and times. */
    private Object[][] references = new Object[1][];

    private int slots;
    private int[] free = new int[0];
    private int freeCount;

    /** Readers and joins give one object for a value that repeats, which then takes memory only once. */
    private Object[] known = new Object[0];

    private long added;
    private long objectBytes;
    private boolean hasReferences;

    /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private long prefetched;

    RowStore(RowLayout layout) {
        this.layout = layout;
        width = layout.cells.size();
        words = width + (width + Long.BYTES - 1) / Long.BYTES;
    }

    int size() {
        return slots - freeCount;
    }

    /** About what a row takes of the heap, on average. */
    long bytesPerRow() {
        return (long) Series.BYTES_PER_ROW * width + objectBytes / Math.max(1, added);
    }

    /** Returns the row's slot. Until one is freed, they count from 0. */
    int add(Series[] source, int from) {
        int slot = freeCount > 0 ? free[--freeCount] : newSlot();
        long[] page = pages[slot >>> PAGE_BITS];
        int at = row(slot) * words;
        long tags = 0;
        for (int column = 0; column < width; column++) {
            Series values = source[column];
            page[at + column] = values.integer(from);
            tags = (column % Long.BYTES == 0 ? 0 : tags) | (Byte.toUnsignedLong(values.tag(from)) << shift(column));
            page[at + width + column / Long.BYTES] = tags;
            Object reference = values.reference(from);
            if (reference != null) {
                keep(reference, slot, column);
            }
        }
        added++;
        return slot;
    }

    /** Adds the first rows, a column at a time, in new slots. */
    void addAll(Series[] source, int rows) {
        for (int from = 0, count; from < rows; from += count) {
            int first = newSlot();
            count = Math.min(Math.min(rows - from, ROWS_AT_ONCE), PAGE_ROWS - row(first));
            slots += count - 1;
            for (int column = 0; column < width; column++) {
                addColumn(source[column], from, count, first, column);
            }
        }
        added += rows;
    }

    /** Drops all rows. */
    void clear() {
        pages = new long[1][];
        references = new Object[1][];
        Arrays.fill(known, null);
        slots = 0;
        freeCount = 0;
        added = 0;
        objectBytes = 0;
    }

    void free(int[] gone) {
        if (free.length < freeCount + gone.length) {
            free = Arrays.copyOf(free, 2 * (freeCount + gone.length));
        }
        for (int slot : gone) {
            free[freeCount++] = slot;
            Object[] ofPage = references[slot >>> PAGE_BITS];
            if (ofPage != null) {
                Arrays.fill(ofPage, row(slot) * width, (row(slot) + 1) * width, null);
            }
        }
    }

    /** Copies one column of the rows in a stretch of the list to the target, from a row of that on. */
    void gather(int column, int[] list, int from, int to, Series target, int first) {
        target.reserve(first + to - from);
        int tags = width + column / Long.BYTES;
        for (int i = from; i < to; i++) {
            long[] page = pages[list[i] >>> PAGE_BITS];
            Object[] ofPage = !hasReferences ? null : references[list[i] >>> PAGE_BITS];
            int row = row(list[i]);
            target.assemble(
                    first + i - from,
                    (byte) (page[row * words + tags] >>> shift(column)),
                    page[row * words + column],
                    ofPage == null ? null : ofPage[row * width + column]);
        }
    }

    /** Copies the rows in a stretch of the list, in the order of the ORDER BY. Ties keep theirs. */
    void gatherSorted(int[] list, int from, int to, Series[] target) {
        gather(list, from, to, target);
        int count = to - from;
        int sorted = 1;
        while (sorted < count && layout.comparator.compare(target, sorted - 1, target, sorted) <= 0) {
            sorted++;
        }
        if (sorted < count) {
            int[] places = layout.comparator.sort(target, count);
            Arrays.setAll(places, place -> list[from + places[place]]);
            gather(places, 0, count, target);
        }
    }

    /** Copies the rows in a stretch of the list. */
    void gather(int[] list, int from, int to, Series[] target) {
        for (Series column : target) {
            column.reserve(to - from);
        }
        for (int next = from; width > 0 && next < to; next += ROWS_AT_ONCE) {
            prefetch(list, next, Math.min(to, next + ROWS_AT_ONCE));
            for (int column = 0; column < width; column++) {
                gather(column, list, next, Math.min(to, next + ROWS_AT_ONCE), target[column], next - from);
            }
        }
    }

    /** Touches both ends of each row. The loop is so short that the processor waits for many cache misses at once. */
    private void prefetch(int[] list, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            long[] page = pages[list[i] >>> PAGE_BITS];
            int at = row(list[i]) * words;
            sum += page[at] + page[at + words - 1];
        }
        prefetched = sum;
    }

    /** A slot's row in its page. */
    private static int row(int slot) {
        return slot & (PAGE_ROWS - 1);
    }

    /** Where a column's tag is in its word. */
    private static int shift(int column) {
        return Byte.SIZE * (column % Long.BYTES);
    }

    /** The slots are new ones of one page, so their tags are still 0. */
    private void addColumn(Series values, int from, int count, int first, int column) {
        long[] page = pages[first >>> PAGE_BITS];
        int tags = width + column / Long.BYTES;
        int shift = shift(column);
        for (int i = 0, at = row(first) * words; i < count; i++, at += words) {
            page[at + column] = values.integer(from + i);
            page[at + tags] |= Byte.toUnsignedLong(values.tag(from + i)) << shift;
            Object reference = values.reference(from + i);
            if (reference != null) {
                keep(reference, first + i, column);
            }
        }
    }

    private int newSlot() {
        if (row(slots) == 0) {
            int page = slots >>> PAGE_BITS;
            if (page == pages.length) {
                pages = Arrays.copyOf(pages, 2 * page);
                references = Arrays.copyOf(references, 2 * page);
            }
            pages[page] = new long[PAGE_ROWS * words];
        }
        return slots++;
    }

    private void keep(Object reference, int slot, int column) {
        int page = slot >>> PAGE_BITS;
        if (references[page] == null) {
            references[page] = new Object[PAGE_ROWS * width];
            hasReferences = true;
        }
        references[page][row(slot) * width + column] = reference;
        count(reference);
    }

    @SuppressWarnings("ReferenceEquality")
    private void count(Object value) {
        if (known.length == 0) {
            known = new Object[KNOWN_VALUES];
        }
        int place = (value instanceof String ? value.hashCode() : System.identityHashCode(value)) & (KNOWN_VALUES - 1);
        if (known[place] != value) {
            known[place] = value;
            objectBytes += Series.sizeOf(value);
        }
    }
}
