package io.geosieve.data;

import java.util.Arrays;

/**
 * The records of one block, as columns of primitives. One thread reuses one batch. The accessors return the live
 * arrays, whose first {@link #size} entries count; fetch them again after {@link #reserve}.
 */
public final class Batch {
    private static final int FIRST_CAPACITY = 4096;

    private int size;
    private int offered;
    private boolean earlier;
    private long[] offset = new long[FIRST_CAPACITY];
    private long[] mark = new long[FIRST_CAPACITY];
    private long[] time = new long[FIRST_CAPACITY];
    private double[] lon = new double[FIRST_CAPACITY];
    private double[] lat = new double[FIRST_CAPACITY];
    private double[] altitude = new double[FIRST_CAPACITY];
    private final double[][] values;

    private final Series[] fields;

    public Batch(int valueColumns) {
        this(valueColumns, 0);
    }

    public Batch(int valueColumns, int fieldColumns) {
        fields = new Series[fieldColumns];
        Arrays.setAll(fields, field -> new Series().reserve(FIRST_CAPACITY));
        values = new double[valueColumns][FIRST_CAPACITY];
    }

    public int size() {
        return size;
    }

    public void setSize(int rows) {
        size = rows;
    }

    /** How many records the block held, those rejected or dropped since included. Blank rows are no records. */
    public int offered() {
        return offered;
    }

    public void setOffered(int records) {
        offered = records;
    }

    /** Whether the records are from the earlier side of a comparison, with their times moved to the present. */
    public boolean isEarlier() {
        return earlier;
    }

    public void setEarlier(boolean moved) {
        earlier = moved;
    }

    /** Each record's place in its partition: its first byte in a text file, else its number. */
    public long[] offset() {
        return offset;
    }

    /** The reader's own note on each row, such as where its values lie. It moves with the row. */
    public long[] mark() {
        return mark;
    }

    /** Milliseconds since 1970, within the years 1 to 9999. */
    public long[] time() {
        return time;
    }

    /** WGS 84 degrees, from -180 to 180. */
    public double[] lon() {
        return lon;
    }

    /** WGS 84 degrees, from -90 to 90. */
    public double[] lat() {
        return lat;
    }

    public double[] altitude() {
        return altitude;
    }

    /** Finite numbers, or NaN where the value is missing. */
    public double[] values(int column) {
        return values[column];
    }

    /** A column of any type. It is read with the values, and stays the same object. */
    public Series field(int column) {
        return fields[column];
    }

    public int valueColumns() {
        return values.length;
    }

    public int capacity() {
        return offset.length;
    }

    /** Makes room for this many rows, keeping the content. */
    public void reserve(int rows) {
        if (rows <= capacity()) {
            return;
        }
        int capacity = Math.max(rows, 2 * capacity());
        offset = Arrays.copyOf(offset, capacity);
        mark = Arrays.copyOf(mark, capacity);
        time = Arrays.copyOf(time, capacity);
        lon = Arrays.copyOf(lon, capacity);
        lat = Arrays.copyOf(lat, capacity);
        altitude = Arrays.copyOf(altitude, capacity);
        Arrays.setAll(values, column -> Arrays.copyOf(values[column], capacity));
        for (Series field : fields) {
            field.reserve(capacity);
        }
    }

    /** Keeps the first {@code count} of the given rows, which ascend. Values are read afterwards, so do not move. */
    public void retain(int[] rows, int count) {
        for (int to = 0; to < count; to++) {
            int from = rows[to];
            offset[to] = offset[from];
            mark[to] = mark[from];
            time[to] = time[from];
            lon[to] = lon[from];
            lat[to] = lat[from];
            altitude[to] = altitude[from];
        }
        size = count;
    }

    /** Like {@link #retain}, for a batch whose values and fields have been read. */
    public void retainAll(int[] rows, int count) {
        retain(rows, count);
        for (double[] column : values) {
            for (int to = 0; to < count; to++) {
                column[to] = column[rows[to]];
            }
        }
        for (Series field : fields) {
            field.gather(field, rows, count);
        }
    }
}
