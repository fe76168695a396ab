package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two endless inputs that have equal keys and are near in time. Its own time is that of the left input.
 *
 * @param low the least that a right row's time minus that of its left partner can be, in milliseconds
 * @param high the most that it can be
 * @param condition what a pair must meet besides
 */
public record IntervalJoin(
        int relation,
        Join.Kind kind,
        Side left,
        Side right,
        long low,
        long high,
        @Nullable Expr condition) implements PlanNode {
    /**
     * One of the inputs.
     *
     * @param time a row is late if this is before the input's watermark
     * @param columns those that are needed
     */
    public record Side(PlanNode input, Expr time, List<Expr> keys, List<Expr.Input> columns) implements Serializable {
        /** What is held of each row: the columns, the keys, and the time. */
        public List<Expr> stored() {
            return Stream.<List<? extends Expr>>of(columns, keys, List.of(time))
                    .<Expr>flatMap(List::stream)
                    .toList();
        }

        private Side on(PlanNode other) {
            return new Side(other, time, keys, columns);
        }

        private Side keeping(List<Expr.Input> needed) {
            return new Side(
                    input, time, keys, needed.stream().filter(input::makes).toList());
        }
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(left.input(), right.input());
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new IntervalJoin(relation, kind, left.on(inputs.get(0)), right.on(inputs.get(1)), low, high, condition);
    }

    @Override
    public List<Expr> expressions() {
        return Stream.concat(
                        Stream.of(left, right)
                                .flatMap(side -> Stream.concat(Stream.of(side.time()), side.keys().stream())),
                        Stream.ofNullable(condition))
                .toList();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        List<Expr.Input> read = Stream.concat(
                        needed.stream(), Stream.ofNullable(condition).flatMap(Expr::inputs))
                .distinct()
                .toList();
        return new IntervalJoin(relation, kind, left.keeping(read), right.keeping(read), low, high, condition);
    }

    @Override
    public String describe() {
        return kind.name().toLowerCase(Locale.ROOT) + " join with the rows from " + seconds(low) + " to "
                + seconds(high)
                + " later" + (right.keys().isEmpty() ? "" : ", by hash of " + ExprText.list(right.keys()))
                + (condition == null ? "" : ", and " + ExprText.of(condition));
    }

    @Override
    public String stateLayout() {
        return kind + " join within " + low + " and " + high + " ms; rows of " + ExprText.list(left.stored())
                + "; rows of " + ExprText.list(right.stored());
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
    }
}
