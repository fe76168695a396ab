package io.geosieve.format.points;

import io.geosieve.format.points.row.RepeatedHour.Pass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Proves from the order of rows which pass through a repeated hour each is in. If the rows are in time order, each has an
 * earliest instant that the rows before it allow, and a latest that those after it allow. Where the two agree, it is known.
 */
final class RowOrder {
    /** Logs are in the order of arrival, so a step back of up to this is no change of the clocks. */
    private static final long JITTER_MILLIS = 10 * 60_000;

    /** A row in or near a repeated hour. Outside it, both instants are the same. */
    record Row(int file, long offset, String entity, long earlier, long later) {}

    private RowOrder() {}

    /** The pass of each row, or null. The rows are in input order, and about one change of the clocks. */
    static @Nullable Pass[] passes(List<Row> rows) {
        // What may be in time order, from the narrowest claim to the widest.
        List<Function<Row, Object>> series =
                new ArrayList<>(List.of(row -> List.of(row.file(), row.entity()), Row::entity));
        if (entitiesTakeTurns(rows)) {
            series.addAll(List.of(Row::file, row -> ""));
        }
        @Nullable Pass[] passes = new Pass[rows.size()];
        for (Function<Row, Object> key : series) {
            List<long[]> bounds = new ArrayList<>(bounds(rows, key, false));
            bounds.addAll(bounds(rows, key, true));
            for (int i = 0; i < passes.length && !bounds.isEmpty(); i++) {
                int row = i;
                long instant = bounds.get(0)[row];
                if (passes[row] == null && bounds.stream().allMatch(bound -> bound[row] == instant)) {
                    passes[row] = instant == rows.get(row).earlier() ? Pass.EARLIER : Pass.LATER;
                }
            }
        }
        return passes;
    }

    /** Where each entity's rows stand together, the step from one entity to the next says nothing about time. */
    private static boolean entitiesTakeTurns(List<Row> rows) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < rows.size(); i++) {
            String entity = rows.get(i).entity();
            if (!seen.add(entity) && !entity.equals(rows.get(i - 1).entity())) {
                return true;
            }
        }
        return false;
    }

    /** The earliest and the latest instant of each row; neither if some series does not run in this direction. */
    private static List<long[]> bounds(List<Row> rows, Function<Row, Object> key, boolean newestFirst) {
        long[] earliest = sweep(rows, key, newestFirst, 1);
        long[] latest = sweep(rows, key, !newestFirst, -1);
        return earliest == null || latest == null ? List.of() : List.of(earliest, latest);
    }

    /** Gives each row the first of its instants that keeps its series in order. A sign of -1 lets time run back. */
    private static long @Nullable [] sweep(List<Row> rows, Function<Row, Object> key, boolean fromEnd, int sign) {
        long[] instants = new long[rows.size()];
        Map<Object, Long> reached = new HashMap<>();
        for (int step = 0; step < instants.length; step++) {
            int i = fromEnd ? instants.length - 1 - step : step;
            Row row = rows.get(i);
            Object series = key.apply(row);
            long first = Math.min(sign * row.earlier(), sign * row.later());
            long least = reached.getOrDefault(series, first) - JITTER_MILLIS;
            long chosen = first >= least ? first : Math.max(sign * row.earlier(), sign * row.later());
            if (chosen < least) {
                return null;
            }
            reached.merge(series, chosen, Math::max);
            instants[i] = sign * chosen;
        }
        return instants;
    }
}
