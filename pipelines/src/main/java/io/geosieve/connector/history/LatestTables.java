package io.geosieve.connector.history;

import io.geosieve.error.InputException;
import io.geosieve.error.QueryMemoryException;
import io.geosieve.format.write.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The folder that has a history's {@link LatestTable}. Its files are numbered, and only the highest counts. One that is missing
 * or damaged costs time and no more, since it can be made again. Thread-safe.
 */
final class LatestTables {
    /** An older table is right too, so the folder is not listed for each query. */
    private static final long LIST_NANOS = 1_000_000_000;

    private final HistoryPlan layout;
    private final Path folder;
    private @Nullable LatestTable table;
    private long number;
    private long listDue = System.nanoTime();

    LatestTables(HistoryPlan plan, Path root) {
        layout = LatestTable.layout(plan);
        folder = root.resolve("_latest");
    }

    /** The newest that can be read. */
    synchronized Optional<LatestTable> current() {
        if (System.nanoTime() - listDue >= 0) {
            listDue = System.nanoTime() + LIST_NANOS;
            try {
                long highest = highest();
                if (highest != number) {
                    close();
                    listDue += LIST_NANOS;
                    number = highest;
                    table = highest == 0
                            ? null
                            : LatestTable.of(new PartFile(
                                    layout, new PartSchema(layout), List.of(path(highest)), "latest", file -> {}));
                }
            } catch (IOException | InputException e) {
                System.getLogger(LatestTables.class.getName())
                        .log(System.Logger.Level.DEBUG, "queries read the parts", e);
            }
        }
        return Optional.ofNullable(table);
    }

    /**
     * Reads from the table, and again from a newer one if it has just been replaced.
     *
     * @return empty if there is none that can be read
     */
    <T> Optional<T> read(Function<LatestTable, T> reading) {
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                return current().map(reading);
            } catch (QueryMemoryException e) {
                throw e;
            } catch (InputException e) {
                close();
            }
        }
        return Optional.empty();
    }

    /** Makes a finished file the table. */
    void replace(Path draft) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectory(folder);
        }
        long next = Math.max(
                highest() + 1, System.currentTimeMillis()); // No number comes twice, even after all were deleted.
        Files.move(draft, path(next), StandardCopyOption.ATOMIC_MOVE);
        deleteBefore(next);
    }

    /** Deletes every file that may have a record which the manifest has lost. */
    void purge(Manifest manifest) throws IOException {
        close();
        long highest = highest();
        boolean clean = current()
                .filter(newest -> newest.removed() == manifest.removed())
                .isPresent();
        if (highest > 0) {
            deleteBefore(clean ? highest : Long.MAX_VALUE);
        }
    }

    void deleteAll() throws IOException {
        deleteBefore(Long.MAX_VALUE);
    }

    /** The next use opens it again. */
    synchronized void close() {
        if (table != null) {
            table.file().close();
        }
        table = null;
        number = 0;
        listDue = System.nanoTime();
    }

    private void deleteBefore(long kept) throws IOException {
        close();
        for (long old : numbers()) {
            if (old < kept) {
                Files.deleteIfExists(path(old));
            }
        }
        Disk.sync(folder);
    }

    private long highest() throws IOException {
        return numbers().stream().max(Long::compare).orElse(0L);
    }

    private List<Long> numbers() throws IOException {
        return Files.isDirectory(folder) ? HistoryFolder.numbers(folder) : List.of();
    }

    private Path path(long of) {
        return folder.resolve(Long.toString(of));
    }
}
