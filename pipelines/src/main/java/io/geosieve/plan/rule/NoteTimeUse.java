package io.geosieve.plan.rule;

import io.geosieve.data.TimeUse;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Aggregation;
import io.geosieve.plan.Latest;
import io.geosieve.plan.Over;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Project;
import io.geosieve.plan.Scan;
import io.geosieve.plan.TableFunction;
import io.geosieve.plan.Union;
import io.geosieve.window.Windows;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells each scan how much of a record's time the windows and expressions above it depend on. */
final class NoteTimeUse {
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;

    /** The clock counts, but both passes through a repeated hour give the same answer. */
    private static final TimeUse CLOCK = new TimeUse(true, false);

    /** The record's time, and the columns that carry it on. */
    private final Set<Expr> times = new HashSet<>();

    private final ZoneId zone;

    private NoteTimeUse(Scan scan, PlanNode root, ZoneId zone) {
        this.zone = zone;
        times.add(scan.column(Source.TIME, ValueType.TIME));
        root.all().forEachOrdered(this::follow);
    }

    static PlanNode apply(PlanNode root, ZoneId zone) {
        return root.rewrite(node -> node instanceof Scan scan
                ? scan.with(scan.source()
                        .using(root.all()
                                .map(new NoteTimeUse(scan, root, zone)::of)
                                .reduce(TimeUse.DAY, TimeUse::and)))
                : node);
    }

    private void follow(PlanNode node) {
        if (node instanceof Project project) {
            project.computed().forEach(each -> follow(each.value(), each.column()));
        } else if (node instanceof Union union) {
            union.values()
                    .forEach(values -> IntStream.range(0, values.size())
                            .forEach(i -> follow(values.get(i), union.columns().get(i))));
        } else if (node instanceof Aggregate aggregate) {
            List<Expr> keys = aggregate.aggregation().keys();
            IntStream.range(0, keys.size())
                    .filter(i -> times.contains(keys.get(i)))
                    .forEach(i -> times.add(new Expr.Input(
                            aggregate.relation(), Source.KEY, ExprText.of(keys.get(i)), i, ValueType.TIME)));
            // Those that give a time, such as MIN and MAX_BY, give one of their first argument.
            List<Aggregation.Held> held = aggregate.aggregation().held();
            IntStream.range(0, held.size())
                    .forEach(i -> follow(
                            held.get(i).arguments().get(0),
                            new Expr.Input(aggregate.relation(), Source.HELD, "", i, ValueType.TIME)));
        }
    }

    private void follow(Expr value, Expr column) {
        if (value.type() == ValueType.TIME && !of(value).equals(TimeUse.DAY)) {
            times.add(column);
        }
    }

    private TimeUse of(PlanNode node) {
        List<Expr> read = new ArrayList<>(node.expressions());
        if (node instanceof Aggregate aggregate
                && aggregate.windowing() != null
                && times.contains(aggregate.windowing().time())) {
            read.remove(read.lastIndexOf(aggregate.windowing().time()));
            return of(aggregate.windowing().windows()).and(of(read));
        }
        if (node instanceof Latest latest && times.contains(latest.time())) {
            return of(latest.steps()).and(of(read));
        }
        return (node instanceof TableFunction || node instanceof Over)
                        && read.stream().anyMatch(times::contains)
                ? TimeUse.MOMENT
                : of(read);
    }

    private static TimeUse of(Windows windows) {
        if (windows.size() % DAY == 0 && windows.every() % DAY == 0) {
            return TimeUse.DAY;
        }
        boolean severalHours = windows.tumbles() && windows.size() > HOUR && windows.size() % HOUR == 0;
        return severalHours ? CLOCK : TimeUse.MOMENT;
    }

    private TimeUse of(List<Expr> expressions) {
        return expressions.stream().map(this::of).reduce(TimeUse.DAY, TimeUse::and);
    }

    private TimeUse of(Expr expression) {
        if (!(expression instanceof Expr.Call call)) {
            return times.contains(expression) ? TimeUse.AS_WRITTEN : TimeUse.DAY;
        }
        List<Expr> arguments = call.arguments();
        boolean truncates = call.is("DATE_TRUNC");
        if ((truncates || call.is("EXTRACT")) && times.contains(arguments.get(0))) {
            return switch (String.valueOf(((Expr.Constant) arguments.get(1)).value())) {
                case "HOUR", "MINUTE", "SECOND" -> truncates ? TimeUse.MOMENT : CLOCK;
                case "EPOCH" -> TimeUse.AS_WRITTEN;
                default -> TimeUse.DAY;
            };
        }
        boolean comparesWithLiterals = call.type() == ValueType.BOOLEAN
                && arguments.stream().filter(times::contains).count() == 1
                && arguments.stream().allMatch(argument -> times.contains(argument) || isUnrepeated(argument));
        return comparesWithLiterals ? TimeUse.DAY : of(arguments);
    }

    private boolean isUnrepeated(Expr expression) {
        return expression instanceof Expr.Constant constant
                && constant.value() instanceof OffsetDateTime at
                && zone.getRules().getTransition(at.atZoneSameInstant(zone).toLocalDateTime()) == null;
    }
}
