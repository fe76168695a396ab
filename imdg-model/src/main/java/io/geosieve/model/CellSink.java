package io.geosieve.model;

import org.jspecify.annotations.Nullable;

/** Takes the rows of {@link RowCodec} cell by cell, to print them. The usual kinds have methods of their own, so that they cost no object. */
public interface CellSink {
    void beginRow();

    void addInteger(long value);

    void addNumber(double value);

    void addTime(long epochMillis, int offsetSeconds);

    void addText(byte[] utf8, int from, int length);

    /** The spelling of a {@link Spelled} that is a double, and is not quoted. */
    void addSpelling(byte[] utf8, int from, int length);

    /** A cell of any kind. */
    void addCell(@Nullable Object cell);

    void endRow();
}
