package io.geosieve.format.points.row;

import io.geosieve.format.points.bytes.Limits;

/** What can be wrong with a record. */
public enum Fault {
    MISSING_COORDINATE("missing_coordinate", ""),
    BAD_COORDINATE("bad_coordinate", ""),
    OUT_OF_RANGE("coordinate_out_of_range", ""),
    SWAPPED("coordinate_out_of_range", "Longitude and latitude look swapped: check --lon and --lat."),
    PROJECTED(
            "coordinate_out_of_range",
            "If the points are in a projected system, name it with --crs; if they are degrees times 10^6, give --degree-scale 1e6."),
    SCALED("coordinate_out_of_range", "If these are degrees times 10^7 or 10^6, give --degree-scale 1e7 or 1e6."),
    MISSING_TIME("missing_time", ""),
    DATE_ONLY("missing_time", "It has a date, but the query needs a time of day: check --time."),
    BAD_TIME("bad_time", "If that is a time, give its pattern with --time-format."),
    AMBIGUOUS_TIME("ambiguous_time", "Give --time-format."),
    REPEATED_TIME(
            "ambiguous_time",
            "A daylight saving change repeats this local time. Give --repeated-hour earlier or later."),
    MISSING_ALTITUDE("missing_altitude", ""),
    BAD_ALTITUDE("bad_altitude", ""),
    MISSING_ENTITY("missing_entity", ""),
    TOO_MANY_FIELDS("too_many_fields", "A field that holds the separator needs quotes."),
    BAD_QUOTE("bad_quote", "A quote is not closed."),
    REPEATED_HEADER("repeated_header", ""),
    BAD_JSON("bad_json", ""),
    JSON_TOO_DEEP("bad_json", "The limit is " + Limits.JSON_DEPTH + " levels of nesting."),

    UNREADABLE_VALUE(
            Effect.DOUBT, "a value that is not a number, which counts as missing", "If it is one, check --decimal."),
    UNREADABLE_FIELD(Effect.DOUBT, "a field that is not of the type that the query needs, which counts as NULL", ""),
    SKIPPED_TIME(
            Effect.DOUBT,
            "a local time that a daylight saving change skips, read with the offset from before the change",
            "Only times with an offset are certain; check --time-zone."),
    SWALLOWED_ROWS(
            Effect.DOUBT, "a quoted field over several lines that each look like a row", "Check for a stray quote."),
    UNEVEN_FIELDS(Effect.REMARK, "fewer fields than the header, or surplus ones that were ignored", ""),
    WRAPPED_LONGITUDE(Effect.REMARK, "a longitude over 180, read on a scale of 0 to 360", ""),
    REPEATED_TIME_IN_FILE(
            Effect.STOP,
            "a local time that a daylight saving change repeats, and the order of the rows does not show which of the two it is",
            "Give files, not a pipe, with the rows as they were recorded; or give --repeated-hour earlier or later."),
    CHANGED_HEADER(
            Effect.STOP, "a second header with the columns in another order", "Give each part as a file of its own.");

    /** What follows from a fault. */
    public enum Effect {
        /** The row is set aside. */
        REJECT,
        /** The row counts, with a warning; a strict run fails. */
        DOUBT,
        /** The row counts, with a warning. */
        REMARK,
        /** The run fails. */
        STOP
    }

    private final Effect effect;
    private final String label;
    private final String advice;

    Fault(String code, String advice) {
        this(Effect.REJECT, code, advice);
    }

    Fault(Effect effect, String label, String advice) {
        this.effect = effect;
        this.label = label;
        this.advice = advice;
    }

    public Effect effect() {
        return effect;
    }

    /** The stable reason code of a rejected row; for the other effects, what the row has. */
    public String label() {
        return label;
    }

    /** A sentence on what to do, or nothing. */
    public String advice() {
        return advice;
    }
}
