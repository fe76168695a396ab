package io.geosieve.connector;

import io.geosieve.connector.history.BorrowedSource;
import io.geosieve.connector.history.Extent;
import io.geosieve.connector.history.History;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySearch;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.HistorySource;
import io.geosieve.connector.history.HistorySplit;
import io.geosieve.connector.history.Shift;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.row.RecordLayout;
import io.geosieve.options.Quantities;
import io.geosieve.plan.ScanSource;
import io.geosieve.plan.Sort;
import io.geosieve.state.MemoryAccount;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a stream's history holds now.
 *
 * @param moments if there are any, it gives only each entity's last record at or before each
 * @param earlier null unless the query compares with the past
 */
public record HistoryScanSource(
        HistoryPlan history,
        StreamSource stream,
        ReadOptions read,
        HistorySearch search,
        List<Expr> moments,
        @Nullable Shift earlier)
        implements TextSource {
    /** Matching the names of the columns takes as long as the rest of a lookup, and few readings differ. */
    private static final Map<Reading, RecordLayout> LAYOUTS = new ConcurrentHashMap<>();

    private static final int MOST_LAYOUTS = 256;

    /** Among the moments: the time at which the query runs. */
    public static final Expr NOW = new Expr.Constant(null, ValueType.TIME);

    private record Reading(StreamSource.Format format, ReadOptions read) {}

    public HistoryScanSource at(List<Expr> times) {
        return new HistoryScanSource(history, stream, read, search, times, earlier);
    }

    public HistoryScanSource comparedWith(Shift shift) {
        return new HistoryScanSource(history, stream, read, search, moments, shift);
    }

    /** Without a bound on time, a comparison ends with the newest record. */
    public HistorySource open(HistorySnapshot view, MemoryAccount memory) {
        HistorySource source = new HistorySource(view, layout(), memory).with(search);
        if (earlier == null) {
            return source;
        }
        long until = search.extent().to() != Long.MAX_VALUE
                ? search.extent().to()
                : view.extent().map(Extent::to).orElse(0L);
        return source.withEarlier(search, earlier, until);
    }

    /** On a member that helps another with this scan. */
    public PointSource borrow(History local, Supplier<List<HistorySplit>> lender) {
        return new BorrowedSource(local, layout(), lender);
    }

    private RecordLayout layout() {
        if (LAYOUTS.size() > MOST_LAYOUTS) {
            LAYOUTS.clear();
        }
        return LAYOUTS.computeIfAbsent(
                new Reading(stream.format(), read),
                first -> stream.textFormat(read).layout());
    }

    @Override
    public TextSource with(ReadOptions other) {
        return new HistoryScanSource(history, stream, other, search, moments, earlier);
    }

    @Override
    public ScanSource narrowed(List<Expr> conditions, @Nullable Sort sort) {
        List<Long> millis = moments.stream()
                .map(moment -> ((Expr.Constant) moment).value() instanceof OffsetDateTime time
                        ? time.toInstant().toEpochMilli()
                        : HistorySearch.NOW)
                .toList();
        return new HistoryScanSource(
                history, stream, read, HistorySearch.of(history, conditions, sort, millis), moments, earlier);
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
