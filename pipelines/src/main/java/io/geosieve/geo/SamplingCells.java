package io.geosieve.geo;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * One thread's memory of the cells that sampling uses, so that a busy place needs one look and no walk down the tree. It
 * tells a cell's kind: 0 if it is empty, a region's number plus 1 if it lies in that region alone, and a higher number
 * for each set of regions that share a cell.
 */
public final class SamplingCells {
    // The memory is a map of some 15 by 20 km that repeats round the globe, so neighbours share cache lines.
    private static final int COLUMN_BITS = 8;
    private static final int ROW_BITS = 9;

    /** Columns and rows of sampling cells go up to 2^24. */
    private static final int WHOLE_BITS = 25;

    /**
     * Adding 2^26 leaves a number in the low bits of the double, with so many after the point. That is cheaper than a
     * cast, and off by far less than {@link Geohash#MARGIN}.
     */
    private static final int FRACTION_BITS = 26;

    private static final int KIND_BITS = Integer.SIZE - 1;

    private final RegionIndex index;
    private final RegionLookup lookup;
    private final int regions;
    private final double columnsPerDegree;
    private final double rowsPerDegree;
    /** A cell's kind, and above it which repeat of the map the cell is in. All ones are no repeat. */
    private final long[] memory = new long[1 << (COLUMN_BITS + ROW_BITS)];

    private int[] kinds = new int[0];
    private int[] forgotten = new int[0];
    private double[] centreLon = new double[0];
    private double[] centreLat = new double[0];
    private int highestKind;

    public SamplingCells(RegionIndex index) {
        this.index = index;
        lookup = index.newLookup();
        regions = index.regionIds().size();
        highestKind = regions;
        columnsPerDegree = Math.scalb(1 / 360.0, Geohash.BITS - index.root().lonShift(index.samplingLevel()));
        rowsPerDegree = Math.scalb(1 / 180.0, Geohash.BITS - index.root().latShift(index.samplingLevel()));
        Arrays.fill(memory, -1);
    }

    /** The kind of each point's cell. The array is valid until the next call. */
    public int[] kinds(double[] lon, double[] lat, int size) {
        if (kinds.length < size) {
            kinds = new int[2 * size];
            forgotten = new int[2 * size];
            centreLon = new double[2 * size];
            centreLat = new double[2 * size];
        }
        learn(lon, lat, recall(lon, lat, size));
        return kinds;
    }

    /** No kind that was told so far is above this. */
    public int highestKind() {
        return highestKind;
    }

    /** The region that holds all of such a cell, and alone; else a negative number. */
    public int innerRegion(int kind) {
        return kind - 1 | (regions - kind) >> 31;
    }

    /** The largest of the numbers, one a region, among those that touch such a cell; 0 if none does. */
    public double largest(int kind, IntToDoubleFunction ofRegion) {
        return index.largest(kind > regions ? IndexEntry.list(kind - regions - 1) : kind, ofRegion);
    }

    /** Returns how many points it has listed as forgotten. */
    private int recall(double[] lon, double[] lat, int size) {
        int count = 0;
        for (int point = 0; point < size; point++) {
            long column = column(lon[point]);
            long row = row(lat[point]);
            long kind = memory[slot(column, row)] ^ repeat(column, row);
            kinds[point] = (int) kind;
            if (kind >>> KIND_BITS != 0) {
                forgotten[count++] = point;
            }
        }
        return count;
    }

    /** A point on a cell's edge may be rounded into either cell, so the tree is asked about the centre. */
    private void learn(double[] lon, double[] lat, int count) {
        for (int i = 0; i < count; i++) {
            centreLon[i] = (column(lon[forgotten[i]]) + 0.5) / columnsPerDegree - 180;
            centreLat[i] = (row(lat[forgotten[i]]) + 0.5) / rowsPerDegree - 90;
        }
        int[] entries = lookup.samplingCells(centreLon, centreLat, count);
        for (int i = 0; i < count; i++) {
            int kind = IndexEntry.isSettled(entries[i]) ? entries[i] : regions + 1 + IndexEntry.target(entries[i]);
            long column = column(centreLon[i]);
            long row = row(centreLat[i]);
            memory[slot(column, row)] = repeat(column, row) | kind;
            kinds[forgotten[i]] = kind;
            highestKind = Math.max(highestKind, kind);
        }
    }

    private long column(double lon) {
        return whole(lon * columnsPerDegree + (0x1p26 + 180 * columnsPerDegree));
    }

    private long row(double lat) {
        return whole(lat * rowsPerDegree + (0x1p26 + 90 * rowsPerDegree));
    }

    private static long whole(double lifted) {
        return Double.doubleToRawLongBits(lifted) >>> FRACTION_BITS & ((1 << WHOLE_BITS) - 1);
    }

    private static int slot(long column, long row) {
        return (int) ((row & ((1 << ROW_BITS) - 1)) << COLUMN_BITS | (column & ((1 << COLUMN_BITS) - 1)));
    }

    private static long repeat(long column, long row) {
        return (column >>> COLUMN_BITS) << (KIND_BITS + WHOLE_BITS - ROW_BITS) | (row >>> ROW_BITS) << KIND_BITS;
    }
}
