package io.geosieve.expr;

import io.geosieve.data.Series;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares cells of rows as expressions compare values. For one thread. */
public final class CellOrder implements Comparator<@Nullable Object> {
    private final Series pair = new Series().reserve(2);

    /** NULL comes last. */
    @Override
    public int compare(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        pair.set(0, a);
        pair.set(1, b);
        return pair.compare(0, pair, 1);
    }

    /** A total order of keys: as {@link #compare}, and equal numbers by their spelling. */
    public int compareKeys(@Nullable Object a, @Nullable Object b) {
        int order = compare(a, b);
        return order != 0 || a == null ? order : pair.compareSpelled(0, pair, 1);
    }

    /** Of keys, by the first cells that differ. */
    public int compareRows(List<@Nullable Object> a, List<@Nullable Object> b) {
        int order = 0;
        for (int i = 0; i < a.size() && order == 0; i++) {
            order = compareKeys(a.get(i), b.get(i));
        }
        return order;
    }
}
