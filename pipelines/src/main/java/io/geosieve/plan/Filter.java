package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.util.List;

/** Keeps the rows for which a condition is true. */
public record Filter(PlanNode input, Expr condition) implements PlanNode {
    /** The input itself if there is no condition. */
    public static PlanNode of(PlanNode input, List<Expr> conditions) {
        Expr all = Expr.allOf(conditions);
        return all == null ? input : new Filter(input, all);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Filter(inputs.get(0), condition);
    }

    @Override
    public List<Expr> expressions() {
        return List.of(condition);
    }

    @Override
    public boolean isStateless() {
        return true;
    }

    @Override
    public String describe() {
        return "filter: " + ExprText.of(condition);
    }
}
