package io.geosieve.runtime;

import io.geosieve.model.ClockReading;

/**
 * The event time of one partition. It follows the newest record, unless that would make more than a few of the coming
 * ones late. Such a jump is followed only once enough records have voted for it: the further it is, by the measure of
 * the usual gap between records, the more. Records that are ahead count in their own windows meanwhile. So a wrong
 * timestamp harms nothing and the next day's data is followed, with no look at the wall clock.
 */
public final class EventClock {
    public static final long UNSET = Long.MIN_VALUE;

    /** A jump needs one vote for so many usual gaps. */
    private static final double GAPS_PER_VOTE = 8;

    /** A record at the old time undoes this many votes, so a jump needs four records in five. */
    private static final int VETO = 4;

    private static final int FEWEST_VOTES_WHEN_HURRIED = 8;

    /** The usual gap is that of about so many records; a quarter of them are enough for any jump. */
    private static final int MEMORY = 4096;

    private static final double FIRST_GAP_MILLIS = 10_000;

    private final long lateness;
    private final boolean trusting;
    private long now;
    private int votes;
    private long earliestAhead;
    private int records;
    private double span;

    public EventClock(ClockReading from, long lateness) {
        this(from, lateness, false);
    }

    /** One that is {@code trusting} is simply the newest record's time, and makes no record late. */
    EventClock(ClockReading from, long lateness, boolean trusting) {
        this.trusting = trusting;
        this.now = from.time();
        this.records = from.records();
        this.span = from.span();
        this.lateness = lateness;
    }

    public ClockReading reading() {
        return new ClockReading(now, records, span);
    }

    public long now() {
        return now;
    }

    boolean isTrusting() {
        return trusting;
    }

    public boolean isJumping() {
        return votes > 0;
    }

    /** Takes the time of a record that is not late. */
    public void observe(long time) {
        if (++records > MEMORY) {
            records /= 2;
            span /= 2;
        }
        if (trusting) {
            now = Math.max(now, time);
        } else if (now != UNSET && time - now <= lateness) {
            if (time > now) {
                span += (double) (time - now);
                now = time;
            }
            votes = Math.max(0, votes - VETO);
        } else {
            vote(time);
        }
    }

    /** For a jump that has gone on for long: a stream that has turned sparse would take hours to bring the votes. */
    public void hurry() {
        if (votes >= FEWEST_VOTES_WHEN_HURRIED) {
            follow(earliestAhead);
        }
    }

    /** Whether so many records of that time would bring this clock there. */
    boolean wouldFollow(long time, long newRecords) {
        return newRecords >= Math.max(1, votesFor(time));
    }

    private void vote(long time) {
        earliestAhead = votes == 0 ? time : Math.min(earliestAhead, time);
        if (++votes < votesFor(earliestAhead)) {
            return;
        }
        follow(earliestAhead);
        if (time > now && votesFor(time) <= 1) {
            follow(time);
        } else if (time > now) {
            earliestAhead = time;
            votes = 1;
        }
    }

    private double votesFor(long time) {
        if (now == UNSET) {
            return 2;
        }
        double gaps = (double) (time - now - lateness) * records / Math.max(1, span);
        return Math.min(gaps / GAPS_PER_VOTE, Math.max(3, records / 4.0));
    }

    private void follow(long time) {
        if (now != UNSET && time > now) {
            // One long jump must not pass for the usual gap.
            span += Math.min((double) (time - now), GAPS_PER_VOTE * span + FIRST_GAP_MILLIS);
        }
        now = Math.max(now, time);
        votes = 0;
    }
}
