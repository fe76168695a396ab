package io.geosieve.client;

import io.geosieve.connection.Producer;
import io.geosieve.connection.RequestException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stream that applications feed, made by {@code CREATE STREAM} without {@code FROM}. Threads take turns to send. */
public final class PushStream {
    private final Producer producer;

    PushStream(Producer producer) {
        this.producer = producer;
    }

    /**
     * Sends records in order, in batches, and returns when all are on the cluster's disk. A batch is stored whole or not at
     * all. One that a failover or a restart interrupts is sent again, and counts once.
     *
     * <p>A record maps column names, which ignore case, to values of the types that {@link GeoSieve} lists. A column that
     * is left out is NULL. Each call costs a round trip, so pass many records at once.
     *
     * <p>After a failure the message says how many records were acknowledged, and whether some of the others may have been
     * stored. If you send just those others again, unchanged, in the next call of this object, each counts once.
     *
     * @throws InvalidRequestException if the stream has no such column, is not one to push to, or is dropped meanwhile
     * @throws UnavailableException if the cluster is away for longer than the timeout
     * @throws GeoSieveException if the data-dir is full or missing
     */
    public synchronized void send(Iterable<? extends Map<String, ? extends @Nullable Object>> records) {
        long before = producer.acknowledged();
        try {
            try {
                records.forEach(producer::add);
                producer.flush();
            } finally {
                producer.reset();
            }
        } catch (RequestException e) {
            throw GeoSieveException.of(
                    e,
                    " (the first " + (producer.acknowledged() - before) + " records were acknowledged"
                            + (producer.isInDoubt()
                                    ? "). Some of the others may be stored: send them again, unchanged, and they count once"
                                    : "). None of the others was stored"));
        }
    }
}
