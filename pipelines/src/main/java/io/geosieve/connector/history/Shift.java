package io.geosieve.connector.history;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;

/** How far back a comparison looks. Whole days are those of the calendar, so that 08:00 meets 08:00 all year. */
public record Shift(Duration length, ZoneId zone) implements Serializable {
    private static final long DAY_MILLIS = 86_400_000;

    /** More than any clock has been put forward or back, but for a change of the date line. */
    private static final long SLACK_MILLIS = 2 * 3_600_000;

    /** The moment with which a past one is compared. */
    public long forward(long past) {
        long plain = past + length.toMillis();
        if (!followsCalendar()) {
            return plain;
        }
        ZoneRules rules = zone.getRules();
        int before = rules.getOffset(Instant.ofEpochMilli(past)).getTotalSeconds();
        long guess = plain
                + 1000L * (before - rules.getOffset(Instant.ofEpochMilli(plain)).getTotalSeconds());
        return plain
                + 1000L * (before - rules.getOffset(Instant.ofEpochMilli(guess)).getTotalSeconds());
    }

    /** At least the times that are compared with those of the extent. */
    public Extent back(Extent present) {
        long slack = followsCalendar() ? SLACK_MILLIS : 0;
        return present.during(
                present.from() == Long.MIN_VALUE ? Long.MIN_VALUE : present.from() - length.toMillis() - slack,
                present.to() - length.toMillis() + slack);
    }

    private boolean followsCalendar() {
        return length.toMillis() % DAY_MILLIS == 0 && !zone.getRules().isFixedOffset();
    }
}
