package io.geosieve.connector.rows;

import io.geosieve.log.FencedException;
import io.geosieve.log.Log;
import io.geosieve.log.LogEntry;
import io.geosieve.log.LogReader;
import io.geosieve.log.LogWriter;
import io.geosieve.model.RowPosition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * The files of a plan's log of rows, as the plan's one writer uses them. Every call waits for the disk. One thread at a time
 * may use it.
 */
final class RowLog {
    private static final long SEGMENT_BYTES = 8 << 20;
    private static final int READ_BYTES = 1 << 20;

    /** After a long stop, rows are not too old at once: subscribers and Kafka get this long to take them. */
    private static final Duration GRACE = Duration.ofMinutes(10);

    private static final Duration FOR_EVER = Duration.ofDays(1_000_000);

    private final Log log;
    private final LogWriter writer;
    private final long began = System.nanoTime();
    private long untrimmedBytes;

    RowLog(Log log) {
        this.log = log;
        writer = log.writer(SEGMENT_BYTES);
    }

    /** Takes the log over, shows the entries from a position on, and returns the end. */
    RowPosition open(RowPosition from, Consumer<RowEntry> logged) throws IOException {
        log.create();
        long end = writer.open(from.offset());
        long row = from.row();
        for (LogReader reader = log.reader(from.offset()); reader.offset() < end; ) {
            for (LogEntry entry : reader.read(READ_BYTES)) {
                RowEntry rows = RowEntry.of(entry.bytes());
                logged.accept(rows);
                row = rows.endRow();
            }
        }
        return new RowPosition(end, row);
    }

    /** Numbers the rows from the log's end on, commits them, and returns the new end. */
    RowPosition append(RowPosition end, List<RowEntry> entries) throws IOException {
        if (untrimmedBytes >= SEGMENT_BYTES) {
            trim();
        }
        long row = end.row();
        for (RowEntry entry : entries) {
            writer.append(new RowEntry(row, entry.count(), entry.provisional(), entry.tags(), entry.rows()).toBytes());
            row += entry.count();
            untrimmedBytes += entry.rows().length;
        }
        writer.sync();
        return new RowPosition(writer.end(), row);
    }

    void trim() throws IOException {
        untrimmedBytes = 0;
        boolean young = System.nanoTime() - began < GRACE.toNanos();
        writer.trim(young ? FOR_EVER : RowAppender.KEPT_FOR, RowAppender.KEPT_BYTES, Long.MAX_VALUE);
    }

    /** Whether the failure means that another job writes the log now, and not that the disk is away. */
    boolean isTakenOver(Throwable failure) {
        return failure instanceof FencedException && log.exists();
    }
}
