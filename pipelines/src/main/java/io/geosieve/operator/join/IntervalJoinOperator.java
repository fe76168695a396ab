package io.geosieve.operator.join;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Rejections;
import io.geosieve.operator.Sink;
import io.geosieve.operator.join.WaitingRows.Row;
import io.geosieve.plan.IntervalJoin;
import io.geosieve.plan.Join;
import io.geosieve.state.Reservation;
import io.geosieve.state.StatePart;
import io.geosieve.state.WholeState;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs an {@link IntervalJoin}. A pair is given when the second of its rows comes. Each row waits until the other side's
 * watermark has passed the last time that a partner could have; an outer join gives it then, if it has had none.
 */
public final class IntervalJoinOperator extends Operator {
    private static final int NONE = -1;

    private final IntervalJoin node;
    private final Reservation memory = reserveMemory(
            "rows of a join that wait for partners",
            "See that neither stream is silent or far behind the other, narrow the bound on time");
    private final Side left;
    private final Side right;
    private final @Nullable Evaluator condition;

    /** How many rows the batch in hand has. */
    private int pairs;

    private long passed = Long.MIN_VALUE;

    /** One input, with its half of each pair of the batch in hand. */
    private static final class Side {
        final WaitingRows waiting;

        /** The least and the most that a partner's time can be after that of a row. */
        final long from;

        final long to;
        final boolean keepsUnpaired;
        final Row[] rows = new Row[BatchOperator.BATCH_ROWS];
        final int[] slots = new int[BatchOperator.BATCH_ROWS];
        long watermark = Long.MIN_VALUE;

        Side(IntervalJoin.Side side, long from, long to, boolean keepsUnpaired) {
            waiting = new WaitingRows(side);
            this.from = from;
            this.to = to;
            this.keepsUnpaired = keepsUnpaired;
        }

        void set(int pair, Row row) {
            rows[pair] = row;
            slots[pair] = row.slot;
        }
    }

    public IntervalJoinOperator(IntervalJoin node, OperatorContext context) {
        super(context);
        this.node = node;
        left = new Side(node.left(), node.low(), node.high(), node.kind().keepsLeft());
        right = new Side(node.right(), -node.high(), -node.low(), node.kind().keepsRight());
        condition = node.condition() == null ? null : values(node.condition());
    }

    /** The reader of the left input, with 0, or of the right one. */
    public Operator port(int number, ColumnSource input) {
        Side side = number == 0 ? left : right;
        Evaluators cells = input.values((number == 0 ? node.left() : node.right()).stored());
        return new Sink(context) {
            @Override
            public void process(int rows) {
                add(side, cells.evaluate(rows), rows);
            }

            @Override
            public void advance(long watermark) {
                side.watermark = Math.max(side.watermark, watermark);
                release();
            }
        };
    }

    @Override
    public void process(int rows) {
        throw new IllegalStateException("rows come through the ports");
    }

    @Override
    public List<StatePart> state() {
        StatePart watermarks = new WholeState(out -> out.numbers(left.watermark, right.watermark), in -> {
            left.watermark = in.numbers(1)[0];
            right.watermark = in.numbers(1)[0];
        });
        return List.of(watermarks, left.waiting.state(), right.waiting.state());
    }

    @Override
    public void restored() {
        left.waiting.restored(node.left().stored(), context.erased());
        right.waiting.restored(node.right().stored(), context.erased());
    }

    @Override
    protected Evaluator column(Expr.Input column) {
        int ofLeft = node.left().columns().indexOf(column);
        Side side = ofLeft >= 0 ? left : right;
        Series values = side.waiting.column(
                ofLeft >= 0 ? ofLeft : node.right().columns().indexOf(column));
        Series out = new Series();
        return rows -> out.gather(values, side.slots, rows);
    }

    private Side opposite(Side side) {
        return side.equals(left) ? right : left;
    }

    private void add(Side side, Series[] cells, int rows) {
        Series times = cells[cells.length - 1];
        for (int row = 0; row < rows; row++) {
            if (!times.isNull(row) && times.integer(row) < side.watermark) {
                rejectLate(times.integer(row), side.watermark);
            } else {
                pair(side, side.waiting.add(cells, row));
            }
        }
        emitPairs();
        release();
    }

    private void pair(Side side, Row row) {
        if (row.time == NO_TIME) {
            return;
        }
        Side other = opposite(side);
        for (Row partner : other.waiting.between(row.hash, row.time + side.from, row.time + side.to)) {
            if (side.waiting.hasSameKeys(row, other.waiting, partner)) {
                side.set(pairs, row);
                other.set(pairs, partner);
                if (++pairs == BatchOperator.BATCH_ROWS) {
                    emitPairs();
                }
            }
        }
    }

    /** Gives those of the pairs in hand that meet the condition. */
    private void emitPairs() {
        nextBatch();
        Series passes = condition == null || pairs == 0 ? null : condition.evaluate(pairs);
        int kept = 0;
        for (int pair = 0; pair < pairs; pair++) {
            if ((passes == null || passes.isTrue(pair)) && !(node.kind() == Join.Kind.SEMI && left.rows[pair].paired)) {
                left.waiting.markPaired(left.rows[pair]);
                right.waiting.markPaired(right.rows[pair]);
                left.slots[kept] = left.slots[pair];
                right.slots[kept++] = right.slots[pair];
            }
        }
        pairs = 0;
        emit(kept);
    }

    /** Drops the rows that no partner can come for. Time has then come up to the first left row that may still be given. */
    private void release() {
        release(left);
        release(right);
        memory.resize(left.waiting.bytes() + right.waiting.bytes());
        Row first = left.waiting.first();
        long reached = first == null ? left.watermark : Math.min(left.watermark, first.time);
        if (reached > passed) {
            passed = reached;
            passWatermark(reached);
        }
    }

    private void release(Side side) {
        Side other = opposite(side);
        int unpaired = 0;
        for (Row row = side.waiting.first();
                row != null && (row.time == NO_TIME || row.time + side.to < other.watermark);
                row = side.waiting.first()) {
            side.waiting.removeFirst();
            if (side.keepsUnpaired && !row.paired) {
                side.slots[unpaired] = row.slot;
                other.slots[unpaired++] = NONE;
            }
            if (unpaired == BatchOperator.BATCH_ROWS) {
                emit(unpaired);
                unpaired = 0;
            }
        }
        emit(unpaired);
    }

    private void rejectLate(long time, long watermark) {
        Rejections rejections = context.rejections();
        rejections.late(watermark + context.clock().lateness() - time);
        if (rejections.wantsExample(Rejections.LATE)) {
            rejections.quote(Rejections.LATE, "a join", "a row of " + Instant.ofEpochMilli(time));
        }
    }
}
