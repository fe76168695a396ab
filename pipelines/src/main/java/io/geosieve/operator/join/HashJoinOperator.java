package io.geosieve.operator.join;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.plan.Join;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Join} on equal keys. */
public final class HashJoinOperator extends JoinOperator {
    private final Evaluators probes;
    private final boolean wantsOne;
    private Series[] keys = new Series[0];

    public HashJoinOperator(Join node, Join.Equal match, ColumnSource input, OperatorContext context) {
        super(node, input, context);
        probes = input.values(match.probes());
        wantsOne = node.condition() == null && (node.kind() == Join.Kind.SEMI || node.kind() == Join.Kind.MARK);
    }

    @Override
    protected void begin(int rows) {
        keys = probes.evaluate(rows);
    }

    @Override
    protected int match(int from, int rows) {
        TableIndex table = table();
        int row = from;
        for (; row < rows && pairs < MOST_PAIRS; row++) {
            for (int partner = table.first(keys, row); partner >= 0; partner = wantsOne ? -1 : table.next(partner)) {
                addPair(row, partner);
            }
        }
        return row;
    }

    @Override
    protected @Nullable Boolean markOfUnpaired(int row) {
        boolean unknown = table().size() > 0 && (table().hasNullKey() || TableIndex.hasNull(keys, row));
        return unknown ? null : Boolean.FALSE;
    }

    private TableIndex table() {
        return context.data().of(node.relation(), TableIndex.class);
    }
}
