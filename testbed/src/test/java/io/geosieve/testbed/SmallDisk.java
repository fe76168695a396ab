package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;

/** A disk in memory that can be filled at once. It exists only within its {@link Sandbox}. */
final class SmallDisk {
    private static final long ROOMY_BYTES = 8L << 30;
    /** For what is written between measuring the disk and shrinking it. */
    private static final long SLACK_BYTES = 32 << 20;

    private final Sandbox sandbox;
    private final Path root;

    SmallDisk(Sandbox sandbox, Path root) throws IOException {
        this.sandbox = sandbox;
        this.root = Files.createDirectories(root);
        sandbox.run("mount", "-t", "tmpfs", "-o", "size=" + ROOMY_BYTES, "tmpfs", root.toString());
    }

    Path root() {
        return root;
    }

    /** Takes all free space, until the result is run. What is deleted meanwhile becomes free, as on any disk. */
    Runnable fill() {
        Path filler = root.resolve("filler");
        try {
            FileStore store = Files.getFileStore(root);
            resize(store.getTotalSpace() - store.getUnallocatedSpace() + SLACK_BYTES);
            try (InputStream zeros = Files.newInputStream(Path.of("/dev/zero"));
                    OutputStream out = Files.newOutputStream(filler)) {
                assertThatThrownBy(() -> zeros.transferTo(out)).hasMessageContaining("No space left");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return () -> {
            resize(ROOMY_BYTES);
            sandbox.run("rm", filler.toString());
        };
    }

    private void resize(long bytes) {
        sandbox.run("mount", "-o", "remount,size=" + bytes, root.toString());
    }
}
