package io.geosieve.format.write;

import io.geosieve.error.InputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. Text goes to a hidden draft beside the target, which {@link #commit()} renames.
 * Closing without a commit, or ending the process with Ctrl-C, removes the draft and leaves an older file as it was.
 * Devices and pipes cannot be replaced, so they are written directly.
 */
public final class OutputFile implements AutoCloseable {

    private static final int MOST_LINKS = 40;
    private static final Map<String, FileDescriptor> STANDARD_STREAMS = Map.of(
            "/dev/stdout", FileDescriptor.out,
            "/dev/fd/1", FileDescriptor.out,
            "/dev/stderr", FileDescriptor.err,
            "/dev/fd/2", FileDescriptor.err);

    private final Path target;
    private final OutputStream stream;
    private final Writer writer;
    private final @Nullable Draft draft;

    private record Draft(Path path, FileChannel channel, Path destination) {}

    private OutputFile(Path target, OutputStream stream, @Nullable Draft draft) {
        this.target = target;
        this.stream = stream;
        this.writer = new Utf8Writer(stream);
        this.draft = draft;
    }

    /**
     * Opens the output, so that a run fails before its work and not after it.
     *
     * @param inputs the files and folders that the run reads; {@code -} is standard input
     * @throws InputException if the target is one of the inputs, or cannot be written
     */
    public static OutputFile create(Path target, Collection<Path> inputs) {
        try {
            InputGuard.check(target, inputs);
            if (Files.isDirectory(target)) {
                throw new IOException("it is a folder. Name a file");
            }
            Path destination = followLinks(target);
            FileDescriptor standard = STANDARD_STREAMS.get(destination.toString());
            if (standard != null) {
                return new OutputFile(target, new StandardStream(standard), null);
            }
            if (isDescriptor(destination) || (Files.exists(destination) && !Files.isRegularFile(destination))) {
                return new OutputFile(target, Files.newOutputStream(target, StandardOpenOption.APPEND), null);
            }
            Draft draft = draftFor(destination);
            return new OutputFile(target, Channels.newOutputStream(draft.channel()), draft);
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    /** UTF-8 and buffered. Leave it open: {@link #commit()} and {@link #close()} see to that. */
    public Writer writer() {
        return writer;
    }

    /** Makes what was written the content of the target. */
    public void commit() {
        try {
            writer.flush();
            if (draft != null) {
                draft.channel().force(false);
                stream.close();
                Files.move(draft.path(), draft.destination(), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
            if (draft != null) {
                Files.deleteIfExists(draft.path());
            }
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    /** The file that a link points to is replaced, not the link. It need not exist yet. */
    private static Path followLinks(Path target) throws IOException {
        Path path = target.toAbsolutePath();
        for (int links = 0; !isDescriptor(path) && Files.isSymbolicLink(path); links++) {
            if (links == MOST_LINKS) {
                throw new IOException("its links form a loop");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return path;
    }

    private static boolean isDescriptor(Path path) {
        return STANDARD_STREAMS.containsKey(path.toString()) || path.startsWith("/dev/fd") || path.startsWith("/proc");
    }

    private static Draft draftFor(Path destination) throws IOException {
        boolean replacing = Files.exists(destination);
        if (replacing && !Files.isWritable(destination)) {
            throw new AccessDeniedException(destination.toString());
        }
        Path path = destination.resolveSibling(
                ".geosieve-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
        path.toFile().deleteOnExit();
        FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        if (replacing && Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(destination));
        }
        return new Draft(path, channel, destination);
    }

    private static InputException failure(Path target, IOException e) {
        String reason = e instanceof FileSystemException refusal ? refusal.getReason() : e.getMessage();
        if (e instanceof NoSuchFileException) {
            reason = "its folder does not exist";
        } else if (e instanceof AccessDeniedException) {
            reason = "permission denied";
        }
        return new InputException(SafeText.forTerminal(target + ": cannot be written: " + reason + "."), e);
    }

    /** Shares the process's position in a redirected file, and stays open for whoever prints next. */
    private static final class StandardStream extends FileOutputStream {
        StandardStream(FileDescriptor descriptor) {
            super(descriptor);
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
