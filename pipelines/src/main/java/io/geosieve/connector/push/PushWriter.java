package io.geosieve.connector.push;

import io.geosieve.connector.stream.PushSettings;
import io.geosieve.format.write.Disk;
import io.geosieve.log.FencedException;
import io.geosieve.log.InDoubtException;
import io.geosieve.log.LogEntry;
import io.geosieve.log.LogReader;
import io.geosieve.log.LogWriter;
import io.geosieve.model.BatchId;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The one writer of a push stream's log, which drops the batches that are sent again. What it knows of senders follows from
 * the log, so its successor on any member knows the same. A file beside the segments sums up the older entries. Calls take
 * turns.
 */
public final class PushWriter {
    static final long LARGEST_SEGMENT = 32 << 20;

    /** The offset up to which the log is summed up, the {@link RecentBatches} at that offset, and a checksum. */
    private static final String SENDERS_FILE = "senders";

    /** What is sealed or summed up at once is at most this part of the retention, so that little outlives it. */
    private static final int STEPS_PER_RETENTION = 8;

    /** After a long stop all records are old, so queries get this long to catch up before age deletes any. */
    private static final Duration GRACE = Duration.ofHours(1);

    private static final Duration SUMMARY_INTERVAL = Duration.ofMinutes(1);
    private static final Duration FOR_EVER = Duration.ofMillis(Long.MAX_VALUE);
    private static final Reply KEY_REUSED = new Reply.Failure(
            Kind.USAGE, "this Idempotency-Key was used for another body. Give each body a key of its own");

    private final PushLog log;
    private final long segmentBytes;
    private final long madeNanos = System.nanoTime();
    private LogWriter writer;
    private RecentBatches recent = new RecentBatches();
    private final long[] totals;

    /** The senders and totals are those of the entries before this offset. It is -1 until the file has been read. */
    private long applied = -1;

    private long lastRecordMillis = Long.MAX_VALUE;
    private long summedUpTo;
    private long summedAtNanos = System.nanoTime();
    private long bytesSinceSummary;

    /** It takes the log over at its first call. */
    public PushWriter(PushLog log, PushSettings settings) {
        this.log = log;
        segmentBytes = Math.min(LARGEST_SEGMENT, settings.logBytes() / STEPS_PER_RETENTION);
        writer = log.log().writer(segmentBytes);
        totals = new long[settings.partitions()];
    }

    /** Stores the batches with one sync, and returns a reply for each. Only one of the kind {@code IN_DOUBT} leaves open what happened. */
    public synchronized List<Reply> commit(List<PushBatch> batches) {
        try {
            open();
        } catch (IOException e) {
            return Collections.nCopies(batches.size(), failure(e));
        }
        Map<Long, BatchId> fresh = new HashMap<>();
        long[] coming = totals.clone();
        List<byte[]> entries = new ArrayList<>();
        List<Reply> replies = new ArrayList<>();
        for (PushBatch batch : batches) {
            BatchId id = batch.id();
            BatchId last = fresh.getOrDefault(id.sender(), recent.last(id.sender()));
            if (last == null || last.sequence() < id.sequence()) {
                fresh.put(id.sender(), id);
                batch.entries().forEach(entry -> entries.add(PushEntry.stamp(entry, id, coming)));
            }
            boolean reused = last != null && last.sequence() == id.sequence() && last.digest() != id.digest();
            replies.add(reused ? KEY_REUSED : Reply.Done.QUIETLY);
        }
        try {
            store(entries);
        } catch (IOException e) {
            for (int i = 0; i < batches.size(); i++) {
                if (fresh.containsKey(batches.get(i).id().sender())) {
                    replies.set(i, failure(e));
                }
            }
        }
        return replies;
    }

    /**
     * Takes the log over if need be, and applies the retention. Call it about once a second.
     *
     * @param keepFrom the offset from which the stream's history still needs the log
     */
    public synchronized void maintain(PushSettings settings, long keepFrom) throws IOException {
        Duration age = settings.logAge();
        try {
            open();
            // The last entry is always kept, since readers learn from it what they missed. So it must hold no old
            // record.
            if (System.currentTimeMillis() - lastRecordMillis > age.toMillis()) {
                PushBatch.Entry empty =
                        new PushEntry.Builder(totals.length).finish().get(0);
                writer.roll();
                store(List.of(PushEntry.stamp(empty, PushEntry.NO_SENDER, totals)));
            }
            // A writer that has been replaced must not put its older summary in place of the new one's.
            if (applied > summedUpTo
                    && applied == log.log().end()
                    && (bytesSinceSummary >= Math.min(2 * LARGEST_SEGMENT, settings.logBytes() / STEPS_PER_RETENTION)
                            || hasPassed(summedAtNanos, SUMMARY_INTERVAL, age.dividedBy(STEPS_PER_RETENTION)))) {
                sumUp();
            }
        } finally {
            // Also when the disk is full, since this makes room.
            writer.trim(
                    hasPassed(madeNanos, GRACE, age) ? age : FOR_EVER,
                    settings.logBytes(),
                    Math.min(keepFrom, summedUpTo - 1));
        }
    }

    /** Begins a new segment, so that {@link PushRecords#erase} reaches all that is stored. */
    public synchronized void seal() throws IOException {
        open();
        writer.roll();
    }

    private static boolean hasPassed(long sinceNanos, Duration one, Duration other) {
        return System.nanoTime() - sinceNanos >= Math.min(one.toNanos(), other.toNanos());
    }

    private void open() throws IOException {
        if (applied < 0) {
            readSummary(); // First, so that retention can make room on a disk that is too full to open the log.
        }
        if (!writer.isOpen()) {
            try {
                writer.open();
            } catch (FencedException e) {
                writer = log.log().writer(segmentBytes);
                writer.open();
            }
        }
        if (applied < writer.end() && applied < log.log().start()) {
            readSummary(); // Another writer has summed up and deleted what this one has not seen.
        }
        if (applied < writer.end()) {
            LogReader reader = log.log().reader(applied);
            List<LogEntry> read;
            do {
                read = reader.read(PushEntry.MOST_BYTES);
                read.forEach(entry -> apply(entry.bytes(), entry.millis()));
                applied = reader.offset();
            } while (!read.isEmpty());
        }
    }

    private void store(List<byte[]> entries) throws IOException {
        entries.forEach(writer::append);
        writer.sync();
        long now = System.currentTimeMillis();
        entries.forEach(entry -> apply(ByteBuffer.wrap(entry), now));
        applied += entries.size();
    }

    private void apply(ByteBuffer bytes, long millis) {
        PushEntry entry = new PushEntry(bytes);
        recent.add(entry.id(), millis);
        Arrays.setAll(totals, entry::total);
        lastRecordMillis = entry.records(0) + entry.following(0) == 0 ? Long.MAX_VALUE : millis;
        bytesSinceSummary += bytes.limit();
    }

    private void sumUp() throws IOException {
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES + recent.bytes() + Integer.BYTES);
        recent.write(out.putLong(applied));
        Disk.replace(file(), out.putInt(checksum(out)).array());
        summedUpTo = applied;
        summedAtNanos = System.nanoTime();
        bytesSinceSummary = 0;
    }

    private void readSummary() throws IOException {
        if (Files.exists(file())) {
            ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file()));
            if (in.limit() < Integer.BYTES || in.getInt(in.limit() - Integer.BYTES) != checksum(in)) {
                throw new IOException(file() + " is damaged. Delete it; older keys may then be forgotten");
            }
            summedUpTo = in.getLong();
            recent = RecentBatches.read(in);
        }
        // The last entry that is summed up is read again, for its totals.
        applied = Math.max(0, summedUpTo - 1);
    }

    private Path file() {
        return log.folder().resolve(SENDERS_FILE);
    }

    private static int checksum(ByteBuffer summary) {
        CRC32C crc = new CRC32C();
        crc.update(summary.slice(0, summary.limit() - Integer.BYTES));
        return (int) crc.getValue();
    }

    private Reply failure(IOException cause) {
        Kind kind = cause instanceof InDoubtException
                ? Kind.IN_DOUBT
                : cause instanceof FencedException ? Kind.UNAVAILABLE : Kind.FAILED;
        return new Reply.Failure(
                kind,
                "the stream's log " + log.folder() + " cannot be written (" + PushLog.reason(cause) + ")"
                        + (kind == Kind.FAILED ? ". Check the data-dir's disk" : ""));
    }
}
