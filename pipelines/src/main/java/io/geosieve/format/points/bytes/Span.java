package io.geosieve.format.points.bytes;

import io.geosieve.format.Block;
import java.util.Objects;

/** Whole records of text in an array. */
public class Span implements Block {
    private final byte[] bytes;
    private final int from;
    private final int to;
    private final long sequence;
    private final int partition;
    private final long offset;

    public Span(byte[] bytes, int from, int to, long sequence, int partition, long offset) {
        Objects.checkFromToIndex(from, to, bytes.length);
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.sequence = sequence;
        this.partition = partition;
        this.offset = offset;
    }

    public final byte[] bytes() {
        return bytes;
    }

    public final int from() {
        return from;
    }

    public final int to() {
        return to;
    }

    @Override
    public final long sequence() {
        return sequence;
    }

    @Override
    public final int partition() {
        return partition;
    }

    /** The place of the first byte in its partition. */
    public final long offset() {
        return offset;
    }

    /** Says that the bytes will not be read again. */
    public void release() {}
}
