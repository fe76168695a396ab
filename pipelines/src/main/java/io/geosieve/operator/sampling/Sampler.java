package io.geosieve.operator.sampling;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.model.Rates;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.aggregate.PartialAggregate;
import io.geosieve.operator.aggregate.RegionGroups;
import io.geosieve.operator.spatial.Regions;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Sample;
import io.geosieve.stats.Draw;
import io.geosieve.stats.SamplerKind;
import java.util.Objects;

/** Reads the sample of a block, parsing no more of each record than the decision on it needs. For one thread. */
public final class Sampler {
    private final long seed;
    private final Thinner thinner;
    private final Credits credits;
    private final Weights weights = new Weights();
    private final BlindPicker picker = new BlindPicker();
    private int[] rows = new int[0];
    private long oldest;
    private long newest;

    /** The aggregate is the one that the sample is for, on the same thread. */
    public Sampler(Sample node, Aggregate aggregate, Credits credits, OperatorContext context) {
        this.seed = node.sampling().seed();
        this.thinner = node.sampling().sampler() != SamplerKind.BALANCED
                ? new SaosThinner(credits)
                : new BalancedThinner(
                        context.data()
                                .of(Objects.requireNonNull(aggregate.regions()).join(), Regions.class)
                                .index(),
                        context.data().of(aggregate.relation(), RegionGroups.class),
                        node.countsDropped()
                                ? context.operator(aggregate.relation(), PartialAggregate.class)
                                        .orElseThrow()
                                : null);
        this.credits = credits;
    }

    /** Leaves the kept records in the batch, and returns their weights. */
    public Weights read(PointReader reader, Block block, Batch batch, Rates rates) {
        try {
            if (rates.read() == 1 && !rates.thins()) {
                reader.readAll(block, batch);
                noteTimes(batch);
                weights.fill(batch.size(), 1 / rates.fetched());
                return weights;
            }
            readAndChoose(reader, block, batch, rates);
        } finally {
            credits.pass(block.sequence());
        }
        reader.readValues(batch);
        if (rates.fetched() < 1) {
            weights.multiply(batch.size(), 1 / rates.fetched());
        }
        return weights;
    }

    /** The earliest time among the records of the last block that were parsed. */
    public long oldest() {
        return oldest;
    }

    public long newest() {
        return newest;
    }

    private void readAndChoose(PointReader reader, Block block, Batch batch, Rates rates) {
        long key = Draw.key(seed, block.partition());
        if (rates.read() < 1) {
            reader.frame(block, batch, picker.of(key, rates.read()));
        } else {
            reader.frame(block, batch);
        }
        if (rows.length < batch.size()) {
            rows = new int[2 * batch.size()];
        }

        reader.readPositions(batch);
        noteTimes(batch);
        if (rates.thins()) {
            weights.reserve(batch.size());
            batch.retain(rows, thinner.choose(block, batch, rates, key, rows, weights));
        } else {
            weights.fill(batch.size(), 1 / rates.read());
        }
    }

    private void noteTimes(Batch batch) {
        long[] time = batch.time();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < batch.size(); row++) {
            min = Math.min(min, time[row]);
            max = Math.max(max, time[row]);
        }
        oldest = min;
        newest = max;
    }
}
