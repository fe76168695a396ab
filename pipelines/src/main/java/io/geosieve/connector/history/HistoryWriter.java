package io.geosieve.connector.history;

import io.geosieve.error.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one writer of a history: it turns chunks into parts, compacts those, erases from them, and lets them expire. Each step takes effect
 * with one new manifest, so it may die at any moment, and a successor goes on from the folder. For one thread.
 */
public final class HistoryWriter {
    /** A recorder holds more than this before it waits. */
    public static final int FLUSH_BYTES = 12 << 20;

    public static final int FLUSH_CHUNKS = 1024;
    static final Duration FLUSH_AGE = Duration.ofSeconds(10);

    /** How long a query may go on reading parts that have been replaced. */
    static final Duration GRACE = Duration.ofMinutes(10);

    /** The same after an erasure, which must leave no copy behind. */
    static final Duration ERASURE_GRACE = Duration.ofSeconds(1);

    private static final long MOST_BYTES = 2L * FLUSH_BYTES;
    private static final long TIDY_MILLIS = 30_000;
    private static final long LEAST_REACH_MILLIS = 600_000;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Supplier<History> histories;
    private final HistoryPlan plan;
    private final Duration retention;
    private final HistoryFolder folder;
    private final ChunkStore shelf;
    private final LatestWriter latest;
    private Map<Path, Long> unusedSince = Map.of();
    private Set<String> strayKeys = Set.of();
    /** Parts at which a merge began that met an unreadable file. Later merges begin after them, so it holds up no others. */
    private final Set<Part> passedOver = new HashSet<>();

    private long tidyDue = Long.MIN_VALUE;
    private long version;

    /** Set while an erasure is carried out. */
    private @Nullable PartEraser eraser;

    private String requestName = "";
    private long purgeDue;

    interface Content {
        void write(int order, PartWriter out) throws IOException;
    }

    public HistoryWriter(Duration retention, Supplier<History> histories) {
        this.histories = histories;
        this.plan = histories.get().plan();
        this.retention = retention;
        this.folder = histories.get().folder();
        this.shelf = histories.get().shelf();
        latest = new LatestWriter(folder);
    }

    /**
     * Does what is due, and tells whether there was anything.
     *
     * @throws InputException if the folder cannot be written. Nothing is lost, and the step may be tried again
     */
    public boolean step(long nowMillis) {
        try {
            if (version == 0 || shelf.version() != version) {
                announce(folder.read());
                abandonErasure();
                tidyDue = Long.MIN_VALUE;
            }
            boolean called = shelf.takeCall();
            if (eraser == null && (called || nowMillis >= tidyDue)) {
                beginErasure();
            }
            if (nowMillis >= tidyDue) {
                tidy(nowMillis);
                tidyDue = nowMillis + TIDY_MILLIS;
            }
            // Expiry comes first, since it frees a full disk.
            HistorySnapshot view = histories.get().view();
            boolean changed = expire(view, nowMillis) || flush(view, nowMillis, called);
            view = changed ? histories.get().view() : view;
            changed |= eraser == null ? compact(view) : erase(eraser, view, nowMillis);
            return latest.step(changed ? histories.get().view() : view, nowMillis) || changed;
        } catch (HistoryFolder.OvertakenException e) {
            version = 0;
            return false;
        } catch (IOException e) {
            version = 0;
            throw folder.failure("written", e);
        }
    }

    private boolean expire(HistorySnapshot view, long nowMillis) throws IOException {
        List<Part> expired = view.manifest().expired(retention, nowMillis);
        if (!expired.isEmpty()) {
            commit(view, List.of(), expired, List.of());
            expired.forEach(passedOver::remove);
        }
        return !expired.isEmpty();
    }

    private boolean flush(HistorySnapshot view, long nowMillis, boolean called) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        long bytes = 0;
        for (Iterator<Chunk> each = view.chunks().iterator(); each.hasNext() && bytes < MOST_BYTES; ) {
            Chunk chunk = each.next();
            chunks.add(chunk);
            bytes += chunk.bytes().length;
        }
        LongSummaryStatistics stored =
                chunks.stream().mapToLong(Chunk::storedMillis).summaryStatistics();
        if (chunks.isEmpty()
                || (bytes < FLUSH_BYTES
                        && chunks.size() < FLUSH_CHUNKS
                        && !called
                        && !hasGoneBack(view)
                        && Math.abs(nowMillis - stored.getMin()) < FLUSH_AGE.toMillis())) {
            return false;
        }
        Records all = plan.newRecords();
        chunks.forEach(chunk -> chunk.addTo(all));
        Extent usual = usualTimes(all);
        List<Part> parts = new ArrayList<>();
        for (boolean stray : List.of(false, true)) {
            int[] rows = IntStream.range(0, all.size())
                    .filter(row -> usual.holds(all.time(row)) != stray)
                    .toArray();
            if (rows.length > 0) {
                Records records = rows.length == all.size() ? all : all.only(rows);
                Part draft = new Part(
                        "",
                        rows.length,
                        0,
                        0,
                        stray,
                        stored.getMin(),
                        stored.getMax(),
                        Extent.of(records, plan.placed()));
                parts.add(write(draft, (order, out) -> {
                    for (int row : records.sortedBy(order)) {
                        out.write(records, row);
                    }
                }));
            }
        }
        commit(view, chunks, List.of(), parts);
        shelf.remove(chunks.stream().map(Chunk::key).toList());
        return true;
    }

    /** The manifest's offset would then pass over new records. */
    private boolean hasGoneBack(HistorySnapshot view) {
        return view.tails().values().stream()
                .mapToLong(tail -> tail.position().offset()
                        - view.manifest().tail(tail.partition()).position().offset())
                .anyMatch(ahead -> ahead < 0);
    }

    /** All but the outer twentieths of a sample, and four times as far to each side. */
    private static Extent usualTimes(Records records) {
        int step = Math.max(1, records.size() / 1000);
        long[] sample = IntStream.iterate(0, row -> row < records.size(), row -> row + step)
                .mapToLong(records::time)
                .sorted()
                .toArray();
        if (sample.length == 0) {
            return Extent.ALL;
        }
        long low = sample[sample.length / 20];
        long high = sample[sample.length - 1 - sample.length / 20];
        long reach = Math.max(LEAST_REACH_MILLIS, 4 * (high - low));
        return Extent.ALL.during(low - reach, high + reach);
    }

    private boolean compact(HistorySnapshot view) throws IOException {
        List<Part> small = Compaction.choose(
                view.manifest().parts().stream()
                        .filter(part -> !passedOver.contains(part))
                        .toList(),
                retention);
        if (small.isEmpty()) {
            return false;
        }
        Part first = small.get(0);
        Part draft = new Part(
                "",
                small.stream().mapToLong(Part::records).sum(),
                0,
                first.generation() + 1,
                first.stray(),
                first.storedFrom(),
                small.stream().mapToLong(Part::storedUntil).max().orElseThrow(),
                small.stream().map(Part::extent).reduce(first.extent(), Extent::union));
        Part merged;
        try {
            merged = write(draft, (order, out) -> Compaction.merge(view, small, order, out));
        } catch (InputException e) {
            passedOver.add(first);
            throw e;
        }
        commit(view, List.of(), small, List.of(merged));
        return true;
    }

    private void beginErasure() throws IOException {
        Optional<String> next = folder.requests().stream().findFirst();
        if (next.isPresent()) {
            eraser = new PartEraser(
                    folder.readRequest(next.get()), histories.get().view());
            requestName = next.get();
            purgeDue = Long.MAX_VALUE;
        }
    }

    /** Copies the parts, then replaces them all with one manifest, and after the grace deletes every file that is set aside. */
    private boolean erase(PartEraser running, HistorySnapshot view, long nowMillis) throws IOException {
        if (running.advance(view, this::write)) {
            return true;
        }
        List<Part> replaced = running.replacedIn(view.manifest());
        if (!replaced.isEmpty()) {
            commit(view, List.of(), replaced, running.copiesOf(replaced));
        }
        purgeDue = Math.min(purgeDue, nowMillis + ERASURE_GRACE.toMillis());
        if (nowMillis < purgeDue || !replaced.isEmpty()) {
            return !replaced.isEmpty();
        }
        tidy(nowMillis);
        List<Path> aside = folder.setAside();
        // One of those may be a new file of another writer, which this commit keeps from ever entering a manifest.
        commit(view, List.of(), List.of(), List.of());
        folder.deleteUnused(aside);
        view.files().latest().purge(view.manifest());
        folder.finishRequest(requestName);
        eraser = null;
        beginErasure();
        return true;
    }

    /** Another writer may have compacted the parts, or deleted the copies. The erasure begins anew. */
    private void abandonErasure() throws IOException {
        Set<String> copies = copies();
        eraser = null;
        if (!copies.isEmpty()) {
            folder.deleteUnused(folder.setAside().stream()
                    .filter(file -> copies.contains(HistoryFolder.partOf(file)))
                    .toList());
        }
    }

    private Set<String> copies() {
        return eraser == null ? Set.of() : names(eraser.copies());
    }

    /** Gives the draft its files, and with them its name and size. */
    private Part write(Part draft, Content content) throws IOException {
        String name = STAMP.format(Instant.ofEpochMilli(draft.extent().from())) + "-"
                + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
        long bytes = 0;
        try {
            for (int order : plan.orders()) {
                try (PartWriter out = new PartWriter(plan, order, folder.aside(name, order))) {
                    content.write(order, out);
                    bytes += out.finish();
                }
            }
        } catch (IOException | RuntimeException e) {
            for (int order : plan.orders()) {
                Files.deleteIfExists(folder.aside(name, order));
            }
            throw e;
        }
        return new Part(
                name,
                draft.records(),
                bytes,
                draft.generation(),
                draft.stray(),
                draft.storedFrom(),
                draft.storedUntil(),
                draft.extent());
    }

    private void commit(HistorySnapshot view, List<Chunk> written, List<Part> removed, List<Part> added)
            throws IOException {
        if (view.manifest().version() != version) {
            throw new HistoryFolder.OvertakenException();
        }
        Manifest next = view.manifest().next(written, removed, added);
        folder.commit(next);
        folder.move(names(added), true);
        folder.move(names(removed), false);
        tidyDue = removed.isEmpty() ? tidyDue : Long.MIN_VALUE;
        announce(next);
    }

    private void announce(Manifest manifest) {
        shelf.publish(manifest);
        version = manifest.version();
    }

    /** Finishes what a predecessor left undone, and deletes what no manifest has needed for a while. */
    private void tidy(long nowMillis) throws IOException {
        Set<String> onTop = folder.onTop();
        List<Path> aside = folder.setAside();
        // Read after the listings, and from the disk, so that even a writer that has been replaced harms nothing.
        Set<String> needed = names(folder.read().parts());
        onTop.removeAll(needed);
        folder.move(onTop, false);
        folder.move(
                aside.stream()
                        .map(HistoryFolder::partOf)
                        .filter(needed::contains)
                        .toList(),
                true);
        needed.addAll(copies());
        Map<Path, Long> unused = new HashMap<>();
        for (Path file : aside) {
            if (needed.contains(HistoryFolder.partOf(file))) {
                continue;
            }
            long since = unusedSince.getOrDefault(file, nowMillis);
            if (nowMillis - since > GRACE.toMillis()) {
                Files.deleteIfExists(file);
            } else {
                unused.put(file, since);
            }
        }
        unusedSince = unused;

        Set<String> strays = new HashSet<>(shelf.keys());
        histories.get().view().chunks().forEach(chunk -> strays.remove(chunk.key()));
        shelf.remove(strays.stream().filter(strayKeys::contains).toList());
        strayKeys = strays;
    }

    private static Set<String> names(List<Part> parts) {
        return parts.stream().map(Part::name).collect(Collectors.toCollection(HashSet::new));
    }
}
