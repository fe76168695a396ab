package io.geosieve.format.points.bytes;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** The sizes of a source's blocks, and a pool of arrays for them. Thread-safe. */
public final class Buffers {
    /** How far a block is read past its nominal end, in the hope of completing its last record. */
    static final int OVERHANG = 2048;

    private static final int FIRST_BLOCK = 16 << 10;
    private static final int DOUBLINGS = 3;
    private static final int CAPACITY = (FIRST_BLOCK << DOUBLINGS) + 2 * OVERHANG;

    // Last in, first out, so that the array handed out is still in the cache.
    private final Deque<byte[]> free = new ConcurrentLinkedDeque<>();

    /** The first blocks are small, so that a sampler learns its rates early. */
    static int blockSize(long sequence) {
        return FIRST_BLOCK << Math.min(sequence, DOUBLINGS);
    }

    byte[] take() {
        byte[] bytes = free.pollFirst();
        return bytes == null ? new byte[CAPACITY] : bytes;
    }

    /** A block whose array returns to the pool when it is released. */
    Span lend(byte[] array, int start, int end, long number, int file, long place) {
        return new Span(array, start, end, number, file, place) {
            @Override
            public void release() {
                if (array.length == CAPACITY) {
                    free.addFirst(array);
                }
            }
        };
    }
}
