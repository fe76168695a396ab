package io.geosieve.format.points.bytes;

import io.geosieve.format.Block;
import java.io.IOException;
import java.util.Optional;

/** Cuts one input into blocks, in two steps so that most of the work needs no lock. */
public interface Cutter extends AutoCloseable {
    /** The rest of the work for one block. Claims are completed at the same time, and each one must be. */
    interface Claim {
        Block complete() throws IOException;
    }

    /** Reserves the next block; empty at the end, by when the input closes itself. One thread calls at a time. */
    Optional<Claim> claim(long sequence, int partition) throws IOException;

    /** How many bytes of the input, as it is stored, have been claimed. */
    long position();

    @Override
    void close() throws IOException;
}
