package io.geosieve.stats;

import io.geosieve.model.Partial;
import io.geosieve.model.Rates;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives every region about the same number of kept records, so that sparse ones are read in full. What a latency budget
 * withholds is skipped unparsed: finding a record's region is most of its cost, so thinning would lose records and gain no time.
 */
final class BalancedRule implements RateRule {

    /** No region's rate falls below the mean rate divided by this, which bounds the weights. */
    private static final double LARGEST_TILT = 4;
    /** A region that has had this many records or fewer stays exact. */
    private static final double LEAST_QUOTA = 2;
    /** On a stream, counts are halved at this many records a region, so that rates follow the traffic. */
    private static final double MEMORY_PER_REGION = 4096;

    private static final int BISECTIONS = 50;

    private final double share;
    private final CellLayout layout;
    private final boolean endless;
    private final Map<String, Double> counts = new HashMap<>();
    private final Doubling doubling = new Doubling();
    private Map<String, Double> countsInUse = Map.of();
    private @Nullable Rates rates;
    private double ratesAllowed;

    BalancedRule(double share, CellLayout layout, boolean endless) {
        this.share = share;
        this.layout = layout;
        this.endless = endless;
    }

    @Override
    public void learn(Partial partial) {
        for (int i = 0; i < partial.groups().length; i++) {
            double count = CellLayout.count(partial.state(), i * layout.stride());
            counts.merge(partial.groups()[i], count, Double::sum);
            doubling.add(count);
        }
        if (doubling.takeTurn()) {
            countsInUse = new HashMap<>(counts);
            rates = null;
            if (endless && doubling.seen() > MEMORY_PER_REGION * counts.size()) {
                counts.replaceAll((region, count) -> count / 2);
                doubling.halve();
            }
        }
    }

    @Override
    public Rates rates(double allowed) {
        if (rates == null || allowed != ratesAllowed) {
            rates = new Rates(allowed, allocate(countsInUse, share), 1);
            ratesAllowed = allowed;
        }
        return rates;
    }

    /** The rates below 1 at which the given share of all records is kept, and of each region as many as can be. */
    static Map<String, Double> allocate(Map<String, Double> counts, double share) {
        if (share >= 1) {
            return Map.of();
        }
        double[] sizes =
                counts.values().stream().mapToDouble(n -> Math.max(1, n)).toArray();
        double total = Arrays.stream(sizes).sum();
        double low = 0;
        double high = total;
        for (int i = 0; i < BISECTIONS; i++) {
            double quota = (low + high) / 2;
            double kept = 0;
            for (double size : sizes) {
                kept += size * rate(quota, size, share);
            }
            low = kept < share * total ? quota : low;
            high = kept < share * total ? high : quota;
        }
        double quota = Math.max(high, LEAST_QUOTA);
        Map<String, Double> rates = new HashMap<>();
        counts.forEach((region, count) -> {
            if (count > quota) {
                rates.put(region, rate(quota, count, share));
            }
        });
        return rates;
    }

    private static double rate(double quota, double size, double share) {
        return Math.min(1, Math.max(quota / size, share / LARGEST_TILT));
    }
}
