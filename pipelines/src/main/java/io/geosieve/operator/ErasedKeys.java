package io.geosieve.operator;

import io.geosieve.data.Series;
import io.geosieve.expr.Expr;
import io.geosieve.format.write.CellText;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entities that have been deleted from a plan's streams, and whose state its operators drop when they are restored.
 *
 * @param byScan by the relation of a scan and the name of its column, the values as SELECT prints them
 */
public record ErasedKeys(Map<Integer, Map<String, Set<String>>> byScan, ZoneId zone) {
    /** Whether a value of this expression is that of an erased entity. Only a stream's own column can be. */
    public boolean has(Expr column, @Nullable Object value) {
        Set<String> ids = ids(column);
        return value != null && !ids.isEmpty() && ids.contains(CellText.of(value));
    }

    /** Whether any cell of a row is. */
    public boolean has(List<? extends Expr> columns, Series[] cells, int row) {
        return !byScan.isEmpty()
                && IntStream.range(0, columns.size()).anyMatch(i -> has(columns.get(i), cells[i].get(row, zone)));
    }

    private Set<String> ids(Expr column) {
        return column instanceof Expr.Input input
                ? byScan.getOrDefault(input.relation(), Map.of()).getOrDefault(input.name(), Set.of())
                : Set.of();
    }
}
