package io.geosieve.format.points.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A stream whose start can be looked at before it is read, and that counts what it has delivered. */
public final class PeekStream extends BulkStream {
    private byte[] ahead = new byte[0];
    private int next;
    private boolean ended;
    private long delivered;

    public PeekStream(InputStream in) {
        super(in);
    }

    /** The next bytes, fewer only at the end of the stream. */
    public byte[] peek(int length) throws IOException {
        int held = ahead.length - next;
        if (held < length && !ended) {
            byte[] more = Arrays.copyOfRange(ahead, next, next + length);
            int size = held + in.readNBytes(more, held, length - held);
            ended = size < length;
            ahead = ended ? Arrays.copyOf(more, size) : more;
            next = 0;
        }
        return Arrays.copyOfRange(ahead, next, Math.min(ahead.length, next + length));
    }

    public long delivered() {
        return delivered;
    }

    @Override
    protected int produce(byte[] into, int at, int length) throws IOException {
        int count = Math.min(length, ahead.length - next);
        if (count > 0) {
            System.arraycopy(ahead, next, into, at, count);
            next += count;
        } else {
            count = ended ? -1 : in.read(into, at, length);
            ended = count < 0;
        }
        delivered += Math.max(count, 0);
        return count;
    }
}
