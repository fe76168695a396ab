package io.geosieve.connection;

import io.geosieve.model.BatchId;
import java.util.UUID;

/** Numbers the batches of one who has a single batch in flight at a time. For one thread. */
public final class Sender {
    private long id;
    private int sequence = Integer.MAX_VALUE;

    public BatchId next(int digest) {
        if (sequence == Integer.MAX_VALUE) {
            UUID random = UUID.randomUUID();
            id = random.getMostSignificantBits() ^ random.getLeastSignificantBits();
            sequence = 0;
        }
        return new BatchId(id, sequence++, digest);
    }
}
