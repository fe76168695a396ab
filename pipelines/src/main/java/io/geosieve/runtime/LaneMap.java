package io.geosieve.runtime;

import io.geosieve.state.KeyGroups;

/** Which lane of a branch has which keys. */
public interface LaneMap {
    LaneMap ONE = evenly(1);

    int count();

    /** By the hash of a key. */
    int of(long hash);

    static LaneMap evenly(int count) {
        return new LaneMap() {
            @Override
            public int count() {
                return count;
            }

            @Override
            public int of(long hash) {
                return KeyGroups.share(hash, count);
            }
        };
    }
}
