package io.geosieve.connector.history;

import io.geosieve.model.ClockReading;
import io.geosieve.model.Position;
import java.nio.ByteBuffer;

/**
 * How far a partition has been kept. The chunks of a partition are a chain: each is stored under the {@link #nextKey} of
 * the tail before it, unless another is there first. So no record is kept twice, however often it is read.
 *
 * @param link random, so that what a lost chunk led to is never reached again
 * @param chunks how many there have been
 * @param records how many have been kept, which is the number of the next
 */
public record PartitionTail(Position position, long link, long chunks, long records, long rejected) {
    /** Before the first record. */
    public static PartitionTail at(Position start) {
        return new PartitionTail(start, 0, 0, 0, 0);
    }

    public int partition() {
        return position.partition();
    }

    public String nextKey() {
        return partition() + "/" + link;
    }

    /** The id that the next record will get. */
    public long nextId() {
        return (long) partition() << HistoryPlan.NUMBER_BITS | records;
    }

    static PartitionTail read(ByteBuffer in) {
        Position position = new Position(
                in.getInt(),
                in.getLong(),
                new ClockReading(in.getLong(), in.getInt(), in.getDouble()),
                1,
                GrowingBuffer.getSized(in));
        return new PartitionTail(position, in.getLong(), in.getLong(), in.getLong(), in.getLong());
    }

    void write(GrowingBuffer out) {
        out.room(4 * Long.BYTES)
                .putInt(partition())
                .putLong(position.offset())
                .putLong(position.time())
                .putInt(position.clock().records())
                .putDouble(position.clock().span());
        out.putSized(position.memory());
        out.room(4 * Long.BYTES).putLong(link).putLong(chunks).putLong(records).putLong(rejected);
    }
}
