package io.geosieve.state;

/** Keys are cut into groups, so that any number of lanes can take up their state. A set of groups is a bit mask. */
public final class KeyGroups {
    public static final int COUNT = 61;

    /** The group of state that is not cut by key. Every lane gets it. */
    public static final int COMMON = COUNT;

    public static final long ALL = -1;

    private KeyGroups() {}

    public static int of(long hash) {
        return share(hash, COUNT);
    }

    /** Spreads the hashes of keys evenly over so many shares. Saved state depends on it. */
    public static int share(long hash, int shares) {
        return (int) ((((hash * 0x9E3779B97F4A7C15L) >>> 32) * shares) >>> 32);
    }
}
