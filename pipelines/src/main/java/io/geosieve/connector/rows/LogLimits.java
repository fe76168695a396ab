package io.geosieve.connector.rows;

import java.io.Serializable;
import java.time.Duration;

/** Up to which age and size a plan's log keeps its rows. */
public record LogLimits(Duration age, long bytes) implements Serializable {
    public static final LogLimits USUAL = new LogLimits(Duration.ofDays(7), 1L << 30);
}
