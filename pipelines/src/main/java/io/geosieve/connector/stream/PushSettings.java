package io.geosieve.connector.stream;

import java.io.Serializable;
import java.time.Duration;

/** How a push stream is split by entity, and up to which age and size its log keeps records. */
public record PushSettings(int partitions, Duration logAge, long logBytes) implements Serializable {
    public static final int MOST_PARTITIONS = 64;
    public static final PushSettings USUAL = new PushSettings(1, Duration.ofDays(7), 10L << 30);
}
