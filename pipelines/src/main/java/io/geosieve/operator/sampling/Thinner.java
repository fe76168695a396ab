package io.geosieve.operator.sampling;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.model.Rates;

/** Chooses among records whose positions are known, on one thread. */
interface Thinner {
    /**
     * Lists the rows to keep, ascending, and sets their weights by their place in that list. It is called for every
     * block whose rates thin.
     *
     * @param key the partition's key for {@link Draw}
     * @return how many rows are kept
     */
    int choose(Block block, Batch batch, Rates rates, long key, int[] kept, Weights weights);
}
