package io.geosieve.runtime;

import io.geosieve.format.PointSource;
import io.geosieve.plan.Scan;

/** Where the records of a scan come from, in a run whose input is in this process. */
public sealed interface Input {
    /** Opens the inputs of a query's scans, each when its turn comes. Whoever gives them closes them. */
    @FunctionalInterface
    interface Opener {
        Input open(Scan scan);
    }

    /** An input with an end, so that no row is late whatever its order. */
    record OfSplits(PointSource source) implements Input {}

    /** A simulated stream, which is asked for the feed of each scanner. */
    non-sealed interface OfStream extends Input {
        FeedScanner.Source source(int scanner, int scanners);
    }
}
