package io.geosieve.connector.push;

import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.log.Log;
import io.geosieve.log.LogEntry;
import io.geosieve.model.Position;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The log of one push stream, as any member reads it. All partitions share its offsets, since each entry has a slice for
 * each. Methods throw an {@link InputException} if the folder cannot be read. Thread-safe.
 */
public final class PushLog implements StreamLog {
    private static final int MEMORY_BYTES = 2 * Long.BYTES;

    private final Path folder;
    private final Log log;

    /** It has a folder in the given one. This touches no file. */
    public PushLog(Path parent, String streamId) {
        folder = parent.resolve(URLEncoder.encode(streamId, StandardCharsets.UTF_8));
        log = new Log(folder);
    }

    /**
     * Where a reader stands in one partition.
     *
     * @param total how many records the partition had before the offset
     * @param passedBy how many went to other partitions since its last
     */
    record Place(long offset, long total, long passedBy) {
        Place after(PushEntry entry, int partition) {
            long before = entry.records(partition) == 0 ? passedBy : 0;
            return new Place(offset + 1, entry.total(partition), before + entry.following(partition));
        }

        Position toPosition(int partition) {
            byte[] memory = new byte[MEMORY_BYTES];
            ByteBuffer.wrap(memory).putLong(total).putLong(passedBy);
            return Position.at(partition, offset, memory);
        }
    }

    public Path folder() {
        return folder;
    }

    @Override
    public Log log() {
        return log;
    }

    @Override
    public List<Position> start(StreamSource source) {
        boolean latest = source.start() == StreamSource.LATEST;
        long offset = latest ? end() : first();
        List<LogEntry> read;
        try {
            read = log.reader(latest ? offset - 1 : offset).read(1);
        } catch (IOException e) {
            throw failure(e);
        }
        return IntStream.range(0, source.push().partitions())
                .mapToObj(partition -> {
                    if (read.isEmpty()) {
                        return new Place(offset, 0, 0).toPosition(partition);
                    }
                    PushEntry entry = new PushEntry(read.get(0).bytes());
                    long at = read.get(0).offset();
                    Place place = at < offset
                            ? new Place(offset, entry.total(partition), 0)
                            : new Place(at, entry.total(partition) - entry.records(partition), 0);
                    return place.toPosition(partition);
                })
                .toList();
    }

    /** Where a reader goes on. It is the position's own offset, unless that was stored in format 1. */
    @Override
    public long offsetOf(Position position) {
        return placeOf(position).offset();
    }

    @Override
    public Feed newFeed(StreamSource source, List<Position> start, long startedMillis) {
        return new PushFeed(this, source, start, startedMillis);
    }

    Place placeOf(Position position) {
        ByteBuffer memory = ByteBuffer.wrap(position.memory());
        if (memory.limit() == MEMORY_BYTES) {
            return new Place(position.offset(), memory.getLong(), memory.getLong());
        }
        try {
            return new Place(PushBufferMigration.offsetInLog(folder, position.offset()), 0, 0);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public InputException failure(IOException cause) {
        return new InputException("the stream's log cannot be read: " + reason(cause), cause);
    }

    static String reason(IOException cause) {
        return cause instanceof NoSuchFileException
                ? cause.getMessage() + " is missing"
                : cause.getMessage() == null ? cause.toString() : cause.getMessage();
    }
}
