package io.geosieve.connector.rows;

import io.geosieve.error.InputException;
import io.geosieve.log.Log;
import io.geosieve.model.LogWatermark;
import io.geosieve.model.RowCodec;
import io.geosieve.model.RowPosition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts each row of a plan into its log exactly once. It is for the merge's thread, which never waits for the disk here: rows
 * wait in memory while another thread syncs those before them, and a checkpoint holds those that are not on disk yet.
 *
 * <p>A checkpoint also has the log's end. A job that goes on from it finds after that end the rows that it will make
 * again, and leaves them out. It recovers from a failed write in the same way.
 */
public final class RowAppender implements AutoCloseable {
    private static final int ENTRY_BYTES = 64 << 10;

    /** Small, so that a subscriber of one query need not fetch much of the others'. */
    private static final int SHARED_ENTRY_BYTES = 8 << 10;

    /** A reader takes the entries of one sync together. */
    private static final int SYNC_BYTES = 2 << 20;

    private static final int MOST_WAITING_BYTES = 8 << 20;

    /** Rows in quick succession share a sync. */
    private static final Duration SYNC_INTERVAL = Duration.ofMillis(10);

    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Retention spares what follows the log's end at this many checkpoints, since the job may go back to any of them. */
    private static final int SPARED_CHECKPOINTS = 4;

    private final RowLog log;
    private final List<Integer> keyColumns;
    private final boolean shared;
    private final Executor disk;
    private final Consumer<RowPosition> ends;
    private final RepeatFilter repeats;

    /** The entries after {@link #end}, the oldest first. Their rows have no numbers yet. */
    private final Deque<RowEntry> waiting = new ArrayDeque<>();

    /** The log's ends at the last checkpoints, the oldest first. */
    private final Deque<Long> checkpointEnds = new ArrayDeque<>();

    private final RowCodec rows = new RowCodec();
    private LongStream.Builder tags = LongStream.builder();
    private int count;
    private boolean provisional;
    private long watermark = Long.MIN_VALUE;
    private long waitingBytes;
    private RowPosition end = RowPosition.START;
    private boolean open;
    private @Nullable String failure;

    /** What the disk's thread is doing. It gives what this thread must do then. */
    private @Nullable CompletableFuture<Runnable> task;

    private long taskNanos = System.nanoTime() - RETRY_INTERVAL.toNanos();

    /**
     * Goes on from what {@link #save} gave, or with no bytes from the start of the log.
     *
     * @param keyColumns those that tell a row's window and group
     * @param ends hears the end of the log when it is opened, and after each sync
     */
    public RowAppender(
            Log log,
            LogLimits limits,
            List<Integer> keyColumns,
            boolean shared,
            byte[] saved,
            Executor disk,
            Consumer<RowPosition> ends) {
        this.log = new RowLog(log, limits);
        this.keyColumns = keyColumns;
        this.shared = shared;
        this.disk = disk;
        this.ends = ends;
        repeats = new RepeatFilter(keyColumns);
        if (saved.length > 0) {
            restore(ByteBuffer.wrap(saved));
        }
        checkpointEnds.add(end.offset());
    }

    /** The tag is that of the row's query, if the plan is shared. */
    public void add(List<@Nullable Object> row, long tag, boolean isProvisional) {
        if (repeats.removes(row, tag, isProvisional)) {
            return;
        }
        if (isProvisional != provisional) {
            endEntry();
            provisional = isProvisional;
        }
        rows.add(row);
        count++;
        if (shared) {
            tags.add(tag);
        }
        if (rows.size() >= (shared ? SHARED_ENTRY_BYTES : ENTRY_BYTES)) {
            endEntry();
        }
    }

    /** About how much of the heap the rows take that are not on disk yet. A checkpoint copies them. */
    public long bytes() {
        return 2 * waitingBytes;
    }

    /** Any row that is added from now on and is earlier than this is late. */
    public void advance(long time) {
        watermark = Math.max(watermark, time);
    }

    /** How far event time has come at the log's end. Empty while rows wait, which will tell of it themselves. */
    public Optional<LogWatermark> watermark() {
        return isWritten() && watermark != Long.MIN_VALUE
                ? Optional.of(new LogWatermark(end.offset(), watermark))
                : Optional.empty();
    }

    /**
     * Gives the disk what is due. Call it often.
     *
     * @throws InputException if another job has taken the log over
     */
    public void step() {
        if (task != null) {
            if (!task.isDone()) {
                return;
            }
            Runnable outcome = task.join();
            task = null;
            outcome.run();
        }
        long since = System.nanoTime() - taskNanos;
        if (log.isTrimDue()) {
            long keepFrom = checkpointEnds.element();
            start(() -> {
                log.trim(keepFrom);
                return () -> {};
            });
        } else if (!open) {
            if (since >= RETRY_INTERVAL.toNanos()) {
                startOpening();
            }
        } else if (!isWritten() && (since >= SYNC_INTERVAL.toNanos() || waitingBytes >= SYNC_BYTES)) {
            startAppending();
        }
    }

    /** False while so many rows wait that the plan should make no more. */
    public boolean hasRoom() {
        return waitingBytes < MOST_WAITING_BYTES;
    }

    /** Whether every row that was added is in the log. */
    public boolean isWritten() {
        return open && count == 0 && waiting.isEmpty();
    }

    /** What keeps rows from the log now. */
    public Optional<String> problem() {
        boolean hangs = task != null && !task.isDone() && open && System.nanoTime() - taskNanos > PATIENCE.toNanos();
        return Optional.ofNullable(hangs ? "it has not answered for " + PATIENCE.toSeconds() + " s or more" : failure)
                .map(why ->
                        "its rows wait, since the data-dir cannot be written (" + why + "). Check its disk or mount");
    }

    /** For when no row from before the restart can come any more. */
    public void forgetRepeats() {
        repeats.clear();
    }

    public byte[] save() {
        endEntry();
        checkpointEnds.add(end.offset());
        if (checkpointEnds.size() > SPARED_CHECKPOINTS) {
            checkpointEnds.remove();
        }
        List<byte[]> entries = waiting.stream().map(RowEntry::toBytes).toList();
        ByteBuffer out = ByteBuffer.allocate(2 * Long.BYTES
                + repeats.savedBytes()
                + entries.stream()
                        .mapToInt(entry -> Integer.BYTES + entry.length)
                        .sum());
        repeats.save(out.putLong(end.offset()).putLong(end.row()));
        entries.forEach(entry -> out.putInt(entry.length).put(entry));
        return out.array();
    }

    /** Waits a little for the last rows to be written. Any that are not are in the last checkpoint, or will be made again. */
    @Override
    public void close() {
        long began = System.nanoTime();
        try {
            while ((open || task != null) && !isWritten() && System.nanoTime() - began < PATIENCE.toNanos()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
                step();
            }
        } catch (InputException e) {
            System.getLogger(RowAppender.class.getName()).log(System.Logger.Level.DEBUG, "the next job has begun", e);
        }
    }

    private void restore(ByteBuffer in) {
        end = new RowPosition(in.getLong(), in.getLong());
        repeats.restore(in);
        while (in.hasRemaining()) {
            int length = in.getInt();
            enqueue(RowEntry.of(in.slice(in.position(), length)));
            in.position(in.position() + length);
        }
    }

    private void endEntry() {
        if (count > 0) {
            enqueue(new RowEntry(0, count, provisional, watermark, tags.build().toArray(), rows.take()));
            tags = LongStream.builder();
            count = 0;
        }
    }

    private void enqueue(RowEntry entry) {
        waiting.add(entry);
        waitingBytes += entry.rows().length;
    }

    private void startOpening() {
        RowPosition from = end;
        start(() -> {
            RepeatFilter logged = new RepeatFilter(keyColumns);
            RowPosition found = log.open(from, logged::expect);
            ends.accept(found);
            return () -> opened(found, logged);
        });
    }

    /** The rows that wait may be among those that the log has. */
    private void opened(RowPosition found, RepeatFilter logged) {
        endEntry();
        List<RowEntry> unchecked = List.copyOf(waiting);
        waiting.clear();
        waitingBytes = 0;
        repeats.expect(logged);
        long latest = watermark;
        watermark = Long.MIN_VALUE;
        for (RowEntry entry : unchecked) {
            entry.forEach((row, tag) -> add(row, tag, entry.provisional()));
            advance(entry.watermark());
        }
        advance(latest);
        end = found;
        open = true;
        failure = isWritten() ? null : failure;
    }

    private void startAppending() {
        endEntry();
        List<RowEntry> entries = new ArrayList<>();
        long bytes = 0;
        for (Iterator<RowEntry> oldest = waiting.iterator(); oldest.hasNext() && bytes < SYNC_BYTES; ) {
            entries.add(oldest.next());
            bytes += entries.get(entries.size() - 1).rows().length;
        }
        RowPosition from = end;
        start(() -> {
            RowPosition after = log.append(from, entries);
            ends.accept(after);
            return () -> {
                entries.forEach(written -> waitingBytes -= waiting.remove().rows().length);
                end = after;
                failure = null;
            };
        });
    }

    private interface DiskWork {
        Runnable run() throws IOException;
    }

    private void start(DiskWork work) {
        taskNanos = System.nanoTime();
        task = CompletableFuture.supplyAsync(() -> attempt(work), disk);
    }

    private Runnable attempt(DiskWork work) {
        try {
            return work.run();
        } catch (IOException e) {
            boolean takenOver = log.isTakenOver(e);
            return () -> {
                open = false;
                if (takenOver) {
                    throw new InputException("another job has taken over the log of its rows", e);
                }
                failure = e instanceof NoSuchFileException
                        ? e.getMessage() + " is missing"
                        : String.valueOf(e.getMessage());
            };
        }
    }
}
