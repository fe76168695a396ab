package io.geosieve.state;

import java.util.List;

/** What has state that must outlast a restart. */
public interface Stateful {
    /** Its parts, always the same and in the same order. They are saved between batches, when no work is due. */
    List<StatePart> state();

    /** All parts have been restored, so what is derived from them can be built. It is not called without saved state. */
    default void restored() {}

    /** Takes up a chunk of data-dir format 1, which had no parts. They come in any order. */
    default void restoreFormat1(byte[] chunk) {
        throw new IllegalArgumentException("format 1 had no such state");
    }
}
