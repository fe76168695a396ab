package io.geosieve.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimatorTest {
    private static final CellLayout LAYOUT = new CellLayout(1, true);
    private static final Estimator ESTIMATOR = new Estimator(LAYOUT, 1.959964);

    @Test
    void twoMembersAtDifferentRatesMergeIntoTheWorkedExample() {
        double[] first = new double[LAYOUT.stride()];
        IntStream.rangeClosed(1, 40).forEach(y -> keep(first, y, 1, 2));
        CellLayout.countSampled(first, 0, 1, 43, 0);
        double[] second = new double[LAYOUT.stride()];
        DoubleStream.of(10, 20, 100).forEach(y -> keep(second, y, 4, 4));
        keep(second, 30, 2, 4);
        CellLayout.countSampled(second, 0, 2, 2, 0);
        LAYOUT.merge(second, 0, first, 0);

        Summary summary = ESTIMATOR.summarize(first, 0, 0.25);

        assertNear(summary.averages().get(0), 23.75, 17.552, 33.356);
        assertNear(summary.count(), 101, 86.597, 115.403);
        assertNear(summary.sums().get(0), 2398.75, 1685.415, 3427.538);
        assertThat(summary.kept()).isEqualTo(44);
    }

    @Test
    void drawsAreThoseOfSplitMix() {
        assertThat(Draw.uniform(Draw.key(42, 0), 0)).isCloseTo(0.343292, within(1e-6));
        assertThat(Draw.uniform(Draw.key(42, 3), 1000)).isCloseTo(0.747809, within(1e-6));
        assertThat(Draw.below(Draw.key(42, 0), 0, Draw.threshold(0.3433))).isOne();
        assertThat(Draw.below(Draw.key(42, 0), 0, Draw.threshold(0.3432))).isZero();
    }

    @Test
    void cellsMergedInAnySplitEqualOneCell() {
        Random random = new Random(1);
        double[] whole = new double[LAYOUT.stride()];
        double[][] parts = new double[5][LAYOUT.stride()];
        for (int i = 0; i < 2000; i++) {
            double y = i % 7 == 0 ? Double.NaN : Math.exp(random.nextGaussian());
            double w = 1 + random.nextInt(9);
            keep(whole, y, w, w);
            keep(parts[random.nextInt(4)], y, w, w);
        }
        double[] merged = new double[LAYOUT.stride()];
        Stream.of(4, 2, 0, 3, 1).forEach(part -> LAYOUT.merge(parts[part], 0, merged, 0));

        assertThat(ESTIMATOR.summarize(merged, 0, 0.1))
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-8, Double.class)
                .isEqualTo(ESTIMATOR.summarize(whole, 0, 0.1));
    }

    @ParameterizedTest
    @CsvSource({"0.8, 0", "0.95, 0", "0.99, 0", "0.95, 0.5"})
    void intervalsCoverAtTheirLevelWithMissingValuesAndAChangeOfRate(double confidence, double missing) {
        Estimator estimator =
                new Estimator(LAYOUT, new Sampling(new Budget.Fraction(1), SamplerKind.SRS, confidence, 0).z());
        Random random = new Random(2);
        double[] values = random.doubles(5000)
                .map(u -> u < missing ? Double.NaN : Math.exp(0.7 * random.nextGaussian()))
                .toArray();
        var present = Arrays.stream(values).filter(y -> !Double.isNaN(y)).summaryStatistics();
        double[] truths = {values.length, present.getSum(), present.getAverage()};
        int draws = 2000;
        double[] covered = new double[3];
        for (int draw = 0; draw < draws; draw++) {
            double[] cell = new double[LAYOUT.stride()];
            for (int i = 0; i < values.length; i++) {
                double rate = i < 2000 ? 0.3 : 0.08;
                if (random.nextDouble() < rate) {
                    keep(cell, values[i], 1 / rate, 1 / rate);
                }
            }
            Summary summary = estimator.summarize(cell, 0, 0.08);
            List<Estimate> estimates = List.of(
                    summary.count(), summary.sums().get(0), summary.averages().get(0));
            for (int i = 0; i < 3; i++) {
                covered[i] += estimates.get(i).low() <= truths[i]
                                && truths[i] <= estimates.get(i).high()
                        ? 1.0 / draws
                        : 0;
            }
        }
        assertThat(Arrays.stream(covered).boxed())
                .allSatisfy(share -> assertThat(share).isBetween(confidence - 0.02, 1 - (1 - confidence) / 3));
    }

    @Test
    void hugeMeanDoesNotSwallowTheVariance() {
        double[] small = new double[LAYOUT.stride()];
        double[] huge = new double[LAYOUT.stride()];
        for (int i = 0; i < 1000; i++) {
            keep(small, i % 10, 5, 5);
            keep(huge, 1e11 + i % 10, 5, 5);
        }
        assertThat(ESTIMATOR.summarize(huge, 0, 0.2).averages().get(0).margin())
                .isCloseTo(ESTIMATOR.summarize(small, 0, 0.2).averages().get(0).margin(), withinPercentage(0.1));
    }

    @Test
    void fewPresentValuesGetNoIntervalHoweverManyAreMissing() {
        double[] cell = new double[LAYOUT.stride()];
        IntStream.range(0, 500).forEach(i -> keep(cell, i < 5 ? i : Double.NaN, 2, 2));

        Summary summary = ESTIMATOR.summarize(cell, 0, 0.5);

        assertThat(summary.count().isBounded()).isTrue();
        assertThat(summary.averages().get(0).isBounded()).isFalse();
        assertThat(summary.sums().get(0).isBounded()).isFalse();
        assertThat(summary.sums().get(0).value()).isCloseTo(20, within(1e-9));
    }

    @Test
    void exactSumDoesNotDependOnTheOrderOfItsTerms() {
        double[] values = new Random(3)
                .ints(100_000, 0, 10_000)
                .mapToDouble(cents -> cents / 100.0)
                .toArray();
        double[] shuffled = new double[3];
        double[] sorted = new double[3];
        Arrays.stream(values).forEach(y -> CellLayout.addExact(shuffled, 0, y));
        Arrays.stream(values).sorted().forEach(y -> CellLayout.addExact(sorted, 0, y));

        assertThat(CellLayout.sum(shuffled, 0)).isEqualTo(CellLayout.sum(sorted, 0));
    }

    private static void keep(double[] cell, double y, double v, double w) {
        CellLayout.countSampled(cell, 0, v, 1, 1);
        CellLayout.addSampled(cell, LAYOUT.valueAt(0), y, w);
    }

    private static void assertNear(Estimate estimate, double... expected) {
        assertThat(new double[] {estimate.value(), estimate.low(), estimate.high()})
                .containsExactly(expected, within(2e-3));
    }
}
