package io.geosieve.model;

import java.util.List;

/**
 * What one scanner has added up since it last reported: a few numbers for each pane and group. Partials merge in any
 * order. Groups go by name, so members need not agree on their numbers.
 *
 * @param panes for each cell, the start of its pane
 * @param groups for each cell, its group
 * @param state the cells' numbers, one cell after another
 * @param held the state of the aggregates other than counts, sums and averages
 * @param rows the rows themselves, where they cross in place of cells
 */
public record Partial(
        long[] panes, String[] groups, double[] state, List<RateSpan> spans, Encodable held, Encodable rows) {
    public static final Partial NONE = ofRows(Encodable.NOTHING);

    public Partial(long[] panes, String[] groups, double[] state, List<RateSpan> spans) {
        this(panes, groups, state, spans, Encodable.NOTHING, Encodable.NOTHING);
    }

    public Partial withHeld(Encodable entries) {
        return new Partial(panes, groups, state, spans, entries, rows);
    }

    public static Partial ofRows(Encodable rows) {
        return new Partial(new long[0], new String[0], new double[0], List.of(), Encodable.NOTHING, rows);
    }
}
