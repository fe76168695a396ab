package io.geosieve.operator;

import static java.util.Objects.requireNonNull;

import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.plan.Project;
import java.util.HashMap;
import java.util.Map;

/** Runs a {@link Project}. */
public final class ProjectOperator extends Extension {
    private final Map<Expr.Input, Expr> values = new HashMap<>();

    public ProjectOperator(Project node, ColumnSource input, OperatorContext context) {
        super(node.relation(), input, context);
        node.computed().forEach(each -> values.put(each.column(), each.value()));
    }

    @Override
    protected Evaluator added(Expr.Input column) {
        return input.values(requireNonNull(values.get(column)));
    }
}
