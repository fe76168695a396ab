package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import java.time.Duration;

/** Settles whether one use of {@code + - * / %} is about numbers, times or intervals. */
final class ArithmeticTyping {
    private final Typing typing;
    private final Syntax.Apply written;
    private final Operation operator;

    ArithmeticTyping(Typing typing, Syntax.Apply written) {
        this.typing = typing;
        this.written = written;
        this.operator = switch (written.function()) {
            case "+" -> Operation.ADD;
            case "-" -> Operation.SUBTRACT;
            case "*" -> Operation.MULTIPLY;
            case "/" -> Operation.DIVIDE;
            default -> Operation.MODULO;
        };
    }

    Expr call(Expr left, Expr right) {
        boolean leftInterval = left.type() == ValueType.INTERVAL;
        boolean rightInterval = right.type() == ValueType.INTERVAL;
        boolean hasTime = left.type() == ValueType.TIME || right.type() == ValueType.TIME;
        if ((operator == Operation.ADD || operator == Operation.SUBTRACT)
                && (hasTime || leftInterval || rightInterval)) {
            return operator == Operation.ADD ? sum(left, right) : difference(left, right);
        }
        if (operator == Operation.DIVIDE && leftInterval && rightInterval) {
            return typing.call(operator, ValueType.NUMBER, left, right);
        }
        if (operator != Operation.MODULO && leftInterval) {
            return typing.call(operator, ValueType.INTERVAL, left, as(1, right, ValueType.NUMBER));
        }
        if (operator == Operation.MULTIPLY && rightInterval) {
            return typing.call(operator, ValueType.INTERVAL, as(0, left, ValueType.NUMBER), right);
        }
        return both(left, right, ValueType.NUMBER, ValueType.NUMBER);
    }

    /** An untyped value beside an interval is a time, and beside a time an interval. */
    private Expr sum(Expr left, Expr right) {
        if (left.type() == ValueType.INTERVAL && right.type() == ValueType.INTERVAL) {
            return typing.call(operator, ValueType.INTERVAL, left, right);
        }
        return left.type() == ValueType.TIME || right.type() == ValueType.INTERVAL
                ? shift(as(0, left, ValueType.TIME), as(1, right, ValueType.INTERVAL))
                : shift(as(1, right, ValueType.TIME), as(0, left, ValueType.INTERVAL));
    }

    private Expr difference(Expr left, Expr right) {
        if (left.type() == ValueType.INTERVAL) {
            return both(left, right, ValueType.INTERVAL, ValueType.INTERVAL);
        }
        if (right.type() != ValueType.INTERVAL && (!right.type().isNumeric() || Typing.adapts(right))) {
            return both(left, right, ValueType.TIME, ValueType.INTERVAL);
        }
        Expr negated = typing.call(
                Operation.MULTIPLY, ValueType.INTERVAL, as(1, right, ValueType.INTERVAL), Binder.constant(-1L));
        // A minus sign before a value is read as 0 minus it.
        return left.equals(Binder.constant(0L)) ? negated : shift(as(0, left, ValueType.TIME), negated);
    }

    private Expr shift(Expr time, Expr interval) {
        return typing.call(
                Operation.SHIFT,
                ValueType.TIME,
                time,
                interval instanceof Expr.Constant constant && constant.value() instanceof Duration length
                        ? Binder.constant(length.toMillis())
                        : interval);
    }

    private Expr both(Expr left, Expr right, ValueType operands, ValueType result) {
        return typing.call(operator, result, as(0, left, operands), as(1, right, operands));
    }

    private Expr as(int side, Expr operand, ValueType type) {
        return typing.as(operand, type, written.arguments().get(side).at());
    }
}
