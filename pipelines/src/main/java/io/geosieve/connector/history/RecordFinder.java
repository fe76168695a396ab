package io.geosieve.connector.history;

import io.geosieve.state.MemoryAccount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds records in a view, and reads of them only some columns. For one thread; its loads may run on any. */
final class RecordFinder {
    private final HistorySnapshot view;
    private final MemoryAccount memory;
    private final HistoryPlan plan;
    private final int[] columns;

    /**
     * Records that are read when they are needed.
     *
     * @param earliest no record of this load or a later one is before this time
     * @param group null unless another member could read them as well
     */
    record Load(Supplier<Records> records, long earliest, HistorySplit.@Nullable RowGroup group) {
        Load(Supplier<Records> records, long earliest) {
            this(records, earliest, null);
        }
    }

    /** The columns must include the id, the time, and any that is searched by. */
    RecordFinder(HistorySnapshot view, int[] columns, MemoryAccount memory) {
        this.view = view;
        this.memory = memory;
        this.plan = view.plan();
        this.columns = columns;
    }

    /** Each record that the search needs is in exactly one load. It opens a file only when the one before is done. */
    Iterator<Load> find(HistorySearch search) {
        if (search.moments().isEmpty() && search.newest() == 0) {
            return search.column() == HistoryPlan.NONE
                    ? scan(search.extent())
                    : LazyIterators.flatten(
                            search.values().iterator(), value -> all(search.column(), value, search.extent()));
        }
        if (search.column() == HistoryPlan.NONE) {
            return whole(() -> search.newest() > 0
                    ? newest(HistoryPlan.NONE, null, search.extent(), search.newest())
                    : atMoments(search, this::lastOfEach));
        }
        return LazyIterators.flatten(
                search.values().iterator(),
                value -> whole(() -> search.newest() > 0
                        ? newest(search.column(), value, search.extent(), search.newest())
                        : atMoments(search, extent -> newest(search.column(), value, extent, 1))));
    }

    /** From the earliest part to the latest. */
    Iterator<Load> scan(Extent wanted) {
        return scan(wanted, part -> false);
    }

    private Iterator<Load> scan(Extent wanted, Predicate<Part> skipped) {
        List<Chunk> chunks = view.chunks(wanted);
        long recent =
                chunks.stream().mapToLong(chunk -> chunk.extent().from()).min().orElse(Long.MAX_VALUE);
        Iterator<Part> parts = view.parts(wanted).stream()
                .filter(skipped.negate())
                .sorted(Comparator.comparingLong(part -> part.extent().from()))
                .iterator();
        return LazyIterators.concat(
                LazyIterators.flatten(
                        parts,
                        part -> groups(
                                part,
                                plan.entity(),
                                wanted,
                                OptionalLong.empty(),
                                Math.min(recent, part.extent().from()))),
                chunks.stream()
                        .map(chunk -> new Load(() -> chunk.records(columns), recent))
                        .iterator());
    }

    private Iterator<Load> groups(Part part, int order, Extent wanted, OptionalLong key, long earliest) {
        PartFile file = view.files().of(part, order);
        return Arrays.stream(file.groups(wanted, key))
                .mapToObj(group -> new Load(
                        () -> file.read(group, wanted, key, columns),
                        earliest,
                        key.isEmpty() ? new HistorySplit.RowGroup(part.name(), group, wanted, columns) : null))
                .iterator();
    }

    private Iterator<Load> all(int column, Object value, Extent wanted) {
        OptionalLong key = OptionalLong.of(IndexKey.ofConstant(value));
        Iterator<Load> stored = LazyIterators.flatten(
                view.parts(wanted).iterator(), part -> groups(part, column, wanted, key, Long.MIN_VALUE));
        Stream<Load> recent = Stream.of(new Load(() -> recent(column, value, wanted), Long.MIN_VALUE));
        // Texts such as 7 and 07 share a key, and each must bring only its own records.
        return LazyIterators.flatten(
                LazyIterators.concat(stored, recent.iterator()),
                load -> List.of(new Load(() -> matching(load.records().get(), column, value, wanted), Long.MIN_VALUE))
                        .iterator());
    }

    private Records recent(int column, Object value, Extent wanted) {
        Records found = new Records(plan.width(), columns);
        long key = IndexKey.ofConstant(value);
        for (Chunk chunk : view.chunks()) {
            if (chunk.extent().meets(wanted)) {
                chunk.find(column, key, found);
            }
        }
        return found;
    }

    private static Records matching(Records records, int column, @Nullable Object value, Extent wanted) {
        long key = value == null ? 0 : IndexKey.ofConstant(value);
        return records.only(IntStream.range(0, records.size())
                .filter(row -> wanted.holds(records.time(row))
                        && (value == null
                                || (records.key(column, row) == key
                                        && (!(value instanceof String text)
                                                || text.equals(
                                                        records.column(column).text(row))))))
                .toArray());
    }

    /** It goes back in time, until no part is left that could have a newer record than those found. */
    private Records newest(int column, @Nullable Object value, Extent wanted, long count) {
        NewestRecords best = new NewestRecords(new Records(plan.width(), columns), count, wanted);
        if (value != null) {
            best.offer(matching(recent(column, value, wanted), column, value, wanted));
        } else {
            List<Chunk> chunks = new ArrayList<>(view.chunks(wanted));
            Collections.reverse(chunks);
            chunks.stream()
                    .filter(chunk -> chunk.extent().meets(best.wanted()))
                    .forEachOrdered(chunk -> best.offer(chunk.records(columns)));
        }
        OptionalLong key = value == null ? OptionalLong.empty() : OptionalLong.of(IndexKey.ofConstant(value));
        PriorityQueue<Part> parts = new PriorityQueue<>(
                Comparator.comparingLong((Part part) -> part.extent().to()).reversed());
        parts.addAll(view.parts(wanted));
        for (int read = 0;
                !parts.isEmpty()
                        && parts.element().extent().to() >= best.wanted().from();
                read++) {
            // An entity that reports often is found in the first part, so only the others pay for a look into the
            // table.
            if (read == 1
                    && value != null
                    && column == plan.entity()
                    && (count == 1 || best.records().size() == 0)) {
                view.files()
                        .latest()
                        .read(table -> skipped(table, value, best, count))
                        .ifPresent(parts::removeIf);
                continue;
            }
            PartFile file = view.files().of(parts.remove(), value == null ? plan.entity() : column);
            int[] groups = file.groups(best.wanted(), key);
            for (int i = groups.length - 1; i >= 0; i--) {
                LazyIterators.checkCancelled();
                best.offer(matching(file.read(groups[i], best.wanted(), key, columns), column, value, wanted));
            }
        }
        return best.records();
    }

    /** The parts that the entity's row in the table makes needless. If the row is itself the answer, it is offered. */
    private Predicate<Part> skipped(LatestTable table, Object entity, NewestRecords best, long count) {
        OptionalLong key = OptionalLong.of(IndexKey.ofConstant(entity));
        LongPredicate present = table.isIn(view.manifest());
        long moment = best.wanted().to();
        long latest = Long.MIN_VALUE;
        for (int group : table.file().groups(Extent.ALL, key)) {
            Records rows = matching(
                    table.file().read(group, Extent.ALL, key, LatestTable.columns(plan, columns)),
                    plan.entity(),
                    entity,
                    Extent.ALL);
            for (int row = 0; row < rows.size(); row++) {
                if (count == 1 && isAnswer(rows, row, moment, present)) {
                    best.offer(rows.only(new int[] {row}));
                } else {
                    latest = Math.max(latest, rows.time(row));
                }
            }
        }
        return needless(table, moment, latest);
    }

    private Records lastOfEach(Extent wanted) {
        LastRecords last = new LastRecords(new Records(plan.width(), columns), plan.entity(), memory);
        Predicate<Part> skipped = view.files()
                .latest()
                .read(table -> skipped(table, last, wanted))
                .orElse(part -> false);
        scan(wanted, skipped).forEachRemaining(load -> last.offer(load.records().get(), wanted));
        return last.records();
    }

    /** The same for all entities. */
    private Predicate<Part> skipped(LatestTable table, LastRecords last, Extent wanted) {
        LongPredicate present = table.isIn(view.manifest());
        long latest = Long.MIN_VALUE;
        for (int group : table.file().groups(Extent.ALL, OptionalLong.empty())) {
            LazyIterators.checkCancelled();
            Records rows =
                    table.file().read(group, Extent.ALL, OptionalLong.empty(), LatestTable.columns(plan, columns));
            IntPredicate answers = row -> isAnswer(rows, row, wanted.to(), present);
            last.offer(rows.only(IntStream.range(0, rows.size()).filter(answers).toArray()), wanted);
            latest = IntStream.range(0, rows.size())
                    .filter(answers.negate())
                    .mapToLong(rows::time)
                    .reduce(latest, Math::max);
        }
        return needless(table, wanted.to(), latest);
    }

    /** Whether a row of the table is its entity's last record at the moment, among the parts that the table covers. */
    private boolean isAnswer(Records rows, int row, long moment, LongPredicate present) {
        return rows.time(row) <= moment
                && present.test(rows.column(plan.width()).integer(row));
    }

    /** A row that is no answer still tells that its entity has nothing later. {@code latest} is the greatest time of those. */
    private static Predicate<Part> needless(LatestTable table, long moment, long latest) {
        return part -> part.extent().from() > latest && table.covers(part, moment);
    }

    /** A record that is the last at several moments comes once. */
    private Records atMoments(HistorySearch search, Function<Extent, Records> last) {
        Records found = new Records(plan.width(), columns);
        Set<Long> ids = new HashSet<>();
        for (long moment : search.moments()) {
            long until = moment == HistorySearch.NOW ? System.currentTimeMillis() + HistorySearch.AHEAD_MILLIS : moment;
            Records records = last.apply(search.extent().during(search.extent().from(), until));
            IntStream.range(0, records.size())
                    .filter(row -> search.moments().size() == 1 || ids.add(records.id(row)))
                    .forEach(row -> found.add(records, row));
        }
        return found;
    }

    private static Iterator<Load> whole(Supplier<Records> records) {
        return List.of(new Load(records, Long.MIN_VALUE)).iterator();
    }
}
