package io.geosieve.node.catalog;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.write.Disk;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Request;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The files of layers, tables and streams, byte for byte as clients sent them. Each statement has a folder, which is in
 * {@code uploads} while pieces arrive and in {@code files} once it is whole.
 */
public final class Uploads {
    private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}-\\d+");
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    private final DataDir dir;

    public Uploads(DataDir dir) {
        this.dir = dir;
    }

    /** The id of a statement of a client's script. */
    public static String id(String script, int index) {
        String id = script + "-" + index;
        if (!ID.matcher(id).matches()) {
            throw new UsageException("the id of a script must be a UUID");
        }
        return id;
    }

    /** Where a statement's files are kept. */
    private Path folder(String id) {
        return dir.root().resolve(DataDir.FILES).resolve(id);
    }

    /** A message that calls each uploaded file by the name that its user knows. */
    public String withoutFolders(String message) {
        String separator = Pattern.quote(File.separator);
        return message.replaceAll(
                Pattern.quote(dir.root().resolve(DataDir.FILES).toString()) + separator + ID.pattern() + separator, "");
    }

    public void accept(Request.Upload piece) {
        dir.change(() -> {
            Path file = below(dir.folder(DataDir.UPLOADS).resolve(id(piece.script(), piece.index())), piece.path());
            Files.createDirectories(file.getParent());
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                if (piece.offset() < 0 || piece.offset() > channel.size()) {
                    throw new InputException("a piece of " + piece.path() + " was lost. Run the statement again");
                }
                ByteBuffer bytes = ByteBuffer.wrap(piece.bytes());
                while (bytes.hasRemaining()) {
                    channel.write(bytes, piece.offset() + bytes.position());
                }
            }
        });
    }

    /** Makes a statement's upload durable, and returns its path from the data-dir. Call it under the catalog's lock. */
    public String keep(String id, String name) {
        Path folder = folder(id);
        Path file = below(folder, name);
        dir.change(() -> {
            Path arrived = dir.folder(DataDir.UPLOADS).resolve(id);
            if (Files.exists(arrived) && !Files.exists(folder)) {
                for (Path path : DataDir.tree(arrived)) {
                    Disk.sync(path);
                }
                DataDir.move(arrived, dir.folder(DataDir.FILES).resolve(id));
            }
        });
        if (!Files.exists(file)) {
            throw new InputException("the upload of " + name + " did not reach the data-dir. Run the statement again");
        }
        return dir.root().relativize(file).toString();
    }

    /** Stores a {@link ContentsFile} where the statement's folder would be, and returns its path from the data-dir. */
    public String keepContents(String id, byte[] contents) {
        dir.change(() -> DataDir.write(dir.folder(DataDir.FILES).resolve(id), contents));
        return contentsPath(id);
    }

    /** The entry's {@link ContentsFile}, unless it has the file that its statement names, or none. */
    public Optional<Path> contentsOf(CatalogEntry entry) {
        return Optional.ofNullable(entry.file())
                .filter(contentsPath(entry.id())::equals)
                .map(dir.root()::resolve);
    }

    private static String contentsPath(String id) {
        return DataDir.FILES + "/" + id;
    }

    /** Removes a statement's files. What cannot be removed now is left to {@link #sweep}. */
    public void discard(String id) {
        try {
            dir.change(() -> {
                DataDir.delete(below(dir.folder(DataDir.UPLOADS), id));
                DataDir.delete(below(dir.folder(DataDir.FILES), id));
            });
        } catch (InputException e) {
            System.getLogger(Uploads.class.getName()).log(System.Logger.Level.DEBUG, "files are left for later", e);
        }
    }

    /** Removes what clients and members left when they died. Call it under the catalog's lock. */
    public void sweep(Set<String> idsInUse) {
        Instant old = Instant.now().minus(ABANDONED_AFTER);
        dir.change(() -> {
            for (String top : List.of(DataDir.UPLOADS, DataDir.FILES)) {
                for (Path folder : DataDir.list(dir.folder(top))) {
                    String id = folder.getFileName().toString();
                    if (ID.matcher(id).matches() && !idsInUse.contains(id) && isUntouchedSince(folder, old)) {
                        DataDir.delete(folder);
                    }
                }
            }
        });
    }

    private static boolean isUntouchedSince(Path folder, Instant time) throws IOException {
        for (Path path : DataDir.tree(folder)) {
            if (Files.getLastModifiedTime(path).toInstant().isAfter(time)) {
                return false;
            }
        }
        return true;
    }

    private static Path below(Path folder, String path) {
        if (Arrays.stream(path.split("/", -1)).anyMatch(name -> name.matches("\\.{0,2}") || name.indexOf('\0') >= 0)) {
            throw new UsageException("the name of an upload must be relative, without . or .. in it");
        }
        return folder.resolve(path);
    }
}
