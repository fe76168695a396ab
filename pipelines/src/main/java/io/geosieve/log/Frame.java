package io.geosieve.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one sync, under one checksum, so that they are in the log together or not at all. It is stored as its
 * length, the checksum, the first offset, the time and the number of entries, and then each entry after its length.
 */
final class Frame {
    private static final int CHECKSUM = 4;
    private static final int FIRST = 8;
    private static final int MILLIS = 16;
    private static final int COUNT = 24;
    private static final int ENTRIES = 28;

    private final ByteBuffer bytes;

    private Frame(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    static Frame of(long salt, long first, long millis, List<ByteBuffer> entries) {
        int length = ENTRIES;
        for (ByteBuffer entry : entries) {
            length = Math.addExact(length, Integer.BYTES + entry.remaining());
        }
        ByteBuffer out = ByteBuffer.allocate(length);
        out.putInt(length).putInt(0).putLong(first).putLong(millis).putInt(entries.size());
        for (ByteBuffer entry : entries) {
            out.putInt(entry.remaining()).put(entry.duplicate());
        }
        return new Frame(out.flip().putInt(CHECKSUM, checksum(salt, out)));
    }

    long first() {
        return bytes.getLong(FIRST);
    }

    long end() {
        return first() + bytes.getInt(COUNT);
    }

    long millis() {
        return bytes.getLong(MILLIS);
    }

    int length() {
        return bytes.limit();
    }

    ByteBuffer bytes() {
        return bytes.duplicate();
    }

    List<LogEntry> entries() {
        List<LogEntry> entries = new ArrayList<>();
        for (int at = ENTRIES; at < length(); at += Integer.BYTES + bytes.getInt(at)) {
            entries.add(new LogEntry(
                    first() + entries.size(), millis(), bytes.slice(at + Integer.BYTES, bytes.getInt(at))));
        }
        return entries;
    }

    private static int checksum(long salt, ByteBuffer frame) {
        CRC32C crc = new CRC32C();
        crc.update(frame.slice(FIRST, frame.limit() - FIRST));
        return (int) (crc.getValue() ^ salt);
    }

    /** Reads the frames of a segment one after another, many small ones with one call of the system. */
    static final class Cursor {
        private final FileChannel file;
        private final long salt;
        private final long limit;
        private long position;
        private ByteBuffer ahead = ByteBuffer.allocate(0);

        /** The position and the limit are in bytes. */
        Cursor(FileChannel file, long salt, long position, long limit) {
            this.file = file;
            this.salt = salt;
            this.position = position;
            this.limit = limit;
        }

        long position() {
            return position;
        }

        /** Null if no whole frame follows. */
        @Nullable
        Frame next() throws IOException {
            int length = fill(ENTRIES) ? ahead.getInt(ahead.position()) : 0;
            if (length < ENTRIES || !fill(length)) {
                return null;
            }
            ByteBuffer frame = ahead.slice(ahead.position(), length);
            if (frame.getInt(CHECKSUM) != checksum(salt, frame)) {
                return null;
            }
            ahead.position(ahead.position() + length);
            position += length;
            return new Frame(frame);
        }

        /** Each filling makes a new buffer, since the entries that were handed out still use the old one. */
        private boolean fill(int wanted) throws IOException {
            if (ahead.remaining() < wanted && wanted <= limit - position) {
                int size = wanted > ENTRIES ? Math.max(wanted + ENTRIES, 1 << 16) : 1 << 16;
                ByteBuffer more = ByteBuffer.allocate((int) Math.min(size, limit - position))
                        .put(ahead);
                for (int read = 0; read >= 0 && more.hasRemaining(); ) {
                    int at = more.position();
                    read = file.read(more.slice(at, Math.min(Storage.MOST_AT_ONCE, more.remaining())), position + at);
                    more.position(at + Math.max(0, read));
                }
                ahead = more.flip();
            }
            return ahead.remaining() >= wanted;
        }
    }
}
