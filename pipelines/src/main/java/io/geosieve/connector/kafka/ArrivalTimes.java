package io.geosieve.connector.kafka;

import java.util.ArrayList;
import java.util.List;

/**
 * When a partition's messages arrived, going by its end offset over time. Their own timestamps are the producer's, and
 * tell nothing in a replay. What was there at the first reading counts as having arrived then. Thread-safe.
 */
final class ArrivalTimes {
    private static final int MOST_READINGS = 4096;

    /** A partition with no reading for this long counts as unreachable, and one this far behind as not read to its end. */
    private static final long FRESH_NANOS = 2_000_000_000;

    private record Reading(long nanos, long end) {}

    private final List<Reading> readings = new ArrayList<>();
    private long reachableSince;

    /** The partition ended here at some moment after {@code nanos}. */
    synchronized void add(long nanos, long end) {
        if (!readings.isEmpty() && end < readings.get(readings.size() - 1).end()) {
            readings.clear();
        }
        if (readings.isEmpty() || nanos - readings.get(readings.size() - 1).nanos() > FRESH_NANOS) {
            reachableSince = nanos;
        }
        if (readings.size() == MOST_READINGS) {
            for (int i = MOST_READINGS - 2; i > 0; i -= 2) {
                readings.remove(i);
            }
        }
        readings.add(new Reading(nanos, end));
    }

    /** When the message arrived; {@code now} if it is newer than the last reading. */
    synchronized long arrival(long offset, long now) {
        Reading before = null;
        for (Reading reading : readings) {
            if (reading.end() > offset) {
                double share = before == null ? 0 : (double) (reading.end() - offset) / (reading.end() - before.end());
                return reading.nanos() - (long) (share * (before == null ? 0 : reading.nanos() - before.nanos()));
            }
            before = reading;
        }
        return now;
    }

    /** The end offset at the last reading by that time; 0 if there is none. */
    synchronized long endAt(long nanos) {
        long end = 0;
        for (Reading reading : readings) {
            end = reading.nanos() - nanos <= 0 ? reading.end() : end;
        }
        return end;
    }

    /** As {@link io.geosieve.connector.stream.Feed#quietNanos}, for a reader at this offset. Readings before it are forgotten. */
    synchronized long quiet(long offset, long since, long now) {
        int passed = (int)
                readings.stream().takeWhile(reading -> reading.end() <= offset).count();
        if (passed == 0) {
            return 0;
        }
        readings.subList(0, passed - 1).clear();
        long caughtUp = readings.get(0).nanos();
        return now - caughtUp > FRESH_NANOS ? 0 : Math.max(0, Math.min(caughtUp - since, caughtUp - reachableSince));
    }
}
