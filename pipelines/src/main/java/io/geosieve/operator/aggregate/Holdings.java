package io.geosieve.operator.aggregate;

import io.geosieve.model.RowCodec;
import io.geosieve.model.Spelled;
import io.geosieve.plan.Aggregation;
import io.geosieve.read.Series;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The merged minima, maxima and distinct values, by cell. */
final class Holdings {
    /** A boxed value and its entry in a set. */
    private static final int BYTES_PER_VALUE = 80;

    private final List<Aggregation.Held> aggregates;

    /** By cell, then aggregate. The set of a minimum or maximum has one value at most. */
    private final List<Set<Object>> sets = new ArrayList<>();

    private final Series contest = new Series().reserve(2);
    private long bytes;

    Holdings(List<Aggregation.Held> aggregates) {
        this.aggregates = aggregates;
    }

    /** About how much of the heap they take. */
    long bytes() {
        return bytes;
    }

    void offer(int slot, int aggregate, Object value) {
        Set<Object> set = set(slot, aggregate);
        Aggregation.Kind kind = aggregates.get(aggregate).kind();
        if (kind != Aggregation.Kind.DISTINCT && !set.isEmpty()) {
            Object best = set.iterator().next();
            set.clear();
            set.add(better(kind, value, best));
        } else if (set.add(kind == Aggregation.Kind.DISTINCT ? Spelled.unquoted(value) : value)) {
            bytes += BYTES_PER_VALUE + (value instanceof String text ? text.length() : 0);
        }
    }

    void merge(Holdings from, int fromSlot, int slot) {
        for (int aggregate = 0; aggregate < aggregates.size(); aggregate++) {
            for (Object value : from.set(fromSlot, aggregate)) {
                offer(slot, aggregate, value);
            }
        }
    }

    /** The value of each aggregate over these cells. */
    List<@Nullable Object> values(List<Integer> slots) {
        List<@Nullable Object> values = new ArrayList<>(aggregates.size());
        for (int i = 0; i < aggregates.size(); i++) {
            int aggregate = i;
            Aggregation.Kind kind = aggregates.get(i).kind();
            Stream<Object> all = slots.stream().flatMap(slot -> set(slot, aggregate).stream());
            if (kind == Aggregation.Kind.DISTINCT) {
                values.add(
                        slots.size() == 1
                                ? set(slots.get(0), i).size()
                                : all.distinct().count());
            } else {
                values.add(all.reduce((a, b) -> better(kind, a, b)).orElse(null));
            }
        }
        return values;
    }

    /** As {@link Partial#held} has them. */
    byte[] encode() {
        RowCodec out = new RowCodec();
        for (int i = 0; i < sets.size(); i++) {
            for (Object value : sets.get(i)) {
                out.add(List.of((long) (i / aggregates.size()), (long) (i % aggregates.size()), value));
            }
        }
        return out.take();
    }

    private Object better(Aggregation.Kind kind, Object a, Object b) {
        contest.set(0, a);
        contest.set(1, b);
        return Candidates.beats(kind, contest, 0, contest, 1) ? a : b;
    }

    private Set<Object> set(int slot, int aggregate) {
        int place = slot * aggregates.size() + aggregate;
        while (sets.size() <= place) {
            sets.add(new HashSet<>(2));
            bytes += BYTES_PER_VALUE;
        }
        return sets.get(place);
    }
}
