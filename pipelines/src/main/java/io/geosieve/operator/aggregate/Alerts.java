package io.geosieve.operator.aggregate;

import io.geosieve.state.SavedState;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Remembers which groups meet a HAVING, so that only the changes are shown. */
final class Alerts {
    private static final int BYTES_PER_ALERT = 240;

    private final Set<String> raised = new HashSet<>();

    /** By the end of an open window, the groups that had a provisional row in it, which a later row must settle. */
    private final NavigableMap<Long, Set<String>> told = new TreeMap<>();

    private Set<String> current = raised;
    private boolean provisional;

    /** The groups that must be tested even in a window in which they have no record. */
    Set<String> watched() {
        Set<String> watched = new HashSet<>(current);
        told.values().forEach(watched::addAll);
        return watched;
    }

    /** Runs a pass over the open windows, after which the alerts are as before. */
    void provisionally(Runnable pass) {
        current = new HashSet<>(raised);
        provisional = true;
        try {
            pass.run();
        } finally {
            current = raised;
            provisional = false;
        }
    }

    /** Takes a group's test in the next window, and tells whether the group has a row there. */
    boolean test(long windowEnd, String group, boolean passes) {
        boolean changed = passes ? current.add(group) : current.remove(group);
        if (changed && provisional) {
            told.computeIfAbsent(windowEnd, end -> new HashSet<>()).add(group);
        }
        return changed || told.getOrDefault(windowEnd, Set.of()).contains(group);
    }

    void endWindow(long windowEnd) {
        if (!provisional) {
            told.headMap(windowEnd, true).clear();
        }
    }

    /** About how much of the heap it takes, with the copies that a window makes. */
    long bytes() {
        return (long) BYTES_PER_ALERT * raised.size();
    }

    void save(SavedState.Writer out) {
        out.texts(raised);
        out.numbers(told.size());
        told.forEach((end, groups) -> {
            out.numbers(end);
            out.texts(groups);
        });
    }

    void restore(SavedState.Reader in) {
        raised.clear();
        raised.addAll(in.texts());
        told.clear();
        for (int windows = in.length(); windows > 0; windows--) {
            told.put(in.numbers(1)[0], new HashSet<>(in.texts()));
        }
    }
}
