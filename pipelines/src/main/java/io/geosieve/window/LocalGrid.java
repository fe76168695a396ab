package io.geosieve.window;

import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * The instants at which a zone's clock shows a multiple of a step, counted from an origin. A multiple that a clock change
 * skips falls on the change. One that the clock shows twice counts twice only if the step fits into the repeated time:
 * the repeated hour is two hourly windows, but its day is one. So every mark of a grid is a mark of each finer one.
 */
record LocalGrid(long step, long origin, ZoneRules rules) {
    /** The last mark at or before the time. */
    long floor(long time) {
        long mark = time - Math.floorMod(time + offsetAt(time), step);
        ZoneOffsetTransition change = changeAtOrBefore(time);
        if (change == null) {
            return mark;
        }
        if (mark < millis(change)) {
            return skipsMark(change) ? millis(change) : floor(millis(change) - 1);
        }
        return isRepeat(mark, change) ? floor(mark - 1) : mark;
    }

    /** The first mark after the time. */
    long next(long time) {
        long mark = time + step - Math.floorMod(time + offsetAt(time), step);
        ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochMilli(time));
        if (change != null && millis(change) <= mark) {
            return floor(millis(change)) == millis(change) ? millis(change) : next(millis(change));
        }
        return floor(mark) == mark ? mark : next(mark);
    }

    /** What to add to a time to count from the origin on the zone's clock. */
    long offsetAt(long time) {
        return 1000L * rules.getOffset(Instant.ofEpochMilli(time)).getTotalSeconds() - origin;
    }

    private @Nullable ZoneOffsetTransition changeAtOrBefore(long time) {
        return rules.previousTransition(Instant.ofEpochMilli(time + 1));
    }

    private boolean skipsMark(ZoneOffsetTransition change) {
        long clockBefore = millis(change) + 1000L * change.getOffsetBefore().getTotalSeconds();
        return Math.floorMod(origin - clockBefore, step) < change.getDuration().toMillis();
    }

    private boolean isRepeat(long mark, ZoneOffsetTransition change) {
        long repeated = -change.getDuration().toMillis();
        return step > repeated && mark < millis(change) + repeated;
    }

    private static long millis(ZoneOffsetTransition change) {
        return 1000 * change.toEpochSecond();
    }
}
