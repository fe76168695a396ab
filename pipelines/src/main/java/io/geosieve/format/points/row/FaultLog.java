package io.geosieve.format.points.row;

import io.geosieve.format.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the faults of one block after another, on one thread. */
public final class FaultLog {
    /** Tells about the block's records. It is asked in ascending order of offset. */
    public interface Records {
        long linesBefore(long offset);

        String text(long offset);
    }

    private record Entry(Fault fault, long offset) {}

    private final Findings.Sink sink;
    private final Map<Fault, int[]> counts = new EnumMap<>(Fault.class);
    private final List<Entry> entries = new ArrayList<>();

    public FaultLog(Findings.Sink sink) {
        this.sink = sink;
    }

    public void add(Fault fault, long offset) {
        int before = counts.computeIfAbsent(fault, unused -> new int[1])[0]++;
        // Values are read a column at a time, so the first unreadable one to be added need not be the first in the
        // block.
        if (before == 0
                || fault == Fault.UNREADABLE_VALUE
                || (fault.effect() == Fault.Effect.REJECT && sink.wantsEveryReject())) {
            entries.add(new Entry(fault, offset));
        }
    }

    /** Notes how a row's position was read, unless the row is rejected. */
    public void addRemarks(@Nullable Fault rejection, boolean wrapped, boolean skippedTime, long offset) {
        if (wrapped && rejection == null) {
            add(Fault.WRAPPED_LONGITUDE, offset);
        }
        if (skippedTime && rejection == null) {
            add(Fault.SKIPPED_TIME, offset);
        }
    }

    /** Forgets a block that was not finished. */
    public void clear() {
        counts.clear();
        entries.clear();
    }

    /** Hands the block's findings to the sink, which may throw. */
    public void report(Block block, long lines, Records records) {
        if (entries.isEmpty()) {
            sink.accept(new Findings(block.sequence(), block.partition(), lines, Map.of(), List.of()));
            return;
        }
        entries.sort(Comparator.comparingLong(Entry::offset));
        List<Findings.Example> examples = new ArrayList<>();
        for (Entry entry : entries) {
            long offset = entry.offset();
            examples.add(
                    new Findings.Example(entry.fault(), offset, records.linesBefore(offset), records.text(offset)));
        }
        Map<Fault, Integer> totals = new EnumMap<>(Fault.class);
        counts.forEach((fault, count) -> totals.put(fault, count[0]));
        clear();
        sink.accept(new Findings(block.sequence(), block.partition(), lines, totals, examples));
    }
}
