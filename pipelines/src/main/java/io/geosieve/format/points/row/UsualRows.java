package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.format.points.field.EpochRun;
import io.geosieve.format.points.field.Times;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A few hundred records that are parsed a column at a time. No record then waits for the one before it, and each loop
 * does one thing, so the processor overlaps several records. It serves only the record that has one line, plain numbers
 * and nothing to remark on; any other is a {@link #MISS}, and is scanned again by itself.
 */
public final class UsualRows {
    public static final int MISS = -1;

    /** Few enough for their text to stay in the first-level cache from one column to the next. */
    public static final int CAPACITY = 256;

    private static final double[] UNUSED = {};

    private final int[] cursors = new int[CAPACITY];
    private final long[] starts = new long[CAPACITY];
    private final long[] millis = new long[CAPACITY];
    private final double[][] numbers;
    private final byte[] marks;

    /** For each column that is read as a field, where its text starts and ends in each record. */
    private final int[][] fieldStarts;

    private final int[][] fieldEnds;
    private final Times times;
    private final EpochRun epochs;
    private final Columns columns;
    private final boolean possible;
    private int size;

    UsualRows(RecordLayout layout) {
        columns = layout.columns();
        numbers = new double[columns.names().size()][];
        marks = new byte[numbers.length];
        Arrays.fill(numbers, UNUSED);
        fieldStarts = new int[numbers.length][0];
        fieldEnds = new int[numbers.length][0];
        for (int column : columns.fields()) {
            fieldStarts[column] = new int[CAPACITY];
            fieldEnds[column] = new int[CAPACITY];
        }
        for (int column : columns.used()) {
            boolean number = column == columns.lon()
                    || column == columns.lat()
                    || column == columns.altitude()
                    || columns.values().contains(column);
            numbers[column] = number && !isTime(column) ? new double[CAPACITY] : UNUSED;
            marks[column] = (byte) layout.numbers().get(column).mark();
        }
        times = new Times(layout.times());
        epochs = new EpochRun(times, CAPACITY);
        possible = columns.lon() != Columns.NONE
                && !columns.isSpread()
                && layout.projection() == null
                && Stream.concat(Stream.of(columns.lon(), columns.lat(), columns.altitude()), columns.values().stream())
                        .noneMatch(this::isTime);
    }

    /** Whether the layout has such records at all, where this character ends a field. */
    boolean isPossible(int separator) {
        return possible
                && separator != '-'
                && IntStream.range(0, marks.length).noneMatch(i -> isNumber(i) && marks[i] == separator);
    }

    /** Takes the batch's next records, from row {@code first}. Those that start at {@code limit} or later miss. */
    void begin(Batch batch, int first, long base, int limit) {
        size = Math.min(CAPACITY, batch.size() - first);
        System.arraycopy(batch.offset(), first, starts, 0, size);
        for (int row = 0; row < size; row++) {
            int at = (int) (starts[row] - base);
            cursors[row] = at < limit ? at : MISS;
        }
    }

    public int size() {
        return size;
    }

    /** How far each record has been read, which is never past its line break; or {@link #MISS}. */
    public int[] cursors() {
        return cursors;
    }

    public boolean isNumber(int column) {
        return column != Columns.NONE && numbers[column] != UNUSED;
    }

    public boolean isTime(int column) {
        return column != Columns.NONE && column == columns.time();
    }

    /** Whether the column's text is wanted, whatever else is read from it. */
    public boolean isField(int column) {
        return column != Columns.NONE && fieldStarts[column].length > 0;
    }

    /** Notes the cursors as the starts of a field, and returns the copy for the format to correct. */
    public int[] beginField(int column) {
        System.arraycopy(cursors, 0, fieldStarts[column], 0, size);
        return fieldStarts[column];
    }

    public int[] fieldEnds(int column) {
        return fieldEnds[column];
    }

    int[] fieldStarts(int column) {
        return fieldStarts[column];
    }

    /** Where a column's numbers go, with NaN for a missing one. */
    public double[] numbers(int column) {
        return numbers[column];
    }

    public byte mark(int column) {
        return marks[column];
    }

    /** Reads the times that are like the first, as {@link EpochRun#read} does. Returns how many rows are left. */
    public int alikeTimes(byte[] bytes, int gap, int firstEnd) {
        return epochs.read(bytes, cursors, size, gap, firstEnd, millis);
    }

    /** One of the rows that {@link #alikeTimes} left. */
    public int otherTime(int index) {
        return epochs.other(index);
    }

    /** Reads a record's time, and returns whether it is usual. */
    public boolean time(int row, byte[] bytes, int from, int to) {
        millis[row] = times.parse(bytes, from, to);
        return times.clock().takeShift() == 0 && Times.isTime(millis[row]);
    }

    /** Notes that no record has this column. */
    public void clear(int column) {
        if (isTime(column)) {
            Arrays.fill(cursors, 0, size, MISS);
        } else if (isNumber(column)) {
            Arrays.fill(numbers[column], 0, size, Double.NaN);
        }
        if (isField(column)) {
            Arrays.fill(fieldStarts[column], 0, size, 0);
            Arrays.fill(fieldEnds[column], 0, size, 0);
        }
    }

    /** The offset of a record. */
    long start(int row) {
        return starts[row];
    }

    /** The first record from {@code first} on that is not usual, or the size. */
    int nextUnusual(int first) {
        if (cursors[first] == MISS) {
            return first;
        }
        double[] lon = numbers[columns.lon()];
        double[] lat = numbers[columns.lat()];
        double[] altitude = columns.altitude() == Columns.NONE ? lat : numbers[columns.altitude()];
        int row = first;
        while (row < size
                && cursors[row] != MISS
                && Math.abs(lon[row]) <= 180
                && Math.abs(lat[row]) <= 90
                && !Double.isNaN(altitude[row])) {
            row++;
        }
        return row;
    }

    /** Copies usual records, but for their values, to the batch's rows from {@code row} on. */
    void store(int first, int count, Batch batch, int row) {
        System.arraycopy(starts, first, batch.offset(), row, count);
        System.arraycopy(numbers[columns.lon()], first, batch.lon(), row, count);
        System.arraycopy(numbers[columns.lat()], first, batch.lat(), row, count);
        if (columns.time() != Columns.NONE) {
            System.arraycopy(millis, first, batch.time(), row, count);
        }
        if (columns.altitude() != Columns.NONE) {
            System.arraycopy(numbers[columns.altitude()], first, batch.altitude(), row, count);
        }
    }
}
