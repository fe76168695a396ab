package io.geosieve.operator;

import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;

/** An operator that no other reads from. */
public abstract class Sink extends Operator {
    protected Sink(OperatorContext context) {
        super(context);
    }

    @Override
    public void advance(long watermark) {}

    @Override
    public void finish() {}

    @Override
    protected final Evaluator column(Expr.Input column) {
        throw new IllegalStateException("a sink has no columns");
    }
}
