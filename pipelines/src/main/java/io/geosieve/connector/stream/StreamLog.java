package io.geosieve.connector.stream;

import io.geosieve.error.InputException;
import io.geosieve.log.Log;
import io.geosieve.model.Position;
import java.io.IOException;
import java.util.List;

/** The log in the data-dir that holds a stream's records. Methods throw an {@link InputException} if it cannot be read. Thread-safe. */
public interface StreamLog {
    Log log();

    /** For users, why the log cannot be read. */
    InputException failure(IOException cause);

    /** Where a new reader begins: after the newest record, or at the oldest. */
    List<Position> start(StreamSource source);

    /** The offset of the oldest entry that is kept. */
    default long first() {
        try {
            return log().start();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The offset after the last entry. */
    default long end() {
        try {
            return log().end();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The offset at which a reader goes on from the position. */
    default long offsetOf(Position position) {
        return position.offset();
    }

    /** No record counts as having arrived before {@code startedMillis}: the time of a stop is no lag to make up by sampling. */
    Feed newFeed(StreamSource source, List<Position> start, long startedMillis);
}
