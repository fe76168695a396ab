package io.geosieve.window;

import io.geosieve.error.UsageException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/**
 * Tumbling or sliding windows, aligned to the clock of a zone. Each is a whole number of panes. Times are milliseconds
 * since 1970; a window holds its start but not its end.
 *
 * @param every how far apart windows start; equal to the size when they tumble
 * @param fromMonday whether they are counted from the first Monday of 1970, and not from its first day, a Thursday
 */
public record Windows(long size, long every, ZoneId zone, boolean fromMonday) implements Serializable {
    private static final int MOST_PANES = 50_000;
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;
    private static final long LONGEST = 36_600 * DAY;

    public Windows {
        if (size < 1 || every < 1 || size > LONGEST) {
            throw new UsageException("a window and its step must last from 1ms to 100 years");
        }
        if (every > size) {
            throw new UsageException("the step is longer than the window, so some points would be in no window");
        }
        if (size / gcd(size, every) > MOST_PANES) {
            throw new UsageException("a sliding window may span at most " + MOST_PANES
                    + " steps. Choose a longer step that divides the window");
        }
    }

    public Windows(long size, long every, ZoneId zone) {
        this(size, every, zone, false);
    }

    public boolean tumbles() {
        return size == every;
    }

    /** Windows of the same size that do not overlap. */
    public Windows tumbling() {
        return new Windows(size, size, zone, fromMonday);
    }

    /** A start no later than that of any window that holds the pane. */
    public long earliestStart(long pane) {
        return tumbles() ? pane : starts().floor(pane - size - (followsClock() ? DAY : 0));
    }

    public long nextStart(long start) {
        return starts().next(start);
    }

    public long end(long start) {
        if (tumbles()) {
            return nextStart(start);
        }
        long end = start + size;
        if (followsClock()) {
            LocalDateTime clock = at(start).toLocalDateTime().plus(Duration.ofMillis(size));
            ZoneOffsetTransition change = zone.getRules().getTransition(clock);
            end = (change != null && change.isGap()
                            ? change.getInstant()
                            : clock.atZone(zone).toInstant())
                    .toEpochMilli();
        }
        return panes().next(Math.max(end - 1, start));
    }

    public OffsetDateTime at(long time) {
        return Instant.ofEpochMilli(time).atZone(zone).toOffsetDateTime();
    }

    public PaneFinder newPaneFinder() {
        return new PaneFinder(panes());
    }

    /** A sliding day follows the clock, like a tumbling one. "The last two hours" are always 120 minutes. */
    private boolean followsClock() {
        return !zone.getRules().isFixedOffset() && (size >= DAY || every > HOUR);
    }

    private LocalGrid starts() {
        return grid(every);
    }

    private LocalGrid panes() {
        return grid(gcd(size, every));
    }

    private LocalGrid grid(long step) {
        return new LocalGrid(step, fromMonday ? 4 * DAY : 0, zone.getRules());
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    /** The start of the first window that ends after the watermark. It is known not to be before {@code from}. */
    public long firstOpen(long from, long watermark) {
        long start = Math.max(from, earliestStart(panes().floor(watermark)));
        while (end(start) <= watermark) {
            start = nextStart(start);
        }
        return start;
    }
}
