package io.geosieve.connector.push;

import io.geosieve.format.write.Disk;
import io.geosieve.log.Log;
import io.geosieve.log.LogWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Makes a log of the push buffer that a data-dir of format 1 holds. Each piece of the buffer becomes an entry at the same
 * offset, so the positions in resume points and manifests stay as they are.
 */
public final class PushBufferMigration {
    /** A file in the log's folder, with the first offset of the buffer and its end. */
    private static final String RANGE = "format-1";

    private static final int PIECES_PER_SYNC = 512;

    private PushBufferMigration() {}

    /** The log appears whole or not at all, so this may be cut short and run again. It takes the file's checked content. */
    public static void migrate(byte[] buffer, PushLog target) throws IOException {
        Path folder = target.folder().resolveSibling(target.folder().getFileName() + ".draft");
        Log draft = new Log(folder);
        draft.delete();
        draft.create();
        ByteBuffer in = ByteBuffer.wrap(buffer).position(Long.BYTES);
        LogWriter writer = draft.writer(PushWriter.LARGEST_SEGMENT);
        long first = writer.open(in.getLong());
        long[] totals = {0};
        Map<Long, Long> lastSequences = new HashMap<>();
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        // The oldest batch may have lost its first pieces.
        boolean begun = false;
        while (in.hasRemaining()) {
            long sender = in.getLong();
            long sequence = in.getLong();
            begun |= in.get() != 0;
            boolean last = in.get() != 0;
            byte[] piece = new byte[in.position(in.position() + Long.BYTES).getInt()];
            in.get(piece);
            batch.write(piece, 0, begun ? piece.length : 0);
            byte[] lines = {};
            if (last) {
                if (sequence > lastSequences.getOrDefault(sender, Long.MIN_VALUE)) {
                    lastSequences.put(sender, sequence);
                    lines = batch.toByteArray();
                }
                batch.reset();
            }
            if (writer.append(entry(lines, totals)) % PIECES_PER_SYNC == 0) {
                writer.sync();
            }
        }
        writer.sync();
        Disk.sync(Files.writeString(folder.resolve(RANGE), first + " " + writer.end()));
        // The end that readers see is synced only with the next write.
        writer.roll();
        Disk.sync(folder);
        Files.move(folder, target.folder(), StandardCopyOption.ATOMIC_MOVE);
        Disk.sync(Objects.requireNonNull(folder.getParent()));
    }

    /** After the death of all members, a position of format 1 may lie outside what was last saved. */
    static long offsetInLog(Path folder, long offset) throws IOException {
        Path file = folder.resolve(RANGE);
        if (Files.notExists(file) && Files.exists(folder)) {
            return 0;
        }
        String[] range = Files.readString(file).split(" ", -1);
        return Math.max(Long.parseLong(range[0]), Math.min(offset, Long.parseLong(range[1])));
    }

    private static byte[] entry(byte[] lines, long[] totals) {
        PushEntry.Builder builder = new PushEntry.Builder(1);
        builder.add(0, lines, lines.length, (int)
                IntStream.range(0, lines.length).filter(at -> lines[at] == '\n').count());
        return PushEntry.stamp(builder.finish().get(0), PushEntry.NO_SENDER, totals);
    }
}
