package io.geosieve.connector.history;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where a history's chunks and its newest manifest are shared among the members. Thread-safe. */
public interface ChunkStore {
    /** The version of {@link #manifest}; 0 while there is none, as after a start. */
    long version();

    Optional<Manifest> manifest();

    /** Only after this may the chunks that the manifest covers be removed. */
    void publish(Manifest manifest);

    /** How many partitions have been seen. */
    int partitions();

    void notePartitions(int count);

    /** Those of the chunks that are there, by key. */
    Map<String, byte[]> chunks(Collection<String> keys);

    boolean has(String key);

    /** False if the key is taken. Otherwise the chunk is backed up on return. */
    boolean add(String key, byte[] chunk);

    void remove(Collection<String> keys);

    Set<String> keys();

    /** Asks the writer to put the chunks on disk now, and to look for erasures. */
    void call();

    /** Whether there was a call since this was last asked. */
    boolean takeCall();
}
