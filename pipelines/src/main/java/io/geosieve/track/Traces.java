package io.geosieve.track;

import static java.util.Objects.requireNonNull;

import io.geosieve.error.InputException;
import io.geosieve.plan.KeyOrder;
import io.geosieve.state.Reservation;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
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
    private static final int BUFFER_BYTES = 1 << 16;

    private final Reservation memory;
    private final Map<String, Trace> traces = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private final PriorityQueue<Run> merging =
            new PriorityQueue<>(Comparator.<Run, String>comparing(run -> run.entity, KeyOrder.ASCENDING)
                    .thenComparingInt(run -> run.number));

    /** Null until the first trace is taken. */
    private @Nullable Deque<Trace> sorted;

    private long bytes;

    /** One temporary file. It has no name while it is open, so even a killed process leaves nothing. */
    private static final class Run {
        final int number;
        final FileChannel file;
        final DataInputStream in;
        int left;
        String entity = "";

        Run(int number) throws IOException {
            this.number = number;
            file = FileChannel.open(
                    Files.createTempFile("geosieve-tracks", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file), BUFFER_BYTES));
        }

        boolean advance() throws IOException {
            if (left-- == 0) {
                return false;
            }
            entity = new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
            return true;
        }
    }

    Traces(Reservation memory) {
        this.memory = memory;
    }

    void add(Fixes fixes) {
        String[] entities = fixes.entities();
        for (int row = 0; row < entities.length; row++) {
            Trace trace = traces.get(entities[row]);
            if (trace == null) {
                trace = new Trace(entities[row]);
                traces.put(trace.entity, trace);
                bytes += BYTES_PER_TRACE;
            }
            bytes += trace.add(fixes, row);
        }
        if (!memory.tryResize(bytes)) {
            withDisk(this::spill);
        }
    }

    /** The next entity's fixes, in the order of the entities; null after the last. Nothing may be added once this was called. */
    @Nullable
    Trace next() {
        if (sorted == null) {
            if (!runs.isEmpty()) {
                withDisk(this::beginMerge);
            }
            sorted = takeSorted();
        }
        if (!merging.isEmpty()) {
            withDisk(this::mergeNext);
        }
        return sorted.poll();
    }

    @Override
    public void close() {
        traces.clear();
        runs.forEach(run -> withDisk(run.file::close));
    }

    private Deque<Trace> takeSorted() {
        List<Trace> all = new ArrayList<>(traces.values());
        all.sort(Comparator.comparing(trace -> trace.entity, KeyOrder.ASCENDING));
        traces.clear();
        bytes = 0;
        return new ArrayDeque<>(all);
    }

    private void spill() throws IOException {
        Run run = new Run(runs.size());
        runs.add(run);
        run.left = traces.size();
        DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(run.file), BUFFER_BYTES));
        for (Trace trace : takeSorted()) {
            byte[] entity = trace.entity.getBytes(StandardCharsets.UTF_8);
            out.writeInt(entity.length);
            out.write(entity);
            trace.write(out);
        }
        out.flush();
        run.file.position(0);
        memory.resize(0);
    }

    private void beginMerge() throws IOException {
        spill();
        for (Run run : runs) {
            if (run.advance()) {
                merging.add(run);
            }
        }
    }

    private void mergeNext() throws IOException {
        Trace trace = new Trace(merging.element().entity);
        while (!merging.isEmpty() && merging.element().entity.equals(trace.entity)) {
            Run run = merging.remove();
            trace.append(run.in);
            if (run.advance()) {
                merging.add(run);
            }
        }
        requireNonNull(sorted).add(trace);
    }

    private interface DiskWork {
        void run() throws IOException;
    }

    private static void withDisk(DiskWork work) {
        try {
            work.run();
        } catch (IOException e) {
            throw new InputException(
                    "the fixes outgrow the heap, and cannot be sorted in " + System.getProperty("java.io.tmpdir") + ": "
                            + e.getMessage() + ". Name another folder with JAVA_OPTS=-Djava.io.tmpdir=...",
                    e);
        }
    }
}
