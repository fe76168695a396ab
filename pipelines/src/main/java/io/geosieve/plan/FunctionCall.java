package io.geosieve.plan;

import io.geosieve.expr.Expr;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table function with its arguments. It is immutable, and equal for equal calls. */
public interface FunctionCall extends Serializable {
    /** What it reads from its input's rows. */
    List<Expr> arguments();

    /**
     * A text by which rows are dealt out, so that one thread sees all rows of a key; null if any thread may take any row.
     * A call with a key hides its input's columns, and over an input that ends it gives its rows by {@link KeyOrder}.
     */
    @Nullable
    Expr key();

    /** The same call for readers that need only these of its columns. */
    default FunctionCall keeping(List<Expr.Input> needed) {
        return this;
    }

    /** The stored layers that it reads. */
    default List<String> layers() {
        return List.of();
    }

    /** For EXPLAIN. */
    String describe();

    /** As {@link PlanNode#stateLayout}. */
    default String stateLayout() {
        return "";
    }

    /** Equal for two calls of which one may go on with the other's state, as when a query is replaced. */
    default String rules() {
        return describe();
    }
}
