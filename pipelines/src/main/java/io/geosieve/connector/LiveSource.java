package io.geosieve.connector;

import io.geosieve.connector.history.Lookback;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.TextFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka or push stream, as it goes on.
 *
 * @param lookback null unless the query also reads the stream's history
 */
public record LiveSource(
        StreamSource stream, ReadOptions read, @Nullable Lookback lookback) implements TextSource {
    public TextFormat format() {
        return stream.textFormat(read);
    }

    @Override
    public TextSource with(ReadOptions other) {
        return new LiveSource(stream, other, lookback);
    }

    @Override
    public void check() {
        format();
    }

    @Override
    public boolean ends() {
        return false;
    }

    @Override
    public String describe() {
        return Objects.toString(stream.kafka(), "pushed")
                + (lookback == null ? "" : "; " + String.join("; ", lookback.describe()));
    }
}
