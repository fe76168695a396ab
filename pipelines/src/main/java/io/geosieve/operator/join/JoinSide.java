package io.geosieve.operator.join;

import io.geosieve.data.Series;
import io.geosieve.expr.Expr;

/** The right input of a join, with its index. Immutable. */
public interface JoinSide {
    int size();

    /** By row. */
    Series column(Expr.Input column);
}
