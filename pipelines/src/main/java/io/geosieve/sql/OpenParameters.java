package io.geosieve.sql;

import io.geosieve.expr.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The parameters whose values an analysis leaves open, so that its result serves any values of their types. They are those
 * that a WHERE compares with something that is not constant. Anywhere else a value may decide the plan, as a LIMIT does.
 */
final class OpenParameters {
    /** Leaves none open. */
    static final OpenParameters NONE = new OpenParameters();

    /** By mark: how often its value was read, less how often that reading was then left open. */
    private final Map<Integer, Integer> reads = new HashMap<>();

    private final Set<Integer> opened = new HashSet<>();

    void noteRead(Syntax.Literal literal) {
        count(literal.at().mark(), 1);
    }

    /** What stands for an operand of a comparison, which has been read and typed. */
    Expr open(Syntax operand, Expr typed) {
        int mark = operand.at().mark();
        boolean isValue = operand instanceof Syntax.Literal
                || (operand instanceof Syntax.Apply apply && apply.function().equals("TIMESTAMP"));
        if (isValue && typed instanceof Expr.Constant constant && constant.value() != null && count(mark, -1)) {
            opened.add(mark);
            return new Expr.Parameter(mark, typed.type());
        }
        return typed;
    }

    /** Whether nothing depends on the value at this mark. */
    boolean isOpen(int mark) {
        return opened.contains(mark) && reads.getOrDefault(mark, 0) == 0;
    }

    private boolean count(int mark, int change) {
        boolean counts = mark != Place.NO_MARK && !equals(NONE);
        if (counts) {
            reads.merge(mark, change, Integer::sum);
        }
        return counts;
    }
}
