package io.geosieve.model;

/**
 * Consecutive rows of a plan, as a subscriber gets one entry of its log.
 *
 * @param position that before its first row
 * @param rows as {@link RowCodec} writes them. A row may have further cells after those of the query's columns.
 * @param tags for each row of a shared plan, the tag of its query; none if the plan is not shared
 */
public record ResultChunk(RowPosition position, byte[] rows, long[] tags) {}
