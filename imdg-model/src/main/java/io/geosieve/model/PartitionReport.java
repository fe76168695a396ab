package io.geosieve.model;

/**
 * A partition as its scanner sees it.
 *
 * @param delivered whether it gave a usable record since the last report
 * @param idle whether it is reachable, read to its end, and has given none for the stream's idle time
 * @param jumping whether its latest records are ahead of its clock, which has not followed yet
 * @param passedBy how many records went to other partitions since its last, if all partitions share one order; else 0
 * @param missedUntil the event time up to which it may have had records that were deleted unread, or {@code Long.MIN_VALUE}
 * @param watermark that which its source has told of, or {@code Long.MIN_VALUE}
 */
public record PartitionReport(
        Position position,
        boolean delivered,
        boolean idle,
        boolean jumping,
        long passedBy,
        long missedUntil,
        long watermark) {
    public PartitionReport(Position position, boolean delivered, boolean idle, boolean jumping) {
        this(position, delivered, idle, jumping, 0, Long.MIN_VALUE, Long.MIN_VALUE);
    }
}
