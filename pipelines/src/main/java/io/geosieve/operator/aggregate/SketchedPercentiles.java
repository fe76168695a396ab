package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.mapping.LogarithmicMapping;
import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.geosieve.data.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * APPROX_PERCENTILE: a DDSketch for each cell, which counts the numbers in bins that are each 2% wider than the last. Its
 * size depends on the range of the numbers and not on their count, and its result does not depend on their order.
 */
final class SketchedPercentiles implements Accumulator {
    private static final IndexMapping BINS = new LogarithmicMapping(0.01);
    private static final int BYTES_PER_SKETCH = 800;

    private final List<DDSketch> sketches = new ArrayList<>();
    private long bytes;

    @Override
    public void add(Batch batch) {
        for (int row = 0; row < batch.rows(); row++) {
            if (!Double.isNaN(batch.numbers()[row])) {
                count(batch.slots()[row], batch.numbers()[row], 1);
            }
        }
    }

    /** One entry, with the middle and the count of each bin in turn. */
    @Override
    public void entries(int slot, Consumer<List<@Nullable Object>> out) {
        DDSketch sketch = sketch(slot);
        Store positive = sketch.getPositiveValueStore();
        Store negative = sketch.getNegativeValueStore();
        DoubleStream.Builder bins = DoubleStream.builder();
        bins.add(0).add(sketch.getCount() - positive.getTotalCount() - negative.getTotalCount());
        positive.forEach((bin, count) -> bins.add(BINS.value(bin)).add(count));
        negative.forEach((bin, count) -> bins.add(-BINS.value(bin)).add(count));
        out.accept(List.of(bins.build().toArray()));
    }

    @Override
    public void merge(int slot, List<@Nullable Object> entry) {
        double[] bins = (double[]) requireNonNull(entry.get(0));
        for (int i = 0; i < bins.length; i += 2) {
            count(slot, bins[i], bins[i + 1]);
        }
    }

    @Override
    public @Nullable Object value(List<Integer> slots, double fraction) {
        DDSketch all = newSketch();
        slots.forEach(slot -> all.mergeWith(sketch(slot)));
        return all.isEmpty() ? null : all.getValueAtQuantile(fraction);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    private void count(int slot, double number, double times) {
        DDSketch sketch = sketch(slot);
        Store store = number < 0 ? sketch.getNegativeValueStore() : sketch.getPositiveValueStore();
        int before = span(store);
        sketch.accept(Math.copySign(Math.min(Math.abs(number), BINS.maxIndexableValue()), number), times);
        bytes += (long) Double.BYTES * (span(store) - before);
    }

    private DDSketch sketch(int slot) {
        while (sketches.size() <= slot) {
            sketches.add(newSketch());
            bytes += BYTES_PER_SKETCH;
        }
        return sketches.get(slot);
    }

    /** A store that folds its lowest bins would let one huge outlier spoil every percentile. */
    private static DDSketch newSketch() {
        return new DDSketch(BINS, UnboundedSizeDenseStore::new);
    }

    private static int span(Store store) {
        return store.isEmpty() ? 0 : store.getMaxIndex() - store.getMinIndex();
    }
}
