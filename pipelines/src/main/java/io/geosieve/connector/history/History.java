package io.geosieve.connector.history;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One member's way to one stream's history. It remembers the chunks that it has seen. Thread-safe. */
public final class History {
    private static final long FRESH_NANOS = 1_000_000_000;

    private final HistoryPlan plan;
    private final ChunkStore shelf;
    private final HistoryFolder folder;
    private final PartFiles files;
    private @Nullable HistorySnapshot last;
    private volatile @Nullable Manifest newest;
    private long viewedNanos;

    public History(HistoryPlan plan, ChunkStore shelf, Path folder) {
        this.plan = plan;
        this.shelf = shelf;
        this.folder = new HistoryFolder(plan, folder);
        this.files = new PartFiles(plan, this.folder);
    }

    public HistoryPlan plan() {
        return plan;
    }

    public ChunkStore shelf() {
        return shelf;
    }

    public HistoryFolder folder() {
        return folder;
    }

    PartFiles files() {
        return files;
    }

    /** The newest manifest. */
    public Manifest manifest() {
        Manifest known = newest;
        if (known == null || known.version() != shelf.version()) {
            known = shelf.manifest().orElseGet(folder::read);
            newest = known;
            files.retain(known.parts().stream().map(Part::name).collect(Collectors.toSet()));
        }
        return known;
    }

    /** All that has been kept so far. */
    public synchronized HistorySnapshot view() {
        while (true) {
            Manifest manifest = manifest();
            HistorySnapshot view = follow(manifest);
            last = view;
            viewedNanos = System.nanoTime();
            // Chunks go only after a newer manifest is out, so without one the chains were whole.
            if (shelf.version() <= manifest.version()) {
                return view;
            }
        }
    }

    /**
     * A view in which every partition reaches a place, if the history does yet. It goes on from the last view, and so costs the
     * grid one read for each new chunk, and nothing else.
     */
    public synchronized Optional<HistorySnapshot> viewReaching(Predicate<PartitionTail> place) {
        HistorySnapshot view = last != null && System.nanoTime() - viewedNanos < FRESH_NANOS ? last : view();
        for (int partition : view.tails().keySet()) {
            while (!place.test(view.tail(partition))) {
                String key = view.tail(partition).nextKey();
                byte[] bytes = shelf.chunks(List.of(key)).get(key);
                if (bytes == null) {
                    // It is not there yet, or is on disk already.
                    return Optional.of(shelf.version() > view.manifest().version() ? view() : view)
                            .filter(fresh -> fresh.tails().values().stream().allMatch(place));
                }
                Chunk chunk = new Chunk(plan, key, bytes);
                Map<Integer, PartitionTail> tails = new TreeMap<>(view.tails());
                tails.put(partition, chunk.end());
                view = new HistorySnapshot(
                        plan,
                        view.manifest(),
                        Stream.concat(view.chunks().stream(), Stream.of(chunk)).toList(),
                        tails,
                        files);
                last = view;
            }
        }
        return Optional.of(view);
    }

    /** Gives up the remembered chunks and the open files. A later view finds them again. */
    public synchronized void forget() {
        last = null;
        files.close();
    }

    private HistorySnapshot follow(Manifest manifest) {
        Map<Integer, PartitionTail> tails = new TreeMap<>(manifest.tails());
        IntStream.range(0, shelf.partitions()).forEach(partition -> tails.computeIfAbsent(partition, manifest::tail));
        List<Chunk> chunks = new ArrayList<>();
        for (Chunk known : last == null ? List.<Chunk>of() : last.chunks()) {
            PartitionTail tail = tails.get(known.end().partition());
            if (tail != null
                    && known.end().chunks() == tail.chunks() + 1
                    && known.key().equals(tail.nextKey())) {
                chunks.add(known);
                tails.put(tail.partition(), known.end());
            }
        }
        List<String> keys = tails.values().stream().map(PartitionTail::nextKey).toList();
        while (!keys.isEmpty()) {
            List<String> next = new ArrayList<>();
            shelf.chunks(keys).forEach((key, bytes) -> {
                Chunk chunk = new Chunk(plan, key, bytes);
                chunks.add(chunk);
                tails.put(chunk.end().partition(), chunk.end());
                next.add(chunk.end().nextKey());
            });
            keys = next;
        }
        return new HistorySnapshot(plan, manifest, chunks, tails, files);
    }
}
