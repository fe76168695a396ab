package io.geosieve.sql;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The prepared form of the one-time SELECTs that a member was sent most recently, by their text and the types of their
 * parameters. A text is prepared when it comes the second time, so one that never comes again costs nothing more. Thread-safe.
 */
public final class PlanCache {
    static final int MOST_TEXTS = 256;

    /** Of a text and its values together. Longer ones are lists of literals, which seldom come again. */
    private static final int MOST_CHARACTERS = 16_384;

    /** The least recently used comes first. */
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private record Key(String sql, List<Class<?>> types) {
        static Key of(String sql, List<? extends @Nullable Object> values) {
            return new Key(
                    sql,
                    values.stream()
                            .<Class<?>>map(value -> value == null ? Void.class : value.getClass())
                            .toList());
        }
    }

    /** @param tried whether it has been prepared, be it in vain */
    private record Entry(@Nullable PreparedQuery prepared, boolean tried) {}

    /** The plan for these values, without parsing or analysis. Empty if the planner must be asked. */
    public Optional<Planned> find(String id, String sql, List<? extends @Nullable Object> values, Schema schema) {
        return Optional.ofNullable(get(Key.of(sql, values)))
                .map(Entry::prepared)
                .flatMap(prepared -> prepared.bind(id, values, schema));
    }

    /** Takes what the planner has made of a text that is one SELECT. */
    public void note(String sql, List<? extends @Nullable Object> values, Planned planned, Schema schema) {
        if (planned.continuous()
                || sql.length()
                                + values.stream()
                                        .mapToLong(value -> value instanceof String text ? text.length() : 1)
                                        .sum()
                        > MOST_CHARACTERS) {
            return;
        }
        Key key = Key.of(sql, values);
        Entry known = get(key);
        if (known == null || known.prepared() != null) {
            put(key, new Entry(null, false));
        } else if (!known.tried()) {
            put(key, new Entry(PreparedQuery.of(sql, values, planned, schema).orElse(null), true));
        }
    }

    private synchronized @Nullable Entry get(Key key) {
        return entries.get(key);
    }

    private synchronized void put(Key key, Entry entry) {
        entries.put(key, entry);
        if (entries.size() > MOST_TEXTS) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
