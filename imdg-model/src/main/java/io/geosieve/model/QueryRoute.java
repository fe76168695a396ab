package io.geosieve.model;

import java.util.Objects;

/**
 * A query that shares its plan with others.
 *
 * @param tag marks its rows in the plan's log; it stays when the query is replaced within the plan
 * @param joined the revision from which the plan has read the records of its keys
 * @param first the offset in the plan's log before which it has no row
 * @param keys its literals, as {@link RowCodec} rows with a cell for each column that the plan routes by
 */
public record QueryRoute(CatalogEntry entry, long tag, long joined, long first, byte[] keys) {
    public String plan() {
        return Objects.requireNonNull(entry.plan());
    }
}
