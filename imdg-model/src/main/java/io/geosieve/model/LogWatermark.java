package io.geosieve.model;

/** In a plan's log, any row at or after the offset whose time is before this time is late. */
public record LogWatermark(long offset, long time) {}
