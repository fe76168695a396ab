package io.geosieve.track;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells an entity's fixes from noise, and gives them their speed and heading. A fix that is impossible after the last
 * accepted one may be right all the same, if that one was wrong. So such fixes are kept as suspects, and are believed when
 * enough in a row agree. Where it can wait, the very first fix counts only once another agrees with it, or none has come for
 * a gap.
 */
final class Cleaner {
    private static final int MOST_CANDIDATES = 4;

    /** Takes the accepted fixes, in time order, and makes each the track's last. */
    interface Receiver {
        /** With {@code jumped}, the entity cannot have come from the fix before. */
        void accept(Track track, Fix fix, boolean jumped);
    }

    private final TrackRules.Noise limits;
    private final boolean judges;
    private final boolean profiled;
    private final boolean awaitsSecond;
    private final double altitudeUnit;
    private final TrackCounts counts;
    private final Receiver receiver;

    Cleaner(TrackRules rules, boolean live, TrackCounts counts, Receiver receiver) {
        this.limits = rules.noise();
        this.judges = !limits.kept();
        this.profiled = !rules.profile().isEmpty();
        // Without the gap of a profile, a stream could hold back an entity's first event until it expires.
        this.awaitsSecond = judges && (!live || profiled);
        this.altitudeUnit = rules.altitudeUnit();
        this.counts = counts;
        this.receiver = receiver;
    }

    /** The fix is not before any earlier one of the track. */
    void add(Track track, Fix fix) {
        if (fix.lon == 0 && fix.lat == 0) {
            // Trackers report this point in the sea until they have a position.
            counts.drop(TrackCounts.Noise.NO_POSITION, track, fix);
        } else if (!track.started) {
            begin(track, fix);
        } else if (fix.time == track.last.time) {
            addTwin(track, fix);
        } else {
            measure(track.last, fix);
            if (judges && fault(track.last, fix, true) != null) {
                suspect(track, fix);
                return;
            }
            if (track.suspects != null) {
                dropSuspects(track);
            }
            receiver.accept(track, fix, false);
        }
    }

    /** Starts a track whose first fix nothing has confirmed. Of several that disagree, none is better than the first. */
    void startAnyway(Track track) {
        List<Fix> candidates = track.suspects;
        if (!track.started && candidates != null) {
            start(track, candidates, candidates.get(0));
        }
    }

    void dropSuspects(Track track) {
        for (Fix suspect : Objects.requireNonNullElse(track.suspects, List.<Fix>of())) {
            drop(track, track.last, suspect);
        }
        track.suspects = null;
    }

    private void begin(Track track, Fix fix) {
        if (!awaitsSecond) {
            receiver.accept(track, fix, false);
            return;
        }
        List<Fix> candidates = track.suspects == null ? new ArrayList<>(1) : track.suspects;
        track.suspects = candidates;
        if (!candidates.isEmpty() && candidates.get(candidates.size() - 1).time == fix.time) {
            counts.drop(TrackCounts.Noise.DUPLICATE, track, fix);
            return;
        }
        Fix first = null;
        float slowest = 0;
        for (Fix candidate : candidates) {
            if (fault(candidate, measure(candidate, fix), false) == null && (first == null || fix.speed < slowest)) {
                first = candidate;
                slowest = fix.speed;
            }
        }
        if (first != null) {
            measure(first, fix);
            // Without a profile a stream does not know these, and a file gives the same nodes.
            first.speed = profiled ? fix.speed : Float.NaN;
            first.heading = profiled ? fix.heading : Float.NaN;
            start(track, candidates, first);
            receiver.accept(track, fix, false);
            return;
        }
        if (candidates.size() == MOST_CANDIDATES) {
            drop(track, fix, candidates.remove(0));
        }
        fix.speed = Float.NaN;
        fix.heading = Float.NaN;
        candidates.add(fix.copy());
    }

    private void start(Track track, List<Fix> candidates, Fix first) {
        candidates.remove(first);
        receiver.accept(track, first, false);
        dropSuspects(track);
    }

    private void addTwin(Track track, Fix fix) {
        if (!limits.kept()) {
            counts.drop(TrackCounts.Noise.DUPLICATE, track, fix);
            return;
        }
        fix.speed = track.last.speed;
        fix.heading = track.last.heading;
        fix.twin = track.last.twin + 1;
        receiver.accept(track, fix, false);
    }

    private void suspect(Track track, Fix fix) {
        if (track.suspects != null) {
            Fix previous = track.suspects.get(track.suspects.size() - 1);
            if (previous.time == fix.time) {
                counts.drop(TrackCounts.Noise.DUPLICATE, track, fix);
                return;
            }
            if (fault(previous, measure(previous, fix), false) != null) {
                dropSuspects(track);
            }
        }
        List<Fix> run = track.suspects == null ? new ArrayList<>(2) : track.suspects;
        run.add(fix.copy());
        // A last fix without a speed is a first one that nothing has confirmed, so any two outweigh it.
        int needed = Float.isNaN(track.last.speed) && !awaitsSecond ? 2 : limits.recovery();
        track.suspects = run.size() < needed ? run : null;
        for (int i = 0; track.suspects == null && i < run.size(); i++) {
            Fix believed = measure(track.last, run.get(i));
            boolean jumped = isOutOfReach(track.last, believed);
            if (jumped) {
                believed.speed = run.get(i + 1).speed;
                believed.heading = run.get(i + 1).heading;
            }
            receiver.accept(track, believed, jumped);
        }
    }

    private void drop(Track track, Fix good, Fix bad) {
        counts.drop(
                Objects.requireNonNullElse(fault(good, measure(good, bad), true), TrackCounts.Noise.IMPOSSIBLE_SPEED),
                track,
                bad);
    }

    /** Sets the speed and heading of the second fix. One that has not moved keeps the heading. */
    private static Fix measure(Fix from, Fix to) {
        double metres = Sphere.metres(from, to);
        to.speed = (float) (metres * 1000 / (double) Math.abs(to.time - from.time));
        to.heading = metres > 0 ? (float) Sphere.heading(from, to) : from.heading;
        return to;
    }

    /** The second fix has been measured from the first. */
    private boolean isOutOfReach(Fix from, Fix to) {
        return to.speed > limits.speed()
                && (to.speed - limits.speed()) * (double) Math.abs(to.time - from.time) * 1e-3 > limits.leeway();
    }

    private TrackCounts.@Nullable Noise fault(Fix from, Fix to, boolean knowsSpeed) {
        double seconds = (double) Math.abs(to.time - from.time) * 1e-3;
        if (isOutOfReach(from, to)) {
            return TrackCounts.Noise.IMPOSSIBLE_SPEED;
        }
        if (Math.abs(to.measuredAltitude() - from.measuredAltitude()) * altitudeUnit > limits.climbRate() * seconds) {
            return TrackCounts.Noise.IMPOSSIBLE_CLIMB;
        }
        // A receiver that has heard no new position repeats the old one, and an aircraft seems to stop dead.
        if (knowsSpeed && to.speed == 0 && from.speed > limits.staleSpeed()) {
            return TrackCounts.Noise.STALE_POSITION;
        }
        return knowsSpeed && Math.abs(to.speed - from.speed) > limits.acceleration() * seconds
                ? TrackCounts.Noise.IMPOSSIBLE_ACCELERATION
                : null;
    }
}
