package io.geosieve.connector.stream;

import io.geosieve.data.Column;
import java.io.Serializable;
import java.util.List;

/**
 * The final rows of a named query, as the records of a stream. Each is a JSON object.
 *
 * @param tag marks the query's rows in a shared plan; else 0
 * @param columns the query's, each named by its key in a record
 * @param timed whether one of them is {@link #TIME}. If none is, that key holds the time at which the row was logged.
 */
public record QuerySource(String plan, long tag, List<Column> columns, boolean timed) implements Serializable {
    /** The key of a record's time. */
    public static final String TIME = "geosieve_time";
}
