package io.geosieve.operator.sampling;

import io.geosieve.data.Batch;
import io.geosieve.stats.CellLayout;
import io.geosieve.stats.Draw;
import io.geosieve.stats.PaneTable;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * The credits of {@link SaosThinner}, by cell. The threads that read one file share them and take turns in block order,
 * so that a seed draws the same sample on any number of cores.
 */
public final class Credits {
    /** Beyond this many cells, all start afresh at random, which costs a little precision and no bias. */
    private static final int MOST_CELLS = 1 << 20;

    private static final CellLayout ONE_NUMBER = new CellLayout(0, false);

    private final PaneTable table = new PaneTable(ONE_NUMBER);
    private final boolean inBlockOrder;
    private final Set<Long> passedEarly = new HashSet<>();
    private long turn;

    public Credits(boolean inBlockOrder) {
        this.inBlockOrder = inBlockOrder;
    }

    synchronized int spend(long sequence, long[] cells, Batch batch, double rate, long key, int[] kept) {
        try {
            while (inBlockOrder && turn != sequence) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("stopped while waiting for an earlier block");
        }
        if (table.size() > MOST_CELLS) {
            table.clear();
        }
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int known = table.size();
            int at = table.cell(cells[row], 0);
            double credit = rate + (table.size() > known ? Draw.uniform(key, batch.offset()[row]) : table.state()[at]);
            int whole = (int) credit;
            table.state()[at] = credit - whole;
            kept[count] = row;
            count += whole;
        }
        return count;
    }

    /** Ends a block's turn. Every block must, whether it spent credits, needed none or failed. */
    synchronized void pass(long sequence) {
        if (inBlockOrder) {
            passedEarly.add(sequence);
            while (passedEarly.remove(turn)) {
                turn++;
            }
            notifyAll();
        }
    }
}
