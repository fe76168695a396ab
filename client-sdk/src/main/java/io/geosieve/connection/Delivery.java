package io.geosieve.connection;

import io.geosieve.model.Heading;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One step of a {@link Result}. */
public sealed interface Delivery {
    /**
     * At least one row.
     *
     * @param heading it changes only when a continuous query is replaced
     * @param positions null unless the rows are from a query's log; else the position of each, by its index
     */
    record Cells(
            Heading heading,
            List<List<@Nullable Object>> rows,
            @Nullable IntFunction<String> positions) implements Delivery {
        public Cells(Heading heading, List<List<@Nullable Object>> rows) {
            this(heading, rows, null);
        }
    }

    /** Rows of a continuous query were missed here, or may have been. */
    record Missed(boolean restart, String message) implements Delivery {}

    /** Nothing follows. */
    record End(String message, List<String> warnings) implements Delivery {}
}
