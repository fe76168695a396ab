package io.geosieve.operator.aggregate;

import io.geosieve.stats.Summary;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The groups of one window, sorted by key. Its times are 0 when the whole input is one window. */
public record WindowResult(long start, long end, int size, IntFunction<Group> groups) {
    /** {@code held} has the values of its other aggregates. */
    public record Group(
            String name, List<@Nullable Object> key, Summary summary, List<@Nullable Object> held, Set<Note> notes) {}
}
