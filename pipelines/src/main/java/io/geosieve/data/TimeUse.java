package io.geosieve.data;

import java.io.Serializable;

/**
 * How much of a record's time a query depends on. A time that leaves that much open is an error.
 *
 * @param needsClock whether a date is not enough, as for hourly windows
 * @param needsInstant whether it matters which of the two passes through autumn's repeated hour a local time is in
 */
public record TimeUse(boolean needsClock, boolean needsInstant) implements Serializable {
    /** Only the day counts. */
    public static final TimeUse DAY = new TimeUse(false, false);

    /** Times are shown or kept, however fine they are. */
    public static final TimeUse AS_WRITTEN = new TimeUse(false, true);

    /** Records are put in order, or into windows of an hour or less. */
    public static final TimeUse MOMENT = new TimeUse(true, true);

    public TimeUse and(TimeUse other) {
        return new TimeUse(needsClock || other.needsClock, needsInstant || other.needsInstant);
    }
}
