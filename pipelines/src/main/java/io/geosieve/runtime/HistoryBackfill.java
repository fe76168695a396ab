package io.geosieve.runtime;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.LiveSource;
import io.geosieve.connector.history.Extent;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySearch;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.HistorySource;
import io.geosieve.connector.history.Shift;
import io.geosieve.expr.Expr;
import io.geosieve.model.Partial;
import io.geosieve.model.Position;
import io.geosieve.model.Rates;
import io.geosieve.operator.Windowed;
import io.geosieve.operator.aggregate.FinalAggregate;
import io.geosieve.operator.sampling.Credits;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Sample;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds records of the history to a continuous plan's results: those from before its start, and those that it compares
 * with. What it has added is part of the checkpoint, so each counts once. On the collector's thread.
 */
final class HistoryBackfill {
    private static final long STEP_NANOS = 20_000_000;

    private final MemberShare share;
    private final Branch branch;
    private final LiveSource live;
    private final SourceProgress progress;
    private final Consumer<Partial> merge;
    private final LongConsumer advance;
    private final @Nullable Shift shift;
    private final Supplier<HistorySnapshot> history;

    private final Checkpoint state;

    private final @Nullable PaneFinder panes;
    private final Extent wanted;
    /** Whether the first record decides where the plan starts, and so what it lacks of its first pane. */
    private final boolean fills;

    private @Nullable Reading past;

    /** Takes records of the history through the branch's own operators. */
    private final class Reading {
        final HistorySource source;
        final Fragment fragment;
        long offered;
        long kept;

        Reading(HistorySource source) {
            this.source = source;
            MemberShare apart = new MemberShare(
                    share.plan(), share.data(), 1, System::nanoTime, null, Profile.NONE, share.memory());
            fragment = Fragment.ofScanner(apart, branch, source.newReader(), new Credits(false), LaneMap.ONE);
        }

        /** What the next block adds; empty at the end. */
        Optional<Partial> next() {
            return source.nextBlock().map(block -> {
                ScanOperator.Outcome outcome = fragment.read(block, Rates.FULL);
                offered += outcome.offered();
                kept += outcome.kept();
                return fragment.outlet().flush(0, List.of());
            });
        }
    }

    HistoryBackfill(
            MemberShare share,
            Branch branch,
            Supplier<HistorySnapshot> history,
            Checkpoint state,
            Consumer<Partial> merge,
            LongConsumer advance) {
        this.share = share;
        this.branch = branch;
        this.history = history;
        this.state = state;
        this.merge = merge;
        this.advance = advance;
        live = (LiveSource) branch.scan().source();
        progress = state.source(0);
        shift = requireNonNull(live.lookback()).earlier();
        panes = branch.windows().map(Windows::newPaneFinder).orElse(null);
        wanted = HistorySearch.extentOf(branch.gather()
                .flow(Filter.class)
                .filter(filter -> filter.input().inputs().isEmpty() || filter.input() instanceof Sample)
                .flatMap(filter -> Expr.conjuncts(filter.condition()).stream())
                .toList());
        fills = progress.notBefore() == Long.MIN_VALUE;
    }

    /** True once all records from before the start are in. Windows are emitted as soon as no further one can be theirs. */
    boolean catchUp() {
        if (progress.unread.length == 0 || fills) {
            return true;
        }
        if (past == null) {
            HistorySnapshot view = history.get();
            if (!hasUnread(view)) {
                return false;
            }
            past = new Reading(unread(view, progress.notBefore(), Long.MAX_VALUE));
        }
        long lateness = live.stream().lateness().toMillis();
        long present = progress.positions().stream()
                .mapToLong(Position::time)
                .map(time -> time == EventClock.UNSET ? time : time - lateness)
                .min()
                .orElse(Long.MIN_VALUE);
        for (long began = System.nanoTime(); System.nanoTime() - began < STEP_NANOS; ) {
            Optional<Partial> next = past.next();
            if (next.isEmpty()) {
                state.offered += past.offered;
                state.kept += past.kept;
                progress.unread = new long[0];
                past = null;
                return true;
            }
            note(next.get());
            merge.accept(next.get());
            long complete = Math.min(past.source.earliest(), present);
            if (!share.plan().stateful().isEmpty() && complete > progress.watermark && compareBefore(complete)) {
                progress.watermark = complete;
                advance.accept(complete);
            }
        }
        return false;
    }

    /** The comparison begins with the first pane that has a record. */
    void note(Partial partial) {
        if (shift != null && !isComparing()) {
            Arrays.stream(partial.panes()).forEach(pane -> state.compared = Math.min(state.compared, pane));
        }
    }

    /** Adds the earlier records of the panes that end by the watermark. False if the history does not have them all yet. */
    boolean compareBefore(long watermark) {
        if (shift == null || panes == null) {
            return true;
        }
        long until = panes.paneOf(watermark);
        Optional<Stream<Partial>> due = due(shift, until);
        if (due.isEmpty()) {
            return false;
        }
        due.get().forEachOrdered(merge);
        state.compared = Math.max(firstUncompared(until), until);
        progress.unread = fills ? new long[0] : progress.unread;
        return true;
    }

    /** Emits the open windows as provisional. False if the history does not have their earlier records yet. */
    boolean showOpen(Windowed visible) {
        Windows windows = branch.windows().orElse(null);
        if (shift == null
                || panes == null
                || windows == null
                || !(visible instanceof FinalAggregate aggregate
                        && share.plan().stateful().size() == 1)
                || progress.newest() == EventClock.UNSET) {
            visible.showOpen();
            return true;
        }
        long until = panes.paneOf(windows.end(windows.earliestStart(panes.paneOf(progress.newest()))));
        if (shift.back(wanted.during(until, until)).to() > progress.watermark) {
            // Earlier records may still come, so those that are there now are only lent.
            Optional<Stream<Partial>> lent = due(shift, until);
            lent.ifPresent(aggregate::showOpenWith);
            return lent.isPresent();
        }
        boolean compared = compareBefore(until);
        if (compared) {
            visible.showOpen();
        }
        return compared;
    }

    /** What the panes before a time have yet to take from the history. Empty if that does not have it all. */
    private Optional<Stream<Partial>> due(Shift by, long until) {
        long from = firstUncompared(until);
        boolean filling = fills && progress.unread.length > 0;
        if (from >= until && !filling) {
            return Optional.of(Stream.empty());
        }
        HistorySnapshot view = history.get();
        Extent present = wanted.during(Math.max(wanted.from(), from), Math.min(wanted.to(), until - 1));
        long needed = by.back(present).to();
        if ((filling && !hasUnread(view))
                || !progress.positions().stream()
                        .allMatch(read -> isKept(view.tail(read.partition()).position(), read, needed))) {
            return Optional.empty();
        }
        HistorySource source = filling
                ? unread(
                        view,
                        from,
                        Math.max(until, progress.newest())
                                + live.stream().lateness().toMillis())
                : source(view);
        Reading scan = new Reading(
                source.withEarlier(new HistorySearch(present, HistoryPlan.NONE, List.of(), List.of(), 0), by, until));
        return Optional.of(
                Stream.generate(scan::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow));
    }

    /** The first comparison sets the watermark. */
    private boolean isComparing() {
        return progress.watermark != Long.MIN_VALUE;
    }

    private long firstUncompared(long until) {
        return isComparing() ? state.compared : fills ? Math.min(state.compared, until) : progress.notBefore();
    }

    /** After every member has died, a history must read the end of its stream again. */
    private boolean hasUnread(HistorySnapshot view) {
        return view.hasAllBefore(progress.unread)
                || progress.positions().stream()
                        .allMatch(read -> view.tail(read.partition()).position().offset() >= read.offset());
    }

    private HistorySource unread(HistorySnapshot view, long from, long to) {
        return source(view)
                .withBefore(wanted.during(Math.max(wanted.from(), from), Math.min(wanted.to(), to)), progress.unread);
    }

    private boolean isKept(Position kept, Position read, long time) {
        return kept.offset() >= read.offset()
                || (kept.time() != EventClock.UNSET
                        && kept.time() - live.stream().lateness().toMillis() > time);
    }

    private HistorySource source(HistorySnapshot view) {
        return new HistorySource(view, live.format().layout(), share.memory());
    }
}
