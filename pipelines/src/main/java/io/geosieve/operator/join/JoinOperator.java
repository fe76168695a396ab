package io.geosieve.operator.join;

import io.geosieve.data.Series;
import io.geosieve.error.InputException;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Selection;
import io.geosieve.plan.Join;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Join}. A subclass finds the partners of each left row; this tests the condition and applies the kind. */
public abstract class JoinOperator extends Selection {
    /** A batch ends after the left row with which it reaches this size, so that a join of many with many needs little memory. */
    protected static final int MOST_PAIRS = 1 << 16;

    private static final int NONE = -1;

    protected final Join node;

    /** For each pair, its row of the right side. */
    protected int[] partners = new int[0];

    protected int pairs;
    private final BitSet paired = new BitSet();
    private final Series marks = new Series();
    private @Nullable Evaluator condition;

    protected JoinOperator(Join node, ColumnSource input, OperatorContext context) {
        super(input, context);
        this.node = node;
    }

    /** Prepares for the input's current batch. */
    protected abstract void begin(int rows);

    /** Adds the pairs of the left rows from this one on, in their order, and returns the first row that it has not reached. */
    protected abstract int match(int from, int rows);

    /** What IN gives for a left row without a partner: false, or NULL. */
    protected @Nullable Boolean markOfUnpaired(int row) {
        return false;
    }

    protected final void addPair(int row, int partner) {
        reservePairs(pairs + 1);
        selected[pairs] = row;
        partners[pairs++] = partner;
    }

    protected final void reservePairs(int count) {
        reserve(count);
        if (partners.length < count) {
            partners = Arrays.copyOf(partners, selected.length);
        }
    }

    @Override
    public final void process(int rows) {
        if (node.kind() == Join.Kind.SINGLE && side().size() > 1) {
            throw new InputException("a subquery that stands for one value gives " + side().size()
                    + " rows. Add an aggregate or LIMIT 1, or use IN");
        }
        inputSize = rows;
        begin(rows);
        for (int from = 0, to; from < rows; from = to) {
            pairs = 0;
            to = match(from, rows);
            test();
            if (node.kind() == Join.Kind.SEMI || node.kind() == Join.Kind.MARK) {
                keepFirst();
            }
            for (int pair = 0; node.kind().keepsRight() && pair < pairs; pair++) {
                paired.set(partners[pair]);
            }
            if (node.kind().keepsLeft()) {
                addUnpaired(from, to);
            }
            emit(pairs);
        }
    }

    @Override
    public final void finish() {
        inputSize = 0;
        for (int row = 0, size = node.kind().keepsRight() ? side().size() : 0; row < size; ) {
            for (pairs = 0; row < size && pairs < MOST_PAIRS; row++) {
                if (!paired.get(row)) {
                    addPair(NONE, row);
                }
            }
            emit(pairs);
        }
        passEnd();
    }

    @Override
    protected final Evaluator column(Expr.Input column) {
        if (column.relation() == node.relation()) {
            return this::marks;
        }
        Series out = new Series();
        return isRight(column) ? rows -> out.gather(side().column(column), partners, rows) : super.column(column);
    }

    @Override
    protected final IntFunction<double[]> numberColumn(Expr.Input column) {
        return isRight(column) ? toNumbers(values(column)) : super.numberColumn(column);
    }

    @Override
    protected final IntFunction<long[]> timeColumn(Expr.Input column) {
        return isRight(column) ? toTimes(values(column)) : super.timeColumn(column);
    }

    @Override
    protected final IntFunction<int[]> idColumn(Expr.Input column) {
        return isRight(column) ? rows -> partners : super.idColumn(column);
    }

    private boolean isRight(Expr.Input column) {
        return node.right().makes(column);
    }

    private JoinSide side() {
        return context.data().of(node.relation(), JoinSide.class);
    }

    private void test() {
        if (node.condition() == null || pairs == 0) {
            return;
        }
        condition = condition == null ? values(node.condition()) : condition;
        nextBatch();
        Series passes = condition.evaluate(pairs);
        int kept = 0;
        for (int pair = 0; pair < pairs; pair++) {
            selected[kept] = selected[pair];
            partners[kept] = partners[pair];
            kept += passes.isTrue(pair) ? 1 : 0;
        }
        pairs = kept;
    }

    private void keepFirst() {
        int kept = 0;
        for (int pair = 0, previous = NONE; pair < pairs; pair++) {
            int row = selected[pair];
            selected[kept] = row;
            partners[kept] = partners[pair];
            kept += row == previous ? 0 : 1;
            previous = row;
        }
        pairs = kept;
    }

    /** Works from the back, so that the pairs move in place. */
    private void addUnpaired(int from, int to) {
        int total = pairs + to - from;
        for (int pair = 0; pair < pairs; pair++) {
            total -= pair == 0 || selected[pair] != selected[pair - 1] ? 1 : 0;
        }
        reservePairs(total);
        int pair = pairs - 1;
        for (int row = to - 1, place = total - 1; row >= from; row--) {
            if (pair < 0 || selected[pair] != row) {
                selected[place] = row;
                partners[place--] = NONE;
            }
            while (pair >= 0 && selected[pair] == row) {
                selected[place] = row;
                partners[place--] = partners[pair--];
            }
        }
        pairs = total;
    }

    private Series marks(int rows) {
        marks.reserve(rows);
        for (int pair = 0; pair < rows; pair++) {
            marks.set(pair, partners[pair] == NONE ? markOfUnpaired(selected[pair]) : Boolean.TRUE);
        }
        return marks;
    }
}
