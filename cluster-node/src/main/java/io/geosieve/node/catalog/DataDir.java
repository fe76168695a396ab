package io.geosieve.node.catalog;

import io.geosieve.error.InputException;
import io.geosieve.format.write.Disk;
import io.geosieve.format.write.OwnerOnly;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** The folder that every member reaches, and that outlives the cluster. Thread-safe. */
public final class DataDir {
    /** A folder that takes longer than this to answer a probe is taken to hang. */
    public static final Duration PATIENCE = Duration.ofSeconds(5);

    /** The folder with the logs of the queries' rows. */
    public static final String ROWS = "rows";

    static final int FORMAT = 2;
    static final String CATALOG = "catalog";
    static final String FILES = "files";
    static final String UPLOADS = "uploads";

    private static final String FORMAT_FILE = "format";
    private static final String PROBE = ".probe-";
    private static final List<String> FOLDERS =
            List.of(CATALOG, FILES, UPLOADS, ROWS, "routes", "streams", "pushed", "history");

    private final Path root;
    private final DiskWatchdog watchdog = new DiskWatchdog(PATIENCE);

    private DataDir(Path root) {
        this.root = root;
    }

    /** Something that is done to the folder. */
    public interface Change {
        void make() throws IOException;
    }

    /** Makes the folder if it is new, closes it to other users, marks one of an earlier format as ours, and refuses one of a later format. */
    public static DataDir open(Path folder) {
        DataDir dir = new DataDir(folder.toAbsolutePath().normalize());
        try {
            Files.createDirectories(dir.root);
            boolean used = FOLDERS.stream().map(dir.root::resolve).anyMatch(Files::exists);
            if (!Files.exists(dir.root.resolve(FORMAT_FILE))) {
                if (used) {
                    throw new InputException(
                            "the data-dir " + dir.root
                                    + " holds other data, or has lost its file \"format\". Name an empty folder, or restore that file");
                }
                dir.markFormat();
            } else if (dir.checkFormat() < FORMAT) {
                // What is stored from now on would be misread by the release that wrote the rest.
                dir.markFormat();
            }
            dir.folder(ROWS);
            dir.keepOthersOut();
        } catch (IOException e) {
            throw new InputException("the data-dir " + dir.root + " cannot be used: " + reason(e), e);
        }
        return dir;
    }

    public Path root() {
        return root;
    }

    /** Throws unless the folder can be written now. It waits no longer than the {@link #PATIENCE}. */
    public void check() {
        attempt(
                () -> {
                    checkFormat();
                    Files.delete(Files.createFile(root.resolve(PROBE + UUID.randomUUID())));
                },
                () -> {});
    }

    /** Call it before a read, so that no thread waits for a folder that hangs. Other faults are left to the read. */
    public void checkAnswers() {
        attempt(() -> root.resolve(FORMAT_FILE).toFile().canRead(), () -> {});
    }

    /** The complaint, while an earlier probe is still waiting for the folder. It answers from memory. */
    public Optional<String> hang() {
        return watchdog.isHung() ? Optional.of(silence()) : Optional.empty();
    }

    /** Why the folder cannot be written now, if it cannot. */
    public Optional<String> problem() {
        try {
            check();
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** Writes a file with a fresh name, which only those who share this folder can {@link #sees see} during the call. */
    public <T> T withProbe(Function<String, T> call) {
        String token = UUID.randomUUID().toString();
        Path probe = root.resolve(PROBE + token);
        change(() -> Files.createFile(probe));
        try {
            return call.apply(token);
        } finally {
            change(() -> Files.deleteIfExists(probe));
        }
    }

    public boolean sees(String token) {
        return token.matches("[\\w-]+") && Files.exists(root.resolve(PROBE + token));
    }

    /** The format file tells the folder from the empty mount point that is left when a share goes away. */
    public void change(Change change) {
        attempt(this::checkFormat, change);
    }

    private String silence() {
        return "the data-dir " + root + " has not answered for " + PATIENCE.toSeconds()
                + " s or more. Check its disk or mount";
    }

    private void attempt(Change probe, Change change) {
        try {
            if (!watchdog.completes(probe)) {
                throw new InputException(silence());
            }
            change.make();
        } catch (IOException e) {
            throw new InputException(
                    "the data-dir " + root + " cannot be written (" + reason(e) + "), so nothing was changed", e);
        }
    }

    /** One of the top folders, made if need be. */
    public Path folder(String name) throws IOException {
        Path folder = root.resolve(name);
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            Disk.sync(root);
        }
        return folder;
    }

    /** After a crash the file is as it was, or whole. */
    public static void write(Path file, byte[] content) throws IOException {
        Disk.replace(file, content);
    }

    public static void move(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        Disk.sync(Objects.requireNonNull(to.getParent()));
    }

    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    /** All that is in and below a folder, each folder after its content. */
    static List<Path> tree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Removes a folder with all that is in it, if it is there. */
    public static void delete(Path folder) throws IOException {
        for (Path path : Files.exists(folder) ? tree(folder) : List.<Path>of()) {
            Files.deleteIfExists(path);
        }
    }

    /**
     * A folder that is not ours alone, such as {@code /tmp} or a volume that root owns, keeps its mode. The folders in it
     * that hold the data are closed instead.
     */
    private void keepOthersOut() throws IOException {
        boolean ours = Files.getOwner(root).equals(Files.getOwner(root.resolve(FORMAT_FILE)))
                && list(root).stream()
                        .map(path -> String.valueOf(path.getFileName()))
                        .allMatch(name -> FOLDERS.contains(name)
                                || name.equals(FORMAT_FILE)
                                || name.startsWith(PROBE)
                                || name.startsWith(Disk.DRAFT));
        if (ours) {
            OwnerOnly.make(root);
        } else {
            for (String name : FOLDERS) {
                OwnerOnly.make(folder(name));
            }
        }
    }

    private void markFormat() throws IOException {
        write(root.resolve(FORMAT_FILE), (FORMAT + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Returns the folder's format, if this release can read it. */
    private int checkFormat() throws IOException {
        String format = Files.readString(root.resolve(FORMAT_FILE), StandardCharsets.ISO_8859_1)
                .strip();
        if (!format.matches("[1-9]\\d{0,8}")) {
            throw new InputException(
                    root.resolve(FORMAT_FILE) + " is damaged: it should hold a number. Restore it from a backup");
        }
        if (Integer.parseInt(format) > FORMAT) {
            throw new InputException("the data-dir " + root + " has format " + format
                    + ", and this release reads up to format " + FORMAT + ". Run the later release that wrote it");
        }
        return Integer.parseInt(format);
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return e.getMessage() + " is missing";
        } else if (e instanceof FileAlreadyExistsException) {
            return e.getMessage() + " is in the way";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }
}
