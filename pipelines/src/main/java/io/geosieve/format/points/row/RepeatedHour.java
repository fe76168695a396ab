package io.geosieve.format.points.row;

import io.geosieve.format.points.field.Times;
import org.jspecify.annotations.Nullable;

/**
 * Chooses between the two instants of a local time in the hour that autumn's change of the clocks repeats.
 *
 * @param fallback the pass of a time that the evidence leaves open; null if such a time is the fault {@code open}
 */
public record RepeatedHour(Evidence evidence, @Nullable Pass fallback, Fault open) {
    /** Under half of the repeated hour, so that only one pass can be this near to a given time. */
    private static final long NEAR_MILLIS = 20 * 60_000;

    /** The first time through the hour, or the second. */
    public enum Pass {
        EARLIER,
        LATER
    }

    /** Tells a record's pass, or null. Any thread may ask. */
    public interface Evidence {
        Evidence NONE = (offset, previous, earlier, later) -> null;

        /** {@code previous} is the time of the record before it in its partition, or {@link Times#MISSING}. */
        @Nullable
        Pass passOf(long offset, long previous, long earlier, long later);
    }

    /**
     * The evidence of an endless stream, which cannot look ahead: a record was made near the one before it, or else just
     * now.
     */
    public static @Nullable Pass nearest(long previous, long now, long earlier, long later) {
        Pass pass = Times.isTime(previous) ? near(Math.min(previous, now), earlier, later) : null;
        return pass == null ? near(now, earlier, later) : pass;
    }

    private static @Nullable Pass near(long time, long earlier, long later) {
        long distance = Math.min(Math.abs(time - earlier), Math.abs(time - later));
        if (distance > NEAR_MILLIS) {
            return null;
        }
        return distance == Math.abs(time - earlier) ? Pass.EARLIER : Pass.LATER;
    }

    /** One of the two instants, or {@link Times#AMBIGUOUS}. */
    long choose(long offset, long previous, long earlier, long later) {
        Pass proven = evidence.passOf(offset, previous, earlier, later);
        Pass pass = proven == null ? fallback : proven;
        return pass == null ? Times.AMBIGUOUS : pass == Pass.EARLIER ? earlier : later;
    }
}
