package io.geosieve.connector.stream;

import io.geosieve.format.points.TextBlock;
import io.geosieve.model.Position;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** One scanner's partitions of a stream. For one thread. */
public interface Feed extends AutoCloseable {
    /**
     * Whole records of one partition. The bytes are valid until the next poll.
     *
     * @param arrivalNanos when the first entered the source, on the clock of {@link System#nanoTime}
     * @param fetched the chance that these records were fetched and not sought past
     * @param offsets from a record's offset in the block to that of its message in the partition
     * @param emptyMessages how many messages among them had no content
     * @param nextOffset the offset after their last message
     */
    record Delivery(
            TextBlock block,
            long arrivalNanos,
            double fetched,
            LongUnaryOperator offsets,
            int emptyMessages,
            long nextOffset) {}

    /** So many records of a partition were deleted before they were read. */
    record Gap(int partition, long records) {}

    /** The next block, or empty if none arrives within some milliseconds. An outage is a {@link #problem}, not thrown. */
    Optional<Delivery> poll();

    /** How many partitions the whole stream has; 0 while that is unknown. */
    int partitionCount();

    /** Where each of this feed's partitions stands after the blocks delivered so far. The clocks mean nothing. */
    List<Position> positions();

    /** For how long since that moment the partition is known to have been reachable; 0 unless it is read to its end. */
    long quietNanos(int partition, long sinceNanos);

    /** How many records have gone to other partitions since this one's last. It is 0 unless all partitions share one order. */
    default long passedBy(int partition) {
        return 0;
    }

    /** The gaps that the last poll has passed. They lie before its block. */
    default List<Gap> takeGaps() {
        return List.of();
    }

    /** Of a source that tells its own: the time before which any record after the blocks delivered so far is late. */
    default long watermark() {
        return Long.MIN_VALUE;
    }

    /** Below this fraction, skipping records saves less than seeking past them. */
    default double leastUsefulFraction() {
        return 0;
    }

    /** What keeps the feed from reading now. */
    default Optional<String> problem() {
        return Optional.empty();
    }

    /** Records that were gone before they could be read. */
    default Optional<String> loss() {
        return Optional.empty();
    }

    /** Only a simulated stream ends. */
    default boolean hasEnded() {
        return false;
    }

    @Override
    default void close() {}
}
