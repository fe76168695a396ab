package io.geosieve.bench;

import io.geosieve.connector.kafka.TopicConsumer;
import io.geosieve.connector.stream.Messages;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** What GeoSieve's feed would read through if it kept to the Kafka client's public classes. */
final class PlainConsumer implements TopicConsumer, TopicConsumer.Fetched {
    private final Consumer<ByteBuffer, ByteBuffer> consumer;
    private Iterator<ConsumerRecord<ByteBuffer, ByteBuffer>> rest = Collections.emptyIterator();
    private @Nullable ConsumerRecord<ByteBuffer, ByteBuffer> next;

    PlainConsumer(Consumer<ByteBuffer, ByteBuffer> consumer) {
        this.consumer = consumer;
    }

    @Override
    public void assign(Set<TopicPartition> partitions) {
        consumer.assign(partitions);
    }

    @Override
    public void seek(TopicPartition partition, OffsetAndMetadata to) {
        consumer.seek(partition, to);
    }

    @Override
    public void seekToBeginning(TopicPartition partition) {
        consumer.seekToBeginning(List.of(partition));
    }

    @Override
    public OptionalLong position(TopicPartition partition) {
        try {
            return OptionalLong.of(consumer.position(partition, Duration.ZERO));
        } catch (TimeoutException e) {
            return OptionalLong.empty();
        }
    }

    /** The consumer itself leaves out what lies before its position. */
    @Override
    public Fetched poll(Duration patience, ToLongFunction<TopicPartition> wanted) {
        rest = consumer.poll(patience).iterator();
        advance();
        return this;
    }

    @Override
    public boolean isEmpty() {
        return next == null;
    }

    @Override
    public int partition() {
        return Objects.requireNonNull(next).partition();
    }

    @Override
    public long offset() {
        return Objects.requireNonNull(next).offset();
    }

    @Override
    public void moveTo(Messages block, long end) {
        for (int partition = partition(); next != null && next.partition() == partition && !block.isFull(); advance()) {
            if (next.offset() < end) {
                block.add(next.offset(), next.value());
            }
        }
    }

    @Override
    public void close() {
        consumer.close(Duration.ZERO);
    }

    private void advance() {
        next = rest.hasNext() ? rest.next() : null;
    }
}
