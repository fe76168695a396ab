package io.geosieve.operator;

import io.geosieve.expr.Evaluators;
import io.geosieve.plan.Output;

/** Runs an {@link Output}. */
public final class OutputOperator extends Sink {
    private final Evaluators cells;
    private final RowReceiver receiver;

    public OutputOperator(Output node, ColumnSource input, RowReceiver receiver, OperatorContext context) {
        super(context);
        this.cells = input.values(node.cells());
        this.receiver = receiver;
    }

    @Override
    public void process(int rows) {
        meter().addRows(rows);
        receiver.accept(cells.evaluate(rows), rows);
    }

    @Override
    public void advance(long watermark) {
        receiver.advance(watermark);
    }
}
