package io.geosieve.connector.kafka;

import java.time.Duration;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;

/**
 * The third depth of shedding. When the other two cannot hold a latency budget, it cuts the overdue messages of a
 * partition into equal runs, and has one read at random to stand for them all.
 */
public final class BacklogSkipper {
    /** Shares of the budget: seek at this lag if sampling has no more to give, or else at the next, down to the last. */
    private static final double SPENT_LAG = 0.5;

    private static final double URGENT_LAG = 0.7;
    private static final double AIMED_LAG = 0.35;

    private static final int FEWEST_RUNS = 2;
    private static final int USUAL_RUNS = 4;
    private static final int MOST_RUNS = 64;

    /** About what one fetch brings. A shorter run would waste most of it. */
    private static final double RUN_BYTES = 1 << 20;

    private final long budgetNanos;
    private final DoubleSupplier fraction;
    private final SplittableRandom random;

    /** Read from {@code from} to {@code to}, and go on at {@code resume}. The chance of this run was {@code chance}. */
    record Run(long from, long to, long resume, double chance) {}

    public BacklogSkipper(Duration budget, DoubleSupplier fraction, long seed) {
        this.budgetNanos = budget.toNanos();
        this.fraction = fraction;
        this.random = new SplittableRandom(seed);
    }

    /** The run to read next, unless all can be read. */
    Optional<Run> choose(ArrivalTimes arrivals, long offset, long now, double messageBytes, double leastFraction) {
        double tolerated = fraction.getAsDouble() <= leastFraction ? SPENT_LAG : URGENT_LAG;
        if (now - arrivals.arrival(offset, now) <= tolerated * budgetNanos) {
            return Optional.empty();
        }
        long overdue = arrivals.endAt(now - (long) (AIMED_LAG * budgetNanos)) - offset;
        long length = Math.max(1, Math.min(overdue / USUAL_RUNS, (long) (RUN_BYTES / messageBytes)));
        long runs = Math.min(MOST_RUNS, overdue / length);
        if (runs < FEWEST_RUNS) {
            return Optional.empty();
        }
        long from = offset + length * random.nextLong(runs);
        return Optional.of(new Run(from, from + length, offset + runs * length, 1.0 / runs));
    }
}
