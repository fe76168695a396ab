package io.geosieve.stats;

import java.util.ArrayList;
import java.util.List;

/**
 * Turns a cell into COUNT, SUM and AVG with intervals. The interval of a mean is Student's, widened on the side of the
 * data's long tail, and every interval allows for one unseen record of the heaviest weight in force.
 */
public record Estimator(CellLayout layout, double z) {
    /** Below this effective sample size, a sum or an average gets no interval. */
    static final int FEWEST_SAMPLES = 30;

    /** Takes the lowest chance that any record of the cell had to be kept; only 1 gives an exact answer. */
    public Summary summarize(double[] state, int cell, double lowestRate) {
        double count = state[cell + CellLayout.COUNT];
        List<Estimate> counts = new ArrayList<>(layout.values());
        List<Estimate> sums = new ArrayList<>(layout.values());
        List<Estimate> averages = new ArrayList<>(layout.values());
        if (lowestRate == 1) {
            for (int value = 0; value < layout.values(); value++) {
                int at = cell + layout.valueAt(value);
                double weight = state[at + CellLayout.WEIGHT];
                counts.add(Estimate.exact(weight));
                sums.add(weight == 0 ? Estimate.NONE : Estimate.exact(CellLayout.sum(state, at)));
                averages.add(weight == 0 ? Estimate.NONE : Estimate.exact(CellLayout.sum(state, at) / weight));
            }
            return new Summary(Estimate.exact(count), counts, sums, averages, (long) count, true);
        }
        double unseen = (1 / lowestRate) * (1 / lowestRate - 1);
        double countMargin = z * Math.sqrt(state[cell + CellLayout.COUNT_VARIANCE] + unseen);
        for (int value = 0; value < layout.values(); value++) {
            int at = cell + layout.valueAt(value);
            Moments present = Moments.of(state, at);
            counts.add(counted(present.w(), z * Math.sqrt(present.a() + unseen)));
            averages.add(mean(present, unseen));
            Estimate perRecord = present.w() == 0 ? Estimate.NONE : mean(Moments.withZeros(state, at), unseen);
            // Many missing values make no sum sure that rests on a few present ones.
            sums.add(
                    present.effectiveSize(unseen) < FEWEST_SAMPLES
                            ? Estimate.unbounded(count * perRecord.value())
                            : product(count, countMargin, perRecord));
        }
        return new Summary(
                counted(count, countMargin), counts, sums, averages, (long) state[cell + CellLayout.KEPT], false);
    }

    private static Estimate counted(double count, double margin) {
        return new Estimate(count, Math.max(0, count - margin), count + margin);
    }

    private Estimate mean(Moments moments, double unseen) {
        double mean = moments.mean();
        double n = moments.effectiveSize(unseen);
        double variance = moments.variance();
        if (!(n >= FEWEST_SAMPLES && variance > 0)) {
            return Estimate.unbounded(mean);
        }
        double spread = Math.max(moments.residualVariance(), variance * (moments.a() + unseen));
        double standardError = Math.sqrt(spread * n / (n - 1)) / moments.w();
        double t = student(n - 1);
        double skew = (2 * z * z + 1) / 3 * moments.thirdMoment() / (variance * Math.sqrt(variance * n));
        double low = mean - (t + Math.max(0, -skew)) * standardError;
        double high = mean + (t + Math.max(0, skew)) * standardError;
        return Double.isFinite(high - low) ? new Estimate(mean, low, high) : Estimate.unbounded(mean);
    }

    private static Estimate product(double count, double countMargin, Estimate mean) {
        double sum = count * mean.value();
        double fromCount = mean.value() * countMargin;
        return !mean.isBounded()
                ? Estimate.unbounded(sum)
                : new Estimate(
                        sum,
                        sum - Math.hypot(fromCount, count * (mean.value() - mean.low())),
                        sum + Math.hypot(fromCount, count * (mean.high() - mean.value())));
    }

    /** Student's quantile by the Cornish-Fisher series, which needs no search for each of a million rows. */
    private double student(double degrees) {
        double z3 = z * z * z;
        return z + (z3 + z) / (4 * degrees) + (5 * z3 * z * z + 16 * z3 + 3 * z) / (96 * degrees * degrees);
    }
}
