package io.geosieve.format.points.field;

/** Whether 03/04/2021 is in April or in March. */
public enum DayOrder {
    DAY_FIRST,
    MONTH_FIRST,
    UNKNOWN
}
