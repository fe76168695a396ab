package io.geosieve.connector.kafka;

import io.geosieve.connector.stream.KafkaTopic;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Follows a topic's partitions and their ends, on a thread and a connection of its own, so that it is as prompt when the
 * scanners are far behind. It tells them their lag, which partitions are idle, and which are new.
 */
public final class TopicWatch implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Connections connections;
    private final KafkaTopic topic;
    private final IntPredicate wanted;
    private final Duration interval;
    private final Map<Integer, ArrivalTimes> arrivals = new ConcurrentHashMap<>();
    private volatile int partitionCount;
    private volatile @Nullable String problem;
    private volatile boolean closed;

    /** Starts to watch the partitions that this member reads. */
    public TopicWatch(Connections connections, KafkaTopic topic, IntPredicate wanted, Duration interval) {
        this.connections = connections;
        this.topic = topic;
        this.wanted = wanted;
        this.interval = interval;
        Thread thread = new Thread(this::run, "geosieve-watch-" + topic.topic());
        thread.setDaemon(true);
        thread.start();
    }

    KafkaTopic topic() {
        return topic;
    }

    String explain(RuntimeException failure) {
        return connections.explain(topic, failure);
    }

    int partitionCount() {
        return partitionCount;
    }

    ArrivalTimes arrivals(int partition) {
        return arrivals.computeIfAbsent(partition, added -> new ArrivalTimes());
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public void close() {
        closed = true;
    }

    private void run() {
        while (!closed) {
            try (Consumer<ByteBuffer, ByteBuffer> consumer = connections.newConsumer(topic)) {
                while (!closed) {
                    read(consumer);
                    problem = null;
                    LockSupport.parkNanos(interval.toNanos());
                }
            } catch (RuntimeException | Error e) {
                problem = e instanceof RuntimeException failure ? explain(failure) : "internal error: " + e;
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
            }
        }
    }

    private void read(Consumer<ByteBuffer, ByteBuffer> consumer) {
        List<TopicPartition> all = Topics.partitions(consumer, topic, PATIENCE);
        if (consumer.assignment().isEmpty()) {
            // A consumer keeps and renews the metadata of assigned topics only.
            consumer.assign(all);
        }
        partitionCount = all.size();
        // Metadata is renewed only while the consumer talks to a broker, so it always asks about something.
        List<TopicPartition> mine =
                all.stream().filter(each -> wanted.test(each.partition())).toList();
        List<TopicPartition> ours = mine.isEmpty() ? all.subList(0, 1) : mine;
        long asked = System.nanoTime();
        consumer.endOffsets(ours, PATIENCE)
                .forEach((partition, end) -> arrivals(partition.partition()).add(asked, end));
    }
}
