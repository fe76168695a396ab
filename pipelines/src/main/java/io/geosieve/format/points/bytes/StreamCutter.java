package io.geosieve.format.points.bytes;

import io.geosieve.format.Block;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Cuts an input that can only be read from front to back, at the same places as {@link FileCutter}. */
public final class StreamCutter implements Cutter {
    private final String name;
    private final InputStream in;
    private final LongSupplier position;
    private final Framing framing;
    private final Buffers buffers;
    private Window window;
    private long offset;
    private long claimed;

    /** The stream stands at its first record, which is at byte {@code start}. */
    public StreamCutter(
            String name, InputStream in, long start, LongSupplier position, Framing framing, Buffers buffers) {
        this.name = name;
        this.in = in;
        this.position = position;
        this.framing = framing;
        this.buffers = buffers;
        window = new Window(buffers.take(), 0, in::read);
        offset = start;
        claimed = start;
    }

    @Override
    public Optional<Claim> claim(long sequence, int partition) throws IOException {
        window.fill(1);
        if (window.size() == 0) {
            in.close();
            return Optional.empty();
        }
        claimed += Buffers.blockSize(sequence);
        int end = window.cut(framing, 0, (int) (claimed - offset));
        if (end == Window.TOO_LONG) {
            throw Limits.recordTooLong(name);
        }
        if (end == 0) {
            Block empty = new Span(new byte[0], 0, 0, sequence, partition, offset);
            return Optional.of(() -> empty);
        }
        Block block = buffers.lend(window.bytes(), 0, end, sequence, partition, offset);
        offset += end;
        int rest = window.size() - end;
        byte[] next = buffers.take();
        if (rest > next.length) {
            next = new byte[rest];
        }
        System.arraycopy(window.bytes(), end, next, 0, rest);
        window = new Window(next, rest, in::read);
        return Optional.of(() -> block);
    }

    @Override
    public long position() {
        return position.getAsLong();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
