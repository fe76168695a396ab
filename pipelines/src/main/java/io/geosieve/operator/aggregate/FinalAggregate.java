package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import io.geosieve.model.RoutesSeen;
import io.geosieve.operator.Inlet;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Rejections;
import io.geosieve.operator.Windowed;
import io.geosieve.plan.Aggregate;
import io.geosieve.state.Reservation;
import io.geosieve.state.SavedState;
import io.geosieve.state.StatePart;
import io.geosieve.state.WholeState;
import io.geosieve.stats.Estimate;
import io.geosieve.stats.Summary;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The second half of an {@link Aggregate}: merges the cells of all threads, and gives the groups of each window that ends. */
public final class FinalAggregate extends Operator implements Inlet, Windowed {
    private static final int GROUPS_AT_ONCE = 1024;

    private final Aggregate node;
    private final WindowMerge merge;
    private final Reservation memory;
    private final Reservation alertMemory = reserveMemory("alerts that are raised", "Group by fewer values");
    private final @Nullable RoutedGroups routed;
    private final @Nullable PaneFinder panes;
    private final Alerts ownAlerts = new Alerts();

    /** Those of the query whose groups are being emitted. */
    private Alerts alerts = ownAlerts;

    private long tag;
    private Part part = new Part(0, 0, List.of());

    /** The start of the first window that the watermark has not closed. */
    private long openFrom = Long.MIN_VALUE;

    /** The groups of a window that are the batch in hand. */
    private record Part(long start, long end, List<WindowResult.Group> groups) {}

    public FinalAggregate(Aggregate node, OperatorContext context) {
        super(context);
        this.node = node;
        Windows windows = node.windows();
        panes = windows == null ? null : windows.newPaneFinder();
        routed = node.routedKeys() == 0 ? null : new RoutedGroups(node, context.routes(), this::emitWindow);
        merge = new WindowMerge(node, this::alwaysShown, routed);
        memory = reserveMemory(
                AccumulatorTable.describe(node.aggregation().held()),
                AccumulatorTable.advice(node.aggregation().held()));
    }

    @Override
    public void process(int rows) {
        throw new IllegalStateException("cells come through the exchange");
    }

    @Override
    public void merge(Partial partial) {
        context.rejections().count(Rejections.LATE, merge.add(partial));
        checkMemory();
    }

    /** A reader with the routes of the context has come up to this time. */
    public void noteReader(long clock) {
        if (routed != null) {
            RoutesSeen seen = context.routesSeen();
            routed.joinings().note(seen.former(), seen.formerUntil());
            routed.joinings().note(seen.revision(), clock);
        }
    }

    @Override
    public void advance(long watermark) {
        Windows windows = node.windows();
        if (windows == null || node.ends() || watermark == Long.MIN_VALUE) {
            return;
        }
        merge.advance(watermark, this::emitWindow);
        checkMemory();
        if (openFrom == Long.MIN_VALUE || windows.end(openFrom) <= watermark) {
            openFrom = windows.firstOpen(openFrom, watermark);
            alertMemory.resize(ownAlerts.bytes() + (routed == null ? 0 : routed.bytes()));
            passWatermark(openFrom);
        }
    }

    @Override
    public void finish() {
        merge.finish(this::emitWindow);
        passEnd();
    }

    @Override
    public void showOpen() {
        if (routed != null) {
            routed.provisionally(() -> merge.provisional(this::emitWindow));
        } else {
            ownAlerts.provisionally(() -> merge.provisional(this::emitWindow));
        }
    }

    /** The same, as if these partials had been added too. */
    public void showOpenWith(Stream<Partial> lent) {
        merge.lending(lent, this::showOpen);
    }

    @Override
    public void startAt(long time) {
        merge.startAt(time);
    }

    @Override
    public void noteLayerChange(long from, long to) {
        note(new RateSpan(from, to, Rates.FULL, false, true));
    }

    @Override
    public void noteMissed(long until) {
        // No record is weighed by this rate. That it is below 1 marks the windows.
        note(new RateSpan(Long.MIN_VALUE, until, Rates.FULL.afterSeek(0.5), false));
    }

    private void note(RateSpan span) {
        merge.add(new Partial(new long[0], new String[0], new double[0], List.of(span)));
    }

    /** Alerts change only when windows are emitted. */
    @Override
    public List<StatePart> state() {
        return List.of(
                new WholeState(this::savePlace, this::restorePlace),
                merge,
                new WholeState(this::saveAlerts, this::restoreAlerts, merge::passes));
    }

    @Override
    public void restoreFormat1(byte[] chunk) {
        SavedState.Reader in = new SavedState.Reader(chunk);
        merge.restoreFormat1(in);
        ownAlerts.restore(in);
        if (routed != null) {
            routed.joinings().restore(in);
            routed.restoreAlerts(in);
        }
    }

    Alerts alerts() {
        return alerts;
    }

    private void savePlace(SavedState.Writer out) {
        merge.savePlace(out);
        if (routed != null) {
            routed.joinings().save(out);
        }
    }

    private void restorePlace(SavedState.Reader in) {
        merge.restorePlace(in);
        if (routed != null) {
            routed.joinings().restore(in);
        }
    }

    private void saveAlerts(SavedState.Writer out) {
        ownAlerts.save(out);
        if (routed != null) {
            routed.saveAlerts(out);
        }
    }

    private void restoreAlerts(SavedState.Reader in) {
        ownAlerts.restore(in);
        if (routed != null) {
            routed.restoreAlerts(in);
        }
    }

    /** On a stream, the cells that are still open are copied whenever a window closes. */
    private void checkMemory() {
        long bytes = merge.bytes();
        memory.resize(node.ends() ? bytes : bytes + bytes / 2);
    }

    private Collection<String> alwaysShown() {
        Set<String> shown = ownAlerts.watched();
        if (node.aggregation().keys().isEmpty()) {
            shown.add(GroupNames.TOTAL);
        } else if (node.regions() != null) {
            shown.addAll(context.data().of(node.relation(), RegionGroups.class).shown());
        }
        return shown;
    }

    private void emitWindow(WindowResult window) {
        emitWindow(window, ownAlerts, 0);
    }

    private void emitWindow(WindowResult window, Alerts ofQuery, long queryTag) {
        alerts = ofQuery;
        tag = queryTag;
        part = new Part(window.start(), window.end(), List.of());
        for (int from = 0; from < window.size(); from += GROUPS_AT_ONCE) {
            part = new Part(
                    window.start(),
                    window.end(),
                    IntStream.range(from, Math.min(window.size(), from + GROUPS_AT_ONCE))
                            .mapToObj(window.groups())
                            .toList());
            emit(part.groups().size());
        }
        ofQuery.endWindow(window.end());
        if (panes != null) {
            passWatermark(time() + 1);
        }
    }

    /** Running totals all start together, so their time is that of their last step. */
    private long time() {
        return node.isRunning() ? requireNonNull(panes).paneOf(part.end() - 1) : part.start();
    }

    @Override
    protected Evaluator column(Expr.Input column) {
        Series out = new Series();
        return rows -> {
            out.reserve(rows);
            for (int row = 0; row < rows; row++) {
                read(column, part.groups().get(row), out, row);
            }
            return out;
        };
    }

    private void read(Expr.Input input, WindowResult.Group group, Series out, int row) {
        Summary summary = group.summary();
        switch (input.source()) {
            case KEY -> out.set(row, group.key().get(input.index()));
            case COUNT -> count(side(summary.count(), input), summary, out, row);
            case COUNT_OF_VALUE -> count(side(summary.present().get(input.index()), input), summary, out, row);
            case SUM -> out.setNumber(row, side(summary.sums().get(input.index()), input));
            case AVG -> out.setNumber(row, side(summary.averages().get(input.index()), input));
            case HELD -> out.set(row, group.held().get(input.index()));
            case TIME -> out.setTime(row, time());
            case WINDOW_START -> out.setTime(row, part.start());
            case WINDOW_END -> out.setTime(row, part.end());
            case SAMPLED -> out.setInteger(row, summary.kept());
            case NOTE -> out.setText(row, Note.join(group.notes()));
            case GROUP -> out.setText(row, group.name());
            case TAG -> out.setInteger(row, tag);
            default -> throw new IllegalArgumentException("a group has no " + input);
        }
    }

    private static double side(Estimate estimate, Expr.Input input) {
        return input.name().isEmpty()
                ? estimate.value()
                : input.name().equals(Source.LOW) ? estimate.low() : estimate.high();
    }

    private static void count(double count, Summary summary, Series out, int row) {
        if (summary.exact()) {
            out.setInteger(row, (long) count);
        } else {
            out.setNumber(row, count);
        }
    }
}
