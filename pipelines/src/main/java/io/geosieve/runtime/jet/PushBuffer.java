package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.ringbuffer.OverflowPolicy;
import com.hazelcast.ringbuffer.ReadResultSet;
import com.hazelcast.ringbuffer.Ringbuffer;
import io.geosieve.error.InputException;
import io.geosieve.model.GridNames;
import io.geosieve.model.Position;
import io.geosieve.model.PushBatch;
import io.geosieve.model.PushPiece;
import io.geosieve.model.PushRing;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * The ring of a push stream. A ring overwrites its oldest item without a word, so a batch is refused unless it fits
 * ahead of every plan's resume point. Thread-safe.
 */
public final class PushBuffer {
    /** Room for one batch from each of 32 members, which may all find the same place free. */
    private static final int SLACK = 32 * PushBatch.MOST_BYTES / PushPiece.MOST_BYTES;

    private final Ringbuffer<PushPiece> ring;
    private final PushRing life;

    /** What a planned stop keeps of a ring. */
    public record Saved(long id, long firstOffset, List<PushPiece> pieces) {}

    private PushBuffer(HazelcastInstance member, String streamId, PushRing life) {
        this.ring = member.getRingbuffer(GridNames.pushed(streamId));
        this.life = life;
    }

    /** Opens the ring. The first member to do so fills it with what was saved. */
    public static PushBuffer open(HazelcastInstance member, String streamId, Supplier<Optional<Saved>> saved) {
        IMap<String, PushRing> lives = member.getMap(GridNames.PUSH_RINGS);
        String name = GridNames.pushed(streamId);
        PushRing life = lives.get(name);
        if (life == null) {
            lives.lock(name);
            try {
                life = lives.get(name);
                if (life == null) {
                    life = load(member.getRingbuffer(name), saved.get());
                    lives.set(name, life);
                }
            } finally {
                lives.unlock(name);
            }
        }
        return new PushBuffer(member, streamId, life);
    }

    /** A ring that has been opened. */
    static PushBuffer of(HazelcastInstance member, String streamId) {
        return open(member, streamId, () -> {
            throw new InputException("the stream's buffer is not open yet");
        });
    }

    /** The ids of the streams whose rings are open. */
    public static List<String> opened(HazelcastInstance member) {
        return member.<String, PushRing>getMap(GridNames.PUSH_RINGS).keySet().stream()
                .map(name -> name.substring(GridNames.pushed("").length()))
                .toList();
    }

    public static void destroy(HazelcastInstance member, String streamId) {
        member.getMap(GridNames.PUSH_RINGS).delete(GridNames.pushed(streamId));
        member.getRingbuffer(GridNames.pushed(streamId)).destroy();
    }

    /** Adds the batch, with backups, unless that would overwrite the offset. On each member, one thread at a time. */
    public boolean offer(PushBatch batch, long stillNeeded) {
        byte[] lines = batch.lines();
        if (lines.length > PushBatch.MOST_BYTES) {
            throw new InputException("a pushed batch may have at most " + PushBatch.MOST_BYTES + " bytes");
        }
        UUID producer = UUID.nameUUIDFromBytes(batch.producer().getBytes(StandardCharsets.UTF_8));
        List<PushPiece> pieces = new ArrayList<>();
        for (int from = 0; from < lines.length; from += PushPiece.MOST_BYTES) {
            int to = Math.min(lines.length, from + PushPiece.MOST_BYTES);
            pieces.add(new PushPiece(
                    producer.getMostSignificantBits() ^ producer.getLeastSignificantBits(),
                    batch.sequence(),
                    from == 0,
                    to == lines.length,
                    System.currentTimeMillis(),
                    Arrays.copyOfRange(lines, from, to)));
        }
        if (!isSafe(stillNeeded, pieces.size())) {
            return false;
        }
        if (!pieces.isEmpty()) {
            ring.addAllAsync(pieces, OverflowPolicy.OVERWRITE)
                    .toCompletableFuture()
                    .join();
        }
        return true;
    }

    /** Where a new plan begins: after the newest piece, or at the oldest. */
    public Position start(boolean latest) {
        return Position.at(
                0, latest ? end() : life.base() + ring.headSequence(), new ProducerSequences().toBytes(life.id()));
    }

    /** Where a plan goes on in this life of the ring. Of an earlier life, only what was saved is here. */
    public long offsetOf(Position position) {
        return ProducerSequences.ringOf(position) == life.id()
                ? position.offset()
                : Math.max(life.base(), Math.min(position.offset(), life.savedEnd()));
    }

    /** Whether all from the position on is here, and will be while senders learn that it is needed. */
    public boolean holds(Position position) {
        return !hasLost(position) && position.offset() >= life.base() && isSafe(position.offset(), SLACK);
    }

    /** The whole content. Senders must be held. */
    public Saved save() {
        List<PushPiece> pieces = new ArrayList<>();
        long first = life.base() + ring.headSequence();
        for (long next = first, end = end(); next < end; ) {
            ReadResultSet<PushPiece> read = read(next).join();
            if (offsetOf(read, 0) != next) {
                pieces.clear();
                first = offsetOf(read, 0);
            }
            read.forEach(pieces::add);
            next = first + pieces.size();
        }
        return new Saved(life.id(), first, pieces);
    }

    long id() {
        return life.id();
    }

    /** Whether the ring of this position died with every member, unsaved. */
    boolean hasLost(Position position) {
        long id = ProducerSequences.ringOf(position);
        return id != life.id() && (id != life.savedId() || position.offset() > life.savedEnd());
    }

    /** The offset of the next piece to be added. */
    public long end() {
        return life.base() + ring.tailSequence() + 1;
    }

    /** Completes when there is a piece at or after the offset. */
    CompletableFuture<ReadResultSet<PushPiece>> read(long offset) {
        return ring.readManyAsync(offset - life.base(), 1, SLACK / 4, null).toCompletableFuture();
    }

    long offsetOf(ReadResultSet<PushPiece> read, int index) {
        return life.base() + read.getSequence(index);
    }

    private boolean isSafe(long offset, int coming) {
        return end() + coming + SLACK - PushPiece.PER_RING <= offset;
    }

    private static PushRing load(Ringbuffer<PushPiece> ring, Optional<Saved> saved) {
        long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        if (saved.isEmpty()) {
            // Above the offsets of any earlier life.
            long base = 1000 * System.currentTimeMillis();
            return new PushRing(id, base, 0, base);
        }
        List<PushPiece> pieces = saved.get().pieces();
        // A member that died at this may have added some.
        for (int from = (int) ring.tailSequence() + 1; from < pieces.size(); from += SLACK) {
            List<PushPiece> part = new ArrayList<>(pieces.subList(from, Math.min(pieces.size(), from + SLACK)));
            ring.addAllAsync(part, OverflowPolicy.OVERWRITE)
                    .toCompletableFuture()
                    .join();
        }
        return new PushRing(
                id, saved.get().firstOffset(), saved.get().id(), saved.get().firstOffset() + pieces.size());
    }
}
