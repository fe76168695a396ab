package io.geosieve.sql;

import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The query of {@code geosieve join}.
 *
 * @param values the names of the value columns
 * @param top how many rows of each window to keep, the highest first; null for all, by region
 * @param where a condition on records, in SQL
 */
public record JoinQuery(
        Grouping grouping,
        List<String> values,
        @Nullable Integer top,
        @Nullable String where,
        @Nullable Windows windows,
        @Nullable Sampling sampling) {
    /** What follows {@code sum} and {@code avg} in the names of a value's columns. */
    String suffix(String value) {
        return values.size() == 1 ? "" : "_" + value;
    }
}
