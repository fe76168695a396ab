package io.geosieve.format;

/** Picks among the places of a block, knowing only how many there are. A place holds a record, or none. For one thread. */
public interface Picker {
    /** The chance of each place. */
    double share();

    /** Takes the offset of the block's first record. Returns how many of {@link #picked} it has set. */
    int pick(long firstOffset, int places);

    /** The numbers of the places last picked, counted from 0 and ascending. */
    int[] picked();
}
