package io.geosieve.operator.aggregate;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.geometry.Geometries;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** ST_MakeLine: the points of each cell, each with the key that orders it. Equal keys go by longitude, then latitude. */
final class LineStrings implements Accumulator {
    /** With what it takes to sort the points and make the line. */
    private static final int BYTES_PER_POINT = 170;

    private final Series lons = new Series();
    private final Series lats = new Series();
    private final Series keys = new Series();
    private final Series[] points = {lons, lats, keys};
    private final SlotRows rows = new SlotRows();
    private long bytes;

    @Override
    public void add(Batch batch) {
        for (int row = 0; row < batch.rows(); row++) {
            if (!batch.hasNull(row)) {
                int point = rows.add(batch.slots()[row]);
                for (int column = 0; column < points.length; column++) {
                    points[column].reserve(point + 1).copyValue(point, batch.columns()[column], row);
                }
                bytes += BYTES_PER_POINT + AccumulatorTable.contentBytes(keys, point);
            }
        }
    }

    @Override
    public void entries(int slot, Consumer<List<@Nullable Object>> out) {
        rows.of(slot).forEach(point -> out.accept(Evaluators.row(points, point, ZoneOffset.UTC)));
    }

    @Override
    public void merge(int slot, List<@Nullable Object> entry) {
        int point = rows.add(slot);
        for (int column = 0; column < points.length; column++) {
            points[column].reserve(point + 1).set(point, entry.get(column));
        }
        bytes += BYTES_PER_POINT + AccumulatorTable.contentBytes(keys, point);
    }

    @Override
    public @Nullable Object value(List<Integer> slots, double direction) {
        Comparator<Integer> ascending = (a, b) -> keys.compare(a, keys, b);
        double[] path = slots.stream()
                .flatMap(slot -> rows.of(slot).boxed())
                .sorted((direction < 0 ? ascending.reversed() : ascending)
                        .thenComparingDouble(lons::number)
                        .thenComparingDouble(lats::number))
                .flatMapToDouble(point -> DoubleStream.of(lons.number(point), lats.number(point)))
                .toArray();
        return path.length == 0 ? null : Geometries.line(path);
    }

    @Override
    public long bytes() {
        return bytes;
    }
}
