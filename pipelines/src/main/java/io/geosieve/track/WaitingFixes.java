package io.geosieve.track;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntToLongFunction;

/** The fixes of a stream that wait for earlier ones. Each parcel is a sorted run, and taking the earliest merges them. */
final class WaitingFixes {
    /** Takes one fix. */
    interface Visitor {
        void visit(Fixes fixes, int row, int partition, long sequence);
    }

    private static final class Run {
        final long sequence;
        final int partition;
        final Fixes fixes;
        final int[] order;
        int next;
        long time;

        Run(Fixes fixes, int partition, long sequence) {
            this.partition = partition;
            this.sequence = sequence;
            this.fixes = fixes;
            order = TimeOrder.of(row -> fixes.time()[row], fixes.size());
            time = fixes.time()[order[0]];
        }
    }

    private final PriorityQueue<Run> runs = new PriorityQueue<>(
            (a, b) -> a.time != b.time ? Long.compare(a.time, b.time) : Long.compare(a.sequence, b.sequence));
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
            runs.add(new Run(fixes, partition, added));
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
                visitor.visit(run.fixes, run.order[run.next], run.partition, run.sequence + run.next++);
                size--;
                run.time = run.next < run.order.length ? run.fixes.time()[run.order[run.next]] : Long.MAX_VALUE;
            } while (--left > 0 && run.time < rival && run.time <= until);
            if (run.next < run.order.length) {
                runs.add(run.time > until ? trimmed(run) : run);
            }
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
            if (run.next < run.order.length) {
                runs.add(trimmed(run));
            }
        }
    }

    /** The sequences order the fixes of one time. */
    void forEach(Visitor visitor) {
        for (Run run : runs) {
            for (int i = run.next; i < run.order.length; i++) {
                visitor.visit(run.fixes, run.order[i], run.partition, run.sequence + i);
            }
        }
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
        return new Run(rest.take(), run.partition, run.sequence + run.next);
    }
}
