package io.geosieve.geo;

import java.util.Arrays;

/** The pairs of a point and a region that covers it, in the order of the points. One thread reuses one. */
public final class Matches {
    int[] rows = new int[0];
    int[] regions = new int[0];
    int size;
    int matchedPoints;
    int refinedPoints;

    public int size() {
        return size;
    }

    public int row(int pair) {
        return rows[pair];
    }

    public int region(int pair) {
        return regions[pair];
    }

    /** How many points are in at least one region. */
    public int matchedPoints() {
        return matchedPoints;
    }

    /** How many points needed a geometry test. */
    public int refinedPoints() {
        return refinedPoints;
    }

    /** Copies the pairs into arrays that are long enough, and returns their number. */
    public int copyTo(int[] toRows, int[] toRegions) {
        System.arraycopy(rows, 0, toRows, 0, size);
        System.arraycopy(regions, 0, toRegions, 0, size);
        return size;
    }

    void reserve(int pairs) {
        if (pairs > rows.length) {
            rows = Arrays.copyOf(rows, 2 * pairs);
            regions = Arrays.copyOf(regions, 2 * pairs);
        }
    }
}
