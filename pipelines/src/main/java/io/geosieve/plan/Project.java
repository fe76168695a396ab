package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.util.List;

/** Adds computed columns to its input's. */
public record Project(int relation, PlanNode input, List<Assignment> computed) implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Project(relation, inputs.get(0), computed);
    }

    @Override
    public List<Expr> expressions() {
        return computed.stream().map(Assignment::value).toList();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Project(
                relation,
                input,
                computed.stream().filter(each -> needed.contains(each.column())).toList());
    }

    @Override
    public boolean isStateless() {
        return true;
    }

    @Override
    public String describe() {
        return "compute " + (computed.isEmpty() ? "nothing" : ExprText.list(expressions()));
    }
}
