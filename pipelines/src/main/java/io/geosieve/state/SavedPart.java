package io.geosieve.state;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * Where the chunks of a {@link StatePart} lie: a whole save, and the changes since. Each chunk is stored as its key group,
 * its length, its bytes and a checksum. A file or a tail is a row of those and an end mark.
 *
 * @param files names in the plan's {@link StateFolder}, oldest first
 * @param tail the newest chunks, which are too few for a file of their own
 * @param keyGroups those that have any chunk
 */
@SuppressWarnings("ArrayRecordComponent")
public record SavedPart(List<String> files, byte[] tail, long keyGroups) {
    private static final int END_MARK = -1;

    static final byte[] END =
            ByteBuffer.allocate(Integer.BYTES).putInt(END_MARK).array();

    /** Of chunks that lie in files alone. */
    public static SavedPart ofFiles(List<String> files) {
        return new SavedPart(files, END, KeyGroups.ALL);
    }

    public static SavedPart ofChunk(byte[] chunk) {
        Packer tail = new Packer();
        frame(KeyGroups.COMMON, chunk, tail);
        return new SavedPart(List.of(), tail.putRaw(END, 0, END.length).take(), KeyGroups.ALL);
    }

    static void frame(int keyGroup, byte[] chunk, Packer out) {
        out.putInt(keyGroup).putInt(chunk.length).putRaw(chunk, 0, chunk.length).putInt(checksum(keyGroup, chunk));
    }

    /** Hands over the chunks of the wanted key groups, and tells whether the file was whole. */
    static boolean read(InputStream file, long wanted, Consumer<byte[]> chunks) throws IOException {
        DataInputStream in = new DataInputStream(file);
        for (int group = in.readInt(); group != END_MARK; group = in.readInt()) {
            byte[] chunk = in.readNBytes(Math.max(0, in.readInt()));
            if (in.readInt() != checksum(group, chunk)) {
                return false;
            }
            if ((wanted & (1L << group)) != 0) {
                chunks.accept(chunk);
            }
        }
        return true;
    }

    void readTail(long wanted, Consumer<byte[]> chunks) {
        try {
            // The resume point that holds the tail has a checksum of its own.
            read(new ByteArrayInputStream(tail), wanted, chunks);
        } catch (IOException e) {
            throw new IllegalArgumentException("the chunks are cut short", e);
        }
    }

    private static int checksum(int keyGroup, byte[] chunk) {
        CRC32 crc = new CRC32();
        crc.update(chunk);
        return (int) crc.getValue() ^ keyGroup;
    }
}
