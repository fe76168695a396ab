package io.geosieve.track;

import io.geosieve.state.KeyType;
import io.geosieve.state.KeyedState;
import io.geosieve.state.Packer;
import io.geosieve.state.StatePart;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;

/** The fixes of a stream that wait for earlier ones. Each parcel is a sorted run, and taking the earliest merges them. */
final class WaitingFixes {
    /** Takes one fix. */
    interface Visitor {
        void visit(Fixes fixes, int row);
    }

    private static final class Run {
        final long key;
        final long sequence;
        final int partition;
        final Fixes fixes;
        final int[] order;
        int next;
        long time;

        /** Whether the saved state knows that it has changed. Telling it at every fix would cost too much. */
        boolean changed;

        Run(long key, Fixes fixes, int partition, long sequence) {
            this.key = key;
            this.partition = partition;
            this.sequence = sequence;
            this.fixes = fixes;
            order = TimeOrder.of(row -> fixes.time()[row], fixes.size());
            time = fixes.time()[order[0]];
        }
    }

    private final PriorityQueue<Run> runs = new PriorityQueue<>(
            (a, b) -> a.time != b.time ? Long.compare(a.time, b.time) : Long.compare(a.sequence, b.sequence));
    private final KeyedState<Long, Run> saved =
            new KeyedState<>(KeyType.NUMBER, WaitingFixes::write, WaitingFixes::read);

    /** It starts anywhere, so that the runs of several lanes can be restored together. */
    private long nextKey = new SplittableRandom().nextLong();

    private long added;
    private long size;

    long size() {
        return size;
    }

    /** {@link Long#MAX_VALUE} if none waits. */
    long earliest() {
        return runs.isEmpty() ? Long.MAX_VALUE : runs.element().time;
    }

    void add(Fixes fixes, int partition) {
        if (fixes.size() > 0) {
            Run run = new Run(nextKey++, fixes, partition, added);
            saved.put(run.key, run);
            runs.add(run);
            added += fixes.size();
            size += fixes.size();
        }
    }

    /** Removes up to so many of the fixes until a time, in time order; those of one time in the order of their coming. */
    void take(long until, int most, Visitor visitor) {
        for (int left = most; left > 0 && !runs.isEmpty() && earliest() <= until; ) {
            Run run = runs.remove();
            long rival = earliest();
            do {
                visitor.visit(run.fixes, run.order[run.next++]);
                size--;
                run.time = run.next < run.order.length ? run.fixes.time()[run.order[run.next]] : Long.MAX_VALUE;
            } while (--left > 0 && run.time < rival && run.time <= until);
            putBack(run, run.time > until);
        }
    }

    /** Moves the fixes up to a time, which depends on their partition, to another queue. */
    void move(IntToLongFunction until, WaitingFixes other) {
        List<Run> all = runs.stream()
                .sorted(Comparator.comparingLong(run -> run.sequence))
                .toList();
        runs.clear();
        FixBuffer moved = new FixBuffer();
        for (Run run : all) {
            long limit = until.applyAsLong(run.partition);
            while (run.time <= limit && run.next < run.order.length) {
                moved.add(run.fixes, run.order[run.next++]);
                run.time = run.next < run.order.length ? run.fixes.time()[run.order[run.next]] : Long.MAX_VALUE;
            }
            size -= moved.size;
            other.add(moved.take(), run.partition);
            putBack(run, true);
        }
    }

    StatePart state() {
        return saved;
    }

    /** Takes restored fixes that are not in its own {@link #state}. The sequence orders the fixes of one time. */
    void restore(Fixes fixes, int partition, long sequence) {
        saved.put(nextKey, new Run(nextKey++, fixes, partition, sequence));
    }

    /** Builds the queue anew from its state, with the fixes of the wanted entities only. */
    void keepOnly(Predicate<String> wanted) {
        List<Run> all = saved.values().stream()
                .sorted(Comparator.comparingLong(run -> run.sequence))
                .toList();
        saved.clear();
        runs.clear();
        size = 0;
        FixBuffer kept = new FixBuffer();
        for (Run run : all) {
            Arrays.stream(run.order, run.next, run.order.length)
                    .filter(row -> wanted.test(run.fixes.entities()[row]))
                    .forEach(row -> kept.add(run.fixes, row));
            add(kept.take(), run.partition);
        }
    }

    /** For a run that fixes were taken from. */
    private void putBack(Run run, boolean waits) {
        if (run.next == run.order.length) {
            saved.remove(run.key);
            return;
        }
        Run rest = waits ? trimmed(run) : run;
        runs.add(rest);
        if (!rest.changed) {
            rest.changed = true;
            saved.put(rest.key, rest);
        }
    }

    private static void write(Run run, Packer out) {
        run.changed = false;
        out.putVarying(run.order.length - run.next);
        for (int i = run.next; i < run.order.length; i++) {
            TrackCodec.writeWaiting(run.fixes, run.order[i], out);
        }
        out.putVarying(run.partition).putVarying(run.sequence + run.next);
    }

    private static Run read(long key, ByteBuffer in) {
        FixBuffer fixes = new FixBuffer();
        for (int left = Packer.count(in); left > 0; left--) {
            TrackCodec.readWaiting(in, fixes);
        }
        return new Run(key, fixes.take(), Packer.count(in), Packer.varying(in));
    }

    /** One stray fix from next year must not keep its whole parcel in memory. */
    private static Run trimmed(Run run) {
        if (4 * (run.order.length - run.next) > run.order.length) {
            return run;
        }
        FixBuffer rest = new FixBuffer();
        for (int i = run.next; i < run.order.length; i++) {
            rest.add(run.fixes, run.order[i]);
        }
        return new Run(run.key, rest.take(), run.partition, run.sequence + run.next);
    }
}
