package io.geosieve.state;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.geosieve.format.write.Disk;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One member's way to the state files of one run of a plan. It writes in the background, one step after another. Once a step
 * has failed, no later one is done. Thread-safe.
 */
public final class StateStore {
    /** Has no files, so all state stays in the manifests. */
    public static final StateStore NONE = new StateStore(null);

    /** A thread that saves waits when it is so many buffers ahead of the disk. */
    private static final int MOST_PENDING = 16;

    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "geosieve-state");
        thread.setDaemon(true);
        return thread;
    });

    private final @Nullable StateFolder folder;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

    /** Work for the background. */
    public interface Step {
        void run() throws IOException;
    }

    public StateStore(@Nullable StateFolder folder) {
        this.folder = folder;
    }

    /** Does a step after all that were asked for before it. */
    @SuppressWarnings("FutureReturnValueIgnored") // The last step fails if any has.
    public void then(Step step) {
        enqueue(step);
    }

    /** Whether all steps so far are done. It throws what one of them has thrown. */
    public synchronized boolean isDone() {
        if (!last.isDone()) {
            return false;
        }
        await(last);
        return true;
    }

    boolean hasFolder() {
        return folder != null;
    }

    void read(String file, long keyGroups, Consumer<byte[]> chunks) {
        requireNonNull(folder).read(file, keyGroups, chunks);
    }

    NewFile newFile() {
        return new NewFile(requireNonNull(folder).path());
    }

    private synchronized CompletableFuture<?> enqueue(Step step) {
        last = last.thenRunAsync(
                () -> {
                    try {
                        step.run();
                    } catch (IOException e) {
                        throw requireNonNull(folder).unusable(e);
                    }
                },
                THREADS);
        return last;
    }

    private static void await(CompletableFuture<?> step) {
        try {
            step.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** A file of chunks that is being written. It is open only during a step, so a run that fails has nothing to close. */
    final class NewFile {
        private final String name = UUID.randomUUID().toString();
        private final Path parent;
        private final Path path;
        private final Deque<CompletableFuture<?>> pending = new ArrayDeque<>();
        private long bytes;

        private NewFile(Path parent) {
            this.parent = parent;
            path = parent.resolve(name);
            then(() -> Files.write(path, new byte[0], CREATE_NEW, WRITE));
        }

        String name() {
            return name;
        }

        void append(byte[] chunks) {
            bytes += chunks.length;
            pending.add(enqueue(() -> Files.write(path, chunks, APPEND)));
            if (pending.size() > MOST_PENDING) {
                await(pending.remove());
            }
        }

        /** Appends the chunks of an earlier file, whose {@link #finish} gave their length. */
        void copy(String earlier, long length) {
            bytes += length;
            then(() -> {
                try (FileChannel from = FileChannel.open(parent.resolve(earlier));
                        FileChannel to = FileChannel.open(path, APPEND)) {
                    if (from.size() < length) {
                        throw new EOFException(earlier + " is cut short");
                    }
                    for (long done = 0; done < length; ) {
                        done += from.transferTo(done, length - done, to);
                    }
                }
            });
        }

        /** Returns the length of its chunks. */
        long finish() {
            then(() -> {
                Disk.sync(Files.write(path, SavedPart.END, APPEND));
                Disk.sync(parent);
            });
            return bytes;
        }
    }
}
