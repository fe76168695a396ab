package io.geosieve.stats;

import io.geosieve.model.Partial;
import io.geosieve.model.Rates;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps of each region what its average, sum or count needs to stay within an error, going by the last whole window, or without
 * windows by the records so far.  Records that are not in time order
 * say nothing of the next window, so they are read in full.
 */
final class AccuracyRule implements RateRule {
    /** The next window differs from the last; without this reserve, 7% of answers miss. */
    private static final double RESERVE = 2;

    private static final double SMOOTHING = 0.7;
    private static final double FEWEST_KEPT = 100;
    /** Above this rate an exact answer is worth the rest. */
    private static final double HIGHEST_RATE = 0.8;
    /** Records are in order if this share of a block is in one window. */
    private static final double ORDERLY_SHARE = 0.4;
    /** Rates are renewed no more often than this many records a region, which bounds the memory for them. */
    private static final double RECORDS_PER_RENEWAL = 16;

    private final SamplerKind sampler;
    private final double z;
    private final Budget.Accuracy budget;
    private final CellLayout layout;
    private final Aim aim;
    private final @Nullable PaneFinder windows;
    private final Map<Long, Map<String, double[]>> cellsByWindow = new HashMap<>();
    private final Map<String, double[]> smoothed = new HashMap<>();
    private final Doubling doubling = new Doubling();
    private @Nullable Long current;
    private double seenAtRenewal;
    private Rates rates = Rates.FULL;

    AccuracyRule(Sampling sampling, Budget.Accuracy budget, CellLayout layout, Aim aim, @Nullable Windows windows) {
        this.aim = aim;
        this.sampler = sampling.sampler();
        this.z = sampling.z();
        this.budget = budget;
        this.layout = layout;
        this.windows = windows == null ? null : windows.tumbling().newPaneFinder();
    }

    /** The rate for a region of this many records, whose variance is {@code spread} in the unit of the error. */
    static double rate(double z, double error, double spread, double records) {
        double needed = RESERVE * z * z * spread / (error * error);
        double rate = Math.max(needed / (needed + records), FEWEST_KEPT / records);
        return rate < HIGHEST_RATE ? rate : 1;
    }

    @Override
    public void learn(Partial partial) {
        Map<Long, Double> counts = new TreeMap<>();
        double total = 0;
        for (int i = 0; i < partial.groups().length; i++) {
            long window = windows == null ? 0 : windows.paneOf(partial.panes()[i]);
            double[] cell = cellsByWindow
                    .computeIfAbsent(window, key -> new HashMap<>())
                    .computeIfAbsent(partial.groups()[i], key -> new double[layout.stride()]);
            layout.merge(partial.state(), i * layout.stride(), cell, 0);
            double count = CellLayout.count(partial.state(), i * layout.stride());
            counts.merge(window, count, Double::sum);
            total += count;
        }
        doubling.add(total);
        if (windows == null && doubling.takeTurn()) {
            smoothed.clear();
            renew(0);
        } else if (windows != null && total > 0) {
            follow(counts, total);
        }
    }

    @Override
    public Rates rates(double allowed) {
        return rates;
    }

    private void follow(Map<Long, Double> counts, double total) {
        Map.Entry<Long, Double> busiest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        if (busiest.getValue() < ORDERLY_SHARE * total) {
            rates = Rates.FULL;
        } else if (current != null
                && !current.equals(busiest.getKey())
                && doubling.seen() - seenAtRenewal
                        >= RECORDS_PER_RENEWAL * rates.thinned().size()) {
            renew(current);
        }
        current = busiest.getKey();
        cellsByWindow.keySet().retainAll(counts.keySet());
    }

    private void renew(long window) {
        Map<String, Double> thinned = new HashMap<>();
        double highest = 0;
        for (Map.Entry<String, double[]> region :
                cellsByWindow.getOrDefault(window, Map.of()).entrySet()) {
            double rate = rateOf(region.getKey(), region.getValue());
            highest = Math.max(highest, rate);
            if (rate < 1) {
                thinned.put(region.getKey(), rate);
            }
        }
        rates = sampler == SamplerKind.BALANCED || thinned.isEmpty()
                ? new Rates(1, thinned, 1)
                : UniformRule.rates(sampler, highest);
        seenAtRenewal = doubling.seen();
    }

    private double rateOf(String region, double[] cell) {
        double[] history = smoothed.computeIfAbsent(region, key -> new double[layout.values()]);
        double highest = 0;
        for (int value : aim.values()) {
            highest = Math.max(
                    highest,
                    aim.statistic() == Aim.Statistic.COUNT
                            ? rateOfCount(records(cell, value))
                            : rateOfValue(cell, value, history));
        }
        return highest;
    }

    private double rateOfCount(double count) {
        return count > 0 ? rate(z, budget.error(), Math.pow(count / budget.unit(count), 2), count) : 1;
    }

    private double rateOfValue(double[] cell, int value, double[] history) {
        Moments moments = Moments.of(cell, layout.valueAt(value));
        double records = records(cell, value);
        double mean = moments.mean();
        // A sum varies with the number of records too.
        double spread = aim.statistic() == Aim.Statistic.AVG
                ? moments.variance() / Math.pow(budget.unit(mean), 2)
                : (moments.variance() + mean * mean) * Math.pow(records / budget.unit(records * mean), 2);
        boolean known = moments.effectiveSize(0) >= Estimator.FEWEST_SAMPLES
                && moments.variance() > 0
                && Double.isFinite(spread);
        if (known) {
            history[value] = history[value] == 0 ? spread : SMOOTHING * history[value] + (1 - SMOOTHING) * spread;
        }
        double expected = known ? Math.max(spread, history[value]) : history[value];
        return expected > 0 && mean != 0 && records > 0 ? rate(z, budget.error(), expected, records) : 1;
    }

    /** How many records have the value. */
    private double records(double[] cell, int value) {
        double count = CellLayout.count(cell, 0);
        return value == Aim.RECORDS
                ? count
                : count
                        * Moments.of(cell, layout.valueAt(value)).w()
                        / Moments.withZeros(cell, layout.valueAt(value)).w();
    }
}
