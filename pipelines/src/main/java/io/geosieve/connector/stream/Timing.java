package io.geosieve.connector.stream;

import java.time.Duration;

/**
 * How a stream's time is judged.
 *
 * @param lateness how far behind the newest record another may be and still count
 * @param idle how long a partition that is read to its end holds time back
 * @param told whether the source tells its own watermark. The records' times then neither move that nor are doubted.
 */
public record Timing(Duration lateness, Duration idle, boolean told) {
    public Timing(Duration lateness, Duration idle) {
        this(lateness, idle, false);
    }
}
