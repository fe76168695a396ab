package io.geosieve.connector.history;

import io.geosieve.model.Position;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The parts of a history, and the place in each partition up to which they hold its records. Every later release must read
 * its bytes.
 */
public record Manifest(long version, Map<Integer, PartitionTail> tails, List<Part> parts) {
    private static final int MAGIC = 0x4753484D;
    private static final int FORMAT = 1;

    public static Manifest first(List<Position> start) {
        Map<Integer, PartitionTail> tails = new TreeMap<>();
        start.forEach(position -> tails.put(position.partition(), PartitionTail.at(position)));
        return new Manifest(1, tails, List.of());
    }

    /** Empty if the bytes are damaged. */
    public static Optional<Manifest> of(byte[] bytes) {
        int length = bytes.length - Integer.BYTES;
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            if (length < 0
                    || in.getInt(length) != checksum(bytes, length)
                    || in.getInt() != MAGIC
                    || in.getInt() != FORMAT) {
                return Optional.empty();
            }
            long version = in.getLong();
            Map<Integer, PartitionTail> tails = new TreeMap<>();
            Stream.generate(() -> PartitionTail.read(in))
                    .limit(in.getInt())
                    .forEach(tail -> tails.put(tail.partition(), tail));
            return Optional.of(new Manifest(
                    version,
                    tails,
                    Stream.generate(() -> Part.read(in)).limit(in.getInt()).toList()));
        } catch (BufferUnderflowException e) {
            return Optional.empty();
        }
    }

    /** A partition that is newer than the manifest is kept from its beginning. */
    public PartitionTail tail(int partition) {
        PartitionTail known = tails.get(partition);
        return known != null ? known : PartitionTail.at(Position.at(partition, 0));
    }

    /** Whether the record with this id has been written to a part. */
    public boolean covers(long id) {
        return id < tail((int) (id >>> HistoryPlan.NUMBER_BITS)).nextId();
    }

    /** How many records have expired or been erased. */
    long removed() {
        return tails.values().stream().mapToLong(PartitionTail::records).sum()
                - parts.stream().mapToLong(Part::records).sum();
    }

    /** The parts whose records were all stored longer ago than the retention. */
    public List<Part> expired(Duration retention, long nowMillis) {
        return parts.stream()
                .filter(part -> nowMillis - part.storedUntil() > retention.toMillis())
                .toList();
    }

    public byte[] toBytes() {
        GrowingBuffer out = new GrowingBuffer();
        out.room(3 * Long.BYTES).putInt(MAGIC).putInt(FORMAT).putLong(version).putInt(tails.size());
        tails.values().forEach(tail -> tail.write(out));
        out.room(Integer.BYTES).putInt(parts.size());
        parts.forEach(part -> part.write(out));
        byte[] content = out.toArray();
        out.room(Integer.BYTES).putInt(checksum(content, content.length));
        return out.toArray();
    }

    /** The next version, in which the added parts hold the records of the chunks, and of the parts that were merged. */
    Manifest next(List<Chunk> written, Collection<Part> removed, List<Part> added) {
        Map<Integer, PartitionTail> ends = new TreeMap<>(tails);
        written.forEach(chunk -> ends.put(chunk.end().partition(), chunk.end()));
        Set<Part> gone = new HashSet<>(removed);
        return new Manifest(
                version + 1,
                ends,
                Stream.concat(parts.stream().filter(part -> !gone.contains(part)), added.stream())
                        .sorted(Comparator.comparingLong(Part::storedFrom))
                        .toList());
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
