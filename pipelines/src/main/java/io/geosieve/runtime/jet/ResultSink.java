package io.geosieve.runtime.jet;

import io.geosieve.model.Parcel;
import io.geosieve.operator.RowReceiver;
import io.geosieve.runtime.Collector;
import org.jspecify.annotations.Nullable;

/** Where the merge's rows go. For the merge's thread. */
interface ResultSink extends RowReceiver {
    /** Comes before the first parcel. */
    default void begin(Collector collector) {}

    /** The collector has taken a parcel; or with null, it has been busy with the past. */
    default void after(@Nullable Parcel parcel, Collector collector) {}

    /** Passes on what is due, and tells whether it has room for more rows. It is called often, also while no parcel comes. */
    default boolean drain() {
        return true;
    }

    /** Its own part of a checkpoint, which comes back on every kind of restart. */
    default byte[] save() {
        return new byte[0];
    }

    /** The job ends on this member. */
    default void close() {}
}
