package io.geosieve.log;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a log's entries in order. It sees only committed ones, which no crash or later writer takes back. It skips those
 * that retention has deleted, which the caller sees from the offsets. One thread at a time may use it.
 */
public final class LogReader {
    private final Log log;
    private long offset;
    private Log.@Nullable Span span;

    /** The byte at which the next frame begins, in the version of the file that has this salt. */
    private long position;

    private long salt;

    LogReader(Log log, long offset) {
        this.log = log;
        this.offset = offset;
    }

    /** The offset of the next entry. */
    public long offset() {
        return offset;
    }

    /**
     * The next entries, or none at the end of the log. It stops after the first sync's entries that bring it to the bytes.
     *
     * @throws NoSuchFileException if the log is gone
     */
    public List<LogEntry> read(int bytes) throws IOException {
        List<LogEntry> entries = new ArrayList<>();
        Log.Span known = span;
        if (known != null
                && (readFrom(known, bytes, entries)
                        || log.isLast(known.segment().number()))) {
            return entries;
        }
        Log.Span found = log.find(offset);
        span = found;
        if (found != null && found.segment().first() > offset) {
            // The oldest segment that is kept may be empty.
            offset = found.segment().first();
            span = null;
            return read(bytes);
        } else if (found != null) {
            readFrom(found, bytes, entries);
        }
        return entries;
    }

    /** As {@link #read(int)}, but at the end it waits once, until a sync in this process or a {@link Log#wake}. */
    public List<LogEntry> read(int bytes, Duration longest) throws IOException {
        int seen = log.signal.getPhase();
        List<LogEntry> entries = read(bytes);
        if (!entries.isEmpty()) {
            return entries;
        }
        try {
            log.signal.awaitAdvanceInterruptibly(seen, longest.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            return entries;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        return read(bytes);
    }

    /** False if the segment has nothing more, or is gone. */
    private boolean readFrom(Log.Span from, int bytes, List<LogEntry> entries) throws IOException {
        Path path = log.file(from.segment().number());
        try (FileChannel file = FileChannel.open(path)) {
            Segment segment = Segment.read(file, path, from.segment().number());
            if (segment == null) {
                throw Segment.damaged(path, 0);
            }
            boolean sealed = from.sealedAt() != Long.MAX_VALUE;
            long end = sealed ? from.sealedAt() : segment.end();
            if (salt != segment.salt() || position == 0) {
                salt = segment.salt();
                position = offset == segment.end() ? segment.bytes() : Segment.HEADER_BYTES;
            }
            Frame.Cursor frames = new Frame.Cursor(file, salt, position, sealed ? file.size() : segment.bytes());
            for (long taken = 0; offset < end && (taken < bytes || entries.isEmpty()); ) {
                Frame frame = frames.next();
                if (frame == null) {
                    throw Segment.damaged(path, frames.position());
                } else if (frame.end() > offset) {
                    List<LogEntry> all = frame.entries();
                    entries.addAll(all.subList((int) (offset - frame.first()), all.size()));
                    offset = frame.end();
                    taken += frame.length();
                }
                position = frames.position();
            }
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            // The offset has passed what was read, so that is handed out. The next call meets the failure again.
            if (entries.isEmpty()) {
                throw e;
            }
        }
        return !entries.isEmpty();
    }
}
