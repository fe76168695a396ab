package io.geosieve.operator.sampling;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.geo.RegionIndex;
import io.geosieve.geo.SamplingCells;
import io.geosieve.model.Rates;
import io.geosieve.operator.aggregate.PartialAggregate;
import io.geosieve.operator.aggregate.RegionGroups;
import io.geosieve.stats.Draw;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a record at the highest rate among the regions that touch its cell. A dropped record in an inner cell is still
 * counted, since its region is known for free; so counts are far more precise than the sample alone would make them.
 */
final class BalancedThinner implements Thinner {
    private static final long UNKNOWN = -1;

    private final SamplingCells cells;
    private final RegionGroups groups;
    /** Null if dropped records must not be counted. */
    private final @Nullable PartialAggregate accumulator;

    private final double[] chanceOfRegion;
    private final IntToDoubleFunction chances;
    // These two are by the kind of cell, so inner and border cells take one path, with no branch to mispredict.
    private long[] thresholds = new long[0];
    private int[] seen = new int[0];
    private long[] draws = new long[0];
    private @Nullable Rates ratesInUse;

    BalancedThinner(RegionIndex index, RegionGroups groups, @Nullable PartialAggregate accumulator) {
        this.cells = new SamplingCells(index);
        this.groups = groups;
        this.accumulator = accumulator;
        this.chanceOfRegion = new double[index.regionIds().size()];
        this.chances = region -> chanceOfRegion[region];
    }

    @Override
    public int choose(Block block, Batch batch, Rates rates, long key, int[] kept, Weights weights) {
        int[] kinds = cells.kinds(batch.lon(), batch.lat(), batch.size());
        prepare(rates);
        int count = draw(kinds, batch.offset(), batch.size(), key, kept);
        double parsedWeight = 1 / rates.read();
        for (int i = 0; i < count; i++) {
            int kind = kinds[kept[i]];
            seen[kind]--;
            weights.innerRegion[i] = cells.innerRegion(kind);
            weights.ofValue[i] = parsedWeight / Draw.chance(thresholds[kind]);
            weights.ofCount[i] = accumulator != null && weights.innerRegion[i] >= 0 ? parsedWeight : weights.ofValue[i];
        }

        if (accumulator != null && batch.size() > 0) {
            countDropped(accumulator, batch, kinds, kept, count, parsedWeight / rates.fetched());
        }
        return count;
    }

    private int draw(int[] kinds, long[] offset, int size, long key, int[] kept) {
        draws = draws.length < size ? new long[2 * size] : draws;
        Draw.fill(key, offset, size, draws);
        int count = 0;
        for (int row = 0; row < size; row++) {
            int kind = kinds[row];
            if (thresholds[kind] == UNKNOWN) {
                thresholds[kind] = Draw.threshold(cells.largest(kind, chances));
            }
            seen[kind]++;
            kept[count] = row;
            count += (int) ((draws[row] - thresholds[kind]) >>> 63);
        }
        return count;
    }

    /** Most records share the pane of the block's middle, and are counted a region at a time. */
    private void countDropped(
            PartialAggregate counts, Batch batch, int[] kinds, int[] kept, int keptCount, double weight) {
        long[] time = batch.time();
        long usual = counts.paneOf(time[batch.size() / 2]);
        for (int row = 0, next = 0, size = batch.size(); row < size; row++) {
            long pane = counts.paneOf(time[row]);
            if (pane != usual) {
                while (next < keptCount && kept[next] < row) {
                    next++;
                }
                if (next == keptCount || kept[next] != row) {
                    count(counts, pane, kinds[row], 1, weight);
                }
            }
        }
        boolean fewRegions = chanceOfRegion.length < batch.size();
        for (int i = 0, end = fewRegions ? chanceOfRegion.length : batch.size(); i < end; i++) {
            int kind = fewRegions ? i + 1 : kinds[i];
            count(counts, usual, kind, seen[kind], weight);
        }
    }

    private void count(PartialAggregate counts, long pane, int kind, int records, double weight) {
        int region = cells.innerRegion(kind);
        if (region >= 0 && records > 0) {
            counts.countUnread(pane, groups.ofRegion()[region], records, weight);
            seen[kind] -= records;
        }
    }

    @SuppressWarnings("ReferenceEquality") // Unchanged rates are the same instance, and comparing maps is slow.
    private void prepare(Rates rates) {
        if (rates != ratesInUse) {
            Arrays.setAll(chanceOfRegion, region -> rates.keptOf(groups.names().get(groups.ofRegion()[region])));
            Arrays.fill(thresholds, UNKNOWN);
            ratesInUse = rates;
        }
        if (thresholds.length <= cells.highestKind()) {
            thresholds = new long[2 * cells.highestKind() + 1];
            seen = new int[thresholds.length];
            Arrays.fill(thresholds, UNKNOWN);
        }
    }
}
