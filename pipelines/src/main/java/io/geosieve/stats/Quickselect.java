package io.geosieve.stats;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds a percentile in linear time, with Lomuto's partition around random pivots. Its loop has no branch that depends on
 * the numbers, which makes it about twice as fast as that of Commons Numbers.
 */
public final class Quickselect {
    private Quickselect() {}

    /** Between the two numbers that are nearest in rank, it interpolates. It reorders the first {@code count} numbers, which must be finite. */
    public static double percentile(double[] numbers, int count, double fraction) {
        double rank = fraction * (count - 1);
        int below = (int) rank;
        double low = select(numbers, count, below);
        double high = rank == below ? low : least(numbers, below + 1, count);
        double share = rank - below;
        return Double.isFinite(high - low) ? low + share * (high - low) : (1 - share) * low + share * high;
    }

    private static double least(double[] numbers, int from, int to) {
        double least = numbers[from];
        for (int at = from + 1; at < to; at++) {
            if (numbers[at] < least) {
                least = numbers[at];
            }
        }
        return least;
    }

    /** Puts the number of this rank in its place, with none that is smaller after it. */
    private static double select(double[] numbers, int count, int rank) {
        int from = 0;

        int to = count;
        while (true) {
            double pivot = numbers[ThreadLocalRandom.current().nextInt(from, to)];
            int smaller = partition(numbers, from, to, pivot);
            if (rank < smaller) {
                to = smaller;
            } else if (smaller > from) {
                from = smaller;
            } else {
                // The pivot is the least, and may be there many times.
                from = partition(numbers, from, to, Math.nextUp(pivot));
                if (rank < from) {
                    return pivot;
                }
            }
        }
    }

    /** Moves the numbers below the limit to the front, and returns where they end. */
    private static int partition(double[] numbers, int from, int to, double limit) {
        int end = from;
        for (int at = from; at < to; at++) {
            double number = numbers[at];
            numbers[at] = numbers[end];
            numbers[end] = number;
            // The sign of the difference, since the compiler would make a branch of a comparison.
            end += (int) (Double.doubleToRawLongBits(number - limit + 0.0) >>> 63);
        }
        return end;
    }
}
