package io.geosieve.operator.sampling;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.geo.Geohash;
import io.geosieve.model.Rates;

/**
 * The spatial-aware online sampling of SpatialSSJP. Each geohash-6 cell has a credit that starts at random and gains the
 * rate with each record; a record is kept when the credit passes a whole number. So every cell gives its share, to
 * within one record.
 */
final class SaosThinner implements Thinner {
    private static final int PRECISION = 6;

    private final Credits credits;
    private long[] cells = new long[0];

    SaosThinner(Credits credits) {
        this.credits = credits;
    }

    @Override
    public int choose(Block block, Batch batch, Rates rates, long key, int[] kept, Weights weights) {
        if (cells.length < batch.size()) {
            cells = new long[2 * batch.size()];
        }
        for (int row = 0; row < batch.size(); row++) {
            cells[row] = Geohash.cell(batch.lon()[row], batch.lat()[row], PRECISION);
        }
        int count = credits.spend(block.sequence(), cells, batch, rates.others(), key, kept);
        weights.fill(count, 1 / (rates.read() * rates.others()));
        return count;
    }
}
