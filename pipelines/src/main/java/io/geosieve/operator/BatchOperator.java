package io.geosieve.operator;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator that makes batches of its own, with fixed columns. */
public abstract class BatchOperator extends Operator {
    /** Small enough for the processor's cache. */
    public static final int BATCH_ROWS = 4096;

    private final List<Expr.Input> columns;
    private final RowBatch.Builder pending;
    private Series[] current = new Series[0];

    protected BatchOperator(List<Expr.Input> columns, OperatorContext context) {
        super(context);
        this.columns = columns;
        pending = new RowBatch.Builder(columns.size());
    }

    protected final void emit(Series[] batch, int rows) {
        current = batch;
        emit(rows);
    }

    /** Adds a row to the next batch, from as many of the first cells as there are columns. */
    protected final void add(List<@Nullable Object> cells) {
        pending.add(cells);
        emitIfFull();
    }

    /** Adds the source's rows from one up to another. */
    protected final void add(Series[] source, int from, int to) {
        for (int next = from; next < to; next += BATCH_ROWS) {
            pending.add(source, next, Math.min(to, next + BATCH_ROWS));
            emitIfFull();
        }
    }

    /** Emits the rows that were added. */
    protected final void flush() {
        if (pending.size() > 0) {
            RowBatch batch = pending.take();
            emit(batch.columns(), batch.size());
        }
    }

    @Override
    protected Evaluator column(Expr.Input column) {
        int place = columns.indexOf(column);
        if (place < 0) {
            throw new IllegalArgumentException(column + " is not among " + columns);
        }
        return rows -> current[place];
    }

    private void emitIfFull() {
        if (pending.size() >= BATCH_ROWS) {
            flush();
        }
    }
}
