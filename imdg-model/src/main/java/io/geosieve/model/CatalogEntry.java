package io.geosieve.model;

import org.jspecify.annotations.Nullable;

/**
 * One name in the catalog. Its meaning is its SQL, which each member parses for itself.
 *
 * @param kind {@code layer}, {@code table}, {@code stream}, {@code view} or {@code query}
 * @param id of the statement that made it, by which a repeat of that statement is known
 * @param lineage the id of the first entry of this name that was not dropped since
 * @param generation how often that one has been replaced
 * @param file where its data is, from the data-dir
 * @param plan the id of the plan that a query is a route to
 * @param dialect the version of the SQL's defaults when the entry was made, so that it keeps its meaning when they change
 */
public record CatalogEntry(
        String kind,
        String name,
        String sql,
        String id,
        String lineage,
        long generation,
        @Nullable String file,
        @Nullable String plan,
        int dialect) {
    /** That of the first release, in which a layer's edges are straight unless it says otherwise, even in KML. */
    public static final int FIRST_DIALECT = 1;

    /** That of new entries. */
    public static final int DIALECT = 2;
}
