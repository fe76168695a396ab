package io.geosieve.connector.kafka;

import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.Messages;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.format.points.TextBlock;
import io.geosieve.model.Position;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Reads partitions of a topic into blocks. It belongs to no consumer group: the plan's checkpoint has the offsets.
 * It outlasts any outage of the brokers.
 */
public final class KafkaFeed implements Feed {
    private static final Duration POLL = Duration.ofMillis(20);

    /** With messages this small, fetching costs more than parsing. */
    private static final double SMALL_MESSAGE_BYTES = 1024;

    private static final double LEAST_OF_SMALL_MESSAGES = 0.25;
    private static final double LEAST_OF_LARGE_MESSAGES = 0.01;

    /** A partition that is behind may give nothing for this long, before that is a problem and the consumer is replaced. */
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(5);

    /** The patience doubles up to this, so that a fetch over a slow link is not given up for ever. */
    private static final Duration MOST_PATIENCE = Duration.ofSeconds(80);

    private final TopicWatch watch;
    private final Function<KafkaTopic, TopicConsumer> consumers;
    private final IntPredicate ours;
    private final @Nullable BacklogSkipper seeker;
    private final Messages messages;
    private final Map<Integer, Cursor> cursors = new TreeMap<>();
    private final Deque<Delivery> ready = new ArrayDeque<>();
    private TopicConsumer.Fetched fetched = new FetchedMessages();
    private @Nullable TopicConsumer consumer;
    private @Nullable String problem;
    private @Nullable String loss;
    private int knownPartitions;
    private long patienceNanos = FIRST_PATIENCE.toNanos();

    /** Reading waits until the return to offset 0 has been reported, which tells the plan to forget its earlier offsets. */
    private boolean rewound;

    private double messageBytes = SMALL_MESSAGE_BYTES;

    private final class Cursor {
        final TopicPartition partition;
        final ArrivalTimes arrivals;

        /** After what has been delivered; during a run, after all that it stands for. */
        long offset;

        BacklogSkipper.@Nullable Run run;

        /** Of the topic in which the offset counts; zero if that is unknown. */
        Uuid topicId;

        /** The time spent on empty polls since it last moved, while it was behind. */
        long waitedNanos;

        @Nullable
        String stall;

        Cursor(Position start) {
            int number = start.partition();
            this.partition = new TopicPartition(watch.topic().topic(), number);
            this.arrivals = watch.arrivals(number);
            this.offset = start.offset();
            this.topicId = TopicIds.of(start);
        }

        void noteProgress() {
            waitedNanos = 0;
            stall = null;
        }

        /** The offset before which nothing is to be read. */
        long wanted() {
            return run == null ? offset : run.from();
        }
    }

    /**
     * Reads from the given positions, and any other partition of ours from its beginning.
     *
     * @param seeker null if every message must be fetched
     */
    public KafkaFeed(
            TopicWatch watch,
            Function<KafkaTopic, TopicConsumer> consumers,
            StreamSource.Format format,
            IntPredicate ours,
            List<Position> start,
            @Nullable BacklogSkipper seeker) {
        this.watch = watch;
        this.consumers = consumers;
        this.ours = ours;
        this.seeker = seeker;
        this.messages = new Messages(format);
        start.forEach(position -> cursors.put(position.partition(), new Cursor(position)));
    }

    @Override
    public Optional<Delivery> poll() {
        if (ready.isEmpty() && fetched.isEmpty()) {
            fetch();
        }
        while (ready.isEmpty() && !fetched.isEmpty()) {
            gather();
        }
        Delivery next = ready.poll();
        if (next != null) {
            Cursor cursor = cursor(next.block().partition());
            cursor.offset = Math.max(cursor.offset, next.nextOffset());
        }
        return Optional.ofNullable(next);
    }

    @Override
    public int partitionCount() {
        return watch.partitionCount();
    }

    @Override
    public List<Position> positions() {
        rewound = false;
        return cursors.values().stream()
                .map(cursor -> TopicIds.position(cursor.partition.partition(), cursor.offset, cursor.topicId))
                .toList();
    }

    @Override
    public long quietNanos(int partition, long sinceNanos) {
        long now = System.nanoTime();
        // A topic that was made again may have fewer partitions.
        boolean gone = watch.partitionCount() > 0 && partition >= watch.partitionCount();
        return gone ? now - sinceNanos : cursor(partition).arrivals.quiet(cursor(partition).offset, sinceNanos, now);
    }

    @Override
    public double leastUsefulFraction() {
        return messageBytes < SMALL_MESSAGE_BYTES ? LEAST_OF_SMALL_MESSAGES : LEAST_OF_LARGE_MESSAGES;
    }

    @Override
    public Optional<String> problem() {
        return watch.problem()
                .or(() -> Optional.ofNullable(problem))
                .or(() -> cursors.values().stream()
                        .map(cursor -> cursor.stall)
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    @Override
    public Optional<String> loss() {
        return Optional.ofNullable(loss);
    }

    @Override
    public void close() {
        TopicConsumer open = consumer;
        consumer = null;
        fetched = new FetchedMessages();
        if (open != null) {
            open.close();
        }
    }

    private Cursor cursor(int partition) {
        return Objects.requireNonNull(cursors.get(partition));
    }

    private void fetch() {
        try {
            fetched.check();
            TopicConsumer open = rewound ? null : assigned();
            if (open == null) {
                LockSupport.parkNanos(POLL.toNanos());
                return;
            }
            cursors.values().forEach(cursor -> steer(open, cursor));
            long began = System.nanoTime();
            fetched = open.poll(POLL, partition -> cursor(partition.partition()).wanted());
            problem = fetched.isEmpty() ? problem : null;
            if (wasMadeAgain(open.topicId(watch.topic().topic()))) {
                close();
            } else if (fetched.isEmpty()) {
                noteWaiting(System.nanoTime() - began);
            }
        } catch (LogTruncationException e) {
            restart(e.offsetOutOfRangePartitions(), e.divergentOffsets());
        } catch (OffsetOutOfRangeException e) {
            restart(e.offsetOutOfRangePartitions(), Map.of());
        } catch (KafkaException | InputException | IllegalArgumentException | SecurityException e) {
            problem = watch.explain(e);
            close();
            LockSupport.parkNanos(10 * POLL.toNanos());
        }
    }

    /** If the offsets count in another topic than the one with this id, they go back to 0, and what was fetched is useless. */
    private boolean wasMadeAgain(Uuid current) {
        if (current.equals(Uuid.ZERO_UUID)) {
            return false;
        }
        for (Cursor cursor : cursors.values()) {
            if (!cursor.topicId.equals(current) && !cursor.topicId.equals(Uuid.ZERO_UUID)) {
                loss = watch.topic() + " was made again, so the windows that were open may be wrong."
                        + " It was read on from its beginning";
                cursor.offset = 0;
                cursor.run = null;
                ready.clear();
                rewound = true;
            }
            cursor.topicId = current;
        }
        return rewound;
    }

    /** The watch has a connection of its own, so it may see a partition grow that the consumer cannot reach. */
    private void noteWaiting(long nanos) {
        boolean stalled = false;
        for (Cursor cursor : cursors.values()) {
            int number = cursor.partition.partition();
            long behind =
                    number < watch.partitionCount() ? cursor.arrivals.endAt(System.nanoTime()) - cursor.wanted() : 0;
            if (behind <= 0) {
                cursor.noteProgress();
                continue;
            }
            cursor.waitedNanos += nanos;
            if (cursor.waitedNanos > patienceNanos) {
                cursor.stall = watch.topic() + ": partition " + number + " is " + behind
                        + " offsets behind, and its broker sends nothing. Check the brokers' advertised.listeners";
                cursor.waitedNanos = 0;
                stalled = true;
            }
        }
        if (stalled) {
            patienceNanos = Math.min(2 * patienceNanos, MOST_PATIENCE.toNanos());
            close();
        }
    }

    /** The consumer, with every partition of ours; null while there is none. */
    private @Nullable TopicConsumer assigned() {
        int before = cursors.size();
        for (; knownPartitions < watch.partitionCount(); knownPartitions++) {
            if (ours.test(knownPartitions)) {
                cursors.computeIfAbsent(knownPartitions, added -> new Cursor(Position.at(added, 0)));
            }
        }
        if (!cursors.isEmpty() && (consumer == null || cursors.size() > before)) {
            TopicConsumer open = consumer == null ? consumers.apply(watch.topic()) : consumer;
            consumer = open;
            open.assign(
                    cursors.values().stream().map(cursor -> cursor.partition).collect(Collectors.toSet()));
            for (Cursor cursor : cursors.values()) {
                cursor.run = null;
                open.seek(cursor.partition, new OffsetAndMetadata(cursor.offset));
            }
        }
        return consumer;
    }

    /** All that was fetched has been delivered, so the consumer's position is ours, past any transaction markers. */
    private void steer(TopicConsumer open, Cursor cursor) {
        OptionalLong known = open.position(cursor.partition);
        if (known.isEmpty()) {
            return;
        }
        long position = known.getAsLong();
        if (cursor.run != null && position < cursor.run.to()) {
            return;
        }
        if (cursor.run == null && cursor.offset != position) {
            cursor.offset = position;
            cursor.noteProgress();
        }
        BacklogSkipper.Run run = seeker == null
                ? null
                : seeker.choose(cursor.arrivals, cursor.offset, System.nanoTime(), messageBytes, leastUsefulFraction())
                        .orElse(null);
        cursor.run = run;
        if (cursor.wanted() != position) {
            open.seek(cursor.partition, new OffsetAndMetadata(cursor.wanted()));
        }
        if (run != null) {
            // The skip is told before the position passes it, also if the run turns out to hold no record.
            TextBlock none = TextBlock.of(new byte[0], 0, 0, 0, cursor.partition.partition(), 0);
            long arrival = cursor.arrivals.arrival(run.from(), System.nanoTime());
            ready.add(new Delivery(none, arrival, run.chance(), offset -> run.from(), 0, run.resume()));
        }
    }

    /** Goes on where a truncated log has diverged, and else at the beginning. */
    private void restart(Map<TopicPartition, Long> gone, Map<TopicPartition, OffsetAndMetadata> diverged) {
        TopicConsumer open = Objects.requireNonNull(consumer);
        gone.forEach((partition, offset) -> {
            OffsetAndMetadata fork = diverged.get(partition);
            if (offset > 0) {
                loss = watch.topic() + ": partition " + partition.partition() + " no longer has offset " + offset
                        + ", so the windows that were open may be wrong. It was read on from "
                        + (fork == null ? "its beginning" : "offset " + fork.offset());
            }
            cursor(partition.partition()).run = null;
            cursor(partition.partition()).offset = fork == null ? 0 : fork.offset();
            if (fork == null) {
                open.seekToBeginning(partition);
            } else {
                open.seek(partition, fork);
            }
        });
    }

    private void gather() {
        int partition = fetched.partition();
        Cursor cursor = cursor(partition);
        cursor.noteProgress();
        BacklogSkipper.Run run = cursor.run;
        long arrival = cursor.arrivals.arrival(fetched.offset(), System.nanoTime());
        fetched.moveTo(messages, run == null ? Long.MAX_VALUE : run.to());
        if (!messages.isEmpty()) {
            messageBytes = Math.max(1, (double) messages.size() / messages.count());
            messages.drain(partition, arrival, run == null ? 1 : run.chance(), ready::add);
        }
    }
}
