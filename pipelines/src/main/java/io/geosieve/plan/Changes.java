package io.geosieve.plan;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import java.util.List;

/**
 * Keeps the groups that begin or cease to meet a condition, and tells which in the column {@code state}.
 *
 * @param aggregate the relation whose groups they are
 */
public record Changes(int relation, PlanNode input, int aggregate, Expr condition) implements PlanNode {
    public Expr.Input group() {
        return Expr.Input.of(aggregate, Source.GROUP, ValueType.TEXT);
    }

    public Expr.Input windowEnd() {
        return Expr.Input.of(aggregate, Source.WINDOW_END, ValueType.TIME);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Changes(relation, inputs.get(0), aggregate, condition);
    }

    @Override
    public List<Expr> expressions() {
        return List.of(condition, group(), windowEnd());
    }

    /** The aggregate remembers which groups are raised. */
    @Override
    public boolean isStateless() {
        return true;
    }

    @Override
    public String describe() {
        return "alert on changes of: " + ExprText.of(condition);
    }
}
