package io.geosieve.connector;

import io.geosieve.connector.history.Extent;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySearch;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.HistorySource;
import io.geosieve.connector.history.Shift;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.expr.Expr;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.options.Quantities;
import io.geosieve.plan.ScanSource;
import io.geosieve.plan.Sort;
import io.geosieve.state.MemoryAccount;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a stream's history holds now.
 *
 * @param earlier null unless the query compares with the past
 */
public record HistoryScanSource(
        HistoryPlan history,
        StreamSource stream,
        ReadOptions read,
        HistorySearch search,
        @Nullable Shift earlier) implements TextSource {
    /** Only each entity's last record at or before each of the moments, if there are any. */
    public HistoryScanSource at(List<Long> moments) {
        return new HistoryScanSource(
                history, stream, read, HistorySearch.of(history, List.of(), null, moments), earlier);
    }

    public HistoryScanSource comparedWith(Shift shift) {
        return new HistoryScanSource(history, stream, read, search, shift);
    }

    /** Without a bound on time, a comparison ends with the newest record. */
    public HistorySource open(HistorySnapshot view, MemoryAccount memory) {
        HistorySource source = new HistorySource(view, stream.textFormat(read).layout(), memory).with(search);
        long until = search.extent().to() != Long.MAX_VALUE
                ? search.extent().to()
                : view.extent().map(Extent::to).orElse(0L);
        return earlier == null ? source : source.withEarlier(search, earlier, until);
    }

    @Override
    public TextSource with(ReadOptions other) {
        return new HistoryScanSource(history, stream, other, search, earlier);
    }

    @Override
    public ScanSource narrowed(List<Expr> conditions, @Nullable Sort sort) {
        return new HistoryScanSource(
                history, stream, read, HistorySearch.of(history, conditions, sort, search.moments()), earlier);
    }

    @Override
    public void check() {
        stream.textFormat(read);
    }

    @Override
    public boolean ends() {
        return true;
    }

    @Override
    public boolean isLookup() {
        return search.isLookup(history);
    }

    @Override
    public String describe() {
        return search.describe(history)
                + (earlier == null
                        ? ""
                        : "; also read the history of " + Quantities.spell(earlier.length()) + " earlier");
    }
}
