package io.geosieve.connector.push;

import io.geosieve.connector.push.PushLog.Place;
import io.geosieve.connector.stream.LogFeed;
import io.geosieve.connector.stream.Messages;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.log.LogEntry;
import io.geosieve.model.Position;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Reads some partitions of a push stream's log. Small batches that are there at the same time make one block. */
public final class PushFeed extends LogFeed {

    private final int partitionCount;
    private final Messages messages;
    private final Map<Integer, Place> places = new TreeMap<>();
    private final Deque<Delivery> ready = new ArrayDeque<>();

    /** What was read last. The offsets are consecutive, and no partition stands before the first. */
    private List<LogEntry> entries = List.of();

    public PushFeed(PushLog log, StreamSource source, List<Position> start, long startedMillis) {
        super(log, start.stream().mapToLong(log::offsetOf).min().orElseThrow(), startedMillis);
        partitionCount = source.push().partitions();
        messages = new Messages(source.format());
        start.forEach(position -> places.put(position.partition(), log.placeOf(position)));
    }

    @Override
    public Optional<Delivery> poll() {
        if (ready.isEmpty()) {
            if (mostBehind() < 0) {
                fetch();
            }
            int partition = mostBehind();
            if (partition >= 0) {
                gather(partition);
            }
        }
        Delivery next = ready.poll();
        if (next != null) {
            advance(next.block().partition(), next.nextOffset());
        }
        return Optional.ofNullable(next);
    }

    @Override
    public int partitionCount() {
        return partitionCount;
    }

    @Override
    public List<Position> positions() {
        return places.entrySet().stream()
                .map(each -> each.getValue().toPosition(each.getKey()))
                .toList();
    }

    @Override
    protected long offsetOf(int partition) {
        return place(partition).offset();
    }

    @Override
    public long passedBy(int partition) {
        return place(partition).passedBy();
    }

    private void fetch() {
        entries = read(PushEntry.MOST_BYTES * partitionCount);
        if (!entries.isEmpty()) {
            for (int partition : places.keySet()) {
                skipDeleted(partition);
                advance(partition, 0);
            }
        }
    }

    private void skipDeleted(int partition) {
        long first = entries.get(0).offset();
        if (place(partition).offset() < first) {
            PushEntry entry = entry(first);
            long before = entry.total(partition) - entry.records(partition);
            long missed = Math.max(0, before - place(partition).total());
            // One that missed none still tells by its next records up to when the others may have.
            if (missed > 0 || partitionCount > 1) {
                noteGap(partition, missed);
            }
            places.put(partition, new Place(first, before, 0));
        }
    }

    /** The partition with the oldest undelivered slice, or -1. */
    private int mostBehind() {
        int found = -1;
        long lowest = entries.isEmpty() ? Long.MIN_VALUE : readUntil();
        for (Map.Entry<Integer, Place> each : places.entrySet()) {
            if (each.getValue().offset() < lowest) {
                lowest = each.getValue().offset();
                found = each.getKey();
            }
        }
        return found;
    }

    private void gather(int partition) {
        long first = place(partition).offset();
        for (long offset = first; offset < readUntil(); offset++) {
            ByteBuffer lines = entry(offset).lines(partition);
            if (!messages.isEmpty() && messages.size() + lines.remaining() > PushEntry.MOST_BYTES) {
                break;
            } else if (lines.hasRemaining()) {
                messages.add(offset, lines);
            }
        }
        messages.drain(partition, arrivalNanos(stored(first)), 1, ready::add);
    }

    /** Moves a partition up to the offset, and on over the entries that have nothing for it. */
    private void advance(int partition, long delivered) {
        Place place = place(partition);
        while (place.offset() < readUntil()) {
            PushEntry entry = entry(place.offset());
            if (place.offset() >= delivered && entry.lines(partition).hasRemaining()) {
                break;
            }
            place = place.after(entry, partition);
        }
        places.put(partition, place);
    }

    private Place place(int partition) {
        return Objects.requireNonNull(places.get(partition));
    }

    private PushEntry entry(long offset) {
        return new PushEntry(stored(offset).bytes());
    }

    private LogEntry stored(long offset) {
        return entries.get((int) (offset - entries.get(0).offset()));
    }
}
