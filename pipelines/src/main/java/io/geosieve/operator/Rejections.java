package io.geosieve.operator;

import io.geosieve.model.RejectedRecord;
import io.geosieve.model.ScanHealth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that the operators of one thread have set aside since its last report: all counted, and some quoted. */
public final class Rejections {
    public static final String LATE = "late";
    private static final int MOST_EXAMPLES = 10;

    private final Map<String, Long> counts = new TreeMap<>();
    private final List<RejectedRecord> examples = new ArrayList<>();
    private final Map<String, Integer> quoted = new TreeMap<>();
    private long lateBy;
    private @Nullable String warning;

    public void count(String reason, long rows) {
        if (rows > 0) {
            counts.merge(reason, rows, Long::sum);
        }
    }

    /** Counts a row that came so many milliseconds too late. */
    public void late(long millis) {
        count(LATE, 1);
        lateBy = Math.max(lateBy, millis);
    }

    /** Each reason has its own allowance, so that a frequent one hides no other. */
    public boolean wantsExample(String reason) {
        return quoted.getOrDefault(reason, 0) < MOST_EXAMPLES;
    }

    public void quote(String reason, String place, String text) {
        if (wantsExample(reason)) {
            quoted.merge(reason, 1, Integer::sum);
            examples.add(new RejectedRecord(System.currentTimeMillis(), reason, place, text));
        }
    }

    /** Stands until it is replaced, or taken back with null. */
    public void warn(@Nullable String text) {
        warning = text;
    }

    /** A report of them, which starts this afresh. */
    public ScanHealth take() {
        ScanHealth health =
                new ScanHealth(0, 0, new TreeMap<>(counts), List.copyOf(examples), lateBy, 0, 0, 1, null, warning);
        counts.clear();
        examples.clear();
        quoted.clear();
        lateBy = 0;
        return health;
    }
}
