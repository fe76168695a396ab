package io.geosieve.operator.sampling;

import io.geosieve.format.Picker;
import io.geosieve.stats.Draw;

/** Picks each place with the same chance, and independently of all others. A seed and a block fix the result. */
final class BlindPicker implements Picker {
    /** Below this share, drawing the gaps between picks is cheaper than a draw for each place. */
    private static final double SPARSE = 0.3;

    private int[] picked = new int[0];
    private long partitionKey;
    private double share = 1;

    /** Prepares for a block of the partition with this key for {@link Draw}. */
    Picker of(long partitionKey, double share) {
        this.partitionKey = partitionKey;
        this.share = share;
        return this;
    }

    @Override
    public double share() {
        return share;
    }

    @Override
    public int pick(long firstOffset, int places) {
        if (picked.length < places) {
            picked = new int[2 * places];
        }
        // A key of the block's own, so that these draws have nothing in common with a thinner's.
        long key = Draw.key(partitionKey, ~firstOffset - 1);
        return share < SPARSE ? byGaps(key, places) : byPlace(key, places);
    }

    @Override
    public int[] picked() {
        return picked;
    }

    private int byGaps(long key, int places) {
        double scale = 1 / Math.log1p(-share);
        int count = 0;
        for (long place = gap(key, 0, scale); place < places; place += 1L + gap(key, count, scale)) {
            picked[count++] = (int) place;
        }
        return count;
    }

    /** A geometric number: how many places in a row are not picked. */
    private static int gap(long key, int number, double scale) {
        return (int) (Math.log(1 - Draw.uniform(key, number)) * scale);
    }

    private int byPlace(long key, int places) {
        long threshold = Draw.threshold(share);
        int count = 0;
        for (int place = 0; place < places; place++) {
            picked[count] = place;
            count += Draw.below(key, place, threshold);
        }
        return count;
    }
}
