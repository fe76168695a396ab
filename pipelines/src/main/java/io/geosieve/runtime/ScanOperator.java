package io.geosieve.runtime;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.model.Rates;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.latest.PartialLatest;
import io.geosieve.operator.sampling.Sampler;
import io.geosieve.operator.sampling.Weights;
import io.geosieve.plan.Scan;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Scan}, and any {@link Sample} of it: parses a block into a batch, and gives that as rows. */
final class ScanOperator extends Operator {
    private final Scan node;
    private final PointReader reader;
    private final Batch batch;
    private final List<Expr.Input> fields;
    private final List<Expr.Input> values;
    private final @Nullable LongUnaryOperator repetition;
    private @Nullable Sampler sampler;
    private @Nullable PartialLatest steps;
    private Weights weights = new Weights();
    private int[] records = new int[0];
    private int keyless;

    /**
     * What a block held.
     *
     * @param kept how many records were read in full, those that a filter then dropped included
     * @param oldest under a budget, the earliest time among its parsed records; above {@code newest} if there were none
     */
    record Outcome(int offered, int kept, long oldest, long newest) {}

    ScanOperator(Scan node, PointReader reader, OperatorContext context) {
        super(context);
        this.node = node;
        this.reader = reader;
        fields = node.columns().stream()
                .filter(column -> column.source() == Source.FIELD)
                .toList();
        values = node.columns().stream()
                .filter(column -> column.source() == Source.VALUE)
                .toList();
        batch = new Batch(values.size(), fields.size());
        repetition = node.source().repetition();
    }

    void sampleWith(Sampler chosen) {
        sampler = chosen;
    }

    void tellStepsTo(PartialLatest latest) {
        steps = latest;
    }

    /** The rates apply only if it samples. */
    Outcome read(Block block, Rates rates) {
        if (sampler == null) {
            reader.readAll(block, batch);
        } else {
            weights = sampler.read(reader, block, batch, rates);
        }
        if (steps != null) {
            steps.noteSteps(batch.time(), batch.size());
        }
        keyless = 0;
        emit(batch.size());
        if (repetition != null) {
            long[] time = batch.time();
            for (int row = 0; row < batch.size(); row++) {
                time[row] = repetition.applyAsLong(time[row]);
            }
            batch.setEarlier(true);
            emit(batch.size());
            batch.setEarlier(false);
        }
        reader.finish();
        int kept = batch.size() - keyless;
        context.tally().addRead(batch.offered(), kept, keyless);
        return new Outcome(
                batch.offered(),
                kept,
                sampler == null ? Long.MAX_VALUE : sampler.oldest(),
                sampler == null ? Long.MIN_VALUE : sampler.newest());
    }

    /** What rejects the record of a row as having no entity, given the rows of an operator above this one. */
    IntConsumer rejecting(ColumnSource rows, IntSupplier size) {
        IntFunction<long[]> offsets = rows.times(node.column(Source.OFFSET, ValueType.INTEGER));
        return row -> {
            keyless++;
            reader.rejectWithoutEntity(offsets.apply(size.getAsInt())[row]);
        };
    }

    @Override
    public void process(int rows) {
        throw new IllegalStateException("a leaf has no input");
    }

    @Override
    protected Evaluator column(Expr.Input column) {
        if (column.source() == Source.FIELD) {
            Series field = batch.field(fields.indexOf(column));
            return rows -> field;
        }
        Series out = new Series();
        IntFunction<double[]> numbers = numberColumn(column);
        return rows -> {
            out.reserve(rows);
            if (column.source() == Source.TIME) {
                long[] time = batch.time();
                for (int row = 0; row < rows; row++) {
                    out.setTime(row, time[row]);
                }
            } else if (column.source() == Source.OFFSET) {
                for (int row = 0; row < rows; row++) {
                    out.setInteger(row, batch.offset()[row]);
                }
            } else if (column.source() == Source.EARLIER) {
                for (int row = 0; row < rows; row++) {
                    out.setBoolean(row, batch.isEarlier());
                }
            } else {
                double[] source = numbers.apply(rows);
                for (int row = 0; row < rows; row++) {
                    out.setNumber(row, source[row]);
                }
            }
            return out;
        };
    }

    @Override
    protected IntFunction<double[]> numberColumn(Expr.Input column) {
        int value = values.indexOf(column);
        return switch (column.source()) {
            case FIELD -> super.numberColumn(column);
            case LON -> rows -> batch.lon();
            case LAT -> rows -> batch.lat();
            case ALTITUDE -> rows -> batch.altitude();
            case COUNT_WEIGHT -> rows -> weights.ofCount;
            case VALUE_WEIGHT -> rows -> weights.ofValue;
            default -> rows -> batch.values(value);
        };
    }

    @Override
    protected IntFunction<long[]> timeColumn(Expr.Input column) {
        return switch (column.source()) {
            case TIME -> rows -> batch.time();
            case OFFSET -> rows -> batch.offset();
            default -> super.timeColumn(column);
        };
    }

    @Override
    protected IntFunction<int[]> idColumn(Expr.Input column) {
        return column.source() == Source.INNER_REGION ? rows -> weights.innerRegion : this::records;
    }

    private int[] records(int rows) {
        if (records.length < rows) {
            records = IntStream.range(0, 2 * rows).toArray();
        }
        return records;
    }

    /** How many records of the last block had no entity. */
    int keyless() {
        return keyless;
    }
}
