package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.FileScanSource;
import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.LiveSource;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.Lookback;
import io.geosieve.connector.history.Shift;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.options.Quantities;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Aggregation;
import io.geosieve.plan.Join;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Scan;
import io.geosieve.plan.Step;
import io.geosieve.plan.TableFunction;
import io.geosieve.stats.Aim;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Analyzes what a SELECT takes from the past beside its own records: SINCE and EARLIER. */
final class Lookbacks {
    static final String USAGE =
            "EARLIER takes an aggregate and an interval, as in EARLIER(AVG(speed), INTERVAL '7' DAY)";

    /** {@code earlier} is null unless the SELECT compares, and then tells the rows of the earlier side. */
    record Result(PlanNode node, @Nullable Expr earlier) {}

    private Lookbacks() {}

    static boolean isComparison(Syntax syntax) {
        return syntax instanceof Syntax.Apply call && call.function().equals("EARLIER");
    }

    static Result apply(Query.Select select, PlanNode input, Binder binder) {
        Syntax since = select.clauses().since();
        List<Syntax> calls = select.results()
                .flatMap(Syntax::all)
                .filter(Lookbacks::isComparison)
                .toList();
        if (since == null && calls.isEmpty()) {
            return new Result(input, null);
        }
        String what = since == null ? "EARLIER" : "SINCE";
        Place at = since == null ? calls.get(0).at() : since.at();
        List<Scan> scans = input.flow(Scan.class).toList();
        if (scans.size() != 1 || input.flow(TableFunction.class).findAny().isPresent()) {
            throw at.error(
                    what
                            + " needs one stream, and is not supported with SYNOPSIS or EVENTS. The stream's option start replays a topic");
        }
        if (!calls.isEmpty()
                && input.flow()
                        .anyMatch(node -> !node.isStateless() && !(node instanceof Scan || node instanceof Join))) {
            throw calls.get(0)
                    .at()
                    .error(
                            "EARLIER compares the records of a stream, so it belongs in the first aggregate over them. Over the rows of a subquery, use LAG");
        }
        Scan scan = scans.get(0);
        Analysis analysis = binder.scope().analysis();
        StreamDefinition stream =
                analysis.definition(scan.relation(), StreamDefinition.class).orElseThrow();
        HistoryPlan history = since == null && stream.source() == null ? null : stream.historyFor(what, at);
        Shift shift = null;
        for (Syntax call : calls) {
            Shift next = new Shift(length((Syntax.Apply) call, select, stream), analysis.zone());
            if (shift != null && !shift.equals(next)) {
                throw call.at().error("every EARLIER of a query must look back by the same interval");
            }
            shift = next;
        }
        PlanNode read;
        if (scan.source() instanceof LiveSource live) {
            if (live.stream().query() != null) {
                throw at.error(what + " is not supported in a continuous query over another query. Put it into "
                        + stream.name() + ", or ask a one-time query of its history");
            }
            // A subquery may have asked for the other of the two.
            Lookback inner =
                    Objects.requireNonNullElse(live.lookback(), new Lookback(requireNonNull(history), null, null));
            if (since != null && inner.since() != null) {
                throw at.error("a subquery has SINCE already, and a stream is read from one time. Leave one out");
            }
            read = scan.with(new LiveSource(
                    live.stream(),
                    live.read(),
                    new Lookback(
                            inner.history(),
                            since == null ? inner.since() : since(since, binder),
                            shift == null ? inner.earlier() : shift)));
        } else if (scan.source() instanceof HistoryScanSource kept) {
            read = scan.with(kept.comparedWith(requireNonNull(shift)));
        } else {
            read = repeated(scan, (FileScanSource) scan.source(), requireNonNull(shift), at, analysis);
        }
        return new Result(
                input.rewrite(node -> node.relation() == scan.relation() ? read : node),
                shift == null ? null : scan.column(Source.EARLIER, ValueType.BOOLEAN));
    }

    /** Each record of a file also counts at its later time, up to that of the file's newest record. */
    private static PlanNode repeated(Scan scan, FileScanSource file, Shift shift, Place at, Analysis analysis) {
        Scan again = new Scan(analysis.newRelation(at), scan.name(), file, List.of());
        Aggregation latest = new Aggregation(
                List.of(),
                List.of(),
                List.of(),
                List.of(new Aggregation.Held(Aggregation.Kind.MAX, again.column(Source.TIME, ValueType.TIME))),
                Aim.averages(0));
        Aggregate newest =
                new Aggregate(analysis.newRelation(at), Step.WHOLE, again, latest, null, null, null, false, false, 0);
        Expr within = Expr.Call.of(
                Operation.LESS_OR_EQUAL,
                ValueType.BOOLEAN,
                scan.column(Source.TIME, ValueType.TIME),
                newest.column(Source.HELD, ValueType.TIME));
        return new Join(
                analysis.newRelation(at),
                Join.Kind.SEMI,
                scan.with(new FileScanSource(file.path(), file.read(), shift)),
                newest,
                new Join.Equal(List.of(), List.of()),
                within,
                List.of());
    }

    private static Duration length(Syntax.Apply call, Query.Select select, StreamDefinition stream) {
        if (call.arguments().size() != 2
                || !(call.arguments().get(1) instanceof Syntax.Interval interval)
                || interval.length().isZero()) {
            throw call.at().error(USAGE);
        }
        if (select.clauses().hasBudget()) {
            throw call.at().error("EARLIER is not supported with a budget");
        }
        Duration step = Optional.ofNullable(select.clauses().every())
                .or(() -> select.window().map(From.Window::size))
                .orElse(Duration.ZERO);
        if (interval.length().compareTo(step) < 0) {
            throw interval.at()
                    .error("EARLIER must look back by at least the window's step, " + Quantities.spell(step));
        }
        if (stream.history() != null && interval.length().compareTo(stream.retention()) >= 0) {
            throw interval.at()
                    .error("EARLIER must look back by less than the retention of " + stream.name() + ", "
                            + Quantities.spell(stream.retention()));
        }
        return interval.length();
    }

    private static Lookback.Since since(Syntax start, Binder binder) {
        if (start instanceof Syntax.Interval ago) {
            return new Lookback.Since(ago.length().toMillis(), true);
        }
        Expr.Constant time = (Expr.Constant) binder.bind(start, ValueType.TIME, Binder.ofRecords("SINCE"));
        return new Lookback.Since(
                ((OffsetDateTime) requireNonNull(time.value())).toInstant().toEpochMilli(), false);
    }
}
