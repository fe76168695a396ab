package io.geosieve.format;

import java.util.Optional;
import java.util.OptionalDouble;

/** An input of points, cut into blocks that several threads read at once. */
public interface PointSource extends AutoCloseable {
    /**
     * Hands out the next block, waiting for input if need be; empty at the end. Any thread may call it. A caller may
     * hold many blocks and pass them to other threads, but each must reach {@link PointReader#finish} once.
     */
    Optional<Block> nextBlock();

    /** A reader of this source's blocks, for one thread. */
    PointReader newReader();

    /** The share of the input handed out so far, from 0 to 1; empty when the size is unknown, as for a pipe. */
    OptionalDouble progress();

    @Override
    void close();
}
