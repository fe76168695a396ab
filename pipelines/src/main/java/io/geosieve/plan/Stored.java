package io.geosieve.plan;

import io.geosieve.expr.Expr;
import java.util.List;
import java.util.Locale;

/** The rows of a table, or the features of a layer. Every member holds them all. */
public record Stored(int relation, Kind kind, String name, List<Expr.Input> columns) implements PlanNode {
    public enum Kind {
        LAYER,
        TABLE
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return this;
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Stored(relation, kind, name, needed);
    }

    @Override
    public String describe() {
        return kind.name().toLowerCase(Locale.ROOT) + " " + name;
    }
}
