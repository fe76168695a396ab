package io.geosieve.plan;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import java.util.List;

/** The rows that a call makes of its input. */
public record TableFunction(int relation, PlanNode input, FunctionCall call) implements PlanNode {
    /** The column in which a call with a key repeats it. */
    public static Expr.Input key(int relation) {
        return Expr.Input.of(relation, Source.KEY, ValueType.TEXT);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new TableFunction(relation, inputs.get(0), call);
    }

    @Override
    public List<Expr> expressions() {
        return call.arguments();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new TableFunction(relation, input, call.keeping(needed));
    }

    @Override
    public boolean isStateless() {
        return call.key() == null;
    }

    @Override
    public String describe() {
        return call.describe();
    }

    @Override
    public String stateLayout() {
        return call.stateLayout();
    }
}
