package io.geosieve.connector.history;

import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.row.RecordLayout;
import io.geosieve.state.MemoryAccount;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Records of a history as the blocks of a query, which then takes them as it takes those of a file. */
public final class HistorySource implements PointSource {
    /** What is at hand already is passed on in blocks of this size. */
    private static final int BLOCK_ROWS = 4096;

    private final HistorySnapshot view;
    private final HistoryReader.Columns columns;
    private final RecordFinder finder;
    private final MemoryAccount memory;
    private Iterator<Slice> slices = Collections.emptyIterator();
    /** Blocks that were passed over in lending, since only this member has their records. */
    private final Deque<Numbered> kept = new ArrayDeque<>();

    private long lendable;
    private long sequence;
    private long earliest = Long.MIN_VALUE;
    /** The extent of the stored records of each addition. */
    private final List<Extent> added = new ArrayList<>();

    private long expected;

    /**
     * Some records, of which a query takes those that are wanted.
     *
     * @param times judged after any shift
     * @param shift null unless they stand for the earlier side of a comparison
     */
    record Slice(
            RecordFinder.Load load,
            Extent times,
            LongPredicate ids,
            @Nullable Shift shift) {}

    record Numbered(long sequence, Slice slice) implements Block {
        @Override
        public int partition() {
            return 0;
        }
    }

    /** The layout is that in which the query would read the stream itself. It has no records until some are added. */
    public HistorySource(HistorySnapshot view, RecordLayout layout, MemoryAccount memory) {
        this.memory = memory;
        this.view = view;
        this.columns = HistoryReader.Columns.of(view.plan(), layout);
        this.finder = new RecordFinder(view, columns.needed(), memory);
    }

    /** Adds what a one-time query needs. */
    public HistorySource with(HistorySearch search) {
        Iterator<RecordFinder.Load> loads = new RecordFinder(view, columns.needed(search), memory).find(search);
        if (search.isScan()) {
            lendable += view.parts(search.extent()).stream()
                    .mapToLong(Part::records)
                    .sum();
        }
        boolean unbounded = !search.moments().isEmpty() && search.column() == HistoryPlan.NONE;
        return add(
                unbounded ? LazyIterators.flatten(loads, HistorySource::cut) : loads,
                search.extent(),
                id -> true,
                null);
    }

    /** Adds the same as it was some time earlier, up to a time of the present. */
    public HistorySource withEarlier(HistorySearch search, Shift shift, long until) {
        Extent present = search.extent()
                .during(search.extent().from(), Math.min(until, search.extent().to()));
        HistorySearch past = new HistorySearch(shift.back(present), search.column(), search.values(), List.of(), 0);
        return add(new RecordFinder(view, columns.needed(search), memory).find(past), present, id -> true, shift);
    }

    /** Adds the records of the extent that were kept before these ids, of which each partition has one at most. */
    public HistorySource withBefore(Extent wanted, long[] ends) {
        long[] sorted = LongStream.of(ends).sorted().toArray();
        return add(
                finder.scan(wanted),
                wanted,
                id -> {
                    int next = Math.abs(Arrays.binarySearch(sorted, id) + 1);
                    return next < sorted.length && (sorted[next] ^ id) >>> HistoryPlan.NUMBER_BITS == 0;
                },
                null);
    }

    @Override
    public synchronized Optional<Block> nextBlock() {
        if (!kept.isEmpty()) {
            return Optional.of(kept.remove());
        }
        return slices.hasNext() ? Optional.of(next()) : Optional.empty();
    }

    /** About how many of a one-time query's records other members could read in this one's place. */
    public long lendable() {
        return lendable;
    }

    /** Gives up to so many of the next blocks away, for another member to read. None at the end. */
    public synchronized List<HistorySplit> lend(int most) {
        List<HistorySplit> splits = new ArrayList<>();
        while (lendable > 0 && splits.size() < most && slices.hasNext()) {
            Numbered block = next();
            Slice slice = block.slice();
            if (slice.load().group() == null) {
                kept.add(block);
            } else {
                splits.add(new HistorySplit(block.sequence(), slice.load().group(), slice.times(), slice.shift()));
            }
        }
        return splits;
    }

    /** No record of a later block is before this time, if the source has had one addition. */
    public synchronized long earliest() {
        return earliest;
    }

    @Override
    public PointReader newReader() {
        return new HistoryReader(columns);
    }

    @Override
    public synchronized OptionalDouble progress() {
        if (expected == 0) {
            expected = added.stream()
                    .mapToLong(stored -> view.chunks(stored).size()
                            + view.parts(stored).stream()
                                    .mapToLong(part -> 1 + part.records() / PartWriter.GROUP_ROWS)
                                    .sum())
                    .sum();
        }
        return OptionalDouble.of(Math.min(1, (double) sequence / (double) Math.max(1, expected)));
    }

    @Override
    public void close() {}

    private Numbered next() {
        Slice slice = slices.next();
        earliest = slice.load().earliest();
        return new Numbered(sequence++, slice);
    }

    private HistorySource add(
            Iterator<RecordFinder.Load> loads, Extent times, LongPredicate ids, @Nullable Shift shift) {
        added.add(shift == null ? times : shift.back(times));
        slices = LazyIterators.concat(
                slices,
                LazyIterators.flatten(
                        loads,
                        load -> List.of(new Slice(load, times, ids, shift)).iterator()));
        return this;
    }

    private static Iterator<RecordFinder.Load> cut(RecordFinder.Load load) {
        Records all = load.records().get();
        return IntStream.iterate(0, from -> from < all.size(), from -> from + BLOCK_ROWS)
                .mapToObj(from -> new RecordFinder.Load(
                        () -> all.only(IntStream.range(from, Math.min(all.size(), from + BLOCK_ROWS))
                                .toArray()),
                        load.earliest()))
                .iterator();
    }
}
