package io.geosieve.operator.over;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Series;
import io.geosieve.expr.Tuples;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.plan.Exchange;
import io.geosieve.plan.Over;
import io.geosieve.plan.Scan;
import io.geosieve.state.KeyType;
import io.geosieve.state.KeyedState;
import io.geosieve.state.Packer;
import io.geosieve.state.SavedState;
import io.geosieve.state.StatePart;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Computes partitions that are ordered by time, all side by side. Each keeps only the rows that its frames still need. */
final class RunningPartitions extends OverOperator {
    /** When the stream is idle, rows this far ahead of its clock go on too. It is less than a mistake of time zone. */
    private static final long IDLE_REACH = Duration.ofMinutes(30).toMillis();

    private static final int FIRST_SWEEP = 1024;

    private final long rowsAhead;
    private final long timeAhead;

    /** How long after its last row a partition can still matter; infinite where a frame counts rows. */
    private final double timeBehind;

    /** Whether an idle stream means that no earlier row is still on its way here. */
    private final boolean followsIdle;

    private final Tuples keys;

    /** The rows of the time in hand. */
    private final Series[] due;

    /** By the numbers of their keys. */
    private final List<Entry> entries = new ArrayList<>();

    /** The same by their serials, which never change. */
    private final KeyedState<Long, Entry> saved = new KeyedState<>(KeyType.NUMBER, this::write, this::read);

    /** Those with a row that waits for later ones. */
    private final NavigableSet<Entry> holding = new TreeSet<>(
            Comparator.<Entry>comparingLong(entry -> entry.heldSince).thenComparingLong(entry -> entry.serial));

    private final Queue<Timer> timers = new PriorityQueue<>(
            Comparator.comparingLong(Timer::frameEnd).thenComparingLong(timer -> timer.entry().serial));
    private long serials;
    private int sweepAt = FIRST_SWEEP;
    private long bytes;

    private static final class Entry {
        final Partition partition;
        final long serial;

        /** The clock of its first row that has not been given. */
        long heldSince = NEVER;

        long bytes;

        Entry(Partition partition, long serial) {
            this.partition = partition;
            this.serial = serial;
        }
    }

    /** For a row whose frame reaches up to a later time. */
    private record Timer(long frameEnd, Entry entry) {}

    RunningPartitions(Over node, ColumnSource input, OperatorContext context) {
        super(node, input, context);
        rowsAhead = (long) node.ahead(true);
        timeAhead = (long) node.ahead(false);
        timeBehind = node.calls().stream()
                .mapToDouble(call -> call.from().rows()
                        ? Double.POSITIVE_INFINITY
                        : -call.from().offset())
                .reduce(0, Math::max);
        followsIdle = node.input()
                .flow()
                .allMatch(below -> below.isStateless()
                        || below instanceof Scan
                        || below instanceof Exchange
                        || (below instanceof Over over && !over.holdsRowsBack()));
        keys = new Tuples(layout.partition.length);
        due = RowLayout.newColumns(layout.cells.size());
    }

    @Override
    boolean step() {
        long time = earliest();
        long complete = Math.min(time, watermark());
        if (!timers.isEmpty() && timers.element().frameEnd() < complete) {
            Timer timer = timers.remove();
            giveReady(timer.entry(), timer.frameEnd() + 1, rowsAhead);
        } else if (time < dueBefore(time)) {
            append(takeEarliest(), time).forEach(entry -> giveReady(entry, complete, rowsAhead));
            if (entries.size() >= sweepAt) {
                shrink();
            }
            checkMemory();
        } else if (complete == NEVER && !holding.isEmpty()) {
            giveReady(holding.first(), NEVER, 0);
        } else {
            return false;
        }
        return true;
    }

    @Override
    long outputWatermark() {
        if (holding.isEmpty() || holding.first().heldSince >= watermark()) {
            return watermark();
        }
        return Math.max(
                holding.first().heldSince,
                watermark() - requireNonNull(node.release()).patience());
    }

    @Override
    long partitionBytes() {
        return bytes;
    }

    /** Forgets the partitions that no later row can look back to. */
    private void shrink() {
        long complete = Math.min(earliest(), watermark());
        entries.removeIf(entry -> entry.heldSince == NEVER
                && clockAt(entry.partition, entry.partition.size() - 1) + timeBehind < complete
                && saved.remove(entry.serial) != null);
        keys.clear();
        entries.forEach(this::enrol);
        bytes = entries.stream().mapToLong(entry -> entry.bytes).sum();
        sweepAt = Math.max(FIRST_SWEEP, 2 * entries.size());
    }

    @Override
    public List<StatePart> state() {
        return Stream.concat(super.state().stream(), Stream.of(saved)).toList();
    }

    @Override
    public void restored() {
        super.restored();
        saved.erase(
                (serial, entry) -> context.erased().has(node.partition(), layout.keyOf(entry.partition.columns()), 0));
        entries.addAll(saved.values());
        entries.sort(Comparator.comparingLong(entry -> entry.serial));
        for (Entry entry : entries) {
            serials = entry.serial + 1;
            enrol(entry);
            note(entry);
            for (long position = entry.partition.next(); position < entry.partition.size(); position++) {
                startTimer(entry, clockAt(entry.partition, position));
            }
        }
    }

    /** The rows of an idle stream need not wait for a watermark that will not move. */
    private long dueBefore(long earliest) {
        if (earliest < watermark()
                || earliest == NEVER
                || !followsIdle
                || !context.clock().isIdle()) {
            return watermark();
        }
        return (watermark() == Long.MIN_VALUE
                        ? earliest
                        : watermark() + context.clock().lateness())
                + IDLE_REACH;
    }

    /** Adds all rows of one time to their partitions, so that each sees its ties, and returns those. */
    private List<Entry> append(int[] slots, long time) {
        store.gatherSorted(slots, 0, slots.length, due);
        Series[] key = layout.keyOf(due);
        List<Entry> touched = new ArrayList<>();
        for (int row = 0; row < slots.length; row++) {
            int number = keys.number(key, row);
            if (number == entries.size()) {
                entries.add(new Entry(new Partition(layout, RowLayout.newColumns(layout.cells.size()), 0), serials));
                saved.put(serials++, entries.get(number));
            }
            Entry entry = entries.get(number);
            if (entry.partition.append(due, row)) {
                touched.add(entry);
                startTimer(entry, time);
            } else {
                rejectLate(time);
            }
        }
        store.free(slots);
        return touched;
    }

    private void startTimer(Entry entry, long time) {
        if (timeAhead > 0) {
            timers.add(new Timer(time + timeAhead, entry));
        }
    }

    /** Gives the rows that have so many after them, and whose frames end before the time up to which all rows are in. */
    private void giveReady(Entry entry, long complete, long following) {
        Partition partition = entry.partition;
        while (partition.next() + following < partition.size()
                && (timeAhead == 0 || clockAt(partition, partition.next()) + timeAhead < complete)) {
            give(partition, 1);
        }
        partition.trim();
        note(entry);
    }

    /** Takes account of a change to the partition. */
    private void note(Entry entry) {
        Partition partition = entry.partition;
        long since = partition.next() < partition.size() ? clockAt(partition, partition.next()) : NEVER;
        if (since != entry.heldSince) {
            holding.remove(entry);
            entry.heldSince = since;
            if (since != NEVER) {
                holding.add(entry);
            }
        }
        saved.changed(entry.serial);
        bytes -= entry.bytes;
        entry.bytes = partition.bytes(store.bytesPerRow());
        bytes += entry.bytes;
    }

    /** Gives the partition's key the next number. */
    private void enrol(Entry entry) {
        keys.number(layout.keyOf(entry.partition.columns()), 0);
    }

    private void write(Entry entry, Packer out) {
        SavedState.Writer state = new SavedState.Writer();
        entry.partition.save(state);
        out.putBytes(state.toBytes());
    }

    private Entry read(long serial, ByteBuffer in) {
        return new Entry(Partition.restore(layout, new SavedState.Reader(Packer.bytes(in))), serial);
    }

    private long clockAt(Partition partition, long position) {
        return partition.columns()[clock].integer(partition.row(position));
    }
}
