package io.geosieve.connector.history;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A history at one moment: each record that it had is in exactly one part or chunk. Immutable.
 *
 * @param chunks those of each partition in order
 * @param tails where each partition ends
 */
public record HistorySnapshot(
        HistoryPlan plan, Manifest manifest, List<Chunk> chunks, Map<Integer, PartitionTail> tails, PartFiles files) {
    public long records() {
        return manifest.parts().stream().mapToLong(Part::records).sum() + recent();
    }

    /** How many records are not on disk yet. */
    public long recent() {
        return chunks.stream().mapToLong(Chunk::size).sum();
    }

    /** Empty if there is no record. */
    public Optional<Extent> extent() {
        return Stream.concat(
                        manifest.parts().stream().map(Part::extent),
                        chunks.stream().filter(chunk -> chunk.size() > 0).map(Chunk::extent))
                .reduce(Extent::union);
    }

    public PartitionTail tail(int partition) {
        return tails.getOrDefault(partition, manifest.tail(partition));
    }

    /** Whether the partition of each id has kept every record before it. */
    public boolean hasAllBefore(long[] ids) {
        return LongStream.of(ids)
                .allMatch(id -> tail((int) (id >>> HistoryPlan.NUMBER_BITS)).nextId() >= id);
    }

    List<Part> parts(Extent wanted) {
        return manifest.parts().stream()
                .filter(part -> part.extent().meets(wanted))
                .toList();
    }

    List<Chunk> chunks(Extent wanted) {
        return chunks.stream().filter(chunk -> chunk.extent().meets(wanted)).toList();
    }
}
