package io.geosieve.stats;

import io.geosieve.model.Partial;
import io.geosieve.model.Rates;
import io.geosieve.window.Windows;
import org.jspecify.annotations.Nullable;

/** Chooses sampling rates from what a query has seen so far. Poor rates cost precision, never bias. Not thread-safe. */
public interface RateRule {
    void learn(Partial partial);

    /**
     * The rates for the next records. It returns the same instance for as long as they stay the same.
     *
     * @param allowed the share of the input that the controller allows; 1 without a latency budget
     */
    Rates rates(double allowed);

    /**
     * The rule that keeps a budget.
     *
     * @param windows null when the whole input is one window
     * @param endless whether old counts should fade, as on a stream
     */
    static RateRule of(Sampling sampling, CellLayout layout, Aim aim, @Nullable Windows windows, boolean endless) {
        if (sampling.budget() instanceof Budget.Both both) {
            Sampling paced = new Sampling(both.latency(), sampling.sampler(), sampling.confidence(), sampling.seed());
            return new LowerRule(
                    new AccuracyRule(sampling, both.accuracy(), layout, aim, windows),
                    of(paced, layout, aim, windows, endless));
        }
        if (sampling.budget() instanceof Budget.Accuracy accuracy) {
            return new AccuracyRule(sampling, accuracy, layout, aim, windows);
        }
        double share = sampling.budget() instanceof Budget.Fraction fraction ? fraction.share() : 1;
        return sampling.sampler() == SamplerKind.BALANCED
                ? new BalancedRule(share, layout, endless)
                : new UniformRule(share, sampling.sampler());
    }

    /** The rule for an error budget on all averages, or for any other budget. */
    static RateRule of(Sampling sampling, CellLayout layout, @Nullable Windows windows, boolean endless) {
        return of(sampling, layout, Aim.averages(layout.values()), windows, endless);
    }
}
