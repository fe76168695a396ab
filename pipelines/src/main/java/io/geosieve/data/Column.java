package io.geosieve.data;

import java.io.Serializable;

/** A column of a result. */
public record Column(String name, Type type) implements Serializable {
    /** What the column's cells hold. Any cell may be null. */
    public enum Type {
        /** A {@code String}. */
        TEXT,
        /** A {@code String} that is the id of a region. */
        REGION,
        /** A {@code String} that is a geohash. */
        GEOHASH,
        /** A {@code Long}. */
        INTEGER,
        /** A {@code Double}, or a {@code Long} where the number is exact. */
        NUMBER,
        /** An {@code OffsetDateTime}. */
        TIME,
        /** A {@code Duration}. */
        INTERVAL,
        /** A {@code GeometryValue}. */
        GEOMETRY,
        /** A {@code Boolean}. */
        BOOLEAN,
        /** Of an untyped column: a {@code Long}, {@code Double}, {@code String}, {@code Boolean} or {@code Spelled}. */
        ANY
    }
}
