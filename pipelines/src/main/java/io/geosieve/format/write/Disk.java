package io.geosieve.format.write;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Makes what was written outlast a power cut. */
public final class Disk {
    private Disk() {}

    /** Returns once a file's bytes, or a folder's entries, are on the disk. */
    public static void sync(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }
}
