package io.geosieve.sql;

/** What a column of a relation can stand for. */
enum Role {
    TIME,
    /** The time by which windows take a row. An endless relation has one only if its rows come in about that order. */
    CLOCK,
    LON,
    LAT,
    /** The altitude that every row has. */
    LEVEL,
    ENTITY,
    GEOMETRY,
    REGION_ID,
    WINDOW_START,
    WINDOW_END,
    NOTE
}
