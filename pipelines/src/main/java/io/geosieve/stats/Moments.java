package io.geosieve.stats;

/**
 * The weighted power sums of one value in one cell, about an origin near the data.
 *
 * @see CellLayout
 */
record Moments(double origin, double w, double wd, double wd2, double wd3, double a, double ad, double ad2) {
    /** Of the records that have the value. */
    static Moments of(double[] state, int at) {
        return new Moments(
                state[at + CellLayout.ORIGIN],
                state[at + CellLayout.WEIGHT],
                state[at + CellLayout.WD],
                state[at + CellLayout.WD2],
                state[at + CellLayout.WD3],
                state[at + CellLayout.A],
                state[at + CellLayout.AD],
                state[at + CellLayout.AD2]);
    }

    /** Of all records, with a missing value taken as 0, as a sum takes it. */
    static Moments withZeros(double[] state, int at) {
        Moments m = of(state, at);
        double w = state[at + CellLayout.MISSING_WEIGHT];
        double a = state[at + CellLayout.MISSING_A];
        double d = -m.origin;
        return new Moments(
                m.origin,
                m.w + w,
                m.wd + w * d,
                m.wd2 + w * d * d,
                m.wd3 + w * d * d * d,
                m.a + a,
                m.ad + a * d,
                m.ad2 + a * d * d);
    }

    double mean() {
        return origin + wd / w;
    }

    double variance() {
        return wd2 / w - (wd / w) * (wd / w);
    }

    double thirdMoment() {
        double d = wd / w;
        return wd3 / w - 3 * d * wd2 / w + 2 * d * d * d;
    }

    /** The variance of the weighted sum of residuals, as this very sample shows it. */
    double residualVariance() {
        double d = wd / w;
        return ad2 - 2 * d * ad + d * d * a;
    }

    /** The size of a simple random sample that is worth as much, allowing for an unseen record's w(w - 1). */
    double effectiveSize(double unseen) {
        return w * w / (w + a + unseen);
    }
}
