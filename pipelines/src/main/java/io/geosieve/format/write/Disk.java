package io.geosieve.format.write;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;

/** Makes what was written outlast a power cut. */
public final class Disk {
    /** Begins the name of a file that is being written. */
    public static final String DRAFT = ".draft-";

    private Disk() {}

    /** After a crash the file is as it was, or whole. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path draft = file.resolveSibling(DRAFT + UUID.randomUUID());
        try {
            sync(Files.write(draft, content));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            sync(Objects.requireNonNull(file.getParent()));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Returns once a file's bytes, or a folder's entries, are on the disk. */
    public static void sync(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }
}
