package io.geosieve.model;

/**
 * How far a plan has come in one partition.
 *
 * @param offset the next to read
 * @param skipRate the lowest chance to be parsed that records have had since the last that was; 1 if none was skipped,
 *     and 0 if some were deleted unread
 * @param memory whatever else the source needs to go on, such as a topic's id
 */
public record Position(int partition, long offset, ClockReading clock, double skipRate, byte[] memory) {
    /** Before any record. */
    public static Position at(int partition, long offset) {
        return at(partition, offset, new byte[0]);
    }

    public static Position at(int partition, long offset, byte[] memory) {
        return new Position(partition, offset, ClockReading.UNSET, 1, memory);
    }

    /** The partition's event time; {@code Long.MIN_VALUE} before it has one. */
    public long time() {
        return clock.time();
    }
}
