package io.geosieve.sql;

import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a HAVING that no group with a record can meet. It judges only comparisons of COUNT(*) with constants. */
final class AlertCondition {
    private static final Set<Operation> COMPARISONS =
            Set.of(Operation.EQUAL, Operation.LESS, Operation.LESS_OR_EQUAL, Operation.IN);

    private AlertCondition() {}

    /** False only if the condition surely never has this truth value while the count is at least 1. */
    static boolean mayBe(boolean truth, Expr condition) {
        if (!(condition instanceof Expr.Call call)) {
            return true;
        }
        List<Expr> parts = call.arguments();
        return switch (call.operator()) {
            case NOT -> mayBe(!truth, parts.get(0));
            case AND, OR ->
                truth == (call.operator() == Operation.AND)
                        ? parts.stream().allMatch(part -> mayBe(truth, part))
                        : parts.stream().anyMatch(part -> mayBe(truth, part));
            default ->
                !COMPARISONS.contains(call.operator())
                        || !parts.stream().allMatch(part -> isCount(part) || part instanceof Expr.Constant)
                        || counts(parts)
                                .anyMatch(count -> Boolean.valueOf(truth).equals(valueAt(call, count)));
        };
    }

    private static boolean isCount(Expr expr) {
        return expr instanceof Expr.Input input
                && input.source() == Source.COUNT
                && input.name().isEmpty();
    }

    /** A comparison changes its truth only at its constants, so these counts stand for all. */
    private static Stream<Double> counts(List<Expr> parts) {
        return Stream.concat(
                Stream.of(1.0, Double.MAX_VALUE),
                parts.stream()
                        .flatMap(part -> part instanceof Expr.Constant constant
                                        && constant.value() instanceof Number number
                                        && number.doubleValue() > 1
                                ? Stream.of(number.doubleValue())
                                : Stream.empty()));
    }

    private static @Nullable Object valueAt(Expr.Call comparison, double count) {
        List<Expr> parts = comparison.arguments().stream()
                .map(part -> isCount(part) ? Binder.constant(count) : part)
                .toList();
        return Evaluator.constant(new Expr.Call(comparison.operator(), parts, comparison.type()), ZoneOffset.UTC);
    }
}
