package io.geosieve.expr;

import io.geosieve.data.ValueType;
import java.util.List;
import java.util.Optional;

/** Carries an interval through what keeps its order: rounding, and arithmetic with a constant. */
public final class Bounds {
    private Bounds() {}

    /** The bound on the side {@link Source#LOW} or {@link Source#HIGH}; empty unless it follows from one estimate's. */
    public static Optional<Expr> of(Expr expr, String side) {
        if (expr instanceof Expr.Input input
                && input.source().isEstimate()
                && input.name().isEmpty()) {
            return Optional.of(new Expr.Input(input.relation(), input.source(), side, input.index(), ValueType.NUMBER));
        }
        if (expr instanceof Expr.Call call
                && call.is("ROUND")
                && call.arguments().size() == 1) {
            return of(call.arguments().get(0), side).map(bound -> call.withArguments(List.of(bound)));
        }
        if (!(expr instanceof Expr.Call call) || call.arguments().size() != 2) {
            return Optional.empty();
        }
        int fixed = call.arguments().get(1) instanceof Expr.Constant ? 1 : 0;
        if (!(call.arguments().get(fixed) instanceof Expr.Constant constant
                && constant.value() instanceof Number number)) {
            return Optional.empty();
        }
        int sign = number.doubleValue() < 0 ? -1 : 1;
        int direction = switch (call.operator()) {
            case ADD -> 1;
            case SUBTRACT -> fixed == 1 ? 1 : -1;
            case MULTIPLY -> sign;
            case DIVIDE -> fixed * sign;
            default -> call.is("ROUND") ? fixed : 0;
        };
        String opposite = side.equals(Source.LOW) ? Source.HIGH : Source.LOW;
        return direction == 0
                ? Optional.empty()
                : of(call.arguments().get(1 - fixed), direction > 0 ? side : opposite)
                        .map(bound ->
                                call.withArguments(fixed == 1 ? List.of(bound, constant) : List.of(constant, bound)));
    }
}
