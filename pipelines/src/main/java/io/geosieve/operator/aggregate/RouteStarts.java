package io.geosieve.operator.aggregate;

import io.geosieve.state.SavedState;
import io.geosieve.window.Windows;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * From which window on a shared plan has all records of a query that joined it. Scanners drop the records that no query
 * wants, so a window is whole only if it starts after all that they had read without knowing the query.
 */
final class RouteStarts {
    private final Windows windows;
    /** The first whole window of the routes that joined after each revision. Both rise together. */
    private final NavigableMap<Long, Long> starts = new TreeMap<>();

    RouteStarts(Windows windows) {
        this.windows = windows;
    }

    /** A scanner has read up to this time with the routes of this revision. */
    void note(long revision, long time) {
        if (time != Long.MIN_VALUE && time >= firstStart(revision + 1)) {
            long start = windows.nextStart(time);
            starts.tailMap(revision, true).values().removeIf(later -> later <= start);
            starts.put(revision, start);
        }
    }

    long firstStart(long joined) {
        Map.Entry<Long, Long> before = starts.lowerEntry(joined);
        return before == null ? Long.MIN_VALUE : before.getValue();
    }

    /** No window that starts before this time will be emitted again. */
    void forgetBefore(long start) {
        starts.values().removeIf(first -> first <= start);
    }

    void save(SavedState.Writer out) {
        out.numbers(starts.size());
        starts.forEach((revision, start) -> out.numbers(revision, start));
    }

    void restore(SavedState.Reader in) {
        starts.clear();
        for (int left = in.length(); left > 0; left--) {
            long[] pair = in.numbers(2);
            starts.put(pair[0], pair[1]);
        }
    }
}
