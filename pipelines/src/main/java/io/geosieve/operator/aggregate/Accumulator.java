package io.geosieve.operator.aggregate;

import io.geosieve.data.Series;
import io.geosieve.model.RowCodec;
import io.geosieve.plan.Aggregation;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state of one held aggregate for all cells, which it knows by their slots. Scanners add rows to theirs, and the state
 * goes to the merge and into checkpoints as entries. Entries merge in any order. For one thread.
 */
interface Accumulator {
    /**
     * The current batch.
     *
     * @param slots the cell of each row
     * @param columns the arguments, unless the aggregate {@link Aggregation.Kind#takesNumbers}
     * @param numbers its argument if it does, with NaN for NULL
     */
    record Batch(int rows, int[] slots, Series[] columns, double[] numbers) {
        boolean hasNull(int row) {
            for (Series column : columns) {
                if (column.isNull(row)) {
                    return true;
                }
            }
            return false;
        }
    }

    static Accumulator of(Aggregation.Kind kind) {
        return switch (kind) {
            case MIN, MIN_BY -> new Extremes(false, kind == Aggregation.Kind.MIN_BY);
            case MAX, MAX_BY -> new Extremes(true, kind == Aggregation.Kind.MAX_BY);
            case DISTINCT -> new DistinctCounts();
            case VARIANCE -> new Variances();
            case PERCENTILE -> new ExactPercentiles();
            case APPROX_PERCENTILE -> new SketchedPercentiles();
            case LINE -> new LineStrings();
        };
    }

    void add(Batch batch);

    /** Gives a cell's state as rows that {@link RowCodec} can store. They never change, and their form must stay readable. */
    void entries(int slot, Consumer<List<@Nullable Object>> out);

    void merge(int slot, List<@Nullable Object> entry);

    /** The result over these cells, of which it may never have heard. It changes nothing. */
    @Nullable
    Object value(List<Integer> slots, double parameter);

    /** About how much of the heap it takes. */
    long bytes();
}
