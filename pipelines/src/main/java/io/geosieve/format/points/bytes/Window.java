package io.geosieve.format.points.bytes;

import java.io.IOException;
import java.util.Arrays;

/** The bytes from some place of an input on, read as far as it takes to complete a record. */
final class Window {
    /** Reads on from where the window ends, as {@link InputStream#read(byte[], int, int)} does. */
    interface Feed {
        int read(byte[] into, int at, int length) throws IOException;
    }

    static final int TOO_LONG = -1;

    private final Feed feed;
    private byte[] bytes;
    private int size;
    private boolean ended;

    Window(byte[] bytes, int size, Feed feed) {
        this.bytes = bytes;
        this.size = size;
        this.feed = feed;
    }

    byte[] bytes() {
        return bytes;
    }

    int size() {
        return size;
    }

    void fill(int wanted) throws IOException {
        if (wanted > bytes.length) {
            bytes = Arrays.copyOf(bytes, wanted + Buffers.OVERHANG);
        }
        while (size < wanted && !ended) {
            int read = feed.read(bytes, size, wanted - size);
            ended = read < 0;
            size += Math.max(read, 0);
        }
    }

    /** The first start of a record at or after {@code target}, given one at {@code start}; or {@link #TOO_LONG}. */
    int cut(Framing framing, int start, int target) throws IOException {
        if (start >= target) {
            return start;
        }
        for (int overhang = Buffers.OVERHANG; ; overhang *= 2) {
            fill(target + overhang);
            if (size < target) {
                return size;
            }
            int to = Math.min(size, target + overhang);
            boolean atEnd = to < target + overhang;
            boolean atLimit = overhang >= Limits.RECORD_BYTES;
            int end = framing.lastEnd(bytes, start, target, to, atEnd || atLimit);
            // A CR in the last place may be half of a line break.
            if (end < to - 1 || atEnd) {
                return Lines.after(bytes, end, to);
            }
            if (atLimit) {
                return TOO_LONG;
            }
        }
    }
}
