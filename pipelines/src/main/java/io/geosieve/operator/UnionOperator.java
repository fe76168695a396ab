package io.geosieve.operator;

import io.geosieve.expr.Evaluators;
import io.geosieve.plan.Union;
import java.util.Arrays;

/** Runs a {@link Union}. Its time is that of its slowest input. */
public final class UnionOperator extends BatchOperator {
    private final Union node;
    private final long[] watermarks;
    private long passed = Long.MIN_VALUE;
    private int open;

    public UnionOperator(Union node, OperatorContext context) {
        super(node.columns(), context);
        this.node = node;
        open = node.inputs().size();
        watermarks = new long[open];
        Arrays.fill(watermarks, Long.MIN_VALUE);
    }

    /** The reader of the input with this number. */
    public Operator port(int number, ColumnSource input) {
        Evaluators values = input.values(node.values().get(number));
        return new Sink(context) {
            @Override
            public void process(int rows) {
                UnionOperator.this.emit(values.evaluate(rows), rows);
            }

            @Override
            public void advance(long watermark) {
                watermarks[number] = watermark;
                UnionOperator.this.advance(Arrays.stream(watermarks).min().orElseThrow());
            }

            @Override
            public void finish() {
                if (--open == 0) {
                    UnionOperator.this.finish();
                }
            }

            @Override
            public boolean isSatisfied() {
                return UnionOperator.this.isSatisfied();
            }
        };
    }

    @Override
    public void process(int rows) {
        throw new IllegalStateException("rows come through the ports");
    }

    @Override
    public void advance(long watermark) {
        if (watermark > passed) {
            passed = watermark;
            passWatermark(watermark);
        }
    }
}
