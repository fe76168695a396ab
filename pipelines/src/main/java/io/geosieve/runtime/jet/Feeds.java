package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.ProcessorSupplier;
import io.geosieve.connector.kafka.BacklogSkipper;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.kafka.KafkaFeed;
import io.geosieve.connector.kafka.TopicWatch;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.Position;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One member's share of a stream's partitions, for one execution of a job. */
final class Feeds implements AutoCloseable {
    /** How often a topic's ends are read: under a latency budget, often enough to see the lag grow. */
    private static final Duration WATCH = Duration.ofMillis(200);

    private static final Duration CLOSE_WATCH = Duration.ofMillis(25);

    private final HazelcastInstance member;
    private final String id;
    private final StreamSource source;
    private final Connections connections;
    private final int members;
    private final int memberIndex;
    private final int scanners;
    private final boolean home;
    private final @Nullable TopicWatch watch;

    /** The id is the key of the job's vertex of one processor. */
    Feeds(
            ProcessorSupplier.Context context,
            int scanners,
            String id,
            StreamSource source,
            Connections connections,
            boolean budgeted) {
        this.member = context.hazelcastInstance();
        this.id = id;
        this.source = source;
        this.connections = connections;
        members = context.memberCount();
        memberIndex = context.memberIndex();
        this.scanners = scanners;
        int owned = member.getPartitionService().getPartition(id).getPartitionId();
        home = Arrays.stream(context.memberPartitions()).anyMatch(partition -> partition == owned);
        KafkaTopic topic = source.kafka();
        watch = topic == null ? null : new TopicWatch(connections, topic, this::isHere, budgeted ? CLOSE_WATCH : WATCH);
    }

    /** How many threads of each member read the stream, if it may have so many. */
    static int readers(StreamSource source, int most) {
        return source.kafka() == null ? Math.min(most, source.push().partitions()) : most;
    }

    /** Partitions go round the members first, then round each member's scanners. */
    boolean isOf(int scanner, int partition) {
        return isHere(partition) && partition / members % scanners == scanner;
    }

    /** Empty for a scanner that will never have a partition. */
    Optional<Feed> newFeed(int scanner, List<Position> start, @Nullable BacklogSkipper seeker) {
        if (watch == null) {
            return start.isEmpty()
                    ? Optional.empty()
                    : Optional.of(StreamHost.of(member).newLogFeed(source, start));
        }
        return Optional.of(new KafkaFeed(
                watch,
                connections::newBundleConsumer,
                source.format(),
                partition -> isOf(scanner, partition),
                start,
                seeker));
    }

    @Override
    public void close() {
        if (watch != null) {
            watch.close();
        }
    }

    /** A push stream of one partition is read where it is merged. */
    private boolean isHere(int partition) {
        boolean single = source.kafka() == null && source.push().partitions() == 1;
        return single ? home : Math.floorMod((long) partition + id.hashCode(), members) == memberIndex;
    }
}
