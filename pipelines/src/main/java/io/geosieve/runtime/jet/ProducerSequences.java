package io.geosieve.runtime.jet;

import io.geosieve.model.Position;
import io.geosieve.model.PushPiece;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The last batch of each recent producer, by which a reader knows repeats. It is the memory of a push position. */
final class ProducerSequences {
    private static final int ENTRY_BYTES = 3 * Long.BYTES;

    private record Last(long sequence, long offset) {}

    /** The producer that has been silent longest comes first. */
    private final Map<Long, Last> lasts = new LinkedHashMap<>();

    /** What was known before the offset, which may be earlier than the position's own. */
    static ProducerSequences of(Position position, long offset) {
        ProducerSequences senders = new ProducerSequences();
        ByteBuffer in = ByteBuffer.wrap(position.memory()).position(Long.BYTES);
        while (in.hasRemaining()) {
            long producer = in.getLong();
            Last last = new Last(in.getLong(), in.getLong());
            if (last.offset() < offset) {
                senders.lasts.put(producer, last);
            }
        }
        return senders;
    }

    /** The life of the ring that the position is in. */
    static long ringOf(Position position) {
        return ByteBuffer.wrap(position.memory()).getLong();
    }

    /** False for a repeat. */
    boolean admit(PushPiece piece, long offset) {
        Last last = lasts.get(piece.producer());
        if (last != null && last.sequence() >= piece.sequence()) {
            return false;
        }
        lasts.remove(piece.producer());
        lasts.put(piece.producer(), new Last(piece.sequence(), offset));
        if (lasts.size() > PushPiece.PER_RING) {
            lasts.remove(lasts.keySet().iterator().next());
        }
        return true;
    }

    byte[] toBytes(long ring) {
        ByteBuffer out =
                ByteBuffer.allocate(Long.BYTES + ENTRY_BYTES * lasts.size()).putLong(ring);
        lasts.forEach((producer, last) ->
                out.putLong(producer).putLong(last.sequence()).putLong(last.offset()));
        return out.array();
    }
}
