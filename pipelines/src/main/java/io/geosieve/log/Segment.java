package io.geosieve.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The header of a segment file, which {@link Frame frames} follow. The writer overwrites it after each sync, and so tells
 * readers how far they may read. It is not synced itself, so after a power cut whole frames may lie beyond what it says.
 *
 * @param salt random, and new when the file is rewritten. It is part of each frame's checksum.
 * @param first the offset of the first entry
 * @param end the offset after the last committed entry
 * @param bytes where the last committed frame ends, or 0 while {@code first} is only proposed
 * @param millis when the last committed frame was written
 */
record Segment(long number, long salt, long first, long end, long bytes, long millis) {
    static final int HEADER_BYTES = 5 * Long.BYTES + Integer.BYTES;

    private static final int TRIES = 5;

    static Segment proposed(long number, long first) {
        return new Segment(number, ThreadLocalRandom.current().nextLong(), first, first, 0, 0);
    }

    Segment confirmed() {
        return new Segment(number, salt, first, first, HEADER_BYTES, 0);
    }

    boolean isConfirmed() {
        return bytes > 0;
    }

    Segment with(Frame frame) {
        return new Segment(number, salt, first, frame.end(), bytes + frame.length(), frame.millis());
    }

    ByteBuffer encode() {
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES);
        out.putLong(salt).putLong(first).putLong(end).putLong(bytes).putLong(millis);
        return out.putInt(checksum(out)).flip();
    }

    /** Null if the file was claimed and never got a header. */
    static @Nullable Segment read(FileChannel file, Path path, long number) throws IOException {
        for (int i = 0; i < TRIES; i++) {
            ByteBuffer in = ByteBuffer.allocate(HEADER_BYTES);
            if (file.read(in, 0) < HEADER_BYTES) {
                return null;
            }
            if (in.getInt(HEADER_BYTES - Integer.BYTES) == checksum(in)) {
                in.flip();
                return new Segment(number, in.getLong(), in.getLong(), in.getLong(), in.getLong(), in.getLong());
            }
            // The writer may be overwriting it at this moment.
            LockSupport.parkNanos(100_000L << (2 * i));
        }
        if (file.size() > HEADER_BYTES) {
            throw damaged(path, 0);
        }
        return null;
    }

    static IOException damaged(Path path, long position) {
        return new DamagedException(path + " is damaged at byte " + position + ". Restore it from a backup");
    }

    private static int checksum(ByteBuffer header) {
        CRC32C crc = new CRC32C();
        crc.update(header.slice(0, HEADER_BYTES - Integer.BYTES));
        return (int) crc.getValue();
    }
}
