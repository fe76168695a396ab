package io.geosieve.track;

import io.geosieve.format.points.field.Numbers;

/** Finds stops, slow motion, changes of speed, turns, climbs, take-offs and landings, one fix at a time. */
final class Labeller {
    /** Slow motion ends only this far above its speed, so that cruising at just that speed does not flap. */
    private static final double SLOW_MARGIN = 1.1;

    /** Altitudes come in steps of 25 ft, so a smaller change tells no rate unless it took long enough. */
    private static final double TELLING_CLIMB_METRES = 10;

    private final TrackRules.Synopsis rules;
    private final double altitudeUnit;
    private final double highestClimbRate;

    Labeller(TrackRules all, TrackRules.Synopsis rules) {
        this.rules = rules;
        this.altitudeUnit = all.altitudeUnit();
        this.highestClimbRate = all.noise().climbRate();
    }

    /** Forgets the buffer, at the first fix and at the first after a gap. A stop outlasts a gap. */
    void restart(Motion motion, Fix fix) {
        motion.speeds = 0;
        motion.headings = 0;
        motion.baseAltitude = (float) (fix.measuredAltitude() * altitudeUnit);
        motion.baseTime = fix.time;
    }

    /** Returns the labels of a fix that is later than the track's last, and may add to those of the last. */
    int label(Track track, Motion motion, Fix fix) {
        int labels = stop(motion, fix) | slow(motion, fix) | speedChange(motion, fix);
        if (motion.stopped || Float.isNaN(fix.heading)) {
            motion.headings = -1;
        } else if (turns(motion, fix.heading)) {
            track.labels |= Label.TURN.bit();
            // Else the legs before a corner would make turns of all the fixes after it.
            motion.headings = 0;
        }
        remember(motion, fix);
        if (!Double.isNaN(fix.altitude)) {
            track.labels |= climb(motion, fix);
            labels |= ground(track.last, fix);
        }
        return labels;
    }

    /** The jitter of a moored ship often passes the stop speed, so within the radius only the slow speed ends a stop. */
    private int stop(Motion motion, Fix fix) {
        if (!motion.stopped) {
            if (fix.speed >= rules.stopSpeed()) {
                return 0;
            }
            motion.stopped = true;
            motion.stopLon = fix.lon;
            motion.stopLat = fix.lat;
            return Label.STOP_START.bit();
        }
        double away = Sphere.metres(Sphere.wrap(fix.lon - motion.stopLon), fix.lat - motion.stopLat, fix.cos * fix.cos);
        motion.stopped = fix.speed <= rules.slowSpeed() && away <= rules.stopRadius();
        return motion.stopped ? 0 : Label.STOP_END.bit();
    }

    private int slow(Motion motion, Fix fix) {
        boolean was = motion.slow;
        motion.slow = fix.speed < rules.slowSpeed() * (was ? SLOW_MARGIN : 1);
        return was == motion.slow ? 0 : (was ? Label.SLOW_END : Label.SLOW_START).bit();
    }

    private int speedChange(Motion motion, Fix fix) {
        double sum = 0;
        for (int left = motion.speeds, at = motion.next; left > 0; left--) {
            at = before(motion, at);
            sum += motion.legs[2 * at];
        }
        boolean was = motion.changingSpeed;
        motion.changingSpeed =
                !motion.stopped && Math.abs((double) fix.speed * motion.speeds - sum) > rules.speedRatio() * sum;
        return was == motion.changingSpeed ? 0 : (was ? Label.SPEED_CHANGE_END : Label.SPEED_CHANGE_START).bit();
    }

    /** The turns in the buffer add up to the difference from its oldest heading. */
    private boolean turns(Motion motion, double heading) {
        double sum = 0;
        double sinceOldest = 0;
        for (int left = motion.headings, at = motion.next; left > 0; left--) {
            at = before(motion, at);
            sinceOldest = Sphere.wrap(heading - motion.legs[2 * at + 1]);
            sum += sinceOldest;
        }
        return Math.abs(sum) > rules.turnAngle() * motion.headings || Math.abs(sinceOldest) > rules.turnAngle();
    }

    private static int before(Motion motion, int at) {
        return (at == 0 ? motion.legs.length / 2 : at) - 1;
    }

    private static void remember(Motion motion, Fix fix) {
        int size = motion.legs.length / 2;
        motion.legs[2 * motion.next] = fix.speed;
        motion.legs[2 * motion.next + 1] = fix.heading;
        motion.next = (byte) (motion.next + 1 == size ? 0 : motion.next + 1);
        motion.speeds = (byte) Math.min(size, motion.speeds + 1);
        motion.headings = (byte) Math.min(size, motion.headings + 1);
    }

    /** A climb levels off below half of the rate that began it. */
    private int climb(Motion motion, Fix fix) {
        double altitude = fix.measuredAltitude() * altitudeUnit;
        double gained = altitude - motion.baseAltitude;
        double needed = rules.climbRate() * (double) (fix.time - motion.baseTime) * 1e-3;
        if (Math.abs(gained) < TELLING_CLIMB_METRES && needed < TELLING_CLIMB_METRES) {
            return 0;
        }
        motion.baseAltitude = (float) altitude;
        motion.baseTime = fix.time;
        int was = motion.climbing;
        if (Math.abs(gained) > needed) {
            motion.climbing = (byte) Math.signum(gained);
        } else if (!(gained * was > needed / 2)) {
            motion.climbing = 0;
        }
        return was == motion.climbing ? 0 : Label.ALTITUDE_CHANGE.bit();
    }

    /** An aircraft on the ground often reports no altitude, which tells nothing here. One that says "ground" is believed. */
    private int ground(Fix last, Fix fix) {
        double before = last.altitude * altitudeUnit;
        double now = fix.altitude * altitudeUnit;
        boolean airborne = now > rules.groundLevel();
        boolean believable =
                (!Double.isNaN(before) && (Numbers.isGround(last.altitude) || Numbers.isGround(fix.altitude)))
                        || Math.abs(now - before) <= highestClimbRate * (double) (fix.time - last.time) * 1e-3;
        return believable && airborne != (before > rules.groundLevel())
                ? (airborne ? Label.TAKE_OFF : Label.LANDING).bit()
                : 0;
    }
}
