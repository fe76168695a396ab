package io.geosieve.model;

import java.util.List;

/** Pushed records, as entries for their stream's log. They are stored together or not at all. */
public record PushBatch(BatchId id, List<Entry> entries) {
    /** The log's writer fills in a few of its bytes. */
    public record Entry(byte[] bytes) {}
}
