package io.geosieve.data;

/** What a column or an expression holds, besides NULL. */
public enum ValueType {
    /** A 64-bit integer. */
    INTEGER,
    /** An integer where the text is one, so that no digit is lost; else a double. */
    NUMBER,
    TEXT,
    BOOLEAN,
    TIME,
    /** A length of time in milliseconds. */
    INTERVAL,
    GEOMETRY,
    /** Untyped: a number or a boolean where the text is plainly one, else text. Either way it keeps its spelling. */
    ANY;

    public boolean isNumeric() {
        return this == INTEGER || this == NUMBER;
    }

    /** Whether a reader can give a field this type. The others come only from expressions. */
    public boolean isReadable() {
        return this != INTERVAL && this != GEOMETRY;
    }
}
