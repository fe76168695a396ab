package io.geosieve.geo;

import io.geosieve.model.CoverTile;
import io.geosieve.model.Feature;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntToDoubleFunction;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/**
 * A layer compiled for lookups: a tree of geohash cells in one int array. Empty cells and cells wholly inside a region
 * answer without geometry; border cells name the polygons that JTS must test. So answers equal JTS {@code covers} on the
 * original polygons, however deep the tree is.
 *
 * <p>The tree starts as the layer's cover, and grows where points fall, until its memory budget is spent. All threads
 * share one index, each through a {@link RegionLookup} of its own.
 */
public final class RegionIndex {
    /** About 60 cm at the equator. */
    private static final int DEEPEST_LON_BITS = 26;
    /** About 75 m, between geohash-7 and geohash-8. */
    private static final int SAMPLING_LON_BITS = 19;

    private static final long LARGEST_BUDGET_BYTES = 64 << 20;
    /** A node is its children, then the entry that the cell had before it was split. */
    private static final int NODE_SIZE = Cell.CHILDREN + 1;

    private static final VarHandle ENTRIES = MethodHandles.arrayElementVarHandle(int[].class);

    private final List<String> regionIds;
    private final boolean oneRegion;

    private final CellCandidates candidates;
    private final RootGrid root;
    private final int mostEntries;
    private final ReentrantLock lock = new ReentrantLock();
    /** Replaced when it grows. An outdated copy is only shallower, so readers may go on using it. */
    private volatile int[] table;

    private int used;

    RegionIndex(Layer layer, boolean oneRegion, long budgetBytes) {
        this.regionIds = layer.regionIds();
        this.oneRegion = oneRegion;
        Shape[] shapes = shapes(layer.features(), regionIds);
        Envelope bounds = new Envelope();
        for (Shape shape : shapes) {
            bounds.expandToInclude(shape.outline().bounds());
        }
        candidates = new CellCandidates(shapes, oneRegion);
        root = RootGrid.around(bounds, layer.cover().precision());
        used = root.size();
        mostEntries = used + (int) (budgetBytes / Integer.BYTES);
        table = new int[used];
        layer.cover().tiles().values().forEach(this::enter);
    }

    /** With {@code oneRegion}, a point in several regions goes only to the one whose covering feature comes first. */
    public static RegionIndex compile(Layer layer, boolean oneRegion) {
        return new RegionIndex(
                layer,
                oneRegion,
                Math.min(LARGEST_BUDGET_BYTES, Runtime.getRuntime().maxMemory() / 16));
    }

    public RegionLookup newLookup() {
        return new RegionLookup(this);
    }

    /** The ids, by the region numbers that lookups give. */
    public List<String> regionIds() {
        return regionIds;
    }

    /** The region that holds all of a cell from {@link RegionLookup#samplingCells}, and alone; else a negative number. */
    public static int innerRegion(int cell) {
        return IndexEntry.region(cell);
    }

    /** The largest of the numbers, one a region, among those that touch a sampling cell; 0 if none does. */
    public double largest(int cell, IntToDoubleFunction ofRegion) {
        if (IndexEntry.isSettled(cell)) {
            return cell == IndexEntry.EMPTY ? 0 : ofRegion.applyAsDouble(IndexEntry.region(cell));
        }
        double largest = 0;
        for (int candidate : candidates.of(cell)) {
            largest = Math.max(
                    largest, ofRegion.applyAsDouble(candidates.shape(candidate).region()));
        }
        return largest;
    }

    boolean oneRegion() {
        return oneRegion;
    }

    CellCandidates candidates() {
        return candidates;
    }

    RootGrid root() {
        return root;
    }

    int[] table() {
        return table;
    }

    static int read(int[] table, int slot) {
        return (int) ENTRIES.getAcquire(table, slot);
    }

    static int entryBeforeSplit(int[] table, int node) {
        return table[IndexEntry.target(node) + Cell.CHILDREN];
    }

    int samplingLevel() {
        return Math.max(2, root.levelWith(SAMPLING_LON_BITS));
    }

    /** Splits the border cell that holds this place once, unless another thread is at work or the budget is spent. */
    void deepen(int column, int row) {
        if (!lock.tryLock()) {
            return;
        }
        try {
            int slot = root.slot(column, row);
            int level = 0;
            while (IndexEntry.isNode(table[slot])) {
                slot = IndexEntry.target(table[slot]) + root.child(column, row, ++level);
            }
            if (level < root.levelWith(DEEPEST_LON_BITS) && hasRoom() && candidates.hasBorder(table[slot])) {
                split(slot, root.cell(column, row, level));
            }
        } finally {
            lock.unlock();
        }
    }

    /** The entry of the cell at the sampling level, which depends on the layer alone, not on how the tree has grown. */
    int samplingCell(int column, int row) {
        lock.lock();
        try {
            int slot = root.slot(column, row);
            int entry = table[slot];
            for (int level = 0; level < samplingLevel(); level++) {
                if (!IndexEntry.isNode(entry) && !candidates.hasBorder(entry)) {
                    return entry;
                }
                if (!IndexEntry.isNode(entry) && hasRoom()) {
                    entry = split(slot, root.cell(column, row, level));
                }
                int child = root.child(column, row, level + 1);
                if (IndexEntry.isNode(entry)) {
                    slot = IndexEntry.target(entry) + child;
                    entry = table[slot];
                } else if (candidates.hasBorder(entry)) {
                    entry = candidates.split(entry, root.cell(column, row, level))[child];
                }
            }
            return IndexEntry.isNode(entry) ? entryBeforeSplit(table, entry) : entry;
        } finally {
            lock.unlock();
        }
    }

    private boolean hasRoom() {
        return used + NODE_SIZE <= mostEntries;
    }

    private int split(int slot, Cell cell) {
        int[] children = candidates.split(table[slot], cell);
        int entry = children[0];
        // The cover knows bounding boxes only, so one of its cells may turn out to have no border at all.
        if (slot >= root.size() || !allEqual(children) || candidates.hasBorder(entry)) {
            if (used + NODE_SIZE > table.length) {
                table = Arrays.copyOf(table, Math.min(2 * (used + NODE_SIZE), mostEntries));
            }
            System.arraycopy(children, 0, table, used, Cell.CHILDREN);
            table[used + Cell.CHILDREN] = table[slot];
            entry = IndexEntry.node(used);
            used += NODE_SIZE;
        }
        ENTRIES.setRelease(table, slot, entry);
        return entry;
    }

    private static boolean allEqual(int[] entries) {
        return Arrays.equals(entries, 1, entries.length, entries, 0, entries.length - 1);
    }

    private void enter(CoverTile tile) {
        for (int i = 0; i < tile.geohashes().length; i++) {
            int[] touching = Arrays.copyOfRange(tile.polygons(), i == 0 ? 0 : tile.ends()[i - 1], tile.ends()[i]);
            Arrays.setAll(touching, at -> CellCandidates.onBorder(touching[at]));
            table[root.slot(tile.geohashes()[i])] = candidates.entry(touching, touching.length);
        }
    }

    private static Shape[] shapes(List<Feature> features, List<String> regionIds) {
        Map<String, Integer> numbers = new HashMap<>();
        regionIds.forEach(id -> numbers.put(id, numbers.size()));
        List<Shape> shapes = new ArrayList<>();
        for (Feature feature : features) {
            int region = Objects.requireNonNull(numbers.get(feature.regionId()));
            for (Polygon polygon : Wkb.polygons(feature)) {
                shapes.add(new Shape(region, new BandedPolygon(polygon), feature.floor(), feature.ceiling()));
            }
        }
        return shapes.toArray(Shape[]::new);
    }
}
