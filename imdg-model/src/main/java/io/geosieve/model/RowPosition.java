package io.geosieve.model;

import java.util.OptionalLong;

/**
 * A place in a plan's log of rows, between two rows.
 *
 * @param offset that of the entry in which the next row is
 * @param row the number of the next row in the log, counted from 1; or 0 for the entry's first row, whatever its number
 */
public record RowPosition(long offset, long row) {
    public static final RowPosition START = new RowPosition(0, 1);

    /** Before the first row of an entry. */
    public static RowPosition at(long offset) {
        return offset == 0 ? START : new RowPosition(offset, 0);
    }

    /** How many rows lie between this place and a later one, if both know their numbers. */
    public OptionalLong rowsUntil(RowPosition later) {
        return row > 0 && later.row >= row ? OptionalLong.of(later.row - row) : OptionalLong.empty();
    }
}
