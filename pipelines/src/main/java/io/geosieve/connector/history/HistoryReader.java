package io.geosieve.connector.history;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.row.RecordLayout;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts stored records into a query's batch. The text of an untyped column is read as the stream's own reader would. */
final class HistoryReader implements PointReader {
    private final Columns columns;
    private final FieldDecoder[] decoders;
    private Records records;

    /** The stored column of each thing that a query reads. */
    record Columns(HistoryPlan plan, RecordLayout layout, int altitude, int[] values, int[] fields) {
        static Columns of(HistoryPlan plan, RecordLayout layout) {
            IntUnaryOperator stored =
                    column -> plan.columnOf(plan.read().columns().get(column));
            int altitude = layout.columns().altitude();
            if (altitude != HistoryPlan.NONE && altitude == layout.columns().point()) {
                throw new UsageException(
                        "a history cannot be joined with a 3D layer by the third coordinate of a point. Give the altitude a column");
            }
            return new Columns(
                    plan,
                    layout,
                    altitude == HistoryPlan.NONE ? altitude : stored.applyAsInt(altitude),
                    layout.columns().values().stream()
                            .mapToInt(stored::applyAsInt)
                            .toArray(),
                    layout.columns().fields().stream()
                            .mapToInt(stored::applyAsInt)
                            .toArray());
        }

        int[] needed() {
            return needed(IntStream.empty());
        }

        int[] needed(HistorySearch search) {
            return needed(IntStream.of(search.column(), search.moments().isEmpty() ? HistoryPlan.NONE : plan.entity()));
        }

        private int[] needed(IntStream more) {
            IntStream roles = IntStream.range(0, plan.placed() ? HistoryPlan.FIRST_FIELD : HistoryPlan.LON);
            return Stream.of(roles, IntStream.of(altitude), IntStream.of(values), IntStream.of(fields), more)
                    .flatMapToInt(each -> each)
                    .filter(column -> column != HistoryPlan.NONE)
                    .distinct()
                    .toArray();
        }
    }

    HistoryReader(Columns columns) {
        this.columns = columns;
        this.decoders = columns.layout().fields().stream()
                .map(style -> new FieldDecoder(style, false))
                .toArray(FieldDecoder[]::new);
        this.records = columns.plan().newRecords();
    }

    @Override
    public void readAll(Block block, Batch batch) {
        frame(block, batch);
        readPositions(batch);
        readValues(batch);
    }

    @Override
    public void frame(Block block, Batch batch) {
        HistorySource.Slice slice = ((HistorySource.Numbered) block).slice();
        Shift shift = slice.shift();
        records = slice.load().records().get();
        batch.reserve(records.size());
        int size = 0;
        for (int row = 0; row < records.size(); row++) {
            long time = shift == null ? records.time(row) : shift.forward(records.time(row));
            if (slice.times().holds(time) && slice.ids().test(records.id(row))) {
                batch.offset()[size] = records.id(row);
                batch.time()[size] = time;
                batch.mark()[size++] = row;
            }
        }
        batch.setSize(size);
        batch.setOffered(size);
        batch.setEarlier(shift != null);
    }

    @Override
    public void readPositions(Batch batch) {
        if (columns.plan().placed()) {
            numbers(HistoryPlan.LON, Numbers.PLAIN, batch, batch.lon());
            numbers(HistoryPlan.LAT, Numbers.PLAIN, batch, batch.lat());
        }
        if (columns.altitude() != HistoryPlan.NONE) {
            RecordLayout layout = columns.layout();
            numbers(columns.altitude(), layout.numbers().get(layout.columns().altitude()), batch, batch.altitude());
        }
    }

    @Override
    public void readValues(Batch batch) {
        RecordLayout layout = columns.layout();
        for (int value = 0; value < columns.values().length; value++) {
            double[] numbers = batch.values(value);
            numbers(
                    columns.values()[value],
                    layout.numbers().get(layout.columns().values().get(value)),
                    batch,
                    numbers);
            for (int row = 0; row < batch.size(); row++) {
                numbers[row] = layout.valid(numbers[row]);
            }
        }
        for (int field = 0; field < decoders.length; field++) {
            field(records.column(columns.fields()[field]), decoders[field], batch, batch.field(field));
        }
        layout.notAvailable().clear(layout.columns(), batch, row -> false);
    }

    @Override
    public void finish() {}

    private void numbers(int column, Numbers style, Batch batch, double[] out) {
        Series stored = records.column(column);
        long[] marks = batch.mark();
        for (int row = 0; row < batch.size(); row++) {
            int from = (int) marks[row];
            double number = stored.isText(from) ? style.parse(stored.text(from)) : stored.number(from);
            out[row] = Double.isFinite(number) ? number : Double.NaN;
        }
    }

    private static void field(Series stored, FieldDecoder decoder, Batch batch, Series out) {
        boolean decodes = decoder.style().type() != ValueType.TEXT;
        long[] marks = batch.mark();
        for (int row = 0; row < batch.size(); row++) {
            int from = (int) marks[row];
            if (decodes && stored.isQuoted(from)) {
                decoder.decodeString(stored.text(from), out, row);
            } else if (decodes && stored.isText(from)) {
                decoder.decode(stored.text(from), out, row);
            } else {
                out.copy(row, stored, from);
            }
        }
    }
}
