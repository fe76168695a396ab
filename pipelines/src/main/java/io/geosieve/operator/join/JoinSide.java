package io.geosieve.operator.join;

import io.geosieve.expr.Expr;
import io.geosieve.read.Series;

/** The right input of a join, with its index. Immutable. */
public interface JoinSide {
    int size();

    /** By row. */
    Series column(Expr.Input column);
}
