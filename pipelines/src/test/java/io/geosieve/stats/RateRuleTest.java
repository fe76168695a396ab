package io.geosieve.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.geosieve.model.Partial;
import io.geosieve.model.Rates;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RateRuleTest {
    private static final CellLayout LAYOUT = new CellLayout(1, true);
    private static final Windows SECONDS = new Windows(1000, 1000, ZoneOffset.UTC);

    @Test
    void balancedReadsSparseRegionsInFullAndThinsTheDenseOne() {
        Map<String, Double> rates = BalancedRule.allocate(Map.of("a", 9000.0, "b", 900.0, "c", 100.0), 0.25);

        assertThat(rates).containsOnlyKeys("a");
        assertThat(rates.get("a")).isCloseTo(0.1667, within(1e-3));
    }

    @Test
    void balancedSkipsUnparsedOnlyWhenTheControllerAsks() {
        RateRule fraction = rule(new Budget.Fraction(0.01), null);
        RateRule latency = rule(new Budget.Latency(Duration.ofSeconds(1), null), null);
        assertThat(fraction.rates(1).isFull()).isTrue();
        Stream.of(fraction, latency).forEach(rule -> rule.learn(partial(0, 5000)));

        assertThat(fraction.rates(1).read()).isOne();
        assertThat(latency.rates(1).isFull()).isTrue();
        assertThat(latency.rates(0.01).read()).isLessThan(0.1);
        assertThat(latency.rates(0.01).read() * latency.rates(0.01).keptOf("a")).isCloseTo(0.01, within(1e-6));
    }

    @Test
    void saosStratifiesWhatALatencyBudgetLetsItParse() {
        Budget latency = new Budget.Latency(Duration.ofSeconds(1), null);
        RateRule rule = RateRule.of(new Sampling(latency, SamplerKind.SAOS, 0.95, 1), LAYOUT, null, true);
        assertThat(rule.rates(1).isFull()).isTrue();
        assertThat(rule.rates(0.6)).isEqualTo(new Rates(1, Map.of(), 0.6));
        assertThat(rule.rates(0.1)).isEqualTo(new Rates(0.2, Map.of(), 0.5));
    }

    @Test
    void accuracyRateIsThatOfTheWorkedExample() {
        assertThat(AccuracyRule.rate(1.959964, 0.03, 1.44, 100_000)).isCloseTo(0.1095, within(1e-4));
        assertThat(AccuracyRule.rate(1.959964, 0.03, 1.44, 1000)).isOne();
    }

    @Test
    void accuracyLearnsFromAWindowOnlyOnceItHasPassed() {
        RateRule rule = rule(new Budget.Accuracy(0.05, true), SECONDS);
        rule.learn(partial(0, 10_000));
        rule.learn(partial(0, 10_000));
        assertThat(rule.rates(1).isFull()).isTrue();

        rule.learn(partial(1000, 10));

        assertThat(rule.rates(1).keptOf("a")).isCloseTo(AccuracyRule.rate(1.959964, 0.05, 0.25, 20_000), within(1e-6));
        assertThat(rule.rates(1).keptOf("unseen")).isOne();
    }

    @Test
    void recordsOutOfTimeOrderAreReadInFull() {
        RateRule rule = rule(new Budget.Accuracy(0.05, true), SECONDS);
        rule.learn(partial(0, 10_000));
        rule.learn(partial(1000, 10_000));
        PaneTable mixed = new PaneTable(LAYOUT);
        LongStream.range(0, 10).forEach(second -> fill(mixed, 1000 * second, 100));

        rule.learn(mixed.toPartial(group -> "a", List.of()));

        assertThat(rule.rates(1).isFull()).isTrue();
    }

    private static RateRule rule(Budget budget, Windows windows) {
        return RateRule.of(new Sampling(budget, SamplerKind.BALANCED, 0.95, 1), LAYOUT, windows, false);
    }

    private static Partial partial(long pane, int records) {
        PaneTable table = new PaneTable(LAYOUT);
        fill(table, pane, records);
        return table.toPartial(group -> "a", List.of());
    }

    /** Values with mean 2 and variance 1. */
    private static void fill(PaneTable table, long pane, int records) {
        int cell = table.cell(pane, 0);
        for (int i = 0; i < records; i++) {
            CellLayout.countSampled(table.state(), cell, 1, 1, 1);
            CellLayout.addSampled(table.state(), cell + LAYOUT.valueAt(0), i % 2 == 0 ? 1 : 3, 1);
        }
    }
}
