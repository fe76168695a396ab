package io.geosieve.geo;

/**
 * What the index knows of a cell, packed into an int: that it is empty, that it is an inner cell of one region, the
 * number of its list of candidates, or where its children are.
 */
final class IndexEntry {
    static final int EMPTY = 0;

    private IndexEntry() {}

    static int inner(int region) {
        return region + 1;
    }

    static int list(int number) {
        return ~(number << 1 | 1);
    }

    static int node(int place) {
        return ~(place << 1);
    }

    /** Empty or inner: the answer needs no further look. */
    static boolean isSettled(int entry) {
        return entry >= 0;
    }

    /** 1 for a node, else 0, for counting without a branch. */
    static int nodeBit(int entry) {
        return (entry >>> 31) & entry;
    }

    static boolean isNode(int entry) {
        return nodeBit(entry) == 1;
    }

    /** The region of an inner cell; negative for any other entry. */
    static int region(int entry) {
        return Math.max(entry, 0) - 1;
    }

    /** A list's number, or a node's place. */
    static int target(int entry) {
        return ~entry >> 1;
    }
}
