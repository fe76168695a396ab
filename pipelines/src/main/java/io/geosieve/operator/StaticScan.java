package io.geosieve.operator;

import io.geosieve.data.RowBatch;
import io.geosieve.expr.Expr;
import java.util.List;

/** Gives the rows of a {@link Stored} or {@link Values} node. It has no input, and so does all its work at the end of that. */
public final class StaticScan extends BatchOperator {
    private final int relation;

    public StaticScan(int relation, List<Expr.Input> columns, OperatorContext context) {
        super(columns, context);
        this.relation = relation;
    }

    @Override
    public void process(int rows) {
        throw new IllegalStateException("a leaf has no input");
    }

    @Override
    public void finish() {
        RowBatch all = context.data().of(relation, RowBatch.class);
        add(all.columns(), 0, all.size());
        flush();
        passEnd();
    }
}
