package io.geosieve.format.points;

import io.geosieve.format.points.bytes.Span;

/** Whole records of text in memory. The caller owns the array and may replay it: readers never change or keep it. */
public final class TextBlock extends Span {
    private TextBlock(byte[] bytes, int from, int to, long sequence, int partition, long offset) {
        super(bytes, from, to, sequence, partition, offset);
    }

    /** {@code offset} is that of {@code bytes[from]} in its partition. Sequences may have gaps. */
    public static TextBlock of(byte[] bytes, int from, int to, long sequence, int partition, long offset) {
        return new TextBlock(bytes, from, to, sequence, partition, offset);
    }
}
