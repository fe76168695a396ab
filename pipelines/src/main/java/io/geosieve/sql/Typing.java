package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.format.points.field.Excerpt;
import java.time.ZoneId;
import java.util.List;

/**
 * The rules of types. An untyped column, and any property of a region, takes the type that its use asks for; it is
 * then read as that type from the start.
 */
final class Typing {
    private final ZoneId zone;

    Typing(ZoneId zone) {
        this.zone = zone;
    }

    /** The call, or its value if all arguments are constant. A point stays a call, so that it can be taken apart. */
    Expr fold(Expr.Call call) {
        return !call.is(Expr.Call.POINT) && call.arguments().stream().allMatch(Typing::isFixed)
                ? new Expr.Constant(Evaluator.constant(call, zone), call.type())
                : call;
    }

    Expr call(Operation operator, ValueType type, List<Expr> arguments) {
        return fold(new Expr.Call(operator, List.copyOf(arguments), type));
    }

    Expr call(Operation operator, ValueType type, Expr... arguments) {
        return call(operator, type, List.of(arguments));
    }

    /** The expression where its use asks for a type. */
    Expr as(Expr expr, ValueType type, Place at) {
        if (expr.type() == type || (type == ValueType.NUMBER && expr.type().isNumeric())) {
            return expr;
        }
        if (expr instanceof Expr.Constant constant && constant.value() instanceof String) {
            return parsed(expr, cast(expr, type), at);
        }
        if (!adapts(expr)) {
            throw at.error(Types.noun(type) + " is needed here, but this is " + Types.noun(expr.type())
                    + (mayCast(expr.type(), type) ? ". CAST converts it" : advice(expr.type(), type)));
        }
        return cast(expr, type);
    }

    /** Returns the value that was read from a text, unless that was a constant which gave none. */
    static Expr parsed(Expr text, Expr value, Place at) {
        if (text instanceof Expr.Constant constant
                && constant.value() instanceof String written
                && value instanceof Expr.Constant result
                && result.value() == null) {
            String example = switch (value.type()) {
                case TIME -> ", such as '2016-07-01 08:00:00'";
                case INTERVAL -> ", such as '5 minutes'";
                case GEOMETRY -> " in longitude and latitude";
                default -> "";
            };
            throw at.error(Spelling.literal(Excerpt.of(written)) + " is not " + Types.noun(value.type()) + example);
        }
        return value;
    }

    /** An interval or a geometry converts only to and from a text. */
    static boolean mayCast(ValueType from, ValueType to) {
        return from == to
                || from == ValueType.ANY
                || from == ValueType.TEXT
                || to == ValueType.TEXT
                || (from.isReadable() && to.isReadable());
    }

    /** The end of a message about types that do not convert. */
    static String advice(ValueType from, ValueType to) {
        if (from == ValueType.INTERVAL && to.isNumeric()) {
            return ". EXTRACT(EPOCH FROM x) gives its seconds";
        }
        return from.isNumeric() && to == ValueType.INTERVAL ? ". Give it a unit, as in x * INTERVAL '1' SECOND" : "";
    }

    Expr cast(Expr expr, ValueType type) {
        if (expr.type() == type) {
            return expr;
        }
        if (expr instanceof Expr.Input input
                && adapts(expr)
                && (input.source() == Source.FIELD || input.source() == Source.PROPERTY)) {

            Expr read = input.as(type.isReadable() ? type : ValueType.TEXT);
            return type.isReadable() ? read : call(Operation.CAST, type, read);
        }
        return call(Operation.CAST, type, expr);
    }

    /** The type in which values can be compared, or be the results of one CASE. */
    ValueType common(List<Expr> values) {
        List<Expr> typed = values.stream().filter(value -> !adapts(value)).toList();
        // A text constant may stand for a time or a number, so any other value decides first.
        ValueType type = typed.stream()
                .filter(value -> !(value instanceof Expr.Constant && value.type() == ValueType.TEXT))
                .findFirst()
                .or(() -> typed.stream().findFirst())
                .map(Expr::type)
                .orElse(ValueType.ANY);
        return type.isNumeric() ? ValueType.NUMBER : type;
    }

    /** Two untyped values are equal if they are spelled alike. A property that holds only numbers asks for a number. */
    List<Expr> comparable(List<Expr> values, Place at) {
        ValueType type = common(values);
        if (type == ValueType.ANY
                && values.stream().anyMatch(value -> value.type().isNumeric())) {
            return values.stream().map(value -> cast(value, ValueType.NUMBER)).toList();
        }
        return values.stream()
                .map(value ->
                        type == ValueType.ANY && value instanceof Expr.Input input && input.source() == Source.PROPERTY
                                ? call(Operation.CAST, type, value)
                                : as(value, type, at))
                .toList();
    }

    private static boolean isFixed(Expr expr) {
        return expr instanceof Expr.Constant
                || (expr instanceof Expr.Call call
                        && call.is(Expr.Call.POINT)
                        && call.arguments().stream().allMatch(Typing::isFixed));
    }

    static boolean adapts(Expr expr) {
        return expr.type() == ValueType.ANY || (expr instanceof Expr.Input input && input.source() == Source.PROPERTY);
    }
}
