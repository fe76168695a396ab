package io.geosieve.operator.sampling;

import io.geosieve.model.Partial;
import io.geosieve.model.Rates;
import io.geosieve.stats.RateRule;
import java.util.function.DoubleSupplier;

/** The rates for each block, shared by the scanners of one plan on one member. Thread-safe. */
public interface RateSupply {
    Rates ratesFor(long sequence);

    /** Tells of the records that the scanner added since its last call; in a file, those of exactly this block. */
    void learn(long sequence, Partial partial);

    /** A scanner has failed, so nobody may wait for its block. */
    default void abandon() {}

    /** For a stream, or a latency budget: the rates follow the throttle and whatever has been learned by now. */
    static RateSupply live(RateRule rule, DoubleSupplier allowed) {
        return new RateSupply() {
            @Override
            public synchronized Rates ratesFor(long sequence) {
                return rule.rates(allowed.getAsDouble());
            }

            @Override
            public synchronized void learn(long sequence, Partial partial) {
                rule.learn(partial);
            }
        };
    }

    /** For a plan without a budget. */
    RateSupply EXACT = new RateSupply() {
        @Override
        public Rates ratesFor(long sequence) {
            return Rates.FULL;
        }

        @Override
        public void learn(long sequence, Partial partial) {}
    };
}
