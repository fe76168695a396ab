package io.geosieve.connector.kafka;

import io.geosieve.model.Position;
import java.nio.ByteBuffer;
import org.apache.kafka.common.Uuid;

/**
 * A topic's id as the memory of a {@link Position}. A topic that is made again keeps its name but gets a new id, and the old
 * offsets mean nothing in it. The memory is empty, and the id zero, where the brokers or an earlier release gave none.
 */
final class TopicIds {
    private TopicIds() {}

    static Uuid of(Position position) {
        ByteBuffer memory = ByteBuffer.wrap(position.memory());
        return memory.hasRemaining() ? new Uuid(memory.getLong(), memory.getLong()) : Uuid.ZERO_UUID;
    }

    static Position position(int partition, long offset, Uuid id) {
        return Position.at(
                partition,
                offset,
                id.equals(Uuid.ZERO_UUID)
                        ? new byte[0]
                        : ByteBuffer.allocate(2 * Long.BYTES)
                                .putLong(id.getMostSignificantBits())
                                .putLong(id.getLeastSignificantBits())
                                .array());
    }
}
