package io.geosieve.track;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What became of the fixes of one tracker. For one thread. */
@SuppressWarnings("EnumOrdinal") // A counter for each kind, in an array.
public final class TrackCounts {
    /** Why a fix is noise. */
    public enum Noise {
        NO_POSITION,
        DUPLICATE,
        STALE_POSITION,
        IMPOSSIBLE_SPEED,
        IMPOSSIBLE_ACCELERATION,
        IMPOSSIBLE_CLIMB;

        private final String code = name().toLowerCase(Locale.ROOT);

        /** The stable reason code. */
        public String code() {
            return code;
        }
    }

    /** Hears of each fix that is dropped as noise. */
    public interface NoiseListener {
        void dropped(String reason, String entity, long time);
    }

    private static final int FEW = 10;

    private final long[] noise = new long[Noise.values().length];
    private NoiseListener listener = (reason, entity, time) -> {};
    long entities;
    long accepted;
    long inRegion;
    long nodes;
    long events;

    public long entities() {
        return entities;
    }

    public long accepted() {
        return accepted;
    }

    /** Of the accepted fixes. */
    public long inRegion() {
        return inRegion;
    }

    public long nodes() {
        return nodes;
    }

    public long events() {
        return events;
    }

    /** By reason code, without those that never occurred. */
    public Map<String, Long> noise() {
        Map<String, Long> byCode = new TreeMap<>();
        for (Noise kind : Noise.values()) {
            if (noise[kind.ordinal()] > 0) {
                byCode.put(kind.code(), noise[kind.ordinal()]);
            }
        }
        return byCode;
    }

    /** What may mean that an option is wrong. */
    public List<String> doubts(TrackPlan plan) {
        List<String> doubts = new ArrayList<>();
        // No option is to blame for a tracker that has no position.
        long dropped = Arrays.stream(noise).sum() - noise[Noise.NO_POSITION.ordinal()];
        if (dropped > accepted / 4 && dropped > FEW) {
            doubts.add(String.format(
                    Locale.ROOT,
                    "%.0f%% of the fixes are noise. Check --entity, --profile and --time-format, or add --keep-noise",
                    100.0 * (double) dropped / (double) (dropped + accepted)));
        }
        if (accepted > FEW && entities == accepted) {
            doubts.add("no entity has more than one fix. Check --entity");
        }
        if (plan.layer() != null && accepted > 0 && inRegion == 0 && events == 0) {
            doubts.add("no fix is in any region. Check --lon, --lat and --crs, and that both files show the same area");
        }
        if (plan.rules().watchesAltitude() && !plan.hasAltitude()) {
            doubts.add(
                    "no column looks like the altitude, so climbs, take-offs and landings are not found. Name it with --altitude");
        }
        return doubts;
    }

    public void add(TrackCounts other) {
        Arrays.setAll(noise, kind -> noise[kind] + other.noise[kind]);
        entities += other.entities;
        accepted += other.accepted;
        inRegion += other.inRegion;
        nodes += other.nodes;
        events += other.events;
    }

    public void onNoise(NoiseListener heard) {
        listener = heard;
    }

    void drop(Noise kind, Track track, Fix fix) {
        listener.dropped(kind.code(), track.entity, fix.time);
        noise[kind.ordinal()]++;
    }
}
