package io.geosieve.operator;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.model.Partial;
import io.geosieve.plan.Exchange;
import io.geosieve.plan.KeyOrder;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Gives the rows that have crossed an {@link Exchange}. If that has an order, it merges the lanes' batches by it. */
public final class RowInlet extends BatchOperator implements Inlet {
    private final boolean merges;
    private final PriorityQueue<Run> runs = new PriorityQueue<>(Comparator.comparing(Run::key, KeyOrder.ASCENDING));

    /** What is left of a batch. */
    private record Run(RowBatch batch, int from) {
        String key() {
            return batch.columns()[0].text(from);
        }
    }

    public RowInlet(Exchange node, OperatorContext context) {
        super(node.columns(), context);
        merges = node.order() != null;
    }

    /** Ordered batches must come in the order of their first keys. */
    @Override
    public void merge(Partial partial) {
        RowBatch batch = RowBatch.of(partial.rows());
        if (!merges) {
            emit(batch.columns(), batch.size());
        } else if (batch.size() > 0) {
            Run next = new Run(batch, 0);
            drain(next.key());
            runs.add(next);
        }
    }

    @Override
    public void process(int rows) {
        throw new IllegalStateException("rows come through the exchange");
    }

    @Override
    public void finish() {
        drain(null);
        passEnd();
    }

    /** Emits the rows up to a key, or all. Two lanes never have the same key. */
    private void drain(@Nullable String last) {
        while (!runs.isEmpty()
                && (last == null || KeyOrder.ASCENDING.compare(runs.element().key(), last) <= 0)) {
            Run run = runs.remove();
            Series keys = run.batch().columns()[0];
            int to = run.from() + 1;
            while (to < run.batch().size() && keys.same(to, keys, run.from())) {
                to++;
            }
            add(run.batch().columns(), run.from(), to);
            if (to < run.batch().size()) {
                runs.add(new Run(run.batch(), to));
            }
        }
        flush();
    }
}
