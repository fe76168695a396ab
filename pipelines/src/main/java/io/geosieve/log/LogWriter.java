package io.geosieve.log;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a log. One thread at a time may use it.
 *
 * <p>Writers fence each other through the folder alone. A new one creates the next segment's file, which only one can do,
 * before it reads where the log ends. Each checks after every sync that its file is still the last. So whatever passed that
 * check is seen by the next writer, and a writer that was paused or cut off can commit nothing behind its back.
 */
public final class LogWriter {
    /** The open segment is sealed at this fraction of the retention's age, so that little outlives the age. */
    private static final int SEGMENTS_PER_AGE = 8;

    private final Log log;
    private final long segmentBytes;
    private final List<ByteBuffer> pending = new ArrayList<>();

    /** The number of the last file that this writer created, or 0. */
    private long claimed;

    /** Whether that file still lacks its first header, so that it can be used for another try. */
    private boolean blank;

    private @Nullable Segment segment;
    private long firstMillis;

    LogWriter(Log log, long segmentBytes) {
        this.log = log;
        this.segmentBytes = segmentBytes;
    }

    /** Opens a log that begins at offset 0 if it is new. */
    public long open() throws IOException {
        return open(0);
    }

    /**
     * Takes the log over, and returns its end. Readers then see all that earlier writers left whole. Call it again whenever
     * a failure has left the writer not {@link #isOpen open}. Only the first call takes the log from another writer.
     *
     * @param firstOffset where the log begins, if it is new
     */
    public long open(long firstOffset) throws IOException {
        segment = null;
        pending.clear();
        if (claimed == 0) {
            claim(log.numbers().stream().reduce(0L, Math::max) + 1);
        } else if (!blank) {
            checkFence();
            claim(claimed + 1);
        }
        List<Long> numbers = log.numbers();
        if (numbers.indexOf(claimed) != numbers.size() - 1) {
            throw new FencedException(log.folder);
        }
        long end = -1;
        for (int i = numbers.size() - 2; i >= 0 && end < 0; i--) {
            end = recover(numbers.get(i));
        }
        begin(end < 0 ? firstOffset : end);
        return end();
    }

    public boolean isOpen() {
        return segment != null;
    }

    /** The offset that the next entry gets. */
    public long end() {
        return current().end() + pending.size();
    }

    /** Returns the entry's offset. The entry is only held in memory until the sync, and must not change until then. */
    public long append(byte[] entry) {
        long offset = end();
        pending.add(ByteBuffer.wrap(entry));
        return offset;
    }

    /**
     * Commits the entries that were appended since the last sync, all or none. When it returns they are on the disk, and
     * readers see them.
     *
     * @throws InDoubtException if they may or may not be in the log. The writer is then not open.
     * @throws IOException of any other kind if they are not. They are forgotten, and their offsets will be used again.
     */
    public void sync() throws IOException {
        if (pending.isEmpty()) {
            return;
        }
        List<ByteBuffer> entries = List.copyOf(pending);
        pending.clear();
        if (current().bytes() >= segmentBytes) {
            roll();
        }
        checkFence();
        Segment before = current();
        Frame frame = Frame.of(before.salt(), before.end(), System.currentTimeMillis(), entries);
        boolean whole = false;
        try (FileChannel file = FileChannel.open(log.file(claimed), WRITE)) {
            try {
                log.storage.write(file, frame.bytes(), before.bytes());
            } catch (IOException e) {
                // An interrupt closes the file, and may do so after the last byte.
                whole = !file.isOpen();
                file.truncate(before.bytes());
                throw e;
            }
            whole = true;
            commit(file, before.with(frame));
        } catch (IOException e) {
            if (whole) {
                segment = null;
                throw new InDoubtException(e);
            }
            throw e;
        }
        firstMillis = before.end() == before.first() ? frame.millis() : firstMillis;
        log.wake();
    }

    /** Seals the open segment, unless it is empty, and begins another. A failure may leave the writer not open. */
    public void roll() throws IOException {
        Segment full = current();
        if (full.end() > full.first()) {
            checkFence();
            claim(claimed + 1);
            segment = null;
            begin(full.end());
        }
    }

    /**
     * Deletes the oldest segments while they are older than the age, or the log has more than the bytes. It needs no room on
     * the disk, and works while the writer is not open.
     *
     * @param keepFrom no entry at or after this offset is deleted
     */
    public void trim(Duration age, long bytes, long keepFrom) throws IOException {
        long now = System.currentTimeMillis();
        deleteOldest(now - age.toMillis(), bytes, keepFrom);
        Segment open = segment;
        if (open != null && open.end() > open.first() && now - firstMillis >= age.toMillis() / SEGMENTS_PER_AGE) {
            roll();
            deleteOldest(now - age.toMillis(), bytes, keepFrom);
        }
    }

    private void deleteOldest(long untilMillis, long bytes, long keepFrom) throws IOException {
        List<Segment> segments = log.segments();
        long size = segments.stream().mapToLong(Segment::bytes).sum();
        long firstKept = 0;
        for (int i = 0; i + 1 < segments.size(); i++) {
            Segment oldest = segments.get(i);
            if (segments.get(i + 1).first() > keepFrom || (size <= bytes && oldest.millis() > untilMillis)) {
                break;
            }
            size -= oldest.bytes();
            firstKept = segments.get(i + 1).number();
        }
        for (long number : firstKept == 0 ? List.<Long>of() : log.numbers()) {
            if (number < firstKept) {
                Files.deleteIfExists(log.file(number));
            }
        }
    }

    private Segment current() {
        if (segment == null) {
            throw new IllegalStateException("the writer of " + log.folder + " is not open");
        }
        return segment;
    }

    private void claim(long number) throws IOException {
        try {
            Files.createFile(log.file(number));
        } catch (FileAlreadyExistsException e) {
            throw new FencedException(log.folder);
        }
        claimed = number;
        blank = true;
    }

    /** Where a segment of an earlier writer ends, or -1 if it has no header. */
    private long recover(long number) throws IOException {
        try (FileChannel file = FileChannel.open(log.file(number), READ, WRITE)) {
            Segment left = Segment.read(file, log.file(number), number);
            if (left == null) {
                return -1;
            }
            long end = left.end();
            Frame.Cursor tail =
                    new Frame.Cursor(file, left.salt(), Math.max(Segment.HEADER_BYTES, left.bytes()), file.size());
            for (Frame frame = tail.next(); frame != null && frame.first() == end; frame = tail.next()) {
                // After a failed sync, Linux keeps the bytes in its cache and never tries to store them again.
                log.storage.write(file, frame.bytes(), tail.position() - frame.length());
                end = frame.end();
            }
            log.storage.sync(file);
            return end;
        }
    }

    /**
     * Two writers that open at once may find different ends. So the first offset is proposed, and is confirmed to readers only
     * after the fence was checked. A later writer adopts the last proposal that it finds.
     */
    private void begin(long first) throws IOException {
        Segment proposed = Segment.proposed(claimed, first);
        Log.syncFolder(log.folder);
        try (FileChannel file = FileChannel.open(log.file(claimed), WRITE)) {
            log.storage.write(file, proposed.encode(), 0);
            blank = false;
            commit(file, proposed.confirmed());
        }
        log.wake();
    }

    private void commit(FileChannel file, Segment header) throws IOException {
        log.storage.sync(file);
        checkFence();
        log.storage.write(file, header.encode(), 0);
        segment = header;
    }

    private void checkFence() throws IOException {
        if (!log.isLast(claimed)) {
            segment = null;
            throw new FencedException(log.folder);
        }
    }
}
