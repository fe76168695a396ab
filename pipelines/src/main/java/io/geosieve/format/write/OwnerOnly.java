package io.geosieve.format.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Keeps other users out of a file or folder, on a file system that has POSIX modes. */
public final class OwnerOnly {
    private static final Set<PosixFilePermission> OWNER = PosixFilePermissions.fromString("rwx------");

    private OwnerOnly() {}

    public static boolean is(Path path) throws IOException {
        return !path.getFileSystem().supportedFileAttributeViews().contains("posix")
                || OWNER.containsAll(Files.getPosixFilePermissions(path));
    }

    /** The owner's own rights stay as they are. */
    public static void make(Path path) throws IOException {
        if (!is(path)) {
            Set<PosixFilePermission> rights = Files.getPosixFilePermissions(path);
            rights.retainAll(OWNER);
            Files.setPosixFilePermissions(path, rights);
        }
    }
}
