package io.geosieve.connector.kafka;

import io.geosieve.connector.stream.Messages;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * What a {@link KafkaFeed} needs of a consumer, on one thread. Members use {@link BundleConsumer}; the Kafka benchmark runs
 * the same feed on a plain {@code KafkaConsumer} too, to show whether the former is still worth its upkeep.
 */
public interface TopicConsumer extends AutoCloseable {
    /** The messages of one poll that have not yet been moved into a block. */
    interface Fetched {
        boolean isEmpty();

        /** Of the next message. */
        int partition();

        /** Of the next message. */
        long offset();

        /** Moves the next messages of one partition until the block is full. Those from the offset {@code end} on are dropped. */
        void moveTo(Messages block, long end);

        /** Throws once if a message could not be read. What followed it was dropped, and must be fetched again. */
        default void check() {}
    }

    /** They must include all that were assigned before, and each needs a seek. */
    void assign(Set<TopicPartition> partitions);

    void seek(TopicPartition partition, OffsetAndMetadata to);

    void seekToBeginning(TopicPartition partition);

    /** After the last message that was polled. Empty while it is being looked up, or checked with a new leader. */
    OptionalLong position(TopicPartition partition);

    /**
     * Throws what {@code KafkaConsumer.poll} would.
     *
     * @param wanted for each partition, the offset before which messages are left out
     */
    Fetched poll(Duration patience, ToLongFunction<TopicPartition> wanted);

    /** Of the topic from which it fetches under that name, as of the last poll; zero while it does not know. */
    default Uuid topicId(String topic) {
        return Uuid.ZERO_UUID;
    }

    @Override
    void close();
}
