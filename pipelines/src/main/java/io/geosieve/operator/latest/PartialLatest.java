package io.geosieve.operator.latest;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Tuples;
import io.geosieve.model.Encodable;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Outlet;
import io.geosieve.plan.Latest;
import io.geosieve.state.Reservation;
import io.geosieve.stats.CellLayout;
import io.geosieve.stats.PaneTable;
import io.geosieve.window.PaneFinder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The first half of a {@link Latest}: keeps the newest row of each entity and step. Its partial has a pane for each step with
 * any row, and the rows that it kept, as {@link Latest#stored} lays them out.
 */
public final class PartialLatest extends Outlet {
    private static final int ROWS_PER_FLUSH = 1 << 16;

    /** A row's entries in the tables of entities and steps. */
    private static final int BYTES_PER_SLOT = 100;

    private final PaneFinder panes;
    private final Evaluators cells;
    private final IntFunction<long[]> times;
    private final Tuples entities = new Tuples(1);

    /** A cell's one number is 0 while it is new. */
    private final PaneTable slots = new PaneTable(new CellLayout(0, false));

    private final Set<Long> steps = new HashSet<>();
    private final Reservation memory = reserveMemory("the records of time = NOW", "Ask for fewer entities or columns");
    private Series[] kept;

    public PartialLatest(Latest node, ColumnSource input, OperatorContext context) {
        super(context);
        List<Expr> stored = node.stored();
        panes = node.steps().newPaneFinder();
        cells = input.values(stored.subList(0, stored.size() - 1));
        times = input.times(node.time());
        kept = empty(stored.size());
    }

    /** Takes the times of records before any filter, so that an entity that is silent is still shown at each step. */
    public void noteSteps(long[] time, int rows) {
        long last = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            long step = panes.paneOf(time[row]);
            if (step != last) {
                steps.add(step);
                last = step;
            }
        }
    }

    @Override
    protected void add(int rows) {
        Series[] columns = cells.evaluate(rows);
        Series[] entity = {columns[0]};
        Series keptTimes = kept[columns.length];
        long[] time = times.apply(rows);
        for (int row = 0; row < rows; row++) {
            if (entity[0].isNull(row)) {
                continue;
            }
            int slot = slots.cell(panes.paneOf(time[row]), entities.number(entity, row));
            if (slots.state()[slot]++ == 0 || time[row] >= keptTimes.integer(slot)) {
                keptTimes.reserve(slot + 1).setInteger(slot, time[row]);
                kept[0].reserve(slot + 1).copyCanonical(slot, entity[0], row);
                for (int column = 1; column < columns.length; column++) {
                    kept[column].reserve(slot + 1).copy(slot, columns[column], row);
                }
            }
        }
        memory.resize(RowBatch.bytes(kept, slots.size())
                + (long) slots.size() * (BYTES_PER_SLOT + Series.BYTES_PER_ROW * kept.length));
    }

    @Override
    public long bytes() {
        return memory.bytes();
    }

    @Override
    public boolean isDue() {
        return slots.size() >= ROWS_PER_FLUSH;
    }

    @Override
    public Partial flush(int lane, List<RateSpan> spans) {
        meter().addRows(slots.size());
        Partial partial = new Partial(
                steps.stream().mapToLong(Long::longValue).toArray(),
                new String[0],
                new double[0],
                spans,
                Encodable.NOTHING,
                new RowBatch(slots.size(), kept));
        kept = empty(kept.length);
        steps.clear();
        slots.clear();
        entities.clear();
        memory.resize(0);
        return partial;
    }

    private static Series[] empty(int width) {
        return Stream.generate(Series::new).limit(width).toArray(Series[]::new);
    }
}
