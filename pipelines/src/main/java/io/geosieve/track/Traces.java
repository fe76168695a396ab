package io.geosieve.track;

import io.geosieve.error.InputException;
import io.geosieve.model.Fixes;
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
import java.util.function.Consumer;

/** Gathers the fixes of a file by entity. What outgrows its memory goes to temporary files, each sorted by entity. For one thread. */
final class Traces implements AutoCloseable {
    /** Numbers without a sign by their value, then all other ids as text. */
    static final Comparator<String> BY_ENTITY =
            Comparator.comparingInt(Traces::digits).thenComparing(Comparator.naturalOrder());

    private static final int BYTES_PER_TRACE = 200;
    private static final int BUFFER_BYTES = 1 << 16;

    private final long budget;
    private final Map<String, Trace> traces = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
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

    Traces(long budget) {
        this.budget = budget;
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
        if (bytes > budget) {
            withDisk(this::spill);
        }
    }

    /** Hands over each entity's fixes, in the order of the entities. */
    void drain(Consumer<Trace> receiver) {
        if (runs.isEmpty()) {
            for (Deque<Trace> left = takeSorted(); !left.isEmpty(); ) {
                receiver.accept(left.remove());
            }
        } else {
            withDisk(() -> merge(receiver));
        }
    }

    @Override
    public void close() {
        traces.clear();
        runs.forEach(run -> withDisk(run.file::close));
    }

    private Deque<Trace> takeSorted() {
        List<Trace> sorted = new ArrayList<>(traces.values());
        sorted.sort(Comparator.comparing(trace -> trace.entity, BY_ENTITY));
        traces.clear();
        bytes = 0;
        return new ArrayDeque<>(sorted);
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
    }

    private void merge(Consumer<Trace> receiver) throws IOException {
        spill();
        PriorityQueue<Run> next = new PriorityQueue<>(
                Comparator.<Run, String>comparing(run -> run.entity, BY_ENTITY).thenComparingInt(run -> run.number));
        for (Run run : runs) {
            if (run.advance()) {
                next.add(run);
            }
        }
        while (!next.isEmpty()) {
            Trace trace = new Trace(next.element().entity);
            while (!next.isEmpty() && next.element().entity.equals(trace.entity)) {
                Run run = next.remove();
                trace.append(run.in);
                if (run.advance()) {
                    next.add(run);
                }
            }
            receiver.accept(trace);
        }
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

    private static int digits(String id) {
        int point = id.indexOf('.');
        for (int i = 0; i < id.length(); i++) {
            if (i != point && (id.charAt(i) < '0' || id.charAt(i) > '9')) {
                return Integer.MAX_VALUE;
            }
        }
        return point < 0 ? id.length() : point;
    }
}
