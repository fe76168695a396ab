package io.geosieve.plan;

import io.geosieve.expr.Expr;
import java.util.List;

/** Rows that the statement spells out. Each has a constant for every column. */
public record Values(int relation, List<Expr.Input> columns, List<List<Expr.Constant>> rows) implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return this;
    }

    @Override
    public String describe() {
        return "values: " + rows.size() + (rows.size() == 1 ? " row" : " rows");
    }
}
