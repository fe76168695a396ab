package io.geosieve.operator.aggregate;

import io.geosieve.model.Partial;
import io.geosieve.plan.Aggregation;
import io.geosieve.stats.CellLayout;
import io.geosieve.stats.PaneTable;
import io.geosieve.window.Windows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The merged cells of the panes that some window still needs. */
final class OpenPanes {
    /** A cell's key, bucket and place in the order, beside its numbers. */
    private static final int BYTES_PER_CELL = 40;

    /** A group's name and its entry in a map; and at the end of a window, its key and slots. */
    private static final int BYTES_PER_NAME = 400;

    /** So many cells, or entries of their accumulators, are saved at a time. */
    private static final int SLICE = 256;

    private final CellLayout layout;
    private final List<Aggregation.Held> held;
    private final AccumulatorTable holdings;
    private final PaneTable table;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>();

    private long nameBytes;

    /** One group over several panes. */
    record Combined(double[] state, List<@Nullable Object> held) {}

    /** The slots of each group of a window, by its name. */
    record Groups(Sorted panes, Map<String, List<Integer>> slots) {}

    OpenPanes(CellLayout layout, List<Aggregation.Held> held) {
        this.layout = layout;
        this.held = held;
        this.table = new PaneTable(layout);
        this.holdings = new AccumulatorTable(held);
    }

    double count(Partial partial, int cell) {
        return CellLayout.count(partial.state(), cell * layout.stride());
    }

    /** Cells before the first pane are left out, or with {@code carried} added to it. */
    void add(Partial partial, long firstPane, boolean carried) {
        int[] slots = new int[partial.panes().length];
        for (int i = 0; i < slots.length; i++) {
            long pane = partial.panes()[i];
            slots[i] = pane < firstPane && !carried
                    ? -1
                    : add(Math.max(pane, firstPane), partial.groups()[i], partial.state(), i);
        }
        holdings.merge(partial.held(), slots);
    }

    /** Gives all it holds a little at a time: slices of cells, and after each slices of those cells' accumulators. */
    void save(Consumer<Partial> slices) {
        List<HeldEntries.Entry> entries = new ArrayList<>();
        for (int from = 0; from < table.size(); from += SLICE) {
            int to = Math.min(table.size(), from + SLICE);
            slices.accept(table.toPartial(from, to, names::get, List.of()));
            Runnable flush = () -> {
                slices.accept(Partial.NONE.withHeld(new HeldEntries(List.copyOf(entries))));
                entries.clear();
            };
            for (int slot = from; slot < to; slot++) {
                holdings.entries(slot, entry -> {
                    entries.add(entry);
                    if (entries.size() == SLICE) {
                        flush.run();
                    }
                });
            }
            if (!entries.isEmpty()) {
                flush.run();
            }
        }
    }

    /** Takes the slices in the order of their saving, so that each cell gets the slot by which the entries know it. */
    void restore(Partial slice) {
        if (slice.state().length != slice.panes().length * layout.stride()) {
            throw new IllegalArgumentException("the cells have another layout");
        }
        for (int i = 0; i < slice.panes().length; i++) {
            add(slice.panes()[i], slice.groups()[i], slice.state(), i);
        }
        HeldEntries.of(slice.held()).all().forEach(holdings::restore);
    }

    /** A copy without the panes before the time, and without the groups that only they had. */
    OpenPanes from(long time) {
        OpenPanes rest = new OpenPanes(layout, held);
        for (int slot = 0; slot < table.size(); slot++) {
            if (table.pane(slot) >= time) {
                copy(slot, rest, table.pane(slot));
            }
        }
        return rest;
    }

    /** A view in time order, valid until the next addition. */
    Sorted sorted() {
        return new Sorted();
    }

    long bytes() {
        // The table doubles as it grows.
        return 2L * table.size() * (BYTES_PER_CELL + (long) Double.BYTES * layout.stride())
                + nameBytes
                + holdings.bytes();
    }

    private void copy(int slot, OpenPanes target, long pane) {
        target.holdings.merge(holdings, slot, target.add(pane, names.get(table.group(slot)), table.state(), slot));
    }

    /** Returns the slot that it added to. */
    private int add(long pane, String group, double[] state, int slot) {
        Integer number = numbers.get(group);
        if (number == null) {
            number = names.size();
            numbers.put(group, number);
            names.add(group);
            nameBytes += BYTES_PER_NAME + 4L * group.length();
        }
        int cell = table.cell(pane, number);
        layout.merge(state, slot * layout.stride(), table.state(), cell);
        return cell / layout.stride();
    }

    final class Sorted {
        private final long[] panes;
        /** The slots of pane i are in {@code slots} from {@code starts[i]} to {@code starts[i + 1]}. */
        private final int[] starts;

        private final int[] slots = new int[table.size()];

        private Sorted() {
            long[] all = new long[table.size()];
            Arrays.setAll(all, table::pane);
            Arrays.sort(all);
            int[] firsts = IntStream.range(0, all.length)
                    .filter(i -> i == 0 || all[i] != all[i - 1])
                    .toArray();
            panes = Arrays.stream(firsts).mapToLong(i -> all[i]).toArray();
            starts = Arrays.copyOf(firsts, firsts.length + 1);
            starts[firsts.length] = all.length;
            for (int slot = 0; slot < all.length; slot++) {
                slots[firsts[indexFrom(table.pane(slot))]++] = slot;
            }
        }

        /** The first pane with a cell at or after the time. */
        OptionalLong paneFrom(long time) {
            int index = indexFrom(time);
            return index < panes.length ? OptionalLong.of(panes[index]) : OptionalLong.empty();
        }

        /** The groups of the panes from start to end, and those that must be shown anyway. */
        Groups groups(long start, long end, Collection<String> alwaysShown) {
            return new Groups(this, GroupNames.united(slots(start, end), alwaysShown));
        }

        /** Each group's slots in the panes from start to end. */
        Map<String, List<Integer>> slots(long start, long end) {
            Map<String, List<Integer>> slotsOfGroup = new HashMap<>();
            for (int i = starts[indexFrom(start)], last = starts[indexFrom(end)]; i < last; i++) {
                slotsOfGroup
                        .computeIfAbsent(names.get(table.group(slots[i])), name -> new ArrayList<>(1))
                        .add(slots[i]);
            }
            return slotsOfGroup;
        }

        Combined combine(List<Integer> own) {
            double[] cell = new double[layout.stride()];
            own.forEach(slot -> layout.merge(table.state(), slot * layout.stride(), cell, 0));
            return new Combined(cell, holdings.values(own));
        }

        /** Adds the panes from start to end to the other's pane 0. */
        void addTo(OpenPanes totals, long start, long end) {
            for (int i = starts[indexFrom(start)], last = starts[indexFrom(end)]; i < last; i++) {
                copy(slots[i], totals, 0);
            }
        }

        /** About how many rows all windows have; with {@code rowsEach} above 0, if each window has that many. */
        double rows(Windows windows, int rowsEach) {
            double[] previous = new double[rowsEach > 0 ? 1 : names.size()];
            Arrays.fill(previous, Double.NEGATIVE_INFINITY);
            double covered = 0;
            for (int slot : slots) {
                int group = rowsEach > 0 ? 0 : table.group(slot);
                covered += Math.min((double) windows.size(), table.pane(slot) - previous[group]);
                previous[group] = (double) table.pane(slot);
            }
            return covered / windows.every() * Math.max(1, rowsEach);
        }

        private int indexFrom(long time) {
            int found = Arrays.binarySearch(panes, time);
            return found >= 0 ? found : -found - 1;
        }
    }
}
