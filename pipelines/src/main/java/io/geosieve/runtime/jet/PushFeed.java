package io.geosieve.runtime.jet;

import com.hazelcast.ringbuffer.ReadResultSet;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.Messages;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.Position;
import io.geosieve.model.PushPiece;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads a push stream's ring as one partition, a batch to a block, and drops the batches that were sent again. */
final class PushFeed implements Feed {
    private static final long WAIT_MILLIS = 20;

    private final PushBuffer buffer;
    private final ProducerSequences senders;
    private final Messages messages;
    private final Deque<Numbered> pieces = new ArrayDeque<>();
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private @Nullable CompletableFuture<ReadResultSet<PushPiece>> reading;
    private @Nullable Delivery gathered;
    private @Nullable String loss;
    private boolean inBatch;

    /** After the last whole batch that was delivered or dropped. */
    private long offset;

    private long requested;

    private record Numbered(long offset, PushPiece piece) {}

    PushFeed(PushBuffer buffer, StreamSource.Format format, Position start) {
        this.buffer = buffer;
        offset = buffer.offsetOf(start);
        requested = offset;
        senders = ProducerSequences.of(start, offset);
        messages = new Messages(format);
        if (buffer.hasLost(start)) {
            loss = "all members stopped without saving, so the last records pushed before that may be missing";
        }
    }

    @Override
    public Optional<Delivery> poll() {
        if (pieces.isEmpty()) {
            fetch();
        }
        gathered = null;
        while (gathered == null && !pieces.isEmpty()) {
            take(pieces.remove());
        }
        return Optional.ofNullable(gathered);
    }

    @Override
    public int partitionCount() {
        return 1;
    }

    @Override
    public List<Position> positions() {
        return List.of(Position.at(0, offset, senders.toBytes(buffer.id())));
    }

    @Override
    public long quietNanos(int partition, long sinceNanos) {
        long asked = System.nanoTime();
        return pieces.isEmpty() && buffer.end() <= offset ? asked - sinceNanos : 0;
    }

    @Override
    public Optional<String> loss() {
        return Optional.ofNullable(loss);
    }

    private void fetch() {
        CompletableFuture<ReadResultSet<PushPiece>> pending = reading == null ? buffer.read(requested) : reading;
        reading = pending;
        ReadResultSet<PushPiece> read;
        try {
            read = pending.get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return;
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        reading = null;
        for (int i = 0; i < read.size(); i++) {
            if (buffer.offsetOf(read, i) != requested) {
                loss = "pushed records were overwritten before the query had started to read them";
                inBatch = false;
            }
            requested = buffer.offsetOf(read, i) + 1;
            pieces.add(new Numbered(requested - 1, read.get(i)));
        }
    }

    private void take(Numbered next) {
        PushPiece piece = next.piece();
        if (piece.first()) {
            batch.reset();
            inBatch = true;
        }
        batch.writeBytes(piece.bytes());
        if (!piece.last()) {
            return;
        }
        // The oldest batch in a ring may have lost its first pieces.
        if (inBatch && senders.admit(piece, next.offset())) {
            long age = TimeUnit.MILLISECONDS.toNanos(Math.max(0, System.currentTimeMillis() - piece.arrivalMillis()));
            messages.add(next.offset(), ByteBuffer.wrap(batch.toByteArray()));
            messages.drain(0, System.nanoTime() - age, 1, delivery -> gathered = delivery);
        }
        inBatch = false;
        offset = next.offset() + 1;
    }
}
