package io.geosieve.runtime;

import io.geosieve.error.InputException;
import io.geosieve.format.write.Disk;
import io.geosieve.state.StateChunk;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.zip.CRC32;

/** The folder in which a plan's lanes park their tracks for a planned stop. A file counts only once a checkpoint names it. */
public final class ParkedState {
    private static final int END = -1;
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path folder;

    /** {@code streams} is that folder of the data-dir. */
    public ParkedState(Path streams, String planId) {
        folder = streams.resolve(URLEncoder.encode(planId + ".tracks", StandardCharsets.UTF_8));
    }

    public Path folder() {
        return folder;
    }

    /** Returns the name of the new file, which is on disk by then. */
    public String write(Iterator<StateChunk> chunks) {
        String name = UUID.randomUUID().toString();
        try (FileChannel file =
                FileChannel.open(made().resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
            while (chunks.hasNext()) {
                StateChunk chunk = chunks.next();
                out.writeInt(chunk.shard());
                CheckpointCodec.writeBytes(out, chunk.bytes());
                out.writeInt(checksum(chunk.shard(), chunk.bytes()));
            }
            out.writeInt(END);
            out.flush();
            file.force(true);
            Disk.sync(folder);
        } catch (IOException e) {
            throw new InputException("its tracks cannot be saved in " + folder + ": " + e.getMessage(), e);
        }
        return name;
    }

    /** Hands over the chunks of the wanted shards. */
    public void read(String name, IntPredicate wanted, Consumer<byte[]> chunks) {
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(Files.newInputStream(folder.resolve(name)), BUFFER_BYTES))) {
            for (int shard = in.readInt(); shard != END; shard = in.readInt()) {
                byte[] bytes = in.readNBytes(Math.max(0, in.readInt()));
                if (in.readInt() != checksum(shard, bytes)) {
                    throw new IOException("a checksum is wrong");
                }
                if (wanted.test(shard)) {
                    chunks.accept(bytes);
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    "its saved tracks " + folder.resolve(name)
                            + " are missing or damaged. Restore them, or drop the query and create it again",
                    e);
        }
    }

    /** For a plan that takes another's place. */
    public void copyFrom(ParkedState other, List<String> names) throws IOException {
        for (String name : names) {
            Disk.sync(Files.copy(other.folder.resolve(name), made().resolve(name)));
        }
        Disk.sync(folder);
    }

    /** What cannot be deleted now goes with the plan. */
    public void delete(Collection<String> names) {
        names.forEach(name -> folder.resolve(name).toFile().delete());
    }

    /** Its parent is not made: without that, this is the empty mount point of a share that has gone. */
    private Path made() throws IOException {
        if (folder.toFile().mkdir()) {
            Disk.sync(Objects.requireNonNull(folder.getParent()));
        }
        return folder;
    }

    private static int checksum(int shard, byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue() ^ shard;
    }
}
