package io.geosieve.operator.aggregate;

import io.geosieve.error.InputException;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.plan.Aggregate;
import io.geosieve.state.KeyGroups;
import io.geosieve.state.SavedState;
import io.geosieve.state.StatePart;
import io.geosieve.window.Windows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the partials of all scanners into windows. Its cells merge by addition, so their changes are saved as the partials
 * that were added. Closing a window touches all cells, and they are then saved whole. Not thread-safe.
 */
final class WindowMerge implements StatePart {
    private static final long MOST_ROWS = 50_000_000;

    /** The partials since the last save may take this part of what the cells take. With more, the cells are saved whole. */
    private static final int SHARES_FOR_CHANGES = 8;

    /** What a saved chunk holds. */
    private static final int ADDED = 0;

    private static final int OF_PANES = 1;
    private static final int OF_TOTALS = 2;

    private final boolean running;
    private final @Nullable Windows windows;
    private final WindowMaker maker;
    private final Supplier<Collection<String>> alwaysShown;

    /** An alert must also see the first window without a record, in which it may clear. */
    private final boolean showsSilence;

    /** Takes the windows of a shared plan. */
    private final @Nullable RoutedGroups routed;

    private final RateLog rates = new RateLog();
    private OpenPanes panes;

    /** For running totals, all that the emitted windows held, as the pane 0. */
    private OpenPanes totals;

    private Position position = new Position(Long.MIN_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, false);
    private long firstStart = Long.MIN_VALUE;

    /** No window ends before this. */
    private long due = Long.MIN_VALUE;

    /** A chunk for each partial since the last save. Null if the cells must be saved whole. */
    private @Nullable List<byte[]> added;

    private long addedBytes;
    private long passes;

    /**
     * How far the windows have been emitted.
     *
     * @param since the start of the first
     * @param silenceDue whether the next is emitted even without a record
     */
    private record Position(long nextStart, long closedUntil, long since, boolean silenceDue) {}

    WindowMerge(Aggregate node, Supplier<Collection<String>> alwaysShown, @Nullable RoutedGroups routed) {
        this.running = node.isRunning();
        this.routed = routed;
        this.windows = node.windows();
        this.maker = new WindowMaker(node);
        this.alwaysShown = alwaysShown;
        this.showsSilence = node.alerts() && !running;
        this.panes = new OpenPanes(node.layout(), node.aggregation().held());
        this.totals = new OpenPanes(node.layout(), node.aggregation().held());
    }

    /** About how much of the heap it takes. */
    long bytes() {
        return panes.bytes() + totals.bytes();
    }

    void startAt(long time) {
        if (windows != null && !running && time > position.nextStart()) {
            firstStart = windows.nextStart(time - 1);
            position = new Position(firstStart, position.closedUntil(), position.since(), false);
        }
    }

    /** Returns how many records it dropped because all their windows were closed. Running totals drop none. */
    long add(Partial partial) {
        long next = position.nextStart();
        double dropped = 0;
        long earliest = Long.MAX_VALUE;
        for (int cell = 0; cell < partial.panes().length; cell++) {
            long pane = partial.panes()[cell];
            if (pane >= next || running) {
                earliest = Math.min(earliest, Math.max(pane, next));
            } else if (pane >= firstStart) {
                dropped += panes.count(partial, cell);
            }
        }
        panes.add(partial, next, running);
        noteAdded(partial, next);
        partial.spans().forEach(rates::add);
        if (windows != null && earliest != Long.MAX_VALUE) {
            due = Math.min(due, windows.end(Math.max(next, windows.earliestStart(earliest))));
        }

        return Math.round(dropped);
    }

    /** Emits the windows that end by the watermark, and forgets what only they needed. */
    void advance(long watermark, Consumer<WindowResult> results) {
        if (windows != null && watermark >= due) {
            Position before = position;
            position = emit(windows, watermark, false, totals, results);
            if (position.nextStart() != before.nextStart()) {
                panes = panes.from(position.nextStart());
                added = null;
                if (running) {
                    rates.condenseBefore(position.nextStart());
                } else {
                    rates.forgetBefore(position.nextStart());
                }
            }
        }
    }

    /** Emits the open windows as they are now, and changes nothing. */
    void provisional(Consumer<WindowResult> results) {
        if (windows == null) {
            passes++;
            results.accept(whole(true));
            return;
        }
        long before = due;
        emit(windows, Long.MAX_VALUE, true, totals.from(Long.MIN_VALUE), results);
        due = before;
    }

    /** Emits every window that is still open, in time order. The input has ended. */
    void finish(Consumer<WindowResult> results) {
        if (windows == null) {
            results.accept(whole(false));
            return;
        }
        double rows = panes.sorted().rows(windows, alwaysShown.get().size());
        if (rows > MOST_ROWS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "the result would have about %,.0f rows, and the limit is %,d. Choose a longer window or step",
                    rows,
                    MOST_ROWS));
        }
        advance(Long.MAX_VALUE, results);
    }

    /** Runs a pass as if these partials had been added too. Afterwards the cells are as before. */
    void lending(Stream<Partial> lent, Runnable pass) {
        OpenPanes own = panes;
        List<RateSpan> spans = List.copyOf(rates.spans());
        panes = own.from(Long.MIN_VALUE);
        added = null;
        lent.forEachOrdered(this::add);
        pass.run();
        panes = own;
        rates.spans().clear();
        rates.spans().addAll(spans);
    }

    /** It grows whenever a window is emitted, for good or provisionally. */
    long passes() {
        return passes;
    }

    /** Saves all but the cells. */
    void savePlace(SavedState.Writer out) {
        out.numbers(
                position.nextStart(),
                position.closedUntil(),
                position.since(),
                position.silenceDue() ? 1 : 0,
                firstStart);
        out.partial(new Partial(new long[0], new String[0], new double[0], rates.spans()));
    }

    /** In format 1 the open panes' cells come with the rates. */
    void restorePlace(SavedState.Reader in) {
        long[] numbers = in.numbers(5);
        position = new Position(numbers[0], numbers[1], numbers[2], numbers[3] == 1);
        firstStart = numbers[4];
        Partial open = in.partial();
        panes.restore(open);
        rates.spans().addAll(open.spans());
    }

    void restoreFormat1(SavedState.Reader in) {
        restorePlace(in);
        totals.restore(in.partial());
    }

    @Override
    public long size() {
        return bytes();
    }

    @Override
    public long changes() {
        return added == null ? UNKNOWN : addedBytes;
    }

    @Override
    public void save(boolean whole, Chunks out) {
        if (whole || added == null) {
            panes.save(slice -> out.write(KeyGroups.COMMON, chunk(OF_PANES, Long.MIN_VALUE, slice)));
            totals.save(slice -> out.write(KeyGroups.COMMON, chunk(OF_TOTALS, Long.MIN_VALUE, slice)));
        } else {
            added.forEach(chunk -> out.write(KeyGroups.COMMON, chunk));
        }
        added = new ArrayList<>();
        addedBytes = 0;
    }

    @Override
    public void restore(byte[] chunk) {
        SavedState.Reader in = new SavedState.Reader(chunk);
        long[] head = in.numbers(2);
        if (head[0] == ADDED) {
            panes.add(in.partial(), head[1], running);
        } else {
            (head[0] == OF_PANES ? panes : totals).restore(in.partial());
        }
    }

    private void noteAdded(Partial partial, long firstPane) {
        if (added != null && partial.panes().length > 0) {
            byte[] chunk = chunk(ADDED, firstPane, partial);
            added.add(chunk);
            addedBytes += chunk.length;
            added = addedBytes > bytes() / SHARES_FOR_CHANGES ? null : added;
        }
    }

    private static byte[] chunk(int kind, long firstPane, Partial cells) {
        SavedState.Writer out = new SavedState.Writer();
        out.numbers(kind, firstPane);
        out.partial(cells);
        return out.toBytes();
    }

    private WindowResult whole(boolean provisional) {
        return maker.make(
                0,
                0,
                panes.sorted().groups(0, 1, alwaysShown.get()),
                rates.during(Long.MIN_VALUE, Long.MAX_VALUE),
                provisional);
    }

    /** Steps from one pane with data to the next, so that a gap of fifty years costs nothing. */
    private Position emit(
            Windows grid, long watermark, boolean provisional, OpenPanes sum, Consumer<WindowResult> results) {
        OpenPanes.Sorted sorted = panes.sorted();
        Position at = position;
        while (true) {
            long pane = sorted.paneFrom(at.nextStart()).orElse(Long.MAX_VALUE);
            if (pane == Long.MAX_VALUE && (!at.silenceDue() || watermark == Long.MAX_VALUE)) {
                due = Long.MAX_VALUE;
                return at;
            }
            long start = at.silenceDue() ? at.nextStart() : Math.max(at.nextStart(), grid.earliestStart(pane));
            long end = grid.end(start);
            if (end > watermark) {
                due = end;
                return at;
            }
            boolean shown = pane < end || at.silenceDue();
            at = new Position(
                    grid.nextStart(start),
                    shown ? end : at.closedUntil(),
                    Math.min(at.since(), start),
                    pane < end && showsSilence);
            passes++;
            if (shown && running) {
                sorted.addTo(sum, start, end);
                RateLog.During ever = rates.during(Long.MIN_VALUE, end);
                RateLog.During during = new RateLog.During(
                        ever.rates(), rates.during(start, end).overBudget(), ever.layerChanged());
                results.accept(
                        maker.make(at.since(), end, sum.sorted().groups(0, 1, alwaysShown.get()), during, provisional));
            } else if (shown && routed != null) {
                routed.accept(new RoutedGroups.Window(start, end, sorted, rates.during(start, end), provisional));
            } else if (shown) {
                results.accept(maker.make(
                        start,
                        end,
                        sorted.groups(start, end, alwaysShown.get()),
                        rates.during(start, end),
                        provisional));
            }
        }
    }
}
