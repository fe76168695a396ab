package io.geosieve.connection;

/** Where a follower of a named query begins. */
public sealed interface Start {
    /** The places that need no position. */
    enum Fixed implements Start {
        /** With the next row. */
        NOW,
        /** With the oldest row that the query's log still has. */
        OLDEST,
        /** With the latest rows of the log, which are at most about 64 MB. */
        RECENT
    }

    /** With the row after the one that has this position. */
    record After(String position) implements Start {}
}
