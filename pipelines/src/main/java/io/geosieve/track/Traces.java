package io.geosieve.track;

import static java.util.Objects.requireNonNull;

import io.geosieve.plan.KeyOrder;
import io.geosieve.state.Reservation;
import io.geosieve.state.SpillFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Gathers the fixes of a file by entity. What outgrows its memory goes to temporary files, each sorted by entity. For one thread. */
final class Traces implements AutoCloseable {

    private static final int BYTES_PER_TRACE = 200;

    /** While an entity is followed: a fix, its place in the order, and its share of the nodes. */
    private static final int BYTES_PER_FOLLOWED_FIX = 120;

    private final Reservation memory;
    private final Map<String, Trace> traces = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private final PriorityQueue<Run> merging =
            new PriorityQueue<>(Comparator.<Run, String>comparing(run -> run.entity, KeyOrder.ASCENDING)
                    .thenComparingInt(run -> run.number));

    /** Null until the first trace is taken. */
    private @Nullable Deque<Trace> sorted;

    private long bytes;
    private long mostFollowed;

    /** One temporary file, and how far it has been read. */
    private static final class Run {
        final int number;
        final SpillFile file;
        int left;
        String entity = "";

        Run(int number, SpillFile file, int traces) {
            this.number = number;
            this.file = file;
            left = traces;
        }

        boolean advance() {
            if (left-- == 0) {
                return false;
            }
            entity = file.read(in -> new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8));
            return true;
        }
    }

    Traces(Reservation memory) {
        this.memory = memory;
    }

    void add(Fixes fixes) {
        String[] entities = fixes.entities();
        // Finding and adding each miss the cache. In loops of their own, the processor waits for several rows at once.
        Trace[] ofRow = new Trace[entities.length];
        for (int row = 0; row < entities.length; row++) {
            Trace trace = traces.get(entities[row]);
            if (trace == null) {
                trace = new Trace(entities[row]);
                traces.put(trace.entity, trace);
                bytes += BYTES_PER_TRACE;
            }
            ofRow[row] = trace;
        }
        for (int row = 0; row < ofRow.length; row++) {
            bytes += ofRow[row].add(fixes, row);
        }
        if (!memory.tryResize(bytes)) {
            spill();
        }
    }

    /** The next entity's fixes, in the order of the entities; null after the last. Nothing may be added once this was called. */
    @Nullable
    Trace next() {
        if (sorted == null) {
            if (!runs.isEmpty()) {
                beginMerge();
            }
            sorted = takeSorted();
        }
        if (!merging.isEmpty()) {
            mergeNext();
        }
        Trace next = sorted.poll();
        if (next != null) {
            reserveFor(next);
        }
        return next;
    }

    @Override
    public void close() {
        traces.clear();
        runs.forEach(run -> run.file.close());
    }

    private Deque<Trace> takeSorted() {
        List<Trace> all = new ArrayList<>(traces.values());
        all.sort(Comparator.comparing(trace -> trace.entity, KeyOrder.ASCENDING));
        traces.clear();
        bytes = 0;
        return new ArrayDeque<>(all);
    }

    /** It asks only for more than ever before, since most entities are small. */
    private void reserveFor(Trace trace) {
        long needed = (long) BYTES_PER_FOLLOWED_FIX * trace.size();
        if (needed > mostFollowed) {
            memory.resize(memory.bytes() + needed - mostFollowed);
            mostFollowed = needed;
        }
    }

    private void spill() {
        Deque<Trace> all = takeSorted();
        SpillFile file = SpillFile.of(out -> {
            for (Trace trace : all) {
                byte[] entity = trace.entity.getBytes(StandardCharsets.UTF_8);
                out.writeInt(entity.length);
                out.write(entity);
                trace.write(out);
            }
        });
        runs.add(new Run(runs.size(), file, all.size()));
        memory.resize(0);
    }

    private void beginMerge() {
        spill();
        for (Run run : runs) {
            if (run.advance()) {
                merging.add(run);
            }
        }
    }

    private void mergeNext() {
        Trace trace = new Trace(merging.element().entity);
        while (!merging.isEmpty() && merging.element().entity.equals(trace.entity)) {
            Run run = merging.remove();
            reserveFor(run.file.read(trace::append));
            if (run.advance()) {
                merging.add(run);
            }
        }
        requireNonNull(sorted).add(trace);
    }
}
