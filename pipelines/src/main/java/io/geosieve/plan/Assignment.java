package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import java.io.Serializable;

/** A column, and the expression that gives its values. */
public record Assignment(Expr.Input column, Expr value) implements Serializable {
    /** The computed column of a relation with this number. */
    public static Assignment of(int relation, int index, String name, Expr value) {
        return new Assignment(new Expr.Input(relation, Source.COMPUTED, name, index, value.type()), value);
    }
}
