package io.geosieve.node.streams;

import io.geosieve.error.InputException;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.state.StateFolder;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The folder {@code streams} of the data-dir: each plan's state. */
final class StreamFiles {
    private static final String FOLDER = "streams";
    private static final String PUSHED = ".pushed";

    private final DataDir dir;

    StreamFiles(DataDir dir) {
        this.dir = dir;
    }

    StateFolder state(String planId) {
        return new StateFolder(path(planId + ".state"));
    }

    /** Gives a new plan its first resume point. That may name files of the plan whose place it takes. */
    void createState(String planId, Checkpoint first, @Nullable String replaced) {
        StateFolder folder = state(planId);
        dir.change(() -> {
            dir.folder(FOLDER);
            folder.create();
            if (replaced != null) {
                folder.copyFrom(state(replaced), first.files());
            }
            folder.commit(folder.claim(), first.toBytes(), first.files());
        });
    }

    /** The plan's resume point, which no run of it that may be left can change any more. */
    Claim claimState(String planId) {
        upgrade(planId);
        StateFolder folder = state(planId);
        return new Claim(folder, folder.claim(), Checkpoint.of(folder.read()));
    }

    /** The right to change a plan's resume point, until the next run or claim. */
    record Claim(StateFolder folder, long epoch, Checkpoint checkpoint) {
        void commit() {
            folder.commit(epoch, checkpoint.toBytes(), checkpoint.files());
        }
    }

    String stateFingerprint(String planId) {
        dir.checkAnswers();
        return state(planId).fingerprint();
    }

    void deleteState(String planId) {
        upgrade(planId);
        dir.change(state(planId)::delete);
    }

    /** Format 1 has a file for the resume point and a folder for the tracks. Each step here is one rename, and can be repeated. */
    private void upgrade(String planId) {
        Path resumePoint = path(planId + ".resume");
        Path tracks = path(planId + ".tracks");
        StateFolder folder = state(planId);
        dir.change(() -> {
            if (Files.exists(resumePoint)) {
                if (Files.exists(tracks)) {
                    DataDir.move(tracks, folder.path());
                }
                folder.create();
                DataDir.move(resumePoint, folder.firstResumePoint());
            }
        });
    }

    /** What a data-dir of format 1 holds of a push stream. */
    Optional<byte[]> readPushBuffer(String streamId) {
        return read(streamId + PUSHED);
    }

    void deletePushBuffer(String streamId) {
        dir.change(() -> Files.deleteIfExists(path(streamId + PUSHED)));
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private Path path(String name) {
        return dir.root().resolve(FOLDER).resolve(URLEncoder.encode(name, StandardCharsets.UTF_8));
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
