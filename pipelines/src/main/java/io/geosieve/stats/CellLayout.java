package io.geosieve.stats;

/**
 * The numbers in a cell, which is one group in one pane: how records are added to them, and how two cells merge. A
 * record of weight w stands for w records. Exact queries leave out what only intervals need.
 *
 * @param values how many columns are summed
 */
public record CellLayout(int values, boolean sampled) {
    static final int COUNT = 0;
    static final int COUNT_VARIANCE = 1;
    static final int KEPT = 2;

    // For each value. The sum is compensated, so that it does not depend on the order in which threads finish.
    static final int WEIGHT = 0;
    static final int SUM = 1;
    static final int SUM_ERROR = 2;
    // Powers are taken of d = y - ORIGIN, where ORIGIN is the first y, or a large mean would swallow the variance.
    static final int ORIGIN = 3;
    static final int WD = 4;
    static final int WD2 = 5;
    static final int WD3 = 6;
    // The same with a = w(w - 1), which is 0 for a record that was sure to be kept.
    static final int A = 7;
    static final int AD = 8;
    static final int AD2 = 9;
    static final int MISSING_WEIGHT = 10;
    static final int MISSING_A = 11;

    public int stride() {
        return valueAt(values);
    }

    /** Where a value's numbers begin within a cell. */
    public int valueAt(int value) {
        return sampled ? KEPT + 1 + value * (MISSING_A + 1) : COUNT + 1 + value * (SUM_ERROR + 1);
    }

    public static double count(double[] state, int cell) {
        return state[cell + COUNT];
    }

    public static void countExact(double[] state, int cell) {
        state[cell + COUNT]++;
    }

    public static void addExact(double[] state, int at, double y) {
        if (!Double.isNaN(y)) {
            state[at + WEIGHT]++;
            addToSum(state, at, y);
        }
    }

    /** Counts records that each had the chance 1/v to be counted, of which {@code kept} were also kept. */
    public static void countSampled(double[] state, int cell, double v, int records, int kept) {
        state[cell + COUNT] += records * v;
        state[cell + COUNT_VARIANCE] += records * v * (v - 1);
        state[cell + KEPT] += kept;
    }

    /** Adds the value, NaN if missing, of a record that had the chance 1/w to be kept. */
    public static void addSampled(double[] state, int at, double y, double w) {
        addCopy(state, at, y, w, 1);
    }

    /** Counts one of so many copies that a join has made of a kept record in this cell. */
    public static void countCopy(double[] state, int cell, double v, int copies) {
        state[cell + COUNT] += v;
        state[cell + COUNT_VARIANCE] += copies * v * (v - 1);
        state[cell + KEPT]++;
    }

    /** Copies are kept or dropped together, so each adds that many times the variance. */
    public static void addCopy(double[] state, int at, double y, double w, int copies) {
        double a = copies * w * (w - 1);
        if (Double.isNaN(y)) {
            state[at + MISSING_WEIGHT] += w;
            state[at + MISSING_A] += a;
            return;
        }
        if (state[at + WEIGHT] == 0) {
            state[at + ORIGIN] = y;
        }
        double d = y - state[at + ORIGIN];
        state[at + WEIGHT] += w;
        addToSum(state, at, w * y);
        state[at + WD] += w * d;
        state[at + WD2] += w * d * d;
        state[at + WD3] += w * d * d * d;
        state[at + A] += a;
        state[at + AD] += a * d;
        state[at + AD2] += a * d * d;
    }

    public void merge(double[] from, int fromCell, double[] to, int toCell) {
        for (int i = 0; i < valueAt(0); i++) {
            to[toCell + i] += from[fromCell + i];
        }
        for (int value = 0; value < values; value++) {
            int source = fromCell + valueAt(value);
            int target = toCell + valueAt(value);
            if (sampled) {
                mergePowers(from, source, to, target);
            }
            to[target + WEIGHT] += from[source + WEIGHT];
            addToSum(to, target, from[source + SUM]);
            to[target + SUM_ERROR] += from[source + SUM_ERROR];
        }
    }

    static double sum(double[] state, int at) {
        return state[at + SUM] + state[at + SUM_ERROR];
    }

    private static void mergePowers(double[] from, int source, double[] to, int target) {
        if (to[target + WEIGHT] == 0) {
            to[target + ORIGIN] = from[source + ORIGIN];
        }
        double shift = from[source + ORIGIN] - to[target + ORIGIN];
        double w = from[source + WEIGHT];
        double wd = from[source + WD];
        to[target + WD] += wd + shift * w;
        to[target + WD2] += from[source + WD2] + shift * (2 * wd + shift * w);
        to[target + WD3] += from[source + WD3] + shift * (3 * from[source + WD2] + shift * (3 * wd + shift * w));
        to[target + A] += from[source + A];
        to[target + AD] += from[source + AD] + shift * from[source + A];
        to[target + AD2] += from[source + AD2] + shift * (2 * from[source + AD] + shift * from[source + A]);
        to[target + MISSING_WEIGHT] += from[source + MISSING_WEIGHT];
        to[target + MISSING_A] += from[source + MISSING_A];
    }

    /** Knuth's two-sum: what rounding drops from the sum goes to its error term. */
    private static void addToSum(double[] state, int at, double term) {
        double before = state[at + SUM];
        double after = before + term;
        double added = after - before;
        state[at + SUM] = after;
        state[at + SUM_ERROR] += (before - (after - added)) + (term - added);
    }
}
