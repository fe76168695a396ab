package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.plan.Sort;
import io.geosieve.plan.WindowCall.Edge;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Binds the ORDER BY and the frame of a window function. */
final class WindowFrames {
    /** No partition has so many rows or milliseconds, and adding this to a position or a time cannot overflow. */
    static final double FARTHEST = 0x1p61;

    private static final Binder.Context CONSTANT = Binder.ofRecords("the offset of a window function");

    private final Binder binder;

    record Bound(List<Sort.Order> order, Edge from, Edge to) {}

    WindowFrames(Binder binder) {
        this.binder = binder;
    }

    static Edge edge(boolean rows, double offset) {
        return new Edge(rows, Math.max(-FARTHEST, Math.min(FARTHEST, offset)) + 0.0);
    }

    /** {@code values} binds an expression of the rows. */
    Bound bind(Syntax.Frame frame, Function<Syntax, Expr> values, Place at) {
        List<Sort.Order> order = frame.order().stream()
                .map(by -> new Sort.Order(values.apply(by.by()), by.descending(), by.nullsFirst()))
                .toList();
        Syntax.Edges edges = frame.edges();
        if (edges == null) {
            return new Bound(order, Edge.FIRST, Edge.PEERS);
        }
        if (isUnbounded(edges.from(), 1)
                || isUnbounded(edges.to(), -1)
                || edges.from().direction() > edges.to().direction()) {
            throw at.error(
                    "this frame would end before it starts. Write the earlier edge first, as in BETWEEN 1 PRECEDING AND CURRENT ROW");
        }
        for (Syntax.Edge edge : List.of(edges.from(), edges.to())) {
            Syntax offset = edge.offset();
            if (!edges.rows() && offset != null) {
                order = List.of(measured(order, offset));
            }
        }
        return new Bound(order, bind(edges.from(), edges.rows()), bind(edges.to(), edges.rows()));
    }

    long wholeNumber(Syntax syntax, long least, String what) {
        if (binder.bind(syntax, CONSTANT) instanceof Expr.Constant constant
                && constant.value() instanceof Long number
                && number >= least) {
            return number;
        }
        throw syntax.at().error(what + " must be a constant whole number" + (least < 0 ? "" : ", at least " + least));
    }

    private static boolean isUnbounded(Syntax.Edge edge, int direction) {
        return edge.offset() == null && edge.direction() == direction;
    }

    /** The one order of a RANGE, as the type that its offset can be added to. */
    private Sort.Order measured(List<Sort.Order> order, Syntax offset) {
        if (order.size() != 1) {
            throw offset.at()
                    .error(
                            "RANGE with an offset needs an ORDER BY of exactly one value. ROWS counts rows in any order");
        }
        Sort.Order only = order.get(0);
        ValueType type = only.by().type();
        boolean interval = binder.bind(offset, CONSTANT).type() == ValueType.INTERVAL;
        if (!Typing.adapts(only.by())
                && !(interval ? type == ValueType.TIME || type == ValueType.INTERVAL : type.isNumeric())) {
            throw offset.at()
                    .error(
                            "RANGE takes an INTERVAL where the rows are ordered by a time, and a number where by a number. These are ordered by "
                                    + Types.noun(type));
        }
        return type == ValueType.INTERVAL
                ? only
                : new Sort.Order(
                        binder.typing().as(only.by(), interval ? ValueType.TIME : ValueType.NUMBER, offset.at()),
                        only.descending(),
                        only.nullsFirst());
    }

    private Edge bind(Syntax.Edge edge, boolean rows) {
        Syntax offset = edge.offset();
        if (offset == null) {
            return edge.direction() < 0 ? Edge.FIRST : edge.direction() > 0 ? Edge.LAST : new Edge(rows, 0);
        }
        return edge(
                rows,
                edge.direction() * (rows ? (double) wholeNumber(offset, 0, "the offset of ROWS") : distance(offset)));
    }

    private double distance(Syntax offset) {
        Object value = binder.bind(offset, CONSTANT) instanceof Expr.Constant constant ? constant.value() : null;
        double distance = value instanceof Duration interval
                ? (double) interval.toMillis()
                : value instanceof Number number ? number.doubleValue() : -1;
        if (distance < 0) {
            throw offset.at().error("the offset of RANGE must be a constant number or INTERVAL, and not negative");
        }
        return distance;
    }
}
