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
 * The files of a plan's log of rows, as the plan's one writer uses them. Its calls wait for the disk. One thread at a time
 * may use it.
 */
final class RowLog {
    private static final long MOST_SEGMENT_BYTES = 8 << 20;
    private static final Duration LONGEST_TRIM_INTERVAL = Duration.ofMinutes(1);

    /** Retention deletes whole segments, so it is applied in steps of at most this fraction of its limits. */
    private static final int STEPS = 8;

    private static final int READ_BYTES = 1 << 20;

    private final Log log;
    private final LogLimits limits;
    private final long segmentBytes;
    private final LogWriter writer;
    private long untrimmedBytes;
    private long trimmedNanos = System.nanoTime();

    RowLog(Log log, LogLimits limits) {
        this.log = log;
        this.limits = limits;
        segmentBytes = Math.min(MOST_SEGMENT_BYTES, limits.bytes() / STEPS);
        writer = log.writer(segmentBytes);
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
        long row = end.row();
        for (RowEntry entry : entries) {
            writer.append(entry.numberedFrom(row).toBytes());
            row += entry.count();
            untrimmedBytes += entry.rows().length;
        }
        writer.sync();
        return new RowPosition(writer.end(), row);
    }

    /** It touches no file. */
    boolean isTrimDue() {
        long since = System.nanoTime() - trimmedNanos;
        return untrimmedBytes > segmentBytes
                || since >= LONGEST_TRIM_INTERVAL.toNanos()
                || since / 1_000_000 >= limits.age().toMillis() / STEPS;
    }

    /** Applies the retention to the entries before an offset. */
    void trim(long keepFrom) throws IOException {
        untrimmedBytes = 0;
        trimmedNanos = System.nanoTime();
        writer.trim(limits.age(), limits.bytes(), keepFrom);
    }

    /** Whether the failure means that another job writes the log now, and not that the disk is away. */
    boolean isTakenOver(Throwable failure) {
        return failure instanceof FencedException && log.exists();
    }
}
