package io.geosieve.connector.stream;

import java.time.Duration;

/**
 * How a stream's time is judged.
 *
 * @param lateness how far behind the newest record another may be and still count
 * @param idle how long a partition that is read to its end holds time back
 */
public record Timing(Duration lateness, Duration idle) {}
