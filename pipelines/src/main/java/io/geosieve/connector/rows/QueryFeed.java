package io.geosieve.connector.rows;

import io.geosieve.connector.stream.LogFeed;
import io.geosieve.connector.stream.Messages;
import io.geosieve.connector.stream.QuerySource;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Column;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowWriter;
import io.geosieve.log.LogEntry;
import io.geosieve.model.Position;
import io.geosieve.model.RowPosition;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Reads a named query's final rows from its plan's log, as one partition of JSON records. */
final class QueryFeed extends LogFeed {
    private static final int READ_BYTES = 256 << 10;
    private static final Duration WATERMARK_INTERVAL = Duration.ofMillis(200);

    private final QueryLog log;
    private final QuerySource source;
    private final Messages messages = new Messages(StreamSource.Format.JSON);
    private final StringWriter text = new StringWriter();
    private final RowWriter json;
    private final Deque<LogEntry> entries = new ArrayDeque<>();
    private RowPosition next;
    private long watermark = Long.MIN_VALUE;
    private long watermarkNanos = System.nanoTime();

    QueryFeed(QueryLog log, QuerySource source, Position start, long startedMillis) {
        super(log, start.offset(), startedMillis);
        this.log = log;
        this.source = source;
        next = new RowPosition(start.offset(), ByteBuffer.wrap(start.memory()).getLong());
        List<Column> columns = new ArrayList<>(source.columns());
        if (!source.timed()) {
            columns.add(new Column(QuerySource.TIME, Column.Type.TIME));
        }
        json = OutputFormat.JSONL.open(text, columns, List.of());
    }

    static Position position(RowPosition place) {
        return Position.at(
                0,
                place.offset(),
                ByteBuffer.allocate(Long.BYTES).putLong(place.row()).array());
    }

    @Override
    public Optional<Delivery> poll() {
        if (entries.isEmpty()) {
            entries.addAll(read(READ_BYTES));
        }
        long arrival = entries.isEmpty() ? 0 : arrivalNanos(entries.element());
        while (!entries.isEmpty() && !messages.isFull()) {
            take(entries.remove());
        }
        if (messages.isEmpty()) {
            askForWatermark();
            return Optional.empty();
        }
        // Only CSV is ever cut into several blocks.
        List<Delivery> block = new ArrayList<>();
        messages.drain(0, arrival, 1, block::add);
        return Optional.of(block.get(0));
    }

    @Override
    public int partitionCount() {
        return 1;
    }

    @Override
    public List<Position> positions() {
        return List.of(position(next));
    }

    @Override
    public long watermark() {
        return watermark;
    }

    @Override
    protected long offsetOf(int partition) {
        return entries.isEmpty() ? readUntil() : next.offset();
    }

    private void take(LogEntry logged) {
        RowEntry entry = RowEntry.of(logged.bytes());
        if (logged.offset() > next.offset()) {
            // Without a row's number, all that is known is that each entry had a row.
            noteGap(
                    0,
                    next.rowsUntil(new RowPosition(logged.offset(), entry.firstRow()))
                            .orElse(logged.offset() - next.offset()));
        }
        next = new RowPosition(logged.offset() + 1, entry.endRow());
        watermark = Math.max(watermark, entry.watermark());
        if (entry.provisional() || !entry.hasAny(new long[] {source.tag()})) {
            return;
        }
        OffsetDateTime loggedAt = Instant.ofEpochMilli(logged.millis()).atOffset(ZoneOffset.UTC);
        text.getBuffer().setLength(0);
        entry.forEach((row, tag) -> {
            if (tag == source.tag()) {
                if (!source.timed()) {
                    row.add(source.columns().size(), loggedAt);
                }
                json.write(row);
            }
        });
        json.finish();
        messages.add(logged.offset(), ByteBuffer.wrap(text.toString().getBytes(StandardCharsets.UTF_8)));
    }

    private void askForWatermark() {
        if (System.nanoTime() - watermarkNanos >= WATERMARK_INTERVAL.toNanos()) {
            watermarkNanos = System.nanoTime();
            log.watermarks()
                    .get()
                    .filter(announced -> announced.offset() <= next.offset())
                    .ifPresent(announced -> watermark = Math.max(watermark, announced.time()));
        }
    }
}
