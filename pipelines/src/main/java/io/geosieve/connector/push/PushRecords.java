package io.geosieve.connector.push;

import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Batch;
import io.geosieve.data.IdSet;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.TextBlock;
import io.geosieve.log.LogEntry;
import io.geosieve.log.LogReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The records that a push stream's log has, as an input that ends. In a batch, a record's offset is its id: the offset of its
 * entry, and in the low bits its first byte in that. An id stays the same for as long as the log has the entry.
 */
public final class PushRecords implements PointSource {
    private static final int BYTE_BITS = 26;

    private final PushLog log;
    private final List<Long> ends;
    private final long end;
    private final Supplier<PointReader> readers;
    private final LogReader entries;
    private long sequence;

    /** The slices of several entries as one text. {@code ids} has that of each slice's first byte, by its place in the text. */
    private record Slices(TextBlock text, NavigableMap<Long, Long> ids) implements Block {
        @Override
        public long sequence() {
            return text.sequence();
        }

        @Override
        public int partition() {
            return 0;
        }
    }

    /** It reads each partition up to its offset in {@code ends}. The readers are those of the stream's text. */
    public PushRecords(PushLog log, List<Long> ends, Supplier<PointReader> readers) {
        this.log = log;
        this.ends = ends;
        this.readers = readers;
        end = Collections.max(ends);
        entries = log.log().reader(0);
    }

    /**
     * Overwrites the records with line breaks, which readers pass over. So no offset and no id changes, and it may be repeated.
     * The log must have been sealed since the records were stored.
     */
    public static void erase(PushLog log, StreamSource.Format format, IdSet ids) throws IOException {
        log.log().rewrite(entry -> {
            byte[] bytes = new byte[entry.bytes().limit()];
            entry.bytes().get(0, bytes);
            boolean csv = format == StreamSource.Format.CSV;
            for (int at = new PushEntry(entry.bytes()).start(0); at < bytes.length; ) {
                int lineEnd = lineEnd(bytes, at, csv);
                if (lineEnd > at && ids.contains(id(entry, at))) {
                    Arrays.fill(bytes, at, lineEnd, (byte) '\n');
                }
                at = lineEnd + 1;
            }
            return ByteBuffer.wrap(bytes);
        });
    }

    @Override
    public synchronized Optional<Block> nextBlock() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        NavigableMap<Long, Long> ids = new TreeMap<>();
        while (text.size() == 0) {
            List<LogEntry> read = read();
            if (read.isEmpty()) {
                return Optional.empty();
            }
            for (LogEntry stored : read) {
                PushEntry entry = new PushEntry(stored.bytes());
                for (int partition = 0; partition < ends.size(); partition++) {
                    ByteBuffer lines = entry.lines(partition);
                    if (stored.offset() < ends.get(partition) && lines.hasRemaining()) {
                        ids.put((long) text.size(), id(stored, entry.start(partition)));
                        text.write(lines.array(), lines.arrayOffset(), lines.remaining());
                    }
                }
            }
        }
        return Optional.of(new Slices(TextBlock.of(text.toByteArray(), 0, text.size(), sequence++, 0, 0), ids));
    }

    @Override
    public PointReader newReader() {
        return new Numbering(readers.get());
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    @Override
    public void close() {}

    private List<LogEntry> read() {
        try {
            return entries.offset() < end ? entries.read(PushEntry.MOST_BYTES) : List.of();
        } catch (IOException e) {
            throw log.failure(e);
        }
    }

    private static long id(LogEntry entry, int at) {
        return entry.offset() << BYTE_BITS | at;
    }

    /** The member wrote the lines, so in CSV a quote occurs only around a field, or doubled within one. */
    private static int lineEnd(byte[] bytes, int from, boolean csv) {
        boolean quoted = false;
        int at = from;
        for (; at < bytes.length && (quoted || bytes[at] != '\n'); at++) {
            quoted ^= csv && bytes[at] == '"';
        }
        return at;
    }

    /** Gives the ids to records that are read whole. A sample has no use for them. */
    private record Numbering(PointReader text) implements PointReader {
        @Override
        public void readAll(Block block, Batch batch) {
            Slices slices = (Slices) block;
            text.readAll(slices.text(), batch);
            long[] offsets = batch.offset();
            for (int row = 0; row < batch.size(); row++) {
                Map.Entry<Long, Long> slice = slices.ids().floorEntry(offsets[row]);
                offsets[row] += slice.getValue() - slice.getKey();
            }
        }

        @Override
        public void frame(Block block, Batch batch) {
            text.frame(((Slices) block).text(), batch);
        }

        @Override
        public void readPositions(Batch batch) {
            text.readPositions(batch);
        }

        @Override
        public void readValues(Batch batch) {
            text.readValues(batch);
        }

        /** It is left out of the tracks all the same, and the stream's queries list it. */
        @Override
        public void rejectWithoutEntity(long offset) {}

        @Override
        public void finish() {
            text.finish();
        }
    }
}
