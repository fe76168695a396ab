package io.geosieve.geo;

/**
 * One thread's way into a {@link RegionIndex}: the geohash filter, then JTS refinement for what it leaves open. It takes
 * a whole batch down the tree a level at a time, which has no branch to mispredict and lets cache misses overlap.
 */
public final class RegionLookup {
    /** A split costs about as much as this many geometry tests, so busy cells are split first and quiet ones never. */
    private static final int TESTS_PER_SPLIT = 24;

    private final RegionIndex index;
    private final RootGrid root;
    private final CellCandidates candidates;
    private int[] columns = new int[0];
    private int[] rows = new int[0];
    private int[] entries = new int[0];
    private int[] descending = new int[0];
    private int[] unfinished = new int[0];
    private int testsSinceSplit;
    private int splitsDue;

    RegionLookup(RegionIndex index) {
        this.index = index;
        this.root = index.root();
        this.candidates = index.candidates();
    }

    /** Finds the regions that cover each of the first {@code size} points. Altitudes matter only to 3D regions. */
    public void match(double[] lon, double[] lat, double[] altitude, int size, Matches out) {
        int[] table = index.table();
        match(table, enterRoot(table, lon, lat, size), lon, lat, altitude, size, out);
    }

    /** Like {@link #match}, where each point's {@link SamplingCells#innerRegion} is known. */
    public void matchRest(double[] lon, double[] lat, double[] altitude, int[] innerRegions, int size, Matches out) {
        int[] table = index.table();
        reserve(size);
        int count = 0;
        for (int point = 0; point < size; point++) {
            entries[point] = IndexEntry.inner(innerRegions[point]);
            unfinished[count] = point;
            count += innerRegions[point] >>> 31;
        }
        int open = 0;
        for (int i = 0; i < count; i++) {
            int point = unfinished[i];
            columns[point] = Geohash.column(lon[point]);
            rows[point] = Geohash.row(lat[point]);
            entries[point] = RegionIndex.read(table, root.slot(columns[point], rows[point]));
            descending[open] = point;
            open += IndexEntry.nodeBit(entries[point]);
        }
        match(table, open, lon, lat, altitude, size, out);
    }

    private void match(
            int[] table, int belowRoot, double[] lon, double[] lat, double[] altitude, int size, Matches out) {
        for (int level = 1, open = belowRoot; open > 0; level++) {
            open = descend(table, open, level);
        }
        out.reserve(size);
        out.size = 0;
        out.matchedPoints = 0;
        out.refinedPoints = 0;
        splitsDue = 0;
        collect(lon, lat, altitude, size, out);
        // Splitting stands apart from refining, or the compiler would make one slow-to-build method of both.
        for (int i = 0; i < splitsDue; i++) {
            index.deepen(columns[unfinished[i]], rows[unfinished[i]]);
        }
    }

    private void collect(double[] lon, double[] lat, double[] altitude, int size, Matches out) {
        for (int point = copySettled(0, size, out); point < size; point = copySettled(point + 1, size, out)) {
            out.reserve(out.size + candidates.of(entries[point]).length + size - point);
            refine(point, lon[point], lat[point], altitude[point], out);
        }
    }

    /**
     * Finds each point's cell at the fixed depth that sampling uses, for {@link RegionIndex#innerRegion} and {@link
     * RegionIndex#largest}. The array is valid until the next call of either method.
     */
    public int[] samplingCells(double[] lon, double[] lat, int size) {
        int[] table = index.table();
        int deepest = index.samplingLevel();
        int open = enterRoot(table, lon, lat, size);
        for (int level = 1; level < deepest; level++) {
            open = descend(table, open, level);
        }
        int count = listUnfinished(size);
        int split = descend(table, open, deepest);
        for (int i = 0; i < split; i++) {
            entries[descending[i]] = RegionIndex.entryBeforeSplit(table, entries[descending[i]]);
        }
        for (int i = 0; i < count; i++) {
            int point = unfinished[i];
            if (candidates.hasBorder(entries[point])) {
                entries[point] = index.samplingCell(columns[point], rows[point]);
            }
        }
        return entries;
    }

    /** Lists the points that have come to a leaf with candidates. */
    private int listUnfinished(int size) {
        int count = 0;
        for (int point = 0; point < size; point++) {
            unfinished[count] = point;
            count += (entries[point] >>> 31) ^ IndexEntry.nodeBit(entries[point]);
        }
        return count;
    }

    private void reserve(int size) {
        if (size > entries.length) {
            columns = new int[2 * size];
            rows = new int[2 * size];
            entries = new int[2 * size];
            descending = new int[2 * size];
            unfinished = new int[2 * size];
        }
    }

    private int enterRoot(int[] table, double[] lon, double[] lat, int size) {
        reserve(size);
        int[] columns = this.columns;
        int[] rows = this.rows;
        int[] entries = this.entries;
        int[] descending = this.descending;
        for (int point = 0; point < size; point++) {
            columns[point] = Geohash.column(lon[point]);
            rows[point] = Geohash.row(lat[point]);
            entries[point] = root.slot(columns[point], rows[point]);
        }
        int open = 0;
        for (int point = 0; point < size; point++) {
            int entry = RegionIndex.read(table, entries[point]);
            entries[point] = entry;
            descending[open] = point;
            open += IndexEntry.nodeBit(entry);
        }
        return open;
    }

    private int descend(int[] table, int open, int level) {
        int[] columns = this.columns;
        int[] rows = this.rows;
        int[] entries = this.entries;
        int[] descending = this.descending;
        int lonShift = root.lonShift(level);
        int latShift = root.latShift(level);
        int stillOpen = 0;
        for (int i = 0; i < open; i++) {
            int point = descending[i];
            int child = Cell.child(columns[point], rows[point], lonShift, latShift);
            int entry = RegionIndex.read(table, IndexEntry.target(entries[point]) + child);
            entries[point] = entry;
            descending[stillOpen] = point;
            stillOpen += IndexEntry.nodeBit(entry);
        }
        return stillOpen;
    }

    /** Writes the pairs of the points from {@code from} on, and returns the first point that has candidates. */
    private int copySettled(int from, int size, Matches out) {
        int pairs = out.size;
        int point = from;
        for (; point < size && IndexEntry.isSettled(entries[point]); point++) {
            out.rows[pairs] = point;
            out.regions[pairs] = IndexEntry.region(entries[point]);
            pairs += -entries[point] >>> 31;
        }
        out.matchedPoints += pairs - out.size;
        out.size = pairs;
        return point;
    }

    private void refine(int point, double lon, double lat, double altitude, Matches out) {
        int first = out.size;
        int tests = 0;
        for (int candidate : candidates.of(entries[point])) {
            Shape shape = candidates.shape(candidate);
            if (!shape.spans(altitude) || holds(out, first, shape.region())) {
                continue;
            }
            tests += CellCandidates.isOnBorder(candidate) ? 1 : 0;
            if (!CellCandidates.isOnBorder(candidate) || shape.outline().covers(lon, lat)) {
                out.rows[out.size] = point;
                out.regions[out.size++] = shape.region();
                if (index.oneRegion()) {
                    break;
                }
            }
        }
        out.matchedPoints += out.size > first ? 1 : 0;
        out.refinedPoints += tests > 0 ? 1 : 0;
        testsSinceSplit += tests;
        if (testsSinceSplit >= TESTS_PER_SPLIT) {
            testsSinceSplit = 0;
            unfinished[splitsDue++] = point;
        }
    }

    private static boolean holds(Matches out, int from, int region) {
        for (int pair = from; pair < out.size; pair++) {
            if (out.regions[pair] == region) {
                return true;
            }
        }
        return false;
    }
}
