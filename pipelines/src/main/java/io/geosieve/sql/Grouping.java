package io.geosieve.sql;

/** Which rows a window of {@code join} has. */
public enum Grouping {
    /** One for each region with a point. */
    REGIONS,
    /** One for each region. */
    ALL_REGIONS,
    /** One for the whole area, in which a point counts once however many regions cover it. */
    TOTAL
}
