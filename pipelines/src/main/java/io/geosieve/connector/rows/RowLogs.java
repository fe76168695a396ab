package io.geosieve.connector.rows;

import static java.util.Objects.requireNonNull;

import io.geosieve.log.Log;
import io.geosieve.log.LogEntry;
import io.geosieve.log.LogReader;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.ResultChunk;
import io.geosieve.model.RowPosition;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder with the logs of all plans. A plan has one of its rows, and with INTO one of its commits to Kafka. Thread-safe. */
public final class RowLogs {
    private static final int REPLY_BYTES = 512 << 10;

    /** A read for a few queries of a shared plan passes over at most this much. */
    private static final int SCAN_BYTES = 16 << 20;

    private static final int MOST_READERS = 1024;

    private final Path folder;

    /** The readers that earlier reads have left, the oldest first. A new one would have to search its segment for the offset. */
    private final Deque<Paused> readers = new ArrayDeque<>();

    /** When {@link #sweep} first found each log that has no plan. */
    private final Map<String, Long> strayedNanos = new HashMap<>();

    private record Paused(String plan, LogReader reader) {}

    public RowLogs(Path folder) {
        this.folder = folder;
    }

    public Log rows(String plan) {
        return new Log(folder.resolve(rowsName(plan)));
    }

    public Log commits(String plan) {
        return new Log(folder.resolve(commitsName(plan)));
    }

    /**
     * Reads a stretch of a plan's log.
     *
     * @param published the end that its writer has told of, if it has since the cluster started
     */
    public Reply.Chunks read(Request.Read request, @Nullable RowPosition published) throws IOException {
        LogReader reader = takeReader(request.plan(), request.offset());
        List<ResultChunk> chunks = new ArrayList<>();
        RowPosition first = null;
        RowPosition next = null;
        long sent = 0;
        long scanned = 0;
        boolean more = true;
        while (more && sent < REPLY_BYTES && scanned < SCAN_BYTES) {
            List<LogEntry> entries = reader.read(REPLY_BYTES);
            more = !entries.isEmpty();
            for (LogEntry entry : entries) {
                RowEntry rows = RowEntry.of(entry.bytes());
                RowPosition position = new RowPosition(entry.offset(), rows.firstRow());
                if (next != null && next.offset() != position.offset()) {
                    // Retention has overtaken the reader. The next read tells of that.
                    return new Reply.Chunks(requireNonNull(first), chunks, next, true, published != null);
                }
                first = first == null ? position : first;
                next = new RowPosition(entry.offset() + 1, rows.endRow());
                scanned += rows.rows().length;
                if (request.tags().length == 0 || rows.hasAny(request.tags())) {
                    chunks.add(new ResultChunk(position, rows.rows(), rows.tags()));
                    sent += rows.rows().length;
                }
            }
        }
        if (first == null || next == null) {
            boolean atEnd = published != null && published.offset() == reader.offset();
            first = position(
                    atEnd
                            ? reader.offset()
                            : Math.min(reader.offset(), rows(request.plan()).end()),
                    published);
            next = first;
        }
        keepReader(request.plan(), reader);
        return new Reply.Chunks(first, chunks, next, more, published != null);
    }

    /** The end of a plan's log. It has its row's number if that is the end that the writer has told of. */
    public RowPosition end(String plan, @Nullable RowPosition published) throws IOException {
        return position(rows(plan).end(), published);
    }

    /** Deletes the logs that have belonged to none of the plans for the time of grace. */
    public synchronized void sweep(Set<String> plans, Duration grace) throws IOException {
        Set<String> strays;
        try (Stream<Path> logs = Files.list(folder)) {
            strays = logs.map(log -> String.valueOf(log.getFileName())).collect(Collectors.toCollection(HashSet::new));
        }
        plans.forEach(plan -> List.of(rowsName(plan), commitsName(plan)).forEach(strays::remove));
        strayedNanos.keySet().retainAll(strays);
        for (String stray : strays) {
            if (System.nanoTime() - strayedNanos.computeIfAbsent(stray, first -> System.nanoTime())
                    >= grace.toNanos()) {
                new Log(folder.resolve(stray)).delete();
            }
        }
    }

    private static RowPosition position(long offset, @Nullable RowPosition published) {
        return published != null && published.offset() == offset ? published : RowPosition.at(offset);
    }

    private LogReader takeReader(String plan, long offset) {
        synchronized (readers) {
            for (Iterator<Paused> newest = readers.descendingIterator(); newest.hasNext(); ) {
                Paused paused = newest.next();
                if (paused.reader().offset() == offset && paused.plan().equals(plan)) {
                    newest.remove();
                    return paused.reader();
                }
            }
        }
        return rows(plan).reader(offset);
    }

    private void keepReader(String plan, LogReader reader) {
        synchronized (readers) {
            readers.add(new Paused(plan, reader));
            if (readers.size() > MOST_READERS) {
                readers.remove();
            }
        }
    }

    private static String rowsName(String plan) {
        return URLEncoder.encode(plan, StandardCharsets.UTF_8) + ".rows";
    }

    private static String commitsName(String plan) {
        return URLEncoder.encode(plan, StandardCharsets.UTF_8) + ".commits";
    }
}
