package io.geosieve.connector.history;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Merges small parts into one. It holds a row group of each in memory. */
final class Compaction {
    static final int PARTS = 8;
    private static final long MOST_RECORDS = 1 << 22;
    private static final long MOST_BYTES = 256 << 20;

    /** A part expires whole, so its records were stored within this share of the retention. */
    private static final int SHARES_OF_RETENTION = 4;

    private Compaction() {}

    /** Parts of one generation that were stored one after another; none if nothing is worth merging. */
    static List<Part> choose(List<Part> parts, Duration retention) {
        Map<Integer, Deque<Part>> runs = new HashMap<>();
        for (Part part : parts) {
            Deque<Part> run =
                    runs.computeIfAbsent(2 * part.generation() + (part.stray() ? 1 : 0), kind -> new ArrayDeque<>());
            run.add(part);
            if (run.size() == PARTS) {
                if (run.stream().mapToLong(Part::records).sum() <= MOST_RECORDS
                        && run.stream().mapToLong(Part::bytes).sum() <= MOST_BYTES
                        && part.storedUntil() - run.element().storedFrom()
                                <= retention.toMillis() / SHARES_OF_RETENTION) {
                    return List.copyOf(run);
                }
                run.remove();
            }
        }
        return List.of();
    }

    static void merge(HistorySnapshot view, List<Part> parts, int order, PartWriter out) throws IOException {
        PriorityQueue<PartCursor> heads = new PriorityQueue<>(
                (a, b) -> a.key != b.key ? Long.compare(a.key, b.key) : a.records.compareAge(a.row, b.records, b.row));
        for (Part part : parts) {
            PartCursor cursor = new PartCursor(view.plan(), view.files().of(part, order), order);
            if (cursor.next()) {
                heads.add(cursor);
            }
        }
        while (!heads.isEmpty()) {
            PartCursor first = heads.remove();
            PartCursor second = heads.peek();
            boolean more;
            do {
                out.write(first.records, first.row);
                more = first.next();
            } while (more && (second == null || heads.comparator().compare(first, second) < 0));
            if (more) {
                heads.add(first);
            }
        }
    }
}
