package io.geosieve.operator;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The queries of one shared plan, by the literals that they ask for. One thread at a time changes it, while any read it.
 * A key has a cell for each column that the plan routes by, in the form that {@link Series#canonical} gives.
 */
public final class RouteTable {
    private static final int FEWEST_WORDS = 1 << 10;
    private static final int KEYS_PER_WORD = 2;

    private final LongSupplier catchUp;
    private final Map<Long, Route> byTag = new ConcurrentHashMap<>();
    private final Map<List<@Nullable Object>, List<Route>> byKey = new ConcurrentHashMap<>();
    /** A bit for the hash of each key. Bits of keys that are gone stay until it is made anew. */
    private volatile long[] bits = new long[FEWEST_WORDS];

    private int marked;

    /**
     * One query.
     *
     * @param id differs once the query is replaced
     * @param tag marks its rows
     * @param joined the revision from which the records of its keys have been read
     * @param keys all different
     */
    public record Route(String id, long tag, long joined, List<List<@Nullable Object>> keys) {}

    /** The supplier brings the table up to date, and tells the revision that it then has at least. */
    public RouteTable(LongSupplier catchUp) {
        this.catchUp = catchUp;
    }

    /** Takes up the changes that have been made in the cluster, and returns their revision. */
    public long refresh() {
        return catchUp.getAsLong();
    }

    /** Takes the place of any route with its tag. No reader of a key sees both, or neither if both have the key. */
    public void put(Route route) {
        Route old = byTag.put(route.tag(), route);
        for (List<@Nullable Object> key : route.keys()) {
            List<Route> routes = old == null ? new ArrayList<>(routes(key)) : others(key, route.tag());
            routes.add(route);
            byKey.put(key, routes);
            mark(bits, key);
            marked++;
        }
        if (old != null) {
            Set<List<@Nullable Object>> kept = new HashSet<>(route.keys());
            old.keys().stream().filter(key -> !kept.contains(key)).forEach(key -> leave(key, route.tag()));
        }
        if (marked > KEYS_PER_WORD * bits.length) {
            markAnew();
        }
    }

    public void remove(long tag) {
        Optional.ofNullable(byTag.remove(tag)).ifPresent(route -> route.keys().forEach(key -> leave(key, tag)));
        if (marked > 2 * byKey.size() + FEWEST_WORDS) {
            markAnew();
        }
    }

    public List<Route> routes(List<@Nullable Object> key) {
        return byKey.getOrDefault(key, List.of());
    }

    public Optional<Route> find(long tag) {
        return Optional.ofNullable(byTag.get(tag));
    }

    /** True for every row whose key some query asks for, and for a few others. It makes no object. */
    void mayWant(Series[] keys, int rows, Series out) {
        long[] words = bits;
        for (int row = 0; row < rows; row++) {
            int bit = bit(words, keys, row);
            out.setBoolean(row, (words[bit >>> 6] & (1L << bit)) != 0);
        }
    }

    private List<Route> others(List<@Nullable Object> key, long tag) {
        return routes(key).stream()
                .filter(other -> other.tag() != tag)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void leave(List<@Nullable Object> key, long tag) {
        List<Route> others = others(key, tag);
        if (others.isEmpty()) {
            byKey.remove(key);
        } else {
            byKey.put(key, others);
        }
    }

    private void markAnew() {
        long[] words = new long[Math.max(FEWEST_WORDS, 2 * Integer.highestOneBit(byKey.size()))];
        byKey.keySet().forEach(key -> mark(words, key));
        marked = byKey.size();
        bits = words;
    }

    private static void mark(long[] words, List<@Nullable Object> key) {
        int bit = bit(words, RowBatch.ofRow(key).columns(), 0);
        words[bit >>> 6] |= 1L << bit;
    }

    private static int bit(long[] words, Series[] keys, int row) {
        long hash = 0;
        for (Series part : keys) {
            hash = (hash + part.hash(row)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> Integer.SIZE;
        }
        return (int) ((hash * 0xBF58476D1CE4E5B9L) >>> (Integer.SIZE + 1)) & (Long.SIZE * words.length - 1);
    }
}
