package io.geosieve.operator.over;

import io.geosieve.data.Series;
import io.geosieve.expr.Expr;
import io.geosieve.operator.sort.RowComparator;
import io.geosieve.plan.Over;
import io.geosieve.plan.Sort;
import java.util.Arrays;
import java.util.List;

/** Says which cell of a stored row is what, and how such rows are ordered. */
final class RowLayout {
    final Over node;
    final List<Expr> cells;
    final int[] partition;
    final int[] order;
    /** By the ORDER BY. */
    final RowComparator comparator;

    private final Sort.Order[] directions;

    RowLayout(Over node) {
        this.node = node;
        cells = node.stored();
        partition = node.partition().stream().mapToInt(cells::indexOf).toArray();
        order = node.order().stream()
                .map(Sort.Order::by)
                .mapToInt(cells::indexOf)
                .toArray();
        directions = node.order().toArray(Sort.Order[]::new);
        comparator = RowComparator.of(node.order(), order);
    }

    static Series[] newColumns(int width) {
        Series[] columns = new Series[width];
        Arrays.setAll(columns, column -> new Series());
        return columns;
    }

    /** The columns that tell a row's partition. */
    Series[] keyOf(Series[] columns) {
        Series[] key = new Series[partition.length];
        for (int part = 0; part < key.length; part++) {
            key[part] = columns[partition[part]];
        }
        return key;
    }

    /** Whether a row lies before (negative), at or after the value that is so far on from the current row's. */
    int compareToRange(Series[] columns, int row, int current, double offset) {
        if (offset == 0 || columns[order[0]].isNull(row) || columns[order[0]].isNull(current)) {
            return comparator.compare(columns, row, columns, current);
        }
        Series values = columns[order[0]];
        int sign = directions[0].descending() ? -1 : 1;
        if (!values.isNumber(row) || (values.isInteger(row) && values.isInteger(current))) {
            long value = values.integer(row);
            long base = values.integer(current);
            // A double cannot tell large integers apart, so they are subtracted first, where that cannot overflow.
            double difference = (value ^ base) < 0 ? (double) value - (double) base : (double) (value - base);
            return (int) Math.signum(sign * difference - offset);
        }
        return sign * (int) Math.signum(values.number(row) - (values.number(current) + sign * offset));
    }
}
