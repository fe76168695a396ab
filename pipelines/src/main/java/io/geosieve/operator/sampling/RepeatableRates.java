package io.geosieve.operator.sampling;

import io.geosieve.model.Partial;
import io.geosieve.model.Rates;
import io.geosieve.operator.InOrder;
import io.geosieve.stats.RateRule;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Rates for a file that do not depend on threads or timing: each block's come from a fixed set of earlier blocks,
 * learned in order. The first blocks wait for each other; later ones leave a gap, in which other threads work.
 */
public final class RepeatableRates implements RateSupply {
    private static final int WIDEST_GAP = 16;
    private static final int BLOCKS_PER_GAP_STEP = 4;

    private final RateRule rule;
    private final InOrder<Partial> partials;
    /** The rates after so many blocks were learned. */
    private final NavigableMap<Long, Rates> ratesAfter = new TreeMap<>();

    private long learned;
    private boolean abandoned;

    public RepeatableRates(RateRule rule) {
        this.rule = rule;
        this.partials = new InOrder<>(this::learnNext);
        ratesAfter.put(0L, rule.rates(1));
    }

    @Override
    public synchronized Rates ratesFor(long sequence) {
        long needed = sequence - Math.min(WIDEST_GAP, sequence / BLOCKS_PER_GAP_STEP);
        try {
            while (learned < needed && !abandoned) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // Without the earlier blocks the job is ending anyway, and any rates will do.
        return ratesAfter.getOrDefault(needed, Rates.FULL);
    }

    @Override
    public synchronized void learn(long sequence, Partial partial) {
        partials.add(sequence, partial);
        notifyAll();
    }

    @Override
    public synchronized void abandon() {
        abandoned = true;
        notifyAll();
    }

    private void learnNext(Partial partial) {
        rule.learn(partial);
        ratesAfter.put(++learned, rule.rates(1));
        ratesAfter.headMap(learned - WIDEST_GAP).clear();
    }
}
