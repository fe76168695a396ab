package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.model.Encodable;
import io.geosieve.model.Partial;
import io.geosieve.model.RowCodec;
import io.geosieve.plan.Aggregation.Held;
import io.geosieve.plan.Aggregation.Kind;
import io.geosieve.state.SavedState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccumulatorTest {
    private static final List<Expr> ARGUMENT = List.of(new Expr.Constant(1L, ValueType.NUMBER));

    /** With many ties, and of both signs. */
    private final double[] numbers = new SplittableRandom(1)
            .ints(20_000, -300, 600)
            .mapToDouble(i -> i / 8.0)
            .toArray();

    @ParameterizedTest
    @EnumSource
    void resultIsTheSameAfterAnySplitIntoPanesAndCheckpoints(Kind kind) {
        List<Held> held = List.of(new Held(kind, ARGUMENT, 0.75));
        SplittableRandom random = new SplittableRandom(2);
        AccumulatorTable merged = new AccumulatorTable(held);
        for (int end = numbers.length, start; end > 0; end = start) {
            start = Math.max(0, end - 1 - random.nextInt(random.nextBoolean() ? 20 : 6000));
            List<HeldEntries.Entry> entries = new ArrayList<>();
            filled(kind, Arrays.copyOfRange(numbers, start, end))
                    .entries(0, state -> entries.add(new HeldEntries.Entry(0, 0, state)));
            merged.merge(new HeldEntries(entries), new int[] {random.nextInt(3)});
            SavedState.Writer out = new SavedState.Writer();
            out.partial(Partial.NONE.withHeld(merged.entries(3)));
            merged = new AccumulatorTable(held);
            merged.merge(new SavedState.Reader(out.toBytes()).partial().held(), new int[] {0, 1, 2});
        }
        Object whole = requireNonNull(filled(kind, numbers).value(List.of(0), 0.75));
        Object found = merged.values(List.of(0, 1, 2)).get(0);
        if (kind == Kind.VARIANCE) {
            assertThat((Double) found).isCloseTo((Double) whole, withinPercentage(1e-10));
        } else {
            assertThat(found).isEqualTo(whole);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 33, 4096, 4097, 20_000})
    void percentilesAgreeWithSorting(int count) {
        double[] sorted = Arrays.copyOf(numbers, count);
        Accumulator exact = filled(Kind.PERCENTILE, sorted);
        Accumulator sketched = filled(Kind.APPROX_PERCENTILE, sorted);
        Arrays.sort(sorted);
        for (int sixteenths = 0; sixteenths <= 16; sixteenths++) {
            int below = sixteenths * (count - 1) / 16;
            int rest = sixteenths * (count - 1) % 16;
            assertThat(exact.value(List.of(0), sixteenths / 16.0))
                    .isEqualTo((sorted[below] * (16 - rest) + sorted[Math.min(below + 1, count - 1)] * rest) / 16);
            assertThat((Double) sketched.value(List.of(0), sixteenths / 16.0))
                    .isCloseTo(sorted[below], withinPercentage(1.0001));
        }
    }

    @Test
    void exactNumbersCountAgainstTheHeapWhileASketchStaysSmall() {
        assertThat(filled(Kind.PERCENTILE, numbers).bytes()).isBetween(8L * numbers.length, 24L * numbers.length);
        assertThat(filled(Kind.APPROX_PERCENTILE, numbers).bytes()).isLessThan(8000);
    }

    @Test
    void stateOfTheFirstDataFormatOpens() {
        AccumulatorTable holdings =
                new AccumulatorTable(List.of(new Held(Kind.MAX, ARGUMENT, 0), new Held(Kind.DISTINCT, ARGUMENT, 0)));
        byte[] saved = RowCodec.encode(
                List.of(List.of(0L, 0L, 2.5), List.of(0L, 1L, "a"), List.of(0L, 1L, 7L), List.of(1L, 1L, "a")));
        holdings.merge(new Encodable.Encoded(saved), new int[] {0, 1});
        assertThat(holdings.values(List.of(0, 1))).containsExactly(2.5, 2L);
    }

    /** One cell. Further arguments are made from the number, and coarser, so that different values have equal keys. */
    private static Accumulator filled(Kind kind, double[] numbers) {
        Series[] columns = new Series
                [switch (kind) {
                    case LINE -> 3;
                    case MIN_BY, MAX_BY -> 2;
                    default -> 1;
                }];
        Arrays.setAll(columns, column -> {
            Series values = new Series().reserve(numbers.length);
            IntStream.range(0, numbers.length)
                    .forEach(row ->
                            values.setNumber(row, column == 0 ? numbers[row] : Math.rint(numbers[row] / column)));
            return values;
        });
        Accumulator accumulator = Accumulator.of(kind);
        accumulator.add(new Accumulator.Batch(numbers.length, new int[numbers.length], columns, numbers));
        return accumulator;
    }
}
