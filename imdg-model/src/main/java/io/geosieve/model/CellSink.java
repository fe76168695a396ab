package io.geosieve.model;

import org.jspecify.annotations.Nullable;

/** Takes rows cell by cell. The usual kinds have methods of their own, so that a long result costs no object for each. */
public interface CellSink {
    /** So many cells follow. */
    void beginRow(int cells);

    void addInteger(long value);

    void addNumber(double value);

    void addTime(long epochMillis, int offsetSeconds);

    /** Any cell of {@link RowCodec}. */
    void addCell(@Nullable Object cell);

    default void endRow() {}
}
