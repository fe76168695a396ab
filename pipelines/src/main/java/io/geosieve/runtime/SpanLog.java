package io.geosieve.runtime;

import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import java.util.ArrayList;
import java.util.List;

/** The rates that one scanner has used since its last report, and the event times that each may have touched. */
final class SpanLog {
    /** Enough to find a span that the new one joins, when several partitions take turns. */
    private static final int LOOK_BACK = 8;

    private final List<RateSpan> spans = new ArrayList<>();

    void add(long from, long to, Rates rates, boolean overBudget) {
        if (from > to || (rates.isFull() && !overBudget)) {
            return;
        }
        for (int i = spans.size() - 1; i >= Math.max(0, spans.size() - LOOK_BACK); i--) {
            RateSpan span = spans.get(i);
            if (span.overBudget() == overBudget
                    && span.from() <= to
                    && from <= span.to()
                    && span.rates().equals(rates)) {
                spans.set(i, new RateSpan(Math.min(from, span.from()), Math.max(to, span.to()), rates, overBudget));
                return;
            }
        }
        spans.add(new RateSpan(from, to, rates, overBudget));
    }

    List<RateSpan> take() {
        List<RateSpan> taken = List.copyOf(spans);
        spans.clear();
        return taken;
    }
}
