package io.geosieve.operator.aggregate;

import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Tuples;
import io.geosieve.model.RowCodec;
import io.geosieve.operator.ColumnSource;
import io.geosieve.plan.Aggregation;
import io.geosieve.read.Series;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A scanner's minima, maxima and distinct values, by cell. */
final class Candidates {
    private final List<Aggregation.Held> aggregates;

    private final Evaluators arguments;

    /** For a minimum or maximum, the best value so far of each cell. */
    private final List<Series> best = new ArrayList<>();

    /** For a distinct count, the pairs of a cell and a value. */
    private final List<Tuples> seen = new ArrayList<>();

    private final Series slots = new Series();

    Candidates(List<Aggregation.Held> aggregates, ColumnSource input) {
        this.aggregates = aggregates;

        this.arguments =
                input.values(aggregates.stream().map(Aggregation.Held::argument).toList());
        aggregates.forEach(aggregate -> {
            best.add(new Series());
            seen.add(new Tuples(2));
        });
    }

    /** Whether a value replaces the best so far. In an untyped column any number beats a stray word. */
    static boolean beats(Aggregation.Kind kind, Series values, int row, Series best, int slot) {
        if (best.isNull(slot) || values.isNumber(row) != best.isNumber(slot)) {
            return best.isNull(slot) || values.isNumber(row);
        }
        int order = values.compareSpelled(row, best, slot);
        return kind == Aggregation.Kind.MIN ? order < 0 : order > 0;
    }

    /** Takes the current rows, whose cells begin at these multiples of the stride. */
    void offer(int size, int[] cells, int stride, int slotCount) {

        Series[] values = arguments.evaluate(size);
        for (int i = 0; i < values.length; i++) {
            Aggregation.Kind kind = aggregates.get(i).kind();
            Series bestOfSlot = best.get(i).reserve(slotCount);
            Series[] slotAndValue = {slots.reserve(size), values[i]};
            for (int pair = 0; pair < size; pair++) {
                int slot = cells[pair] / stride;
                if (values[i].isNull(pair)) {
                    continue;
                }
                if (kind == Aggregation.Kind.DISTINCT) {
                    slots.setInteger(pair, slot);
                    seen.get(i).number(slotAndValue, pair);
                } else if (beats(kind, values[i], pair, bestOfSlot, slot)) {
                    bestOfSlot.copyCanonical(slot, values[i], pair);
                }
            }
        }
    }

    int distinctValues() {
        int count = 0;
        for (Tuples tuples : seen) {
            count += tuples.size();
        }
        return count;
    }

    /** As {@link Partial#held} has them. They are then forgotten. */
    byte[] take(int slotCount) {
        RowCodec out = new RowCodec();
        for (int i = 0; i < aggregates.size(); i++) {
            Series bestOfSlot = best.get(i).reserve(slotCount);
            for (int slot = 0; slot < slotCount; slot++) {
                if (!bestOfSlot.isNull(slot)) {
                    out.add(Arrays.asList((long) slot, (long) i, bestOfSlot.get(slot, ZoneOffset.UTC)));
                }
                bestOfSlot.setNull(slot);
            }
            Series[] parts = seen.get(i).parts();
            for (int row = 0; row < seen.get(i).size(); row++) {
                out.add(Arrays.asList(parts[0].integer(row), (long) i, parts[1].get(row, ZoneOffset.UTC)));
            }
            seen.get(i).clear();
        }
        return out.take();
    }
}
