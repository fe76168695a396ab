package io.geosieve.operator.aggregate;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.model.Encodable;
import io.geosieve.operator.ColumnSource;
import io.geosieve.plan.Aggregation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The accumulators of all held aggregates of a query, in a scanner or in the merge. */
final class AccumulatorTable {
    private static final int BYTES_PER_OBJECT = 40;

    private final List<Aggregation.Held> aggregates;
    /** For each aggregate, the first with the same state. The accumulators of the others stay empty. */
    private final int[] owners;

    private final Accumulator[] accumulators;

    AccumulatorTable(List<Aggregation.Held> aggregates) {
        this.aggregates = aggregates;
        owners = new int[aggregates.size()];
        for (int i = 0; i < owners.length; i++) {
            while (!aggregates.get(owners[i]).sharesState(aggregates.get(i))) {
                owners[i]++;
            }
        }
        accumulators = new Accumulator[owners.length];
        clear();
    }

    /** What a user is told takes the memory of such aggregates. */
    static String describe(List<Aggregation.Held> aggregates) {
        return "pairs of window and group"
                + (has(aggregates, Aggregation.Kind.DISTINCT)
                        ? " and their distinct values"
                        : aggregates.isEmpty() ? "" : " and their values");
    }

    /** How a user can make them need less. */
    static String advice(List<Aggregation.Held> aggregates) {
        return "Choose another window, or fewer groups or values"
                + (has(aggregates, Aggregation.Kind.PERCENTILE) ? ", or APPROX_PERCENTILE" : "");
    }

    private static boolean has(List<Aggregation.Held> aggregates, Aggregation.Kind kind) {
        return aggregates.stream().anyMatch(each -> each.kind() == kind);
    }

    /** What a text or a geometry takes outside its series. */
    static int contentBytes(Series values, int row) {
        if (values.isText(row)) {
            return BYTES_PER_OBJECT + values.text(row).length();
        }
        return values.isGeometry(row) ? BYTES_PER_OBJECT + values.geometry(row).wkb().length : 0;
    }

    /** What adds the input's current rows, given their slots and their count. */
    ObjIntConsumer<int[]> reader(ColumnSource input) {
        ObjIntConsumer<int[]> all = (slots, rows) -> {};
        for (int aggregate : Arrays.stream(owners).distinct().toArray()) {
            Aggregation.Held held = aggregates.get(aggregate);
            boolean numeric = held.kind().takesNumbers();
            Evaluators columns = input.values(numeric ? List.of() : held.arguments());
            IntFunction<double[]> numbers =
                    numeric ? input.numbers(held.arguments().get(0)) : rows -> new double[0];
            ObjIntConsumer<int[]> before = all;
            all = (slots, rows) -> {
                before.accept(slots, rows);
                accumulators[aggregate].add(
                        new Accumulator.Batch(rows, slots, columns.evaluate(rows), numbers.apply(rows)));
            };
        }
        return all;
    }

    /** About how much of the heap they take. */
    long bytes() {
        long bytes = 0;
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.bytes();
        }
        return bytes;
    }

    /** {@code slots} has its slot for each cell of the entries, or -1 to leave that out. */
    void merge(Encodable entries, int[] slots) {
        for (HeldEntries.Entry entry : HeldEntries.of(entries).all()) {
            if (slots[entry.slot()] >= 0) {
                accumulators[entry.aggregate()].merge(slots[entry.slot()], entry.state());
            }
        }
    }

    void restore(HeldEntries.Entry entry) {
        accumulators[entry.aggregate()].merge(entry.slot(), entry.state());
    }

    void merge(AccumulatorTable from, int fromSlot, int slot) {
        from.entries(fromSlot, entry -> accumulators[entry.aggregate()].merge(slot, entry.state()));
    }

    /** The value of each aggregate over these cells. */
    List<@Nullable Object> values(List<Integer> slots) {
        List<@Nullable Object> values = new ArrayList<>(owners.length);
        for (int i = 0; i < owners.length; i++) {
            values.add(accumulators[owners[i]].value(slots, aggregates.get(i).parameter()));
        }
        return values;
    }

    /** Of so many cells. */
    HeldEntries entries(int cells) {
        List<HeldEntries.Entry> all = new ArrayList<>();
        for (int slot = 0; slot < cells; slot++) {
            entries(slot, all::add);
        }
        return new HeldEntries(all);
    }

    void clear() {
        Arrays.setAll(accumulators, i -> Accumulator.of(aggregates.get(i).kind()));
    }

    void entries(int slot, Consumer<HeldEntries.Entry> out) {
        for (int i = 0; i < owners.length; i++) {
            int aggregate = i;
            if (owners[i] == i) {
                accumulators[i].entries(slot, state -> out.accept(new HeldEntries.Entry(slot, aggregate, state)));
            }
        }
    }
}
