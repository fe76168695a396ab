package io.geosieve.format.points.field;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a time that is a plain number counts, from 1970 on. */
public enum EpochUnit {
    SECONDS(1),
    MILLISECONDS(1_000),
    MICROSECONDS(1_000_000),
    NANOSECONDS(1_000_000_000);

    private static final long YEAR_1990 = 631_152_000L;
    private static final long YEAR_2100 = 4_102_444_800L;
    private static final long YEAR_1973 = 100_000_000L;
    private static final long YEAR_2286 = 10_000_000_000L;
    private static final List<EpochUnit> ALL = List.of(values());

    private final long perSecond;

    EpochUnit(long perSecond) {
        this.perSecond = perSecond;
    }

    /** The unit that puts the count between 3 and 316 years from 1970, if there is one. */
    static @Nullable EpochUnit bySize(long count) {
        for (int i = 0; i < ALL.size(); i++) {
            long seconds = Math.abs(count / ALL.get(i).perSecond);
            if (seconds >= YEAR_1973 && seconds < YEAR_2286) {
                return ALL.get(i);
            }
        }
        return null;
    }

    /** Whether the count lies from 1990 to 2099, which it does in one unit at most. */
    boolean isRecent(long count) {
        return count >= YEAR_1990 * perSecond && count < YEAR_2100 * perSecond;
    }

    boolean isPlausible(long count) {
        return count / perSecond < YEAR_2286;
    }

    /** Milliseconds, rounded down; far out of range where they would overflow. */
    public long toMillis(long count) {
        if (this == MILLISECONDS) {
            return count;
        }
        if (this == SECONDS) {
            return count > -(1L << 50) && count < 1L << 50 ? count * 1000 : Long.MAX_VALUE;
        }
        return Math.floorDiv(count, perSecond / 1000);
    }
}
