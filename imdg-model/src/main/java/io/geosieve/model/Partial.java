package io.geosieve.model;

import java.util.List;

/**
 * What one scanner has added up since it last reported: a few numbers for each pane and group. Partials merge in any
 * order. Groups go by name, so members need not agree on their numbers.
 *
 * @param panes for each cell, the start of its pane
 * @param groups for each cell, its group
 * @param state the cells' numbers, one cell after another
 * @param held candidates for minima, maxima and distinct counts, as {@link RowCodec} rows of cell, aggregate and value
 * @param rows the rows themselves, where they cross in place of cells
 */
public record Partial(
        long[] panes, String[] groups, double[] state, List<RateSpan> spans, byte[] held, Encodable rows) {
    public static final Partial NONE = ofRows(Encodable.NOTHING);

    public Partial(long[] panes, String[] groups, double[] state, List<RateSpan> spans) {
        this(panes, groups, state, spans, new byte[0], Encodable.NOTHING);
    }

    public Partial withHeld(byte[] candidates) {
        return new Partial(panes, groups, state, spans, candidates, rows);
    }

    public static Partial ofRows(Encodable rows) {
        return new Partial(new long[0], new String[0], new double[0], List.of(), new byte[0], rows);
    }
}
