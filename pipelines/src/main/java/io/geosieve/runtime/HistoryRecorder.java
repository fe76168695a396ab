package io.geosieve.runtime;

import io.geosieve.connector.history.Chunk;
import io.geosieve.connector.history.History;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.HistoryWriter;
import io.geosieve.connector.history.Manifest;
import io.geosieve.connector.history.PartitionTail;
import io.geosieve.connector.history.Records;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Batch;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.TextBlock;
import io.geosieve.model.Position;
import io.geosieve.model.RejectedRecord;
import io.geosieve.model.ScanHealth;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * One thread's way from its partitions of a stream to the stream's history. No record is late here, and none is sampled.
 * It keeps no state of its own: a successor goes on from the chunks.
 */
public final class HistoryRecorder {
    private static final long GATHER_NANOS = 100_000_000;
    private static final int CHUNK_RECORDS = 1 << 14;
    private static final long CHUNK_BYTES = 1 << 20;
    private static final long CHECK_NANOS = 500_000_000;
    private static final long WAIT_NANOS = 20_000_000;

    private final History history;
    private final StreamSource source;
    private final Feed feed;
    private final long mostBytes;
    private final RejectLog rejects = new RejectLog();
    private final TimeGate gate;
    private final Batch batch;
    private final Map<Integer, Partition> partitions = new HashMap<>();
    private final Deque<RejectedRecord> examples = new ArrayDeque<>();
    private long heldBytes;
    private int heldChunks;
    private int partitionCount;
    private long gatheredBytes;
    private long gatheredAt = System.nanoTime();
    private long checkedAt = System.nanoTime();
    private long behindSince = System.nanoTime();
    private long lagNanos;

    /** Another recorder has taken the partition, or the grid has lost one of its chunks. */
    public static final class BrokenChainException extends RuntimeException {
        BrokenChainException(int partition) {
            super("partition " + partition + " is read again from its last kept record");
        }
    }

    /** A chunk that is not on disk yet. */
    private record Held(String key, PartitionTail end, int bytes) {}

    private final class Partition {
        final EventClock clock;
        final Deque<Held> held = new ArrayDeque<>();
        PartitionTail tail;
        Records records = history.plan().newRecords();
        long rejected;
        long jumpingSince = System.nanoTime();

        Partition(PartitionTail tail) {
            this.tail = tail;
            this.clock =
                    new EventClock(tail.position().clock(), source.lateness().toMillis());
        }

        void hold(Chunk chunk) {
            held.add(new Held(chunk.key(), chunk.end(), chunk.bytes().length));
            heldBytes += chunk.bytes().length;
            heldChunks++;
        }
    }

    /**
     * The feed must begin at the view's tails.
     *
     * @param mostBytes how much it puts into the grid before it waits for the archivist
     */
    public HistoryRecorder(History history, HistorySnapshot start, StreamSource source, Feed feed, long mostBytes) {
        this.history = history;
        this.source = source;
        this.feed = feed;
        this.mostBytes = Math.max(mostBytes, HistoryWriter.FLUSH_BYTES + 4 * CHUNK_BYTES);
        ReadOptions read = history.plan().read();

        gate = new TimeGate(
                source.textFormat(read).newReader(rejects),
                null,
                source.lateness().toMillis(),
                Long.MIN_VALUE,
                rejects::addLate);
        batch = new Batch(0, read.fields().size());
        feed.positions()
                .forEach(position ->
                        partitions.put(position.partition(), new Partition(start.tail(position.partition()))));
        start.chunks()
                .forEach(chunk -> Optional.ofNullable(partitions.get(chunk.end().partition()))
                        .ifPresent(partition -> partition.hold(chunk)));
    }

    /** Works on one block at most. */
    public void step() {
        boolean full = heldBytes > mostBytes || heldChunks > 4 * HistoryWriter.FLUSH_CHUNKS;
        if (full || System.nanoTime() - checkedAt > CHECK_NANOS) {
            check();
        }
        if (full) {
            lagNanos = System.nanoTime() - behindSince;
            LockSupport.parkNanos(WAIT_NANOS);
            return;
        }
        Optional<Feed.Delivery> delivery = feed.poll();
        delivery.ifPresent(this::take);
        long now = System.nanoTime();
        behindSince = delivery.map(Feed.Delivery::arrivalNanos).orElse(now);
        lagNanos = Math.max(0, now - behindSince);
        // A sender may ask for its records at once, so the last of a push stream do not wait.
        if (now - gatheredAt > GATHER_NANOS
                || gatheredBytes > CHUNK_BYTES
                || partitions.values().stream().anyMatch(partition -> partition.records.size() > CHUNK_RECORDS)
                || (source.kafka() == null && hasMoved() && isAtEnd(now))) {
            store();
        }
    }

    public ScanHealth health() {
        return new ScanHealth(
                0,
                0,
                Map.of(),
                List.copyOf(examples),
                0,
                System.currentTimeMillis(),
                TimeUnit.NANOSECONDS.toMillis(lagNanos),
                1,
                feed.problem().orElse(null),
                feed.loss().or(rejects::doubt).orElse(null));
    }

    private boolean hasMoved() {
        return feed.positions().stream()
                .anyMatch(read -> read.offset()
                        != partition(read.partition()).tail.position().offset());
    }

    private boolean isAtEnd(long now) {
        return partitions.keySet().stream().allMatch(partition -> feed.quietNanos(partition, now - 1) > 0);
    }

    private Partition partition(int number) {
        return partitions.computeIfAbsent(number, added -> new Partition(PartitionTail.at(Position.at(added, 0))));
    }

    private void take(Feed.Delivery delivery) {
        TextBlock block = delivery.block();
        Partition partition = partition(block.partition());
        if (!partition.clock.isJumping()) {
            partition.jumpingSince = System.nanoTime();
        }
        gate.begin(partition.clock, Long.MIN_VALUE);
        rejects.begin(delivery);
        gate.readAll(block, batch);
        partition.records.add(batch);
        gate.finish();
        if (System.nanoTime() - partition.jumpingSince >= source.idle().toNanos()) {
            partition.clock.hurry();
        }
        gatheredBytes += block.to() - block.from();
        RejectLog.Entries rejected = rejects.take();
        partition.rejected +=
                rejected.counts().values().stream().mapToLong(Long::longValue).sum();
        examples.addAll(rejected.examples());
        while (examples.size() > RejectLog.MOST_EXAMPLES) {
            examples.remove();
        }
    }

    private void store() {
        gatheredAt = System.nanoTime();
        gatheredBytes = 0;
        if (feed.partitionCount() > partitionCount) {
            partitionCount = feed.partitionCount();
            history.shelf().notePartitions(partitionCount);
        }
        for (Position read : feed.positions()) {
            Partition partition = partition(read.partition());
            if (read.offset() != partition.tail.position().offset() || partition.records.size() > 0) {
                Position end =
                        new Position(read.partition(), read.offset(), partition.clock.reading(), 1, read.memory());
                Chunk chunk = Chunk.after(
                        partition.tail,
                        history.plan(),
                        partition.records,
                        partition.rejected,
                        end,
                        System.currentTimeMillis());
                if (!history.shelf().add(chunk.key(), chunk.bytes())) {
                    throw new BrokenChainException(read.partition());
                }
                partition.hold(chunk);
                partition.tail = chunk.end();
                partition.records = history.plan().newRecords();
                partition.rejected = 0;
            }
        }
    }

    /** A chunk leaves the grid only when the manifest covers it. Anything else means that the chain is not ours. */
    private void check() {
        checkedAt = System.nanoTime();
        Set<String> gone = partitions.values().stream()
                .flatMap(partition -> partition.held.stream().limit(1))
                .map(Held::key)
                .filter(key -> !history.shelf().has(key))
                .collect(Collectors.toSet());
        Manifest manifest = history.manifest();
        partitions.forEach((number, partition) -> {
            PartitionTail written = manifest.tail(number);
            while (!partition.held.isEmpty() && partition.held.element().end().chunks() <= written.chunks()) {
                Held first = partition.held.remove();
                heldBytes -= first.bytes();
                heldChunks--;
                if (first.end().chunks() == written.chunks() && first.end().link() != written.link()) {
                    throw new BrokenChainException(number);
                }
            }
            if (written.chunks() > partition.tail.chunks()
                    || (!partition.held.isEmpty()
                            && gone.contains(partition.held.element().key()))) {
                throw new BrokenChainException(number);
            }
        });
    }
}
