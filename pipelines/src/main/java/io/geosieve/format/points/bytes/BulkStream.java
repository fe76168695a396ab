package io.geosieve.format.points.bytes;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is made from another, and read many bytes at a time. */
public abstract class BulkStream extends InputStream {
    protected final InputStream in;

    protected BulkStream(InputStream in) {
        this.in = in;
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public final int read(byte[] into, int at, int length) throws IOException {
        int read = 0;
        while (read == 0 && length > 0) {
            read = produce(into, at, length);
        }
        return read;
    }

    /** Writes some bytes, or none to be called again, and returns their number; -1 at the end, and ever after. */
    protected abstract int produce(byte[] into, int at, int length) throws IOException;

    @Override
    public void close() throws IOException {
        in.close();
    }
}
