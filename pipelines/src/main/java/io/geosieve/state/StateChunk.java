package io.geosieve.state;

import java.util.Iterator;
import java.util.List;

/**
 * A part of an operator's saved state.
 *
 * @param shard of an operator that runs in lanes: the shard of all keys in it, so that it returns to their lane
 */
public record StateChunk(int shard, byte[] bytes) {
    /** Keys are cut into so many shards, so that any number of lanes can take up their state. */
    public static final int SHARDS = 61;

    /** Spreads the hashes of keys evenly over so many shares. Saved state depends on it. */
    public static int share(long hash, int shares) {
        return (int) ((((hash * 0x9E3779B97F4A7C15L) >>> 32) * shares) >>> 32);
    }

    /** The state of an operator that is not cut by key. */
    public static Iterator<StateChunk> whole(byte[] bytes) {
        return List.of(new StateChunk(0, bytes)).iterator();
    }
}
