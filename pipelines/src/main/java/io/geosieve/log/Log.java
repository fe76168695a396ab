package io.geosieve.log;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Phaser;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of numbered segment files, which hold entries at consecutive offsets. It has one {@link LogWriter} at a time and
 * any number of {@link LogReader}s, in any process that reaches the folder.
 *
 * <p>None of these holds a thread or an open file between calls. So an idle log costs nothing, there is nothing to close,
 * and a network file system shows each call what the calls before it wrote. Thread-safe.
 */
public final class Log {
    private static final String SUFFIX = ".log";

    /** Wakes the readers in this process. Logs share these by their hash, which at worst wakes a reader in vain. */
    private static final List<Phaser> SIGNALS =
            Stream.generate(() -> new Phaser(1)).limit(1024).toList();

    final Path folder;
    final Storage storage;
    final Phaser signal;

    /** The segment that was the last when {@link #end} looked, which spares it a listing. */
    private volatile long lastNumber;

    /** This touches no file. */
    public Log(Path folder) {
        this(folder, new Storage());
    }

    Log(Path folder, Storage storage) {
        this.folder = folder;
        this.storage = storage;
        signal = SIGNALS.get(Math.floorMod(folder.hashCode(), SIGNALS.size()));
    }

    /** Makes the folder if it is missing. Its parent must exist. Nothing else makes it, so a deleted log stays deleted. */
    public void create() throws IOException {
        if (!exists()) {
            try {
                Files.createDirectory(folder);
            } catch (IOException e) {
                if (!exists()) {
                    throw e;
                }
            }
            syncFolder(Objects.requireNonNull(folder.getParent()));
        }
    }

    public boolean exists() {
        return Files.isDirectory(folder);
    }

    /** Deletes the log if it is there, which fences its writer. A call that was cut short is finished by the next. */
    public void delete() throws IOException {
        Path deleted = folder.resolveSibling(folder.getFileName() + ".deleted");
        deleteFolder(deleted);
        if (exists()) {
            Files.move(folder, deleted, StandardCopyOption.ATOMIC_MOVE);
            deleteFolder(deleted);
        }
    }

    /** A writer that is not {@link LogWriter#open open} yet. It begins a new segment when one has this many bytes. */
    public LogWriter writer(long segmentBytes) {
        return new LogWriter(this, segmentBytes);
    }

    public LogReader reader(long offset) {
        return new LogReader(this, offset);
    }

    /** The offset of the oldest entry that is kept. */
    public long start() throws IOException {
        for (long number : numbers()) {
            Segment segment = header(number);
            if (segment != null && segment.isConfirmed()) {
                return segment.first();
            }
        }
        return 0;
    }

    /** The offset after the last entry that readers see. After a crash it may rise when the next writer opens. */
    public long end() throws IOException {
        Segment known = isLast(lastNumber) ? header(lastNumber) : null;
        if (known != null && known.isConfirmed()) {
            return known.end();
        }
        Span last = find(Long.MAX_VALUE);
        lastNumber = last == null ? 0 : last.segment().number();
        return last == null ? 0 : last.segment().end();
    }

    /** Wakes the readers that wait in this process. Call it on word that a writer in another process has synced. */
    public void wake() {
        synchronized (signal) {
            signal.arrive();
        }
    }

    /**
     * Replaces each entry of the sealed segments with what the function makes of it. Offsets stay as they are, and each
     * segment changes at once or not at all. {@link LogWriter#roll} seals all that has been written. The writer and readers
     * may run meanwhile, but no other rewrite may.
     *
     * @param edit returns the entry's own buffer, unread, to leave it as it is
     */
    public void rewrite(Function<LogEntry, ByteBuffer> edit) throws IOException {
        List<Segment> segments = segments();
        Path draft = folder.resolve("rewritten");
        try {
            for (int i = 0; i + 1 < segments.size(); i++) {
                Segment next = segments.get(i + 1);
                Path file = file(segments.get(i).number());
                if (copy(segments.get(i).number(), next.first(), edit, draft)) {
                    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                    if (Files.notExists(file(next.number()))) {
                        // Retention passed both meanwhile, and the move has brought one back.
                        Files.deleteIfExists(file);
                    }
                    syncFolder(folder);
                }
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A segment, and where the next one begins. That is {@link Long#MAX_VALUE} for the last. */
    record Span(Segment segment, long sealedAt) {}

    /** The segment that holds the offset or will. If the offset is no longer kept, the oldest. Null if there is none. */
    @Nullable
    Span find(long offset) throws IOException {
        List<Long> numbers = numbers();
        Span found = null;
        for (int i = numbers.size() - 1;
                i >= 0 && (found == null || found.segment().first() > offset);
                i--) {
            Segment segment = header(numbers.get(i));
            if (segment != null && segment.isConfirmed()) {
                found = new Span(
                        segment,
                        found == null ? Long.MAX_VALUE : found.segment().first());
            }
        }
        return found;
    }

    /** The confirmed segments, the oldest first. */
    List<Segment> segments() throws IOException {
        List<Segment> segments = new ArrayList<>();
        for (long number : numbers()) {
            Segment segment = header(number);
            if (segment != null && segment.isConfirmed()) {
                segments.add(segment);
            }
        }
        return segments;
    }

    List<Long> numbers() throws IOException {
        return list(folder).stream()
                .map(path -> String.valueOf(path.getFileName()))
                .filter(name -> name.endsWith(SUFFIX) && Character.isDigit(name.charAt(0)))
                .map(name -> Long.parseLong(name, 0, name.length() - SUFFIX.length(), 10))
                .sorted()
                .toList();
    }

    /** Null if the file has none, or is gone. */
    @Nullable
    Segment header(long number) throws IOException {
        try (FileChannel file = FileChannel.open(file(number))) {
            return Segment.read(file, file(number), number);
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    Path file(long number) {
        String digits = Long.toString(number);
        return folder.resolve("0".repeat(Math.max(0, 10 - digits.length())) + digits + SUFFIX);
    }

    /** Whether the segment is there, and no later one. Retention deletes the oldest first, hence the order of the tests. */
    boolean isLast(long number) throws IOException {
        try {
            // Opening the folder makes an NFS client forget which names it has found missing.
            FileChannel.open(folder).close();
        } catch (NoSuchFileException e) {
            return false;
        }
        return !file(number + 1).toFile().exists() && file(number).toFile().exists();
    }

    static void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    /** Writes the edited segment to the draft. False if nothing changed, or the segment is gone. */
    private boolean copy(long number, long end, Function<LogEntry, ByteBuffer> edit, Path draft) throws IOException {
        try (FileChannel in = FileChannel.open(file(number));
                FileChannel out = FileChannel.open(draft, CREATE, TRUNCATE_EXISTING, WRITE)) {
            Segment old = Objects.requireNonNull(Segment.read(in, file(number), number));
            Frame.Cursor frames = new Frame.Cursor(in, old.salt(), Segment.HEADER_BYTES, in.size());
            Segment made = Segment.proposed(number, old.first()).confirmed();
            boolean changed = false;
            while (made.end() < end) {
                Frame frame = frames.next();
                if (frame == null) {
                    throw Segment.damaged(file(number), frames.position());
                }
                List<ByteBuffer> entries = frame.entries().stream().map(edit).toList();
                changed |= !entries.equals(
                        frame.entries().stream().map(LogEntry::bytes).toList());
                Frame edited = Frame.of(made.salt(), frame.first(), frame.millis(), entries);
                storage.write(out, edited.bytes(), made.bytes());
                made = made.with(edited);
            }
            // What lies after the end was never committed, and may hold what the edit takes out.
            changed |= frames.position() < in.size();
            if (changed) {
                storage.write(out, made.encode(), 0);
                storage.sync(out);
            }
            return changed;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private static void deleteFolder(Path folder) throws IOException {
        try {
            for (Path file : list(folder)) {
                Files.deleteIfExists(file);
            }
            Files.delete(folder);
        } catch (NoSuchFileException e) {
            // There is nothing to delete, or another process has just done it.
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
