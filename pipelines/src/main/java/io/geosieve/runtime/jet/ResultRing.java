package io.geosieve.runtime.jet;

import com.hazelcast.ringbuffer.Ringbuffer;
import io.geosieve.model.ResultChunk;
import io.geosieve.model.RowCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Publishes a plan's rows to its subscribers, in chunks. For one thread. */
final class ResultRing {
    private static final int CHUNK_BYTES = 64 << 10;

    /** Small, so that a subscriber of one query need not fetch much of the others'. */
    private static final int SHARED_CHUNK_BYTES = 8 << 10;

    /** Rows in quick succession share a chunk, so that tiny ones do not use up the ring. */
    private static final long CHUNK_NANOS = 10_000_000;

    private final Ringbuffer<ResultChunk> ring;
    private final boolean shared;
    private final RowCodec chunk = new RowCodec();

    /** The rows that have gone out and will be made again, and how often. */
    private final Map<List<@Nullable Object>, Integer> expected = new HashMap<>();

    private LongStream.Builder tags = LongStream.builder();
    private long next;
    private long publishedAt = System.nanoTime() - CHUNK_NANOS;

    ResultRing(Ringbuffer<ResultChunk> ring, boolean shared) {
        this.ring = ring;
        this.shared = shared;
    }

    /**
     * A restarted job makes again the rows since its snapshot. The ring tells which of them have gone out, and those are left
     * out. Else a subscriber would see a ship enter twice.
     *
     * @param saved what {@link #save} gave. Nothing, as before the first snapshot, stands for the start of the ring.
     * @param repeats false if the job cannot make the same rows again
     */
    void leaveOutRepeats(byte @Nullable [] saved, boolean repeats) {
        if (saved != null) {
            next = ByteBuffer.wrap(saved).getLong();
            expect(Arrays.copyOfRange(saved, Long.BYTES, saved.length));
        }
        long tail = ring.tailSequence();
        for (long sequence = Math.max(next, ring.headSequence()); repeats && sequence <= tail; sequence++) {
            ring.readManyAsync(sequence, 0, 1, null)
                    .toCompletableFuture()
                    .join()
                    .forEach(published -> expect(published.rows()));
        }
        next = tail + 1;
    }

    /** The tag is that of the row's query, if the plan is shared. */
    void add(List<@Nullable Object> row, long tag) {
        if (!expected.isEmpty() && expected.containsKey(row)) {
            expected.computeIfPresent(row, (same, count) -> count == 1 ? null : count - 1);
            return;
        }
        chunk.add(row);
        if (shared) {
            tags.add(tag);
        }
        if (chunk.size() >= (shared ? SHARED_CHUNK_BYTES : CHUNK_BYTES)) {
            publish();
        }
    }

    void publishIfDue() {
        if (System.nanoTime() - publishedAt >= CHUNK_NANOS) {
            publish();
        }
    }

    /** For when no row from before the restart can come any more. */
    void forget() {
        expected.clear();
    }

    byte[] save() {
        publish();
        RowCodec left = new RowCodec();
        expected.forEach((row, count) -> Collections.nCopies(count, row).forEach(left::add));
        return ByteBuffer.allocate(Long.BYTES + left.size())
                .putLong(next)
                .put(left.take())
                .array();
    }

    private void publish() {
        if (chunk.size() > 0) {
            publishedAt = System.nanoTime();
            next = ring.add(new ResultChunk(chunk.take(), tags.build().toArray())) + 1;
            tags = LongStream.builder();
        }
    }

    private void expect(byte[] rows) {
        RowCodec.decode(rows).forEach(row -> expected.merge(row, 1, Integer::sum));
    }
}
