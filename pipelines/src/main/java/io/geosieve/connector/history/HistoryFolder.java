package io.geosieve.connector.history;

import static java.util.Objects.requireNonNull;

import io.geosieve.error.InputException;
import io.geosieve.format.write.Disk;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A history on disk. Its top holds the files of the newest manifest and nothing else of Parquet, for other tools to read.
 * A file is written below {@code _aside}, and returns there when it is replaced, for the queries that still read it.
 */
public final class HistoryFolder {
    static final String SUFFIX = ".parquet";
    private static final String ASIDE = "_aside";
    private static final String MANIFESTS = "_manifest";
    private static final String REQUESTS = "_erase";
    private static final Pattern VERSION = Pattern.compile("\\d{1,18}");

    private final HistoryPlan plan;
    private final Path root;

    /** Another writer has committed first. */
    static final class OvertakenException extends IOException {
        OvertakenException() {
            super("another member has written meanwhile");
        }
    }

    HistoryFolder(HistoryPlan plan, Path root) {
        this.plan = plan;
        this.root = root;
    }

    public Path root() {
        return root;
    }

    /** Makes the folder, unless an earlier try has. */
    public void create(Manifest first) throws IOException {
        Files.createDirectories(root.resolve(MANIFESTS));
        for (int order : plan.orders()) {
            Files.createDirectories(place(order));
            Files.createDirectories(place(order).resolve(ASIDE));
        }
        if (versions().isEmpty()) {
            commit(first);
        }
        Disk.sync(root);
        Disk.sync(requireNonNull(root.getParent()));
    }

    /** The newest manifest. */
    public Manifest read() {
        try {
            while (true) {
                Path file = manifest(versions().stream()
                        .max(Long::compare)
                        .orElseThrow(() ->
                                new NoSuchFileException(root.resolve(MANIFESTS).toString())));
                try {
                    return Manifest.of(Files.readAllBytes(file))
                            .orElseThrow(
                                    () -> new InputException(file + " is damaged. Restore the folder from a backup"));
                } catch (NoSuchFileException replaced) {
                    Thread.onSpinWait();
                }
            }
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    /** Leaves an erasure for the writer, which removes it when no file has its records any more. */
    public void request(String name, Erasure erasure) throws IOException {
        if (!Files.isDirectory(root.resolve(REQUESTS))) {
            Files.createDirectory(root.resolve(REQUESTS));
        }
        Path draft = root.resolve(ASIDE).resolve(UUID.randomUUID() + ".draft");
        try {
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                erasure.write(out);
            }
            Disk.sync(draft);
            Files.move(draft, root.resolve(REQUESTS).resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The names of the erasures that are not finished. */
    public List<String> requests() throws IOException {
        // A folder that is away must not pass for one without requests.
        return list(root).contains(root.resolve(REQUESTS))
                ? list(root.resolve(REQUESTS)).stream()
                        .map(file -> file.getFileName().toString())
                        .filter(name -> !name.startsWith("."))
                        .toList()
                : List.of();
    }

    Erasure readRequest(String name) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(
                Files.newInputStream(root.resolve(REQUESTS).resolve(name))))) {
            return Erasure.read(in);
        }
    }

    void finishRequest(String name) throws IOException {
        Files.deleteIfExists(root.resolve(REQUESTS).resolve(name));
    }

    /** Deletes for good those of the files that are of no part of the newest manifest. */
    void deleteUnused(List<Path> aside) throws IOException {
        Set<String> needed = read().parts().stream().map(Part::name).collect(Collectors.toSet());
        for (Path file : aside) {
            if (!needed.contains(partOf(file))) {
                Files.deleteIfExists(file);
            }
        }
        for (int order : plan.orders()) {
            Disk.sync(place(order));
            Disk.sync(place(order).resolve(ASIDE));
        }
    }

    InputException failure(String verb, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? cause.getMessage() + " is missing"
                : Objects.toString(cause.getMessage(), cause.getClass().getSimpleName());
        return new InputException(
                "the history of " + plan.stream() + " in " + root + " cannot be " + verb + ": " + reason, cause);
    }

    /** Makes this the newest manifest, unless there is one of its version or later. Its new files must be synced. */
    void commit(Manifest next) throws IOException {
        for (int order : plan.orders()) {
            Disk.sync(place(order).resolve(ASIDE));
        }
        Path draft = draft();
        try {
            Files.write(draft, next.toBytes());
            Disk.sync(draft);
            claim(manifest(next.version()), draft);
        } finally {
            Files.deleteIfExists(draft);
        }
        Disk.sync(root.resolve(MANIFESTS));
        List<Long> versions = versions();
        if (versions.stream().anyMatch(version -> version > next.version())) {
            throw new OvertakenException();
        }
        for (long version : versions) {
            if (version < next.version()) {
                Files.deleteIfExists(manifest(version));
            }
        }
    }

    /** A new name for a file that is being written. One that is left behind is deleted like a replaced part. */
    Path draft() {
        return root.resolve(ASIDE).resolve(UUID.randomUUID() + ".draft");
    }

    Path live(String part, int order) {
        return place(order).resolve(part + SUFFIX);
    }

    Path aside(String part, int order) {
        return place(order).resolve(ASIDE).resolve(part + SUFFIX + ".aside");
    }

    /** Puts the files of these parts on top, or aside. Those that are there already stay. */
    void move(Collection<String> parts, boolean live) throws IOException {
        for (String part : parts) {
            for (int order : plan.orders()) {
                Path from = live ? aside(part, order) : live(part, order);
                if (Files.exists(from)) {
                    Files.move(from, live ? live(part, order) : aside(part, order), StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
    }

    /** The parts that have a file on top. */
    Set<String> onTop() throws IOException {
        Set<String> parts = new HashSet<>();
        for (int order : plan.orders()) {
            list(place(order)).stream()
                    .filter(file -> file.toString().endsWith(SUFFIX))
                    .map(HistoryFolder::partOf)
                    .forEach(parts::add);
        }
        return parts;
    }

    List<Path> setAside() throws IOException {
        List<Path> files = new ArrayList<>();
        for (int order : plan.orders()) {
            files.addAll(list(place(order).resolve(ASIDE)));
        }
        return files;
    }

    static String partOf(Path file) {
        return file.getFileName().toString().replaceFirst("\\..*", "");
    }

    /** A link fails if the name is taken, also on NFS. Where there are no links, a move looks first. */
    private static void claim(Path name, Path draft) throws IOException {
        try {
            try {
                Files.createLink(name, draft);
            } catch (FileSystemException | UnsupportedOperationException e) {
                Files.move(draft, name);
            }
        } catch (FileAlreadyExistsException e) {
            throw new OvertakenException();
        }
    }

    private Path place(int order) {
        return order == plan.entity()
                ? root
                : root.resolve("_index-" + (plan.indexes().indexOf(order) + 1));
    }

    private Path manifest(long version) {
        return root.resolve(MANIFESTS).resolve(Long.toString(version));
    }

    private List<Long> versions() throws IOException {
        return numbers(root.resolve(MANIFESTS));
    }

    /** The names in a folder that are numbers. */
    static List<Long> numbers(Path folder) throws IOException {
        return list(folder).stream()
                .map(file -> file.getFileName().toString())
                .filter(VERSION.asMatchPredicate())
                .map(Long::valueOf)
                .toList();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
