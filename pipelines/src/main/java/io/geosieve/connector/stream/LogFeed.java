package io.geosieve.connector.stream;

import io.geosieve.error.InputException;
import io.geosieve.log.LogEntry;
import io.geosieve.log.LogReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What all feeds of a {@link StreamLog} share: they wait for entries, outlast a disk that is away, and note what retention took. */
public abstract class LogFeed implements Feed {
    private static final Duration WAIT = Duration.ofMillis(20);

    private final StreamLog log;
    private final LogReader reader;
    private final long startedMillis;
    private final List<Gap> gaps = new ArrayList<>();

    /** Whether the log is known to reach the place where this feed began. */
    private boolean reached;

    private @Nullable String problem;
    private long unreachableAt = System.nanoTime();

    /** {@code startedMillis} is as in {@link StreamLog#newFeed}. */
    protected LogFeed(StreamLog log, long offset, long startedMillis) {
        this.log = log;
        this.startedMillis = startedMillis;
        reader = log.log().reader(offset);
    }

    @Override
    public final long quietNanos(int partition, long sinceNanos) {
        long asked = System.nanoTime();
        long offset = offsetOf(partition);
        try {
            boolean atEnd = problem == null && offset >= reader.offset() && offset >= log.end();
            return atEnd ? Math.min(asked - sinceNanos, asked - unreachableAt) : 0;
        } catch (InputException e) {
            return 0; // The next poll reports it.
        }
    }

    @Override
    public final List<Gap> takeGaps() {
        List<Gap> taken = List.copyOf(gaps);
        gaps.clear();
        return taken;
    }

    @Override
    public final Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** The offset after what has been delivered of a partition. */
    protected abstract long offsetOf(int partition);

    /** The offset after the entries that have been read. */
    protected final long readUntil() {
        return reader.offset();
    }

    /** The next entries, of about so many bytes. None if none come within some milliseconds, or there is a problem. */
    protected final List<LogEntry> read(int bytes) {
        try {
            List<LogEntry> entries = reader.read(bytes, WAIT);
            reached |= !entries.isEmpty() || reader.offset() <= log.log().end();
            problem = reached ? null : "the stream's log ends before what was read of it. Restore it from a backup";
            return entries;
        } catch (IOException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            problem = log.failure(e).getMessage();
            unreachableAt = System.nanoTime();
            LockSupport.parkNanos(WAIT.toNanos());
            return List.of();
        }
    }

    protected final void noteGap(int partition, long records) {
        gaps.add(new Gap(partition, records));
    }

    /** When an entry arrived, on the clock of {@link System#nanoTime}. */
    protected final long arrivalNanos(LogEntry entry) {
        long age = System.currentTimeMillis() - Math.max(startedMillis, entry.millis());
        return System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(Math.max(0, age));
    }
}
