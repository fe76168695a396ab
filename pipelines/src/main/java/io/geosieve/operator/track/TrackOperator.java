package io.geosieve.operator.track;

import io.geosieve.data.Column;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.track.FixPacker;
import io.geosieve.track.Fixes;
import io.geosieve.track.NodeRows;
import io.geosieve.track.TrackNode;
import io.geosieve.track.TrackPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs a {@link TrackCall}: turns its input's rows into fixes, and nodes into rows. */
abstract class TrackOperator extends Operator {
    protected final int relation;
    protected final TrackPlan plan;
    private final Evaluator entities;
    private final Evaluator ids;
    private final IntFunction<long[]> times;
    private final IntFunction<double[]> lons;
    private final IntFunction<double[]> lats;
    private final @Nullable IntFunction<double[]> altitudes;
    private final Evaluators others;
    private final FixPacker packer = new FixPacker();
    private final NodeRows maker;
    private final List<String> names;

    /** For each row of the batch, its node, and which of that node's events it is. */
    private final List<TrackNode> nodes = new ArrayList<>();

    private int[] links = new int[0];

    /** The cells of the batch's rows. They are made only if one is read. */
    private final List<List<@Nullable Object>> cells = new ArrayList<>();

    TrackOperator(int relation, TrackCall call, ColumnSource input, OperatorContext context) {
        super(context);
        this.relation = relation;
        plan = call.plan();
        entities = input.values(call.key());
        ids = call.keys(input);
        times = input.times(call.time());
        lons = input.numbers(call.lon());
        lats = input.numbers(call.lat());
        altitudes = call.altitude() == null ? null : input.numbers(call.altitude());
        others = input.values(call.others());
        maker = new NodeRows(plan);
        names = plan.columns().stream().map(Column::name).toList();
    }

    /** Takes fixes in the order of the input. */
    protected abstract void add(Fixes fixes);

    /** The time by which windows take a node's rows. */
    protected long clock(TrackNode node) {
        return node.fix().time();
    }

    @Override
    public final void process(int rows) {
        Fixes fixes = packer.pack(
                rows,
                ids.evaluate(rows),
                entities.evaluate(rows),
                times.apply(rows),
                lons.apply(rows),
                lats.apply(rows),
                altitudes == null ? null : altitudes.apply(rows),
                others.evaluate(rows));
        context.rejections().count("incomplete_fix", (long) rows - fixes.size());
        add(fixes);
    }

    /** Adds a node's rows to the batch, and tells whether that is full. */
    protected final boolean addRows(TrackNode node) {
        for (int link = 0; link < (plan.isSynopsis() ? 1 : node.links().size()); link++) {
            if (links.length == nodes.size()) {
                links = Arrays.copyOf(links, 2 * links.length + 16);
            }
            links[nodes.size()] = link;
            nodes.add(node);
        }
        return nodes.size() >= BatchOperator.BATCH_ROWS;
    }

    protected final void flush() {
        emit(nodes.size());
        nodes.clear();
        cells.clear();
    }

    @Override
    protected final Evaluator column(Expr.Input column) {
        Series out = new Series();
        int place = names.indexOf(column.name());
        boolean isNode = column.equals(TrackCall.node(relation));
        return rows -> {
            out.reserve(rows);
            for (int row = 0; row < rows; row++) {
                TrackNode node = nodes.get(row);
                switch (column.source()) {
                    case KEY -> out.setText(row, node.entity());
                    case TIME -> out.setTime(row, clock(node));
                    case HELD -> {
                        if (isNode) {
                            out.setObject(row, node);
                        } else {
                            out.setInteger(row, links[row]);
                        }
                    }
                    default -> out.set(row, cells(row).get(place));
                }
            }
            return out;
        };
    }

    private List<@Nullable Object> cells(int row) {
        while (cells.size() <= row) {
            maker.write(nodes.get(cells.size()), cells::add);
        }
        return cells.get(row);
    }
}
