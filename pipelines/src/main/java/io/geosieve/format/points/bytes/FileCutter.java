package io.geosieve.format.points.bytes;

import io.geosieve.error.InputException;
import io.geosieve.format.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Cuts a plain file on many threads at once. A block holds the records that start within a fixed range of bytes. Its
 * thread reads the range, guesses that the first line in it starts a record, and finds the end from there. Only then
 * does it wait for the end of the block before, and it looks again if the guess lay within a quoted field.
 */
public final class FileCutter implements Cutter {
    private final String name;
    private final FileChannel channel;
    private final long size;
    private final Framing framing;
    private final Buffers buffers;
    private long claimed;
    private CompletableFuture<Long> lastEnd;

    /** The first record is at byte {@code start}. */
    public FileCutter(String name, Path file, long start, Framing framing, Buffers buffers) throws IOException {
        this.name = name;
        this.framing = framing;
        this.buffers = buffers;
        channel = FileChannel.open(file);
        size = channel.size();
        claimed = start;
        lastEnd = CompletableFuture.completedFuture(start);
        if (start >= size) {
            channel.close();
        }
    }

    @Override
    public Optional<Claim> claim(long sequence, int partition) {
        if (claimed >= size) {
            return Optional.empty();
        }
        long from = claimed;
        claimed = Math.min(size, from + Buffers.blockSize(sequence));
        Range range = new Range(from, claimed, lastEnd, new CompletableFuture<>());
        lastEnd = range.end();
        return Optional.of(() -> {
            try {
                return read(range, sequence, partition);
            } catch (IOException | RuntimeException | Error e) {
                range.end().completeExceptionally(e);
                throw e;
            }
        });
    }

    private record Range(long from, long to, CompletableFuture<Long> start, CompletableFuture<Long> end) {}

    private Block read(Range range, long sequence, int partition) throws IOException {
        // The byte before the range tells whether a line starts with the range.
        long base = Math.max(0, range.from() - 1);
        int target = (int) (range.to() - base);
        Window window = new Window(buffers.take(), 0, (into, at, length) -> readAt(base + at, into, at, length));
        window.fill(target + Buffers.OVERHANG);
        int guess = range.start().isDone()
                ? (int) (await(range.start()) - base)
                : Lines.after(window.bytes(), Lines.end(window.bytes(), 0, target), window.size());
        int end = window.cut(framing, guess, target);
        long offset = await(range.start());
        int start = (int) (offset - base);
        if (start != guess) {
            end = window.cut(framing, start, target);
        }
        if (end == Window.TOO_LONG) {
            throw Limits.recordTooLong(name);
        }
        range.end().complete(base + end);
        if (range.to() == size) {
            channel.close();
        }
        return start == end
                ? buffers.lend(window.bytes(), 0, 0, sequence, partition, offset)
                : buffers.lend(window.bytes(), start, end, sequence, partition, offset);
    }

    private int readAt(long position, byte[] into, int at, int length) throws IOException {
        if (position >= size) {
            return -1;
        }
        int read = channel.read(ByteBuffer.wrap(into, at, (int) Math.min(length, size - position)), position);
        if (read < 0) {
            throw new IOException("it became shorter while it was read");
        }
        return read;
    }

    private static long await(CompletableFuture<Long> place) throws IOException {
        try {
            return place.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e.getCause() instanceof InputException cause ? cause : e;
        }
    }

    @Override
    public long position() {
        return claimed;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
