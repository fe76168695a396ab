package io.geosieve.sieve;

import io.geosieve.expr.CellOrder;
import io.geosieve.model.Partial;
import io.geosieve.model.RowCodec;
import io.geosieve.model.Spelled;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows each entity's latest record after every step of event time in which the stream has a record. Of two records with
 * one time, that which came later counts. For one thread.
 */
final class LatestRecords {
    /** A record's entry in a map, its entity, and the heads of its objects. */
    private static final int BYTES_PER_RECORD = 160;

    private final Windows steps;
    private final PaneFinder panes;
    private final RoutedRecords routed;
    private final int keyWidth;
    private final CellOrder order = new CellOrder();
    private final RowCodec codec = new RowCodec();
    /** As of the last step that was emitted. */
    private final Map<Object, Kept> settled = new HashMap<>();
    /** By the start of each later step, the newest in it. */
    private final NavigableMap<Long, Map<Object, Kept>> open = new TreeMap<>();

    private long closedUntil = Long.MIN_VALUE;
    private int widest;

    /** A row of {@link LatestRows}, and the revision of the routes that it was read with. */
    private record Kept(long time, long revision, byte[] row) {
        static Kept later(Kept first, Kept second) {
            return second.time >= first.time ? second : first;
        }
    }

    LatestRecords(Plan plan, RoutedRecords routed) {
        this.routed = routed;
        steps = Objects.requireNonNull(plan.windows());
        panes = steps.newPaneFinder();
        keyWidth = plan.routedBy().size();
    }

    long closedUntil() {
        return closedUntil;
    }

    void add(Partial partial, long revision) {
        Arrays.stream(partial.panes()).forEach(this::step);
        for (List<@Nullable Object> row : RowCodec.decode(partial.rows())) {
            long time = (Long) Objects.requireNonNull(row.get(row.size() - 1));
            codec.add(row);
            widest = Math.max(widest, codec.size());
            step(panes.paneOf(time)).merge(entity(row), new Kept(time, revision, codec.take()), Kept::later);
        }
        long records = settled.size()
                + open.size()
                + open.values().stream().mapToLong(Map::size).sum();
        if (records * (BYTES_PER_RECORD + widest) > Heap.share()) {
            throw Heap.exceeded(
                    String.format(Locale.ROOT, "time = NOW needs %,d records at once", records),
                    "Ask for fewer entities or columns");
        }
    }

    /** Emits the steps that end by the watermark, for good. */
    void advance(long watermark) {
        while (!open.isEmpty() && steps.end(open.firstKey()) <= watermark) {
            Map.Entry<Long, Map<Object, Kept>> step = open.pollFirstEntry();
            emit(step, settled, Note.EXACT);
            closedUntil = steps.end(step.getKey());
        }
    }

    /** Emits the open steps as they are now, and changes nothing. */
    void provisional() {
        Map<Object, Kept> latest = new HashMap<>(settled);
        open.entrySet().forEach(step -> emit(step, latest, Note.PROVISIONAL));
    }

    void save(SavedState.Writer out) {
        out.numbers(closedUntil, open.size());
        save(settled, out);
        open.forEach((start, records) -> {
            out.numbers(start);
            save(records, out);
        });
    }

    void restore(SavedState.Reader in) {
        closedUntil = in.numbers(1)[0];
        int openSteps = in.length();
        settled.clear();
        settled.putAll(records(in));
        open.clear();
        for (int left = openSteps; left > 0; left--) {
            open.put(in.numbers(1)[0], records(in));
        }
    }

    private Map<Object, Kept> step(long start) {
        return start < closedUntil ? settled : open.computeIfAbsent(start, first -> new HashMap<>());
    }

    private void emit(Map.Entry<Long, Map<Object, Kept>> step, Map<Object, Kept> latest, Note note) {
        step.getValue().forEach((entity, record) -> latest.merge(entity, record, Kept::later));
        List<@Nullable Object> bounds = List.of(steps.at(step.getKey()), steps.at(steps.end(step.getKey())));
        String noted = Note.join(Set.of(note));
        for (Map.Entry<Object, Kept> entry : latest.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(order::compareKeys))
                .map(each -> Map.entry(each.getKey(), each.getValue()))
                .toList()) {
            List<@Nullable Object> carried =
                    RowCodec.decode(entry.getValue().row()).get(0);
            int key = carried.size() - 1 - keyWidth;
            List<@Nullable Object> row = new ArrayList<>(bounds);
            row.addAll(carried.subList(Latest.SHOWN, key));
            row.add(noted);
            row.addAll(carried.subList(key, key + keyWidth));
            if (!routed.isWanted(row, entry.getValue().revision())) {
                latest.remove(entry.getKey());
            } else if (Boolean.TRUE.equals(carried.get(Latest.PASSES))) {
                routed.pass(row, entry.getValue().revision());
            }
        }
    }

    private static Object entity(List<@Nullable Object> row) {
        return Spelled.unquoted(Objects.requireNonNull(row.get(Latest.ENTITY)));
    }

    private static void save(Map<Object, Kept> records, SavedState.Writer out) {
        out.numbers(records.size());
        for (Kept record : records.values()) {
            out.numbers(record.revision());
            out.bytes(record.row());
        }
    }

    private static Map<Object, Kept> records(SavedState.Reader in) {
        Map<Object, Kept> records = new HashMap<>();
        for (int left = in.length(); left > 0; left--) {
            long revision = in.numbers(1)[0];
            byte[] bytes = in.bytes();
            List<@Nullable Object> row = RowCodec.decode(bytes).get(0);
            records.put(entity(row), new Kept((Long) Objects.requireNonNull(row.get(row.size() - 1)), revision, bytes));
        }
        return records;
    }
}
