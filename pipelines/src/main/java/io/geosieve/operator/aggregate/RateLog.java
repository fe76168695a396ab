package io.geosieve.operator.aggregate;

import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import java.util.ArrayList;
import java.util.List;

/** Which rates were in force when, so that the merge can tell each cell's lowest. */
final class RateLog {
    private final List<RateSpan> spans = new ArrayList<>();

    /** What held during one window. */
    record During(List<Rates> rates, boolean overBudget, boolean layerChanged) {
        double lowestRate(String group) {
            double lowest = 1;
            for (Rates each : rates) {
                lowest = Math.min(lowest, each.fetched() * each.read() * each.keptOf(group));
            }
            return lowest;
        }

        boolean skippedUnread() {
            return rates.stream().anyMatch(each -> each.fetched() < 1);
        }
    }

    List<RateSpan> spans() {
        return spans;
    }

    void add(RateSpan span) {
        if (span.from() > span.to() || (span.rates().isFull() && !span.overBudget() && !span.layerChanged())) {
            return;
        }
        RateSpan last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
        if (last != null
                && last.overBudget() == span.overBudget()
                && !last.layerChanged()
                && !span.layerChanged()
                && last.rates().equals(span.rates())) {
            spans.set(
                    spans.size() - 1,
                    new RateSpan(
                            Math.min(last.from(), span.from()),
                            Math.max(last.to(), span.to()),
                            last.rates(),
                            last.overBudget()));
        } else {
            spans.add(span);
        }
    }

    During during(long start, long end) {
        List<RateSpan> overlapping = spans.stream()
                .filter(span -> span.from() < end && span.to() >= start)
                .toList();
        return new During(
                overlapping.stream().map(RateSpan::rates).toList(),
                overlapping.stream().anyMatch(RateSpan::overBudget),
                overlapping.stream().anyMatch(RateSpan::layerChanged));
    }

    void forgetBefore(long time) {
        spans.removeIf(span -> span.to() < time);
    }

    /** Replaces the spans before the time by one with their lowest rates, which running totals need for ever. */
    void condenseBefore(long time) {
        During before = during(Long.MIN_VALUE, time);
        forgetBefore(time);
        before.rates().stream()
                .reduce(Rates::lower)
                .ifPresent(lowest ->
                        spans.add(0, new RateSpan(Long.MIN_VALUE, time - 1, lowest, false, before.layerChanged())));
    }
}
