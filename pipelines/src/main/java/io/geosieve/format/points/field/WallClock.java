package io.geosieve.format.points.field;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Turns the local times of a zone into instants. It remembers the last offset, so one thread uses it. */
public final class WallClock {
    private final ZoneRules rules;
    private long validFrom;
    private long validTo;
    private long offset;
    private long shift;

    public WallClock(ZoneId zone) {
        rules = zone.getRules();
    }

    /**
     * Both times are milliseconds from 1970. A local time that a change of the clocks repeats or skips takes the
     * offset from before the change.
     */
    public long toInstant(long local) {
        return local >= validFrom && local < validTo ? local - offset : lookUp(local);
    }

    /**
     * If a time since the last call was repeated, how much later its second pass is. Negative if the clocks skipped it,
     * and 0 for any other time.
     */
    public long takeShift() {
        long taken = shift;
        shift = 0;
        return taken;
    }

    private long lookUp(long local) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(Math.floorDiv(local, 1000), 0, ZoneOffset.UTC);
        long before = rules.getOffset(time).getTotalSeconds() * 1000L;
        ZoneOffsetTransition change = rules.getTransition(time);
        if (change != null) {
            shift = -change.getDuration().toMillis();
            return local - before;
        }
        offset = before;
        Instant instant = Instant.ofEpochMilli(local - offset);
        ZoneOffsetTransition last = rules.previousTransition(instant.plusNanos(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        validFrom = last == null
                ? Long.MIN_VALUE
                : Math.max(local(last, last.getOffsetBefore()), local(last, last.getOffsetAfter()));
        validTo = next == null
                ? Long.MAX_VALUE
                : Math.min(local(next, next.getOffsetBefore()), local(next, next.getOffsetAfter()));
        return local - offset;
    }

    private static long local(ZoneOffsetTransition change, ZoneOffset side) {
        return (change.toEpochSecond() + side.getTotalSeconds()) * 1000;
    }
}
