package io.geosieve.expr;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import java.time.ZoneId;
import java.util.List;

/** The loop of one operator over a batch. For one thread. */
@FunctionalInterface
interface Kernel {
    void apply(Series[] in, Series out, int rows);

    /** An operator on one row whose first argument is not NULL. */
    @FunctionalInterface
    interface OfValue {
        void apply(Series in, Series out, int row);
    }

    /** An operator on one row in which no argument is NULL. */
    @FunctionalInterface
    interface OfRow {
        void apply(Series[] in, Series out, int row);
    }

    static Kernel strict(OfRow operation) {
        return (in, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                boolean missing = false;
                for (Series argument : in) {
                    missing |= argument.isNull(row);
                }
                if (missing) {
                    out.setNull(row);
                } else {
                    operation.apply(in, out, row);
                }
            }
        };
    }

    static Kernel unary(OfValue operation) {
        return (in, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                if (in[0].isNull(row)) {
                    out.setNull(row);
                } else {
                    operation.apply(in[0], out, row);
                }
            }
        };
    }

    /** The arguments that differ by row. The others are built into the kernel. */
    static List<Expr> variables(Expr.Call call) {
        return switch (call.operator()) {
            case IN, LIKE -> call.arguments().subList(0, 1);
            default -> call.arguments();
        };
    }

    static Kernel of(Expr.Call call, ZoneId zone) {
        Operation operator = call.operator();
        return switch (operator) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO ->
                call.type() == ValueType.INTERVAL || call.arguments().get(0).type() == ValueType.INTERVAL
                        ? Intervals.arithmetic(operator, call.type())
                        : new Arithmetic(operator);
            case EQUAL, LESS, LESS_OR_EQUAL -> Logic.comparison(operator);
            case AND, OR -> Logic.junction(operator == Operation.OR);
            case NOT -> unary((in, out, row) -> out.setBoolean(row, !in.isTrue(row)));
            case IS_NULL -> Logic::isNull;
            case IN ->
                Logic.in(call.arguments().stream()
                        .skip(1)
                        .map(Expr.Constant.class::cast)
                        .toList());
            case CASE -> Logic::firstTrue;
            case COALESCE -> Logic::firstPresent;
            case LIKE -> {
                LikePattern pattern = new LikePattern(text(call, 1), text(call, 2));
                yield unary((in, out, row) -> out.setBoolean(row, pattern.matches(in.text(row))));
            }
            case CAST -> unary(new Cast(call.type(), zone));
            case SHIFT -> strict(Calendar::shift);
            case FUNCTION -> ScalarFunctions.kernel(call, zone);
        };
    }

    /** Of a constant argument. */
    static String text(Expr.Call call, int argument) {
        return String.valueOf(((Expr.Constant) call.arguments().get(argument)).value());
    }
}
