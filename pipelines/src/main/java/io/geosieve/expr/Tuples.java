package io.geosieve.expr;

import io.geosieve.data.Series;
import java.util.Arrays;

/**
 * Numbers the distinct tuples of values 0, 1, 2 and so on, without an object for a tuple. NULL equals NULL, and 1 equals
 * 1.0 unless that is its spelling. Many threads may {@link #find} while none adds.
 */
public final class Tuples {
    private static final int FIRST_BUCKETS = 64;

    /**
     * The fraction of the square root of 2. Like the golden ratio it spreads neighbouring integers without collisions, but
     * that one has already chosen the keys of a lane.
     */
    private static final long SPREAD = 0x6A09E667F3BCC909L;

    /** Steps of some sizes, such as 180 or 65,536, crowd the keys. A search that passes so many buckets shows it. */
    private static final int CROWDED = 16;

    private final Series[] parts;

    /** Open addressing; each bucket holds a number plus one. */
    private int[] buckets = new int[FIRST_BUCKETS];

    private int size;

    /** Whether hashes are mixed once more, which spreads any keys as if by chance. */
    private boolean scrambles;

    public Tuples(int width) {
        parts = new Series[width];
        Arrays.setAll(parts, part -> new Series());
    }

    public int size() {
        return size;
    }

    /** The tuples, with their numbers as rows. */
    public Series[] parts() {
        return parts;
    }

    /** The number of the tuple in this row, or -1. */
    public int find(Series[] tuples, int row) {
        return buckets[bucket(hash(tuples, row), tuples, row)] - 1;
    }

    /** The number of the tuple in this row, which is added if it is new. */
    public int number(Series[] tuples, int row) {
        long hash = hash(tuples, row);
        int bucket = bucket(hash, tuples, row);
        if (buckets[bucket] != 0) {
            return buckets[bucket] - 1;
        }
        for (int part = 0; part < parts.length; part++) {
            parts[part].reserve(size + 1).copyCanonical(size, tuples[part], row);
        }
        buckets[bucket] = ++size;
        if (2 * size > buckets.length) {
            rebuild(2 * buckets.length);
        } else if (!scrambles && ((bucket - firstBucket(hash)) & (buckets.length - 1)) > CROWDED) {
            scrambles = true;
            rebuild(buckets.length);
        }
        return size - 1;
    }

    /** The {@link #number} of each of the first rows. */
    public void numbers(Series[] tuples, int rows, int[] numbers) {
        for (int row = 0; row < rows; row++) {
            int guess = parts.length == 1 && tuples[0].isBareInteger(row) ? guess(tuples[0].integer(row)) : -1;
            numbers[row] = guess >= 0 ? guess : number(tuples, row);
        }
    }

    public void clear() {
        if (size > buckets.length / 16) {
            Arrays.fill(buckets, 0);
        } else {
            buckets = new int[FIRST_BUCKETS];
        }
        size = 0;
    }

    /** A short cut for the usual key, one integer: its number if that is in the first bucket that it would try, or else -1. */
    private int guess(long key) {
        int number = buckets[firstBucket(key * SPREAD)] - 1;
        return number >= 0 && parts[0].integer(number) == key && parts[0].isBareInteger(number) ? number : -1;
    }

    private void rebuild(int length) {
        buckets = new int[length];
        for (int number = 0; number < size; number++) {
            buckets[bucket(hash(parts, number), parts, number)] = number + 1;
        }
    }

    private int firstBucket(long hash) {
        long spread = scrambles ? (hash ^ (hash >>> 32)) * SPREAD : hash;
        return (int) (spread >>> Long.numberOfLeadingZeros(buckets.length - 1));
    }

    private static long hash(Series[] tuples, int row) {
        long hash = 0;
        for (Series part : tuples) {
            hash = (Long.rotateLeft(hash, 29) + part.hash(row)) * SPREAD;
        }
        return hash;
    }

    private int bucket(long hash, Series[] tuples, int row) {
        int mask = buckets.length - 1;
        int bucket = firstBucket(hash);
        while (buckets[bucket] != 0 && !holds(buckets[bucket] - 1, tuples, row)) {
            bucket = (bucket + 1) & mask;
        }
        return bucket;
    }

    private boolean holds(int number, Series[] tuples, int row) {
        for (int part = 0; part < parts.length; part++) {
            if (!parts[part].same(number, tuples[part], row)) {
                return false;
            }
        }
        return true;
    }
}
