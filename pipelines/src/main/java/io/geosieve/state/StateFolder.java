package io.geosieve.state;

import io.geosieve.error.InputException;
import io.geosieve.error.LastingFailureException;
import io.geosieve.format.write.Disk;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The folder in the data-dir that holds a plan's resume point, and the state files that it names.
 *
 * <p>Each run of the plan {@link #claim claims} the next epoch by creating an empty file {@code EPOCH.resume}, and only then
 * reads where to go on. It writes its resume points to that file alone, and that of the highest epoch counts. So a member that
 * was paused or split off cannot replace a newer point. Nor can it delete what a newer point names: it looks for a later epoch
 * after it has written its own point and listed what to delete. If there is none, any later run starts from that point.
 */
public final class StateFolder {
    private static final String RESUME = ".resume";
    private static final Pattern RESUME_POINT = Pattern.compile("\\d{1,18}\\.resume");
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path path;

    public StateFolder(Path path) {
        this.path = path;
    }

    public Path path() {
        return path;
    }

    /** Where data-dir format 1's one resume point belongs. */
    public Path firstResumePoint() {
        return resumePoint(0);
    }

    /** Its parent is not made: without that, this is the empty mount point of a share that has gone. */
    public void create() throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectory(path);
            Disk.sync(parent());
        }
    }

    /** Takes the folder from whoever has written it so far, and returns the new epoch. */
    public long claim() {
        try {
            while (true) {
                long epoch = epochs(list()).findFirst().orElse(0L) + 1;
                try {
                    Files.createFile(resumePoint(epoch));
                } catch (FileAlreadyExistsException e) {
                    continue; // Another has just claimed it.
                }
                // Else a plan that fails again and again would fill the folder with its claims.
                Path before = resumePoint(epoch - 1);
                if (Files.exists(before) && Files.size(before) == 0) {
                    Files.deleteIfExists(before);
                }
                return epoch;
            }
        } catch (IOException e) {
            throw failure("its resume point in " + path, e);
        }
    }

    /** The newest resume point. Without a {@link #claim}, a running plan may soon delete the files that it names. */
    public byte[] read() {
        try {
            for (long epoch : epochs(list()).toList()) {
                byte[] sealed = Files.readAllBytes(resumePoint(epoch));
                int length = sealed.length - Integer.BYTES;
                if (length >= 0 && ByteBuffer.wrap(sealed).getInt(length) == checksum(sealed, length)) {
                    return Arrays.copyOf(sealed, length);
                } else if (sealed.length > 0) {
                    throw lost("its resume point " + resumePoint(epoch), "damaged");
                }
            }
        } catch (IOException e) {
            throw Files.isDirectory(path) ? unusable(e) : failure("its resume point in " + path, e);
        }
        throw lost("its resume point in " + path, "missing");
    }

    /**
     * Makes a checkpoint the resume point, and deletes all but the files that it names. Those must be synced, and no other
     * file of this epoch may be under way.
     *
     * @throws InputException if a later epoch has been claimed, or the disk fails
     */
    public void commit(long epoch, byte[] checkpoint, Collection<String> files) {
        Path draft = path.resolve(UUID.randomUUID() + ".draft");
        try {
            try {
                Disk.sync(Files.write(
                        draft,
                        ByteBuffer.allocate(checkpoint.length + Integer.BYTES)
                                .put(checkpoint)
                                .putInt(checksum(checkpoint, checkpoint.length))
                                .array()));
                Files.move(draft, resumePoint(epoch), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            Disk.sync(path);
            List<String> unused = list().stream()
                    .filter(name -> !files.contains(name) && !name.equals(epoch + RESUME))
                    .toList();
            if (epochs(list()).anyMatch(other -> other > epoch)) {
                throw new InputException("a later run of the query has taken over its state");
            }
            for (String name : unused) {
                Files.deleteIfExists(path.resolve(name));
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** For a plan that takes another's place. */
    public void copyFrom(StateFolder other, Collection<String> files) throws IOException {
        for (String name : files) {
            Disk.sync(Files.copy(other.path.resolve(name), path.resolve(name), StandardCopyOption.REPLACE_EXISTING));
        }
    }

    /** A run that is being cancelled may still add a file meanwhile, but none once the folder is gone. */
    public void delete() throws IOException {
        while (Files.isDirectory(path)) {
            try {
                for (String name : list()) {
                    Files.deleteIfExists(path.resolve(name));
                }
                Files.deleteIfExists(path);
            } catch (DirectoryNotEmptyException | NoSuchFileException e) {
                if (!path.toString().equals(e.getFile())) {
                    throw e;
                }
            }
        }
    }

    /** A text that changes when a file with content comes, goes or is replaced. */
    public String fingerprint() {
        return Stream.of(Objects.requireNonNullElse(path.toFile().listFiles(), new File[0]))
                .filter(file -> file.length() > 0)
                .map(file -> file.getName() + " " + file.length() + " " + file.lastModified())
                .sorted()
                .toList()
                .toString();
    }

    void read(String name, long keyGroups, Consumer<byte[]> chunks) {
        String what = "its state file " + path.resolve(name);
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path.resolve(name)), BUFFER_BYTES)) {
            if (!SavedPart.read(in, keyGroups, chunks)) {
                throw lost(what, "damaged");
            }
        } catch (EOFException e) {
            throw lost(what, "cut short");
        } catch (IOException e) {
            throw failure(what, e);
        }
    }

    InputException unusable(IOException e) {
        return new InputException(
                "its state cannot be kept in " + path + " ("
                        + (e instanceof NoSuchFileException ? e.getMessage() + " is missing" : e.getMessage())
                        + "). It goes on once that disk is there and has room",
                e);
    }

    /** Only a disk that is there can lack a file. */
    private InputException failure(String what, IOException e) {
        return e instanceof NoSuchFileException && Files.isDirectory(parent()) ? lost(what, "missing") : unusable(e);
    }

    private LastingFailureException lost(String what, String how) {
        return new LastingFailureException(
                what + " is " + how + ". Restore that folder from a backup, or drop the query and create it again");
    }

    private Path parent() {
        return Objects.requireNonNull(path.getParent());
    }

    private Path resumePoint(long epoch) {
        return path.resolve(epoch + RESUME);
    }

    private List<String> list() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The highest first. */
    private static Stream<Long> epochs(List<String> names) {
        return names.stream()
                .filter(RESUME_POINT.asMatchPredicate())
                .map(name -> Long.parseLong(name.substring(0, name.length() - RESUME.length())))
                .sorted(Comparator.reverseOrder());
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
