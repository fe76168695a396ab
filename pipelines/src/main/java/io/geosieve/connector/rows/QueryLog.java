package io.geosieve.connector.rows;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.log.Log;
import io.geosieve.model.LogWatermark;
import io.geosieve.model.Position;
import io.geosieve.model.RowPosition;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A plan's log of rows, for the queries and the history that read it.
 *
 * @param watermarks gives the last that the plan has announced, if any
 */
public record QueryLog(Log log, Supplier<Optional<LogWatermark>> watermarks) implements StreamLog {
    @Override
    public List<Position> start(StreamSource source) {
        return List.of(QueryFeed.position(RowPosition.at(source.start() == StreamSource.LATEST ? end() : first())));
    }

    @Override
    public Feed newFeed(StreamSource source, List<Position> start, long startedMillis) {
        return new QueryFeed(this, requireNonNull(source.query()), start.get(0), startedMillis);
    }

    @Override
    public InputException failure(IOException cause) {
        return new InputException(
                "the log of the query that it reads cannot be read: " + cause.getMessage()
                        + (cause instanceof NoSuchFileException ? " is missing" : ""),
                cause);
    }
}
