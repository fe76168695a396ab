package io.geosieve.operator.aggregate;

import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Tuples;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Outlet;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Aggregation;
import io.geosieve.state.MemoryPool;
import io.geosieve.state.Reservation;
import io.geosieve.stats.CellLayout;
import io.geosieve.stats.PaneTable;
import io.geosieve.window.PaneFinder;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first half of an {@link Aggregate}: adds rows to the cells of their panes and groups. */
public final class PartialAggregate extends Outlet {
    private static final int CELLS_PER_FLUSH = 1 << 16;
    private static final long MOST_BYTES_PER_FLUSH = 64 << 20;

    /** The part of the memory pool that one thread may fill before it flushes, and the same while the pool is tight. */
    private static final int POOL_PARTS = 64;

    private static final int TIGHT_POOL_PARTS = 512;

    /** A cell's key and name, beside its numbers. */
    private static final int BYTES_PER_CELL = 100;

    private final Aggregate node;
    private final Reservation memory;

    private final CellLayout layout;
    private final PaneTable table;
    private final @Nullable PaneFinder panes;
    private final @Nullable IntFunction<long[]> times;
    private final @Nullable IntFunction<int[]> regions;
    private final Evaluators keys;
    private final Tuples groups;
    private final List<IntFunction<double[]>> values;
    private final AccumulatorTable holdings;
    private final @Nullable ObjIntConsumer<int[]> holder;
    private final @Nullable Weighting weighting;
    private int[] cells = new int[0];
    private int[] slots = new int[0];

    /** For each row, how many rows of its record are in its cell. They are kept or dropped together. */
    private int[] copies = new int[0];

    private int[] rowsOfSlot = new int[0];

    private record Weighting(
            IntFunction<double[]> ofCount, IntFunction<double[]> ofValue, IntFunction<int[]> records) {}

    public PartialAggregate(Aggregate node, ColumnSource input, OperatorContext context) {
        super(context);
        this.node = node;
        Aggregate.Windowing windowing = node.windowing();
        Aggregate.Estimation estimation = node.estimation();
        Aggregation aggregation = node.aggregation();
        layout = node.layout();
        memory = reserveMemory(
                AccumulatorTable.describe(node.aggregation().held()),
                AccumulatorTable.advice(node.aggregation().held()));

        table = new PaneTable(layout);
        panes = windowing == null ? null : windowing.windows().newPaneFinder();
        times = windowing == null ? null : input.times(windowing.time());
        regions = node.regions() == null ? null : input.ids(node.regions().region());
        keys = input.values(regions == null ? aggregation.keys() : List.of());
        groups = new Tuples(aggregation.keys().size());
        values = aggregation.values().stream().map(input::numbers).toList();
        holdings = new AccumulatorTable(aggregation.held());
        holder = aggregation.held().isEmpty() ? null : holdings.reader(input);
        weighting = estimation == null
                ? null
                : new Weighting(
                        input.numbers(estimation.countWeight()),
                        input.numbers(estimation.valueWeight()),
                        input.ids(estimation.record()));
    }

    public long paneOf(long time) {
        return panes == null ? 0 : panes.paneOf(time);
    }

    /** Counts sampled records whose group is known, but whose values are never read. */
    public void countUnread(long pane, int group, int records, double weight) {
        int cell = table.cell(pane, group);
        CellLayout.countSampled(table.state(), cell, weight, records, 0);
    }

    @Override
    protected void add(int rows) {
        findCells(rows);
        if (weighting == null) {
            addExact(rows);
        } else {
            addSampled(rows, weighting);
        }
        if (holder != null) {
            slots = slots.length < rows ? new int[2 * rows] : slots;
            int stride = layout.stride();
            for (int row = 0; row < rows; row++) {
                slots[row] = cells[row] / stride;
            }
            holder.accept(slots, rows);
        }
        // The tables keep their size after a flush.
        memory.resize(Math.max(memory.bytes(), bytes()));
    }

    @Override
    public long bytes() {
        return table.size() * (BYTES_PER_CELL + (long) Double.BYTES * layout.stride()) + holdings.bytes();
    }

    @Override
    public boolean isDue() {
        MemoryPool pool = context.memory().pool();
        long most = Math.min(MOST_BYTES_PER_FLUSH, pool.capacity() / (pool.isTight() ? TIGHT_POOL_PARTS : POOL_PARTS));
        return table.size() >= CELLS_PER_FLUSH || bytes() >= most;
    }

    @Override
    public Partial flush(int lane, List<RateSpan> spans) {
        List<String> names = regions != null
                ? regionGroups().names()
                : IntStream.range(0, groups.size())
                        .mapToObj(group -> GroupNames.of(groups.parts(), group))
                        .toList();
        meter().addRows(table.size());

        Partial partial = table.toPartial(names::get, spans).withHeld(holdings.entries(table.size()));
        holdings.clear();
        table.clear();
        groups.clear();

        return partial;
    }

    private RegionGroups regionGroups() {
        return context.data().of(node.relation(), RegionGroups.class);
    }

    private void findCells(int rows) {
        if (cells.length < rows) {
            cells = new int[2 * rows];
        }
        if (regions != null) {
            int[] region = regions.apply(rows);
            int[] groupOfRegion = regionGroups().ofRegion();
            for (int row = 0; row < rows; row++) {
                cells[row] = groupOfRegion[region[row]];
            }
        } else {
            groups.numbers(keys.evaluate(rows), rows, cells);
        }
        long[] time = times == null ? null : times.apply(rows);
        for (int row = 0; row < rows; row++) {
            cells[row] = table.cell(time == null ? 0 : paneOf(time[row]), cells[row]);
        }
    }

    private void addExact(int rows) {
        double[] state = table.state();
        for (int row = 0; row < rows; row++) {
            CellLayout.countExact(state, cells[row]);
        }
        for (int value = 0; value < values.size(); value++) {
            double[] numbers = values.get(value).apply(rows);
            int at = layout.valueAt(value);
            for (int row = 0; row < rows; row++) {
                CellLayout.addExact(state, cells[row] + at, numbers[row]);
            }
        }
    }

    private void addSampled(int rows, Weighting weights) {
        double[] state = table.state();
        countCopies(weights.records().apply(rows), rows);
        double[] ofCount = weights.ofCount().apply(rows);
        for (int row = 0; row < rows; row++) {
            CellLayout.countCopy(state, cells[row], ofCount[row], copies[row]);
        }
        for (int value = 0; value < values.size(); value++) {
            double[] numbers = values.get(value).apply(rows);
            double[] ofValue = weights.ofValue().apply(rows);
            int at = layout.valueAt(value);
            for (int row = 0; row < rows; row++) {
                CellLayout.addCopy(state, cells[row] + at, numbers[row], ofValue[row], copies[row]);
            }
        }
    }

    private void countCopies(int[] records, int rows) {
        copies = copies.length < rows ? new int[2 * rows] : copies;
        rowsOfSlot = rowsOfSlot.length < table.size() ? new int[2 * table.size()] : rowsOfSlot;
        for (int first = 0, end; first < rows; first = end) {
            for (end = first + 1; end < rows && records[end] == records[first]; ) {
                end++;
            }
            if (end == first + 1) {
                copies[first] = 1;
            } else {
                countCopies(first, end);
            }
        }
    }

    private void countCopies(int first, int end) {
        int stride = layout.stride();
        for (int row = first; row < end; row++) {
            rowsOfSlot[cells[row] / stride]++;
        }
        for (int row = first; row < end; row++) {
            copies[row] = rowsOfSlot[cells[row] / stride];
        }
        for (int row = first; row < end; row++) {
            rowsOfSlot[cells[row] / stride] = 0;
        }
    }
}
