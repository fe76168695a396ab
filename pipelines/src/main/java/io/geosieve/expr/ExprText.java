package io.geosieve.expr;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes an expression as text. Saved state is checked against it, so the text of an expression must never change. */
public final class ExprText {
    private static final int LISTED = 12;
    private static final Set<String> INFIX = Set.of("+", "-", "*", "/", "%", "=", "<", "<=", "AND", "OR");
    private static final Map<Operation, String> SYMBOLS = Map.of(
            Operation.ADD,
            "+",
            Operation.SUBTRACT,
            "-",
            Operation.MULTIPLY,
            "*",
            Operation.DIVIDE,
            "/",
            Operation.MODULO,
            "%",
            Operation.EQUAL,
            "=",
            Operation.LESS,
            "<",
            Operation.LESS_OR_EQUAL,
            "<=");

    private ExprText() {}

    /** The first dozen, with commas between them. */
    public static String list(List<? extends Expr> exprs) {
        return exprs.stream().limit(LISTED).map(ExprText::of).collect(Collectors.joining(", "))
                + (exprs.size() > LISTED ? ", ..." : "");
    }

    public static String of(Expr expr) {
        if (expr instanceof Expr.Constant constant) {
            Object value = constant.value();
            return value == null
                    ? "NULL"
                    : value instanceof Number || value instanceof Boolean ? value.toString() : "'" + value + "'";
        }
        if (expr instanceof Expr.Input input) {
            return of(input);
        }
        if (!(expr instanceof Expr.Call call)) {
            return "?";
        }
        String name = symbol(call);
        return INFIX.contains(name)
                ? call.arguments().stream()
                        .map(part -> part instanceof Expr.Call inner && INFIX.contains(symbol(inner))
                                ? "(" + of(part) + ")"
                                : of(part))
                        .collect(Collectors.joining(" " + name + " "))
                : name + "(" + list(call.arguments()) + ")";
    }

    private static String symbol(Expr.Call call) {
        return SYMBOLS.getOrDefault(call.operator(), call.name());
    }

    private static String of(Expr.Input input) {
        String kind =
                input.source().name().toLowerCase(Locale.ROOT) + (input.index() == 0 ? "" : "#" + (input.index() + 1));
        return input.name().isEmpty() ? kind : input.source().isEstimate() ? kind + "_" + input.name() : input.name();
    }
}
