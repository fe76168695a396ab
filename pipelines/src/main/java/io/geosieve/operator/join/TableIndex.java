package io.geosieve.operator.join;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Tuples;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** The right input of a join, and its rows by key. Immutable. */
public final class TableIndex implements JoinSide {
    private final List<Expr.Input> columns;
    private final RowBatch rows;
    private final Tuples keys;
    private final int[] first;
    private final int[] next;
    private final boolean hasNullKey;

    public TableIndex(List<Expr.Input> columns, RowBatch rows, List<Expr> keyParts, ZoneId zone) {
        this.columns = columns;
        this.rows = rows;
        Series[] parts = new Evaluators(keyParts, input -> count -> rows.columns()[columns.indexOf(input)], zone)
                .evaluate(rows.size());
        keys = new Tuples(parts.length);
        first = new int[rows.size()];
        next = new int[rows.size()];
        Arrays.fill(first, -1);
        boolean anyNull = false;
        for (int row = rows.size() - 1; row >= 0; row--) {
            if (hasNull(parts, row)) {
                anyNull = true;
            } else {
                int key = keys.number(parts, row);
                next[row] = first[key];
                first[key] = row;
            }
        }
        hasNullKey = anyNull;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Series column(Expr.Input column) {
        return rows.columns()[columns.indexOf(column)];
    }

    /** The first row whose key is the probe at this place, or -1. NULL equals nothing. */
    int first(Series[] probes, int place) {
        int key = keys.find(probes, place);
        return key < 0 ? -1 : first[key];
    }

    /** The next row with the same key, or -1. */
    int next(int row) {
        return next[row];
    }

    boolean hasNullKey() {
        return hasNullKey;
    }

    static boolean hasNull(Series[] parts, int row) {
        for (Series part : parts) {
            if (part.isNull(row)) {
                return true;
            }
        }
        return false;
    }
}
