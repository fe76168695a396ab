package io.geosieve.node.streams;

import io.geosieve.connector.history.Erasure;
import io.geosieve.data.IdSet;
import io.geosieve.error.InputException;
import io.geosieve.format.write.Disk;
import io.geosieve.model.RowCodec;
import io.geosieve.node.catalog.DataDir;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Each stream's last DELETE in the data-dir. The statement takes effect when its file {@code .erasing} is written, which
 * says all that is to be done. In the end {@code .erased} takes its place, which says nothing of the records.
 */
public final class ErasureFiles {
    private static final String FOLDER = "streams";
    private static final String PENDING = ".erasing";
    private static final String FINISHED = ".erased";

    private final DataDir dir;

    /** By which a client that repeats a statement gets the same answer, and deletes nothing more. */
    public record Receipt(String statement, long records) {}

    /**
     * What is to be erased.
     *
     * @param history null for a stream that has none
     * @param logged the ids of records in a push stream's log
     * @param entities the values in the {@code column} of those whose state in running queries is meant
     */
    public record Pending(
            Receipt receipt, @Nullable Erasure history, IdSet logged, String column, Set<String> entities) {}

    private interface Reader<T> {
        T read(DataInputStream in) throws IOException;
    }

    private interface Writer {
        void write(DataOutputStream out) throws IOException;
    }

    ErasureFiles(DataDir dir) {
        this.dir = dir;
    }

    public void begin(String streamId, Pending pending) {
        write(streamId + PENDING, out -> {
            write(pending.receipt(), out);
            Erasure history = pending.history();
            out.writeBoolean(history != null);
            if (history != null) {
                history.write(out);
            }
            pending.logged().write(out);
            out.writeUTF(pending.column());
            out.write(RowCodec.encode(List.of(List.copyOf(pending.entities()))));
        });
    }

    /** That of the last erasure that is finished. */
    public Optional<Receipt> receipt(String streamId) {
        return read(streamId + FINISHED, ErasureFiles::receipt);
    }

    /** The ids of the streams that have a pending erasure. */
    public List<String> unfinished() {
        dir.checkAnswers();
        try (Stream<Path> files = Files.exists(path("")) ? Files.list(path("")) : Stream.empty()) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(PENDING))
                    .map(name -> name.substring(0, name.length() - PENDING.length()))
                    .toList();
        } catch (IOException e) {
            throw new InputException(path("") + " cannot be read: " + e.getMessage(), e);
        }
    }

    /** For a stream that is dropped. */
    public void delete(String streamId) {
        dir.change(() -> {
            Files.deleteIfExists(path(streamId + PENDING));
            Files.deleteIfExists(path(streamId + FINISHED));
        });
    }

    public Optional<Pending> pending(String streamId) {
        return read(
                streamId + PENDING,
                in -> new Pending(
                        receipt(in),
                        in.readBoolean() ? Erasure.read(in) : null,
                        IdSet.read(in),
                        in.readUTF(),
                        RowCodec.decode(in.readAllBytes()).get(0).stream()
                                .map(String::valueOf)
                                .collect(Collectors.toSet())));
    }

    public void finish(String streamId, Receipt receipt) {
        write(streamId + FINISHED, out -> write(receipt, out));
        dir.change(() -> {
            Files.deleteIfExists(path(streamId + PENDING));
            Disk.sync(path(""));
        });
    }

    private static Receipt receipt(DataInputStream in) throws IOException {
        return new Receipt(in.readUTF(), in.readLong());
    }

    private static void write(Receipt receipt, DataOutputStream out) throws IOException {
        out.writeUTF(receipt.statement());
        out.writeLong(receipt.records());
    }

    /** Gzip has a checksum, so a damaged file erases no wrong records. */
    private void write(String name, Writer content) {
        dir.change(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
                content.write(out);
            }
            DataDir.write(dir.folder(FOLDER).resolve(name), bytes.toByteArray());
        });
    }

    private <T> Optional<T> read(String name, Reader<T> content) {
        dir.check();
        if (!Files.exists(path(name))) {
            return Optional.empty();
        }
        try (InputStream in = new GZIPInputStream(Files.newInputStream(path(name)))) {
            return Optional.of(content.read(new DataInputStream(new ByteArrayInputStream(in.readAllBytes()))));
        } catch (IOException e) {
            throw new InputException(
                    path(name) + " cannot be read (" + e.getMessage()
                            + "). If it is damaged, remove it and run the last DELETE again",
                    e);
        }
    }

    private Path path(String name) {
        return dir.root().resolve(FOLDER).resolve(name);
    }
}
