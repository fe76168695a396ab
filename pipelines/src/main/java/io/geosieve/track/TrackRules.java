package io.geosieve.track;

import io.geosieve.error.UsageException;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How tracks are followed, in metres, metres a second, degrees and milliseconds. A limit that is not in force is infinite,
 * or {@link #NEVER}.
 *
 * @param profile empty if there is none
 * @param altitudeUnit the metres in one unit of the input's altitudes
 * @param synopsis null if only events are wanted
 * @param links null without regions
 * @param expire how long an entity on a stream may be silent before it is forgotten
 */
public record TrackRules(
        String profile,
        double altitudeUnit,
        long gap,
        long expire,
        Noise noise,
        @Nullable Synopsis synopsis,
        @Nullable Links links)
        implements Serializable {
    /** Longer than any track, and safe to add to a time. */
    public static final long NEVER = Long.MAX_VALUE / 4;

    /**
     * With {@code kept}, only a fix without a position is noise.
     *
     * @param leeway how much further than {@code speed} allows a fix may be from the one before
     */
    public record Noise(
            boolean kept,
            double speed,
            double leeway,
            double acceleration,
            double climbRate,
            double staleSpeed,
            int recovery)
            implements Serializable {}

    public record Synopsis(
            double maxError,
            int buffer,
            double turnAngle,
            double speedRatio,
            double stopSpeed,
            double slowSpeed,
            double stopRadius,
            double climbRate,
            double groundLevel)
            implements Serializable {
        public boolean isBounded() {
            return maxError < Double.POSITIVE_INFINITY;
        }
    }

    /** {@code near} is 0 if proximity is not wanted. */
    public record Links(long dwell, double near, long debounce) implements Serializable {}

    /** Reads settings as users type them. What is wrong, or would have no effect, is a {@link UsageException}. */
    public static TrackRules of(Map<TrackSetting, String> given, boolean synopsis, boolean regions) {
        return new RulesReader(given, synopsis, regions).read();
    }

    /** Whether a rule looks at altitudes. */
    public boolean watchesAltitude() {
        return Double.isFinite(noise.climbRate())
                || (synopsis != null
                        && (Double.isFinite(synopsis.climbRate()) || Double.isFinite(synopsis.groundLevel())));
    }

    public double near() {
        return links == null ? 0 : links.near();
    }
}
