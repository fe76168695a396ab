package io.geosieve.expr;

/** What kind of column an {@link Expr.Input} is. */
public enum Source {
    /** A column of a stream or a table, by name. It is parsed as the type that the input asks for. */
    FIELD,
    /** A stream's column by name, parsed straight into doubles because it is only summed. */
    VALUE,
    /** Whether a record stands for the earlier side of a comparison. */
    EARLIER,
    LON,
    LAT,
    ALTITUDE,
    /** A record's time; of a group, the start of its window or step. */
    TIME,
    /** A record's place in its partition. */
    OFFSET,
    /** A record's row in its batch, by which the rows that a join made of one record are known. */
    RECORD,
    /** How many records a sampled one stands for in a count. */
    COUNT_WEIGHT,
    /** The same in a sum. */
    VALUE_WEIGHT,
    /** The region in whose interior the sampler has found a record, or a negative number. */
    INNER_REGION,
    /** A region's number in the index of its join. */
    REGION,
    REGION_ID,
    /** A region's property, by name. */
    PROPERTY,
    GEOMETRY,
    /** A row's place in its table or layer, from 0. */
    ROW_NUMBER,
    /** A column that a node computes, by index. Its name is for people. */
    COMPUTED,
    /** A part of a group's key, by index. */
    KEY,
    /** The name of this and the next three is empty, {@link #LOW} or {@link #HIGH}. */
    COUNT,
    /** The index of this and the next two is that of the value. */
    COUNT_OF_VALUE,
    SUM,
    AVG,
    /** An aggregate that holds on to values, by index. */
    HELD,
    WINDOW_START,
    WINDOW_END,
    SAMPLED,
    NOTE,
    /** A group's key as one text. */
    GROUP,
    /** Whether an alert was raised or cleared. */
    STATE,
    /** The query of a shared plan that a row is for. */
    TAG;

    public static final String LOW = "low";
    public static final String HIGH = "high";

    public boolean isEstimate() {
        return compareTo(COUNT) >= 0 && compareTo(AVG) <= 0;
    }
}
