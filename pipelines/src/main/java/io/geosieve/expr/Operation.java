package io.geosieve.expr;

/** What a call computes. Unless it says otherwise, a NULL argument gives NULL. */
public enum Operation {
    /** Integers stay exact until they leave 64 bits. This and the next three also take intervals, and SUBTRACT times. */
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** 7 / 2 is 3.5, and a division by zero is NULL. */
    DIVIDE,
    MODULO,
    EQUAL,
    LESS,
    LESS_OR_EQUAL,
    /** Of any number of conditions, in three-valued logic. */
    AND,
    OR,
    NOT,
    IS_NULL,
    /** A value, then constants. */
    IN,
    /** A text, a constant pattern, and a constant escape character that may be empty. */
    LIKE,
    /** Pairs of a condition and a result, then the result where none is true. */
    CASE,
    COALESCE,

    /** To the type of the call. */
    CAST,
    /** A time, and milliseconds or an interval to add. */
    SHIFT,
    /** The entry of {@link ScalarFunctions} that has the call's name. */
    FUNCTION
}
