package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.util.List;

/**
 * In a shared plan, looks up which queries ask for a row's keys.
 *
 * @param tags whether it gives the row once to each such query, with its tag. Else it only drops most unwanted rows early.
 */
public record Route(int relation, PlanNode input, List<Expr> keys, boolean tags) implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Route(relation, inputs.get(0), keys, tags);
    }

    @Override
    public List<Expr> expressions() {
        return keys;
    }

    /** Tagging belongs in the merge, so that a row crosses the network once however many queries want it. */
    @Override
    public boolean isStateless() {
        return !tags;
    }

    @Override
    public String describe() {
        return (tags ? "give each query its rows, by " : "drop what no query wants, by ") + ExprText.list(keys);
    }
}
