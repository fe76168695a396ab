package io.geosieve.state;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A map that knows which of its entries have changed, so that a checkpoint writes only those. An operator that changes a
 * value in place says so with {@link #changed}. For one thread.
 */
public final class KeyedState<K, V> implements StatePart {
    private static final int CHUNK_BYTES = 16 << 10;

    private static final int REMOVED = 0;
    private static final int PRESENT = 1;

    private final KeyType<K> keys;
    private final Map<K, V> entries;
    private final BiConsumer<V, Packer> writer;
    private final BiFunction<K, ByteBuffer, V> reader;

    /** Null if all must be saved. So it costs nothing in a query that never saves, and little where everything changes. */
    private @Nullable Set<K> changed;

    /** The reader must take exactly the bytes that the writer has put. */
    public KeyedState(KeyType<K> keys, BiConsumer<V, Packer> writer, BiFunction<K, ByteBuffer, V> reader) {
        this(keys, new HashMap<>(), writer, reader);
    }

    /** On an empty map of the caller's choice, such as a sorted one. The caller may use it too, and tells of what it changes. */
    public KeyedState(
            KeyType<K> keys, Map<K, V> entries, BiConsumer<V, Packer> writer, BiFunction<K, ByteBuffer, V> reader) {
        this.keys = keys;
        this.entries = entries;
        this.writer = writer;
        this.reader = reader;
    }

    public @Nullable V get(K key) {
        return entries.get(key);
    }

    /** A view that cannot be changed. */
    public Map<K, V> asMap() {
        return Collections.unmodifiableMap(entries);
    }

    /** A view that cannot be changed. */
    public Collection<V> values() {
        return asMap().values();
    }

    public void put(K key, V value) {
        entries.put(key, value);
        changed(key);
    }

    public @Nullable V remove(K key) {
        V value = entries.remove(key);
        if (value != null) {
            changed(key);
        }
        return value;
    }

    /** Nothing of those entries is in the files of the next checkpoint, which is a whole one. */
    public void erase(BiPredicate<K, V> unwanted) {
        entries.entrySet().removeIf(entry -> unwanted.test(entry.getKey(), entry.getValue()));
        changedAll();
    }

    public void clear() {
        entries.clear();
        changedAll();
    }

    /** The key's value has changed since the last save, or will before the next. */
    public void changed(K key) {
        if (changed != null && changed.add(key) && changed.size() > entries.size() / 2) {
            changedAll();
        }
    }

    public void changedAll() {
        changed = null;
    }

    @Override
    public long size() {
        return entries.size();
    }

    @Override
    public long changes() {
        return changed == null ? UNKNOWN : changed.size();
    }

    @Override
    public void save(boolean whole, Chunks out) {
        @Nullable Packer[] groups = new Packer[KeyGroups.COMMON + 1];
        if (whole || changed == null) {
            entries.forEach((key, value) -> write(key, value, groups, out));
        } else {
            changed.forEach(key -> write(key, entries.get(key), groups, out));
        }
        for (int group = 0; group < groups.length; group++) {
            Packer chunk = groups[group];
            if (chunk != null && chunk.size() > 0) {
                out.write(group, chunk.take());
            }
        }
        changed = new HashSet<>();
    }

    @Override
    public void restore(byte[] chunk) {
        for (ByteBuffer in = ByteBuffer.wrap(chunk); in.hasRemaining(); ) {
            K key = keys.reader().apply(in);
            if (in.get() == REMOVED) {
                entries.remove(key);
            } else {
                entries.put(key, reader.apply(key, in));
            }
        }
    }

    private void write(K key, @Nullable V value, @Nullable Packer[] groups, Chunks out) {
        int group = keys.group().applyAsInt(key);
        Packer chunk = groups[group];
        if (chunk == null) {
            chunk = new Packer();
            groups[group] = chunk;
        }
        keys.writer().accept(key, chunk);
        chunk.putByte(value == null ? REMOVED : PRESENT);
        if (value != null) {
            writer.accept(value, chunk);
        }
        if (chunk.size() >= CHUNK_BYTES) {
            out.write(group, chunk.take());
        }
    }
}
