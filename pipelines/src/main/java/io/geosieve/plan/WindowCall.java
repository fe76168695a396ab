package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;

/**
 * One window function of an {@link Over}. Its frame, the rows that it looks at, runs from one edge to the other and
 * includes both.
 */
public record WindowCall(Expr.Input column, Kind kind, List<Expr> arguments, Edge from, Edge to)
        implements Serializable {
    public enum Kind {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        /** Its argument is the constant number of tiles. */
        NTILE,
        /** The frame of this and the next is one row. A second argument is the value for where that row is missing. */
        LAG,
        LEAD,
        FIRST_VALUE,
        LAST_VALUE,
        /** Without an argument it counts rows. */
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX,
        STDDEV_SAMP,
        STDDEV_POP,
        VAR_SAMP,
        VAR_POP
    }

    /**
     * Where a frame begins or ends.
     *
     * @param rows whether the offset counts rows. Else it is a difference in the value that the rows are ordered by, in
     *     milliseconds for a time, and 0 stands for all rows that tie with the current one.
     * @param offset negative before the current row, and infinite for the end of the partition
     */
    public record Edge(boolean rows, double offset) implements Serializable {
        public static final Edge FIRST = new Edge(true, Double.NEGATIVE_INFINITY);
        public static final Edge CURRENT = new Edge(true, 0);
        public static final Edge PEERS = new Edge(false, 0);
        public static final Edge LAST = new Edge(true, Double.POSITIVE_INFINITY);

        @Override
        public String toString() {
            if (Double.isInfinite(offset)) {
                return offset < 0 ? "the first row" : "the last row";
            }
            if (offset == 0) {
                return rows ? "this row" : "its ties";
            }
            return (rows ? "row " : "value ")
                    + (offset > 0 ? "+" : "")
                    + BigDecimal.valueOf(offset).stripTrailingZeros().toPlainString();
        }
    }

    @Override
    public String toString() {
        String call = kind + "(" + ExprText.list(arguments) + ")";
        return switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> call;
            case LAG, LEAD -> call + " at " + from;
            default -> call + " from " + from + " to " + to;
        };
    }
}
