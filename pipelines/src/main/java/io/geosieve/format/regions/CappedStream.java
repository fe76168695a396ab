package io.geosieve.format.regions;

import java.io.IOException;
import java.io.InputStream;

/** Refuses to deliver more than the limit on unzipped bytes, whatever size an archive claims. */
final class CappedStream extends InputStream {
    private final InputStream in;
    private final RegionLimits limits;
    private long delivered;

    CappedStream(InputStream in, RegionLimits limits) {
        this.in = in;
        this.limits = limits;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        delivered += Math.max(0, count);
        limits.checkUnzipped(delivered);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
