package io.geosieve.connector.stream;

import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.TextFormat;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where an endless stream's records come from, and how its time is judged.
 *
 * @param id names a push stream's log; a stream that is dropped and made again has a new one
 * @param kafka null for a stream whose records are in a log in the data-dir
 * @param lateness how far behind the newest record another may be and still count
 * @param idle how long a partition that is read to its end holds time back
 * @param start where a new query begins: {@link #EARLIEST}, {@link #LATEST}, or a time in milliseconds since 1970
 * @param push means nothing for Kafka
 * @param query null unless the records are the rows of a named query
 */
public record StreamSource(
        String id,
        @Nullable KafkaTopic kafka,
        Format format,
        Duration lateness,
        Duration idle,
        long start,
        PushSettings push,
        @Nullable QuerySource query)
        implements Serializable {
    public static final long EARLIEST = Long.MIN_VALUE;
    public static final long LATEST = Long.MAX_VALUE;

    /** One record a line, without a header. */
    public enum Format {
        CSV,
        JSON
    }

    public StreamSource(
            String id, @Nullable KafkaTopic kafka, Format format, Duration lateness, Duration idle, long start) {
        this(id, kafka, format, lateness, idle, start, PushSettings.USUAL, null);
    }

    /** Throws a usage error if the options do not fit the format. */
    public TextFormat textFormat(ReadOptions options) {
        return format == Format.CSV ? TextFormat.csv(options) : TextFormat.jsonLines(options);
    }

    public Timing timing() {
        return new Timing(lateness, idle, query != null);
    }
}
