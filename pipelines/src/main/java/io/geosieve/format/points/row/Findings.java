package io.geosieve.format.points.row;

import java.util.List;
import java.util.Map;

/**
 * What was wrong in one block.
 *
 * @param lines how many lines of its file the block takes up
 * @param examples in input order: the first of each fault, and every rejected row if those were asked for
 */
public record Findings(long sequence, int partition, long lines, Map<Fault, Integer> counts, List<Example> examples) {
    /** One record, with the number of the block's lines before it. */
    public record Example(Fault fault, long offset, long line, String text) {}

    /** Takes the findings of each block, once, from any thread. */
    public interface Sink {
        boolean wantsEveryReject();

        void accept(Findings findings);
    }
}
