package io.geosieve.connector.stream;

import io.geosieve.format.points.TextBlock;
import io.geosieve.format.points.bytes.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gathers messages into one block of text, so that they are parsed together. One thread reuses one. */
public final class Messages {
    private static final int BLOCK_BYTES = 256 << 10;

    /** A record's offset is its first message's, shifted by this, plus its byte: so no two share a random draw. */
    private static final int BYTE_BITS = 24;

    private final boolean csv;
    private byte[] bytes = new byte[0];
    private int[] starts = new int[1024];
    private long[] offsets = new long[1024];
    private int size;
    private int count;
    private int empty;
    private long sequence;

    public Messages(StreamSource.Format format) {
        csv = format == StreamSource.Format.CSV;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public boolean isFull() {
        return size >= BLOCK_BYTES;
    }

    public int count() {
        return count;
    }

    /** In bytes. */
    public int size() {
        return size;
    }

    /** Adds a message of whole records; null or empty ones are counted. */
    public void add(long offset, @Nullable ByteBuffer message) {
        int length = message == null ? 0 : message.remaining();
        if (count + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
            offsets = Arrays.copyOf(offsets, starts.length);
        }
        starts[count] = size;
        offsets[count++] = offset;
        if (message == null || length == 0) {
            empty++;
            return;
        }
        if (size + length + 1 > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (size + length + 1));
        }
        message.get(message.position(), bytes, size, length);
        int start = size;
        size += length;
        if (!csv && length > 2 && bytes[start] == '{' && (bytes[start + 1] == '\n' || bytes[start + 1] == '\r')) {
            joinLines(start);
        }
        if (bytes[size - 1] != '\n') {
            bytes[size++] = '\n';
        }
    }

    /** The blocks of what was added, which starts this afresh. They are valid until the next addition. */
    public void drain(int partition, long arrivalNanos, double fetched, Consumer<Feed.Delivery> blocks) {
        starts[count] = size;
        int first = 0;
        if (csv && hasQuote()) {
            // An open quote would swallow the messages after it, so its block ends with it.
            for (int message = 0; message < count - 1; message++) {
                if (mayEndInQuotes(starts[message], starts[message + 1])) {
                    blocks.accept(delivery(first, message + 1, partition, arrivalNanos, fetched));
                    first = message + 1;
                }
            }
        }
        blocks.accept(delivery(first, count, partition, arrivalNanos, fetched));
        size = 0;
        count = 0;
    }

    private Feed.Delivery delivery(int from, int to, int partition, long arrivalNanos, double fetched) {
        long base = offsets[from] << BYTE_BITS;
        TextBlock block = TextBlock.of(bytes, starts[from], starts[to], sequence++, partition, base);
        int emptyHere = empty;
        empty = 0;
        int lastHere = to - 1;
        LongUnaryOperator messageOf = offset -> {
            int message = lastHere;
            while (message > from && starts[message] - starts[from] > offset - base) {
                message--;
            }
            return offsets[message];
        };
        return new Feed.Delivery(block, arrivalNanos, fetched, messageOf, emptyHere, offsets[lastHere] + 1);
    }

    /** One indented object is one record. */
    private void joinLines(int start) {
        for (int at = start; at < size; at++) {
            bytes[at] = bytes[at] == '\n' || bytes[at] == '\r' ? (byte) ' ' : bytes[at];
        }
    }

    private boolean hasQuote() {
        return Words.contains(bytes, 0, size, Words.repeat('"'));
    }

    /** False only if every quote is where a quoted field has them, and the last is closed. */
    private boolean mayEndInQuotes(int from, int to) {
        boolean open = false;
        for (int at = from; at < to; at++) {
            if (bytes[at] == '"') {
                if (!open && at > from && ",;\t|\n\"".indexOf(bytes[at - 1]) < 0) {
                    return true;
                }
                open = !open;
            }
        }
        return open;
    }
}
