package io.geosieve.log;

import java.nio.ByteBuffer;

/**
 * One entry of a log.
 *
 * @param millis when it was written, by the writer's clock
 * @param bytes a buffer of the caller's own, backed by an array, from position 0 to its limit
 */
public record LogEntry(long offset, long millis, ByteBuffer bytes) {}
