package io.geosieve.connector.history;

import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.row.RecordLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** The blocks of a scan that the member which runs the query lends to this one. */
public final class BorrowedSource implements PointSource {
    private final History history;
    private final HistoryReader.Columns columns;
    private final Supplier<List<HistorySplit>> lender;
    private final Deque<HistorySplit> splits = new ArrayDeque<>();
    private boolean ended;

    /** The lender gives none at the end. */
    public BorrowedSource(History history, RecordLayout layout, Supplier<List<HistorySplit>> lender) {
        this.history = history;
        this.columns = HistoryReader.Columns.of(history.plan(), layout);
        this.lender = lender;
    }

    @Override
    public synchronized Optional<Block> nextBlock() {
        if (splits.isEmpty() && !ended) {
            ended = !splits.addAll(lender.get());
        }
        return Optional.ofNullable(splits.poll())
                .map(split -> new HistorySource.Numbered(
                        split.sequence(),
                        new HistorySource.Slice(
                                new RecordFinder.Load(
                                        () -> split.rows().read(history.files(), history.plan()), Long.MIN_VALUE),
                                split.times(),
                                id -> true,
                                split.shift())));
    }

    @Override
    public PointReader newReader() {
        return new HistoryReader(columns);
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    @Override
    public void close() {}
}
