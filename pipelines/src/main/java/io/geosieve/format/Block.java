package io.geosieve.format;

/**
 * A run of whole records: the unit of work of one thread, and the content of one {@link Batch}. Where an input is cut
 * depends on its content alone, never on threads or timing, so that a seed always draws the same sample.
 */
public interface Block {
    /** The place of this block among all of its source: 0, 1, 2 and so on without a gap, across files too. */
    long sequence();

    /** The number of the file, or the partition of the stream. */
    int partition();
}
