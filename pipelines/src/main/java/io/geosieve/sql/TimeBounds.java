package io.geosieve.sql;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.plan.IntervalJoin;
import io.geosieve.plan.Join;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds in the ON of two endless relations how far apart in time partners can be, and so how long a row must be held. */
final class TimeBounds {
    /** A change of the clocks makes a window longer or shorter, unless the window is short and its step divides the change. */
    private static final long LEAST_CLOCK_CHANGE = Duration.ofMinutes(30).toMillis();

    private static final long MOST_CLOCK_CHANGE = Duration.ofHours(2).toMillis();

    private final Scope.Entry left;
    private final Scope.Entry right;

    /** Of the right time minus the left one. */
    private long low = Long.MIN_VALUE;

    private long high = Long.MAX_VALUE;

    /** So many times the left time, plus so many times the right one, plus milliseconds that are known to within the slack. */
    private record Sum(int lefts, int rights, long millis, long slack) {
        Sum plus(int sign, Sum other) {
            return new Sum(
                    lefts + sign * other.lefts,
                    rights + sign * other.rights,
                    millis + sign * other.millis,
                    slack + other.slack);
        }
    }

    private TimeBounds(Scope.Entry left, Scope.Entry right) {
        this.left = left;
        this.right = right;
    }

    /** What runs in place of a join on equal keys, whose ON has these conditions. */
    static IntervalJoin bounded(Join join, List<Expr> conditions, Scope.Entry left, Scope.Entry right, Place at) {
        Expr leftTime = time(left.relation(), at);
        Expr rightTime = time(right.relation(), at);
        TimeBounds bounds = new TimeBounds(left, right);
        conditions.forEach(bounds::add);
        if (bounds.low == Long.MIN_VALUE || bounds.high == Long.MAX_VALUE) {
            throw at.error("a join of two endless relations would hold their rows for ever, unless ON bounds the time"
                    + " between partners on both sides. Add AND " + bounds.example());
        }
        Join.Equal match = (Join.Equal) join.match();
        return new IntervalJoin(
                join.relation(),
                join.kind(),
                new IntervalJoin.Side(join.left(), leftTime, match.probes(), List.of()),
                new IntervalJoin.Side(join.right(), rightTime, match.keys(), List.of()),
                bounds.low,
                bounds.high,
                join.condition());
    }

    /** That of a window's row is the window's start, or for running totals the start of its last step. */
    private static Expr time(Relation rows, Place at) {
        Expr clock = rows.role(Role.CLOCK)
                .orElseThrow(
                        () -> at.error(
                                "a join of two endless relations needs the time that the rows of each come by, and here another column is called time. Give that another name"));
        return rows.role(Role.TIME).orElse(clock);
    }

    private void add(Expr condition) {
        if (!(condition instanceof Expr.Call call)
                || !List.of(Operation.EQUAL, Operation.LESS, Operation.LESS_OR_EQUAL)
                        .contains(call.operator())) {
            return;
        }
        Expr first = call.arguments().get(0);
        Expr second = call.arguments().get(1);
        if (call.operator() != Operation.EQUAL) {
            combine(second, -1, first).ifPresent(sum -> atLeast(sum, call.operator() == Operation.LESS ? 1 : 0));
        } else if (areEndsOfLikeWindows(first, second) || areEndsOfLikeWindows(second, first)) {
            low = Math.max(low, 0);
            high = Math.min(high, 0);
        } else {
            combine(second, -1, first).ifPresent(sum -> atLeast(sum, 0));
            combine(first, -1, second).ifPresent(sum -> atLeast(sum, 0));
        }
    }

    private boolean areEndsOfLikeWindows(Expr ofLeft, Expr ofRight) {
        return ofLeft.equals(left.relation().roles().get(Role.WINDOW_END))
                && ofRight.equals(right.relation().roles().get(Role.WINDOW_END))
                && Objects.equals(left.relation().windows(), right.relation().windows());
    }

    private void atLeast(Sum sum, long least) {
        long room = sum.millis() + sum.slack() - least;
        if (sum.rights() == 1 && sum.lefts() == -1) {
            low = Math.max(low, -room);
        } else if (sum.rights() == -1 && sum.lefts() == 1) {
            high = Math.min(high, room);
        }
    }

    private Optional<Sum> combine(Expr first, int sign, Expr second) {
        return sum(first).flatMap(one -> sum(second).map(other -> one.plus(sign, other)));
    }

    private Optional<Sum> sum(Expr expr) {
        if (expr instanceof Expr.Constant constant) {
            Object value = constant.value();
            return Optional.ofNullable(value instanceof Duration length ? Long.valueOf(length.toMillis()) : value)
                    .filter(Long.class::isInstance)
                    .map(millis -> new Sum(0, 0, (Long) millis, 0));
        }
        if (expr instanceof Expr.Call call
                && List.of(Operation.SHIFT, Operation.ADD, Operation.SUBTRACT).contains(call.operator())) {
            return combine(
                    call.arguments().get(0),
                    call.operator() == Operation.SUBTRACT ? -1 : 1,
                    call.arguments().get(1));
        }
        return column(expr, left.relation(), 1, 0).or(() -> column(expr, right.relation(), 0, 1));
    }

    private static Optional<Sum> column(Expr column, Relation rows, int lefts, int rights) {
        if (!column.equals(rows.roles().get(Role.WINDOW_END))) {
            return Optional.of(new Sum(lefts, rights, 0, 0)).filter(sum -> rows.isOrderedBy(column));
        }
        return Optional.ofNullable(rows.windows())
                .map(windows -> new Sum(lefts, rights, windows.size(), slack(windows)));
    }

    private static long slack(Windows windows) {
        boolean even = windows.zone().getRules().isFixedOffset()
                || (LEAST_CLOCK_CHANGE % windows.every() == 0 && windows.size() < MOST_CLOCK_CHANGE);
        return even ? 0 : MOST_CLOCK_CHANGE;
    }

    private String example() {
        String a = left.alias().isEmpty() ? "a" : left.alias();
        String b = right.alias().isEmpty() ? "b" : right.alias();
        boolean leftWindows = left.relation().windows() != null;
        boolean rightWindows = right.relation().windows() != null;
        if (leftWindows && rightWindows) {
            return b + ".window_end = " + a + ".window_end";
        }
        if (leftWindows || rightWindows) {
            return "%1$s.time >= %2$s.window_start AND %1$s.time < %2$s.window_end"
                    .formatted(leftWindows ? b : a, leftWindows ? a : b);
        }
        return "%2$s.time BETWEEN %1$s.time - INTERVAL '1' MINUTE AND %1$s.time + INTERVAL '1' MINUTE".formatted(a, b);
    }
}
