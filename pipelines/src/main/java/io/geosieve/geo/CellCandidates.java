package io.geosieve.geo;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The shapes that may hold a point of a cell, for cells that are neither empty nor inner. Cells with the same
 * candidates share one list, so a leaf of the index is a single int. Any thread may read; writers hold the index's lock.
 */
final class CellCandidates {
    private final Shape[] shapes;
    private final boolean oneRegion;
    private final Map<Key, Integer> entries = new HashMap<>();
    private volatile int[][] lists = new int[64][];

    CellCandidates(Shape[] shapes, boolean oneRegion) {
        this.shapes = shapes;
        this.oneRegion = oneRegion;
    }

    static int onBorder(int shape) {
        return shape << 1 | 1;
    }

    static boolean isOnBorder(int candidate) {
        return (candidate & 1) == 1;
    }

    Shape shape(int candidate) {
        return shapes[candidate >> 1];
    }

    /** The candidates of a list entry, in file order. */
    int[] of(int entry) {
        return lists[IndexEntry.target(entry)];
    }

    boolean hasBorder(int entry) {
        if (IndexEntry.isSettled(entry)) {
            return false;
        }
        for (int candidate : of(entry)) {
            if (isOnBorder(candidate)) {
                return true;
            }
        }
        return false;
    }

    /** The entries of the children of a cell whose entry is a list. */
    int[] split(int entry, Cell cell) {
        int[] parent = of(entry);
        int[] present = new int[parent.length];
        int[] crossed = new int[parent.length];
        for (int i = 0; i < parent.length; i++) {
            BandedPolygon outline = shape(parent[i]).outline();
            if (!isOnBorder(parent[i])) {
                present[i] = ~0;
            } else if (cell.isNear(outline.bounds())) {
                crossed[i] = outline.crossedChildren(cell);
                present[i] = crossed[i] | coveredChildren(outline, cell, crossed[i]);
            }
        }
        int[] children = new int[Cell.CHILDREN];
        int[] kept = new int[parent.length];
        for (int child = 0; child < Cell.CHILDREN; child++) {
            int count = 0;
            for (int i = 0; i < parent.length; i++) {
                if (((present[i] >> child) & 1) == 1) {
                    kept[count++] = (parent[i] & ~1) | ((crossed[i] >> child) & 1);
                }
            }
            children[child] = entry(kept, count);
        }
        return children;
    }

    int entry(int[] candidates, int count) {
        if (count == 0) {
            return IndexEntry.EMPTY;
        }
        if (isInner(candidates, count)) {
            return IndexEntry.inner(shape(candidates[0]).region());
        }
        return entries.computeIfAbsent(new Key(Arrays.copyOf(candidates, count)), this::add);
    }

    private static int coveredChildren(BandedPolygon outline, Cell cell, int crossed) {
        if (crossed == 0) {
            return outline.covers(cell.childLon(0), cell.childLat(0)) ? ~0 : 0;
        }
        int covered = 0;
        for (int child = 0; child < Cell.CHILDREN; child++) {
            if (((crossed >> child) & 1) == 0) {
                // With no edge in either, a child lies on the same side as its western neighbour.
                boolean likeWest = child % Cell.SIDE > 0 && ((crossed >> (child - 1)) & 1) == 0;
                boolean inside = likeWest
                        ? ((covered >> (child - 1)) & 1) == 1
                        : outline.covers(cell.childLon(child), cell.childLat(child));
                covered |= inside ? 1 << child : 0;
            }
        }
        return covered;
    }

    private boolean isInner(int[] candidates, int count) {
        int region = shape(candidates[0]).region();
        boolean filled = false;
        for (int i = 0; i < count; i++) {
            Shape shape = shape(candidates[i]);
            if (shape.region() != region) {
                return filled && oneRegion;
            }
            filled |= !isOnBorder(candidates[i]) && !shape.isVolume();
        }
        return filled;
    }

    private int add(Key key) {
        int number = entries.size();
        int[][] grown = number < lists.length ? lists : Arrays.copyOf(lists, 2 * number);
        grown[number] = key.candidates();
        lists = grown;
        return IndexEntry.list(number);
    }

    private record Key(int[] candidates) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Arrays.equals(candidates, key.candidates);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(candidates);
        }
    }
}
