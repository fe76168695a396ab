package io.geosieve.node.streams;

import io.geosieve.error.InputException;
import io.geosieve.model.PushPiece;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.ParkedState;
import io.geosieve.runtime.jet.PushBuffer;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/** The folder {@code streams} of the data-dir: each plan's resume point, and each push buffer as of the last planned stop. */
final class StreamFiles {
    private static final String FOLDER = "streams";
    private static final String RESUME = ".resume";
    private static final String PUSHED = ".pushed";

    private final DataDir dir;

    StreamFiles(DataDir dir) {
        this.dir = dir;
    }

    void writeResumePoint(String planId, byte[] checkpoint) {
        write(planId + RESUME, checkpoint);
    }

    byte[] readResumePoint(String planId) {
        return read(planId + RESUME)
                .orElseThrow(() -> new InputException("its resume point " + path(planId + RESUME)
                        + " is missing. Restore it, or drop the query and create it again"));
    }

    void deleteResumePoint(String planId) {
        dir.change(() -> {
            Files.deleteIfExists(path(planId + RESUME));
            DataDir.delete(parking(planId).folder());
        });
    }

    ParkedState parking(String planId) {
        return new ParkedState(dir.root().resolve(FOLDER), planId);
    }

    void copyParked(String fromPlanId, String toPlanId, List<String> names) {
        dir.change(() -> parking(toPlanId).copyFrom(parking(fromPlanId), names));
    }

    void writePushed(String streamId, PushBuffer.Saved saved) {
        int bytes = saved.pieces().stream()
                .mapToInt(piece -> 3 * Long.BYTES + 2 + Integer.BYTES + piece.bytes().length)
                .sum();
        ByteBuffer out =
                ByteBuffer.allocate(2 * Long.BYTES + bytes).putLong(saved.id()).putLong(saved.firstOffset());
        for (PushPiece piece : saved.pieces()) {
            out.putLong(piece.producer()).putLong(piece.sequence());
            out.put((byte) (piece.first() ? 1 : 0)).put((byte) (piece.last() ? 1 : 0));
            out.putLong(piece.arrivalMillis()).putInt(piece.bytes().length).put(piece.bytes());
        }
        write(streamId + PUSHED, out.array());
    }

    /** The pieces count as arriving now: the time of a stop is no lag to be made up by sampling. */
    Optional<PushBuffer.Saved> readPushed(String streamId) {
        return read(streamId + PUSHED).map(ByteBuffer::wrap).map(in -> {
            PushBuffer.Saved saved = new PushBuffer.Saved(in.getLong(), in.getLong(), new ArrayList<>());
            while (in.hasRemaining()) {
                long producer = in.getLong();
                long sequence = in.getLong();
                boolean first = in.get() != 0;
                boolean last = in.get() != 0;
                long arrival = Math.max(in.getLong(), System.currentTimeMillis());
                byte[] bytes = new byte[in.getInt()];
                in.get(bytes);
                saved.pieces().add(new PushPiece(producer, sequence, first, last, arrival, bytes));
            }
            return saved;
        });
    }

    void deletePushed(String streamId) {
        dir.change(() -> Files.deleteIfExists(path(streamId + PUSHED)));
    }

    static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private Path path(String name) {
        return dir.root().resolve(FOLDER).resolve(URLEncoder.encode(name, StandardCharsets.UTF_8));
    }

    private void write(String name, byte[] content) {
        ByteBuffer sealed = ByteBuffer.allocate(content.length + Integer.BYTES)
                .put(content)
                .putInt(checksum(content, content.length));
        dir.change(() -> {
            dir.folder(FOLDER);
            DataDir.write(path(name), sealed.array());
        });
    }

    private Optional<byte[]> read(String name) {
        dir.checkAnswers();
        byte[] sealed;
        try {
            sealed = Files.readAllBytes(path(name));
        } catch (NoSuchFileException e) {
            // Only a folder that is there can lack a file.
            dir.problem().ifPresent(problem -> {
                throw new InputException(problem);
            });
            return Optional.empty();
        } catch (IOException e) {
            throw new InputException(path(name) + " cannot be read: " + e.getMessage(), e);
        }
        int length = sealed.length - Integer.BYTES;
        if (length < 0 || ByteBuffer.wrap(sealed).getInt(length) != checksum(sealed, length)) {
            throw new InputException(path(name) + " is damaged. Restore it from a backup");
        }
        return Optional.of(Arrays.copyOf(sealed, length));
    }
}
