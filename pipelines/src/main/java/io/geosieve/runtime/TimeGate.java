package io.geosieve.runtime;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.format.Picker;
import io.geosieve.format.PointReader;
import io.geosieve.model.ClockReading;
import io.geosieve.window.PaneFinder;
import org.jspecify.annotations.Nullable;

/**
 * A reader that moves a partition's clock with each record, and sets aside the late ones: those whose pane ended more
 * than the lateness before the clock, or is closed already.
 */
public final class TimeGate implements PointReader {
    /** Takes a late record, by its offset in the block. */
    public interface Late {
        void accept(long offset, long lateBy);
    }

    private final PointReader reader;
    private final @Nullable PaneFinder panes;
    private final long lateness;
    private final long notBefore;
    private final Late late;
    private EventClock clock;
    private long closedBefore = Long.MIN_VALUE;
    private int[] rows = new int[0];
    private Times times = Times.NONE;

    /**
     * The times of a block's accepted records. Each pair is reversed if it has none.
     *
     * @param earliestAhead of those beyond the clock
     */
    public record Times(long oldest, long newest, long earliestAhead) {
        static final Times NONE = new Times(Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /**
     * Guards a reader.
     *
     * @param panes null if no record can be late
     * @param notBefore earlier records are from before the plan's start, and pass unnoticed
     */
    public TimeGate(PointReader reader, @Nullable PaneFinder panes, long lateness, long notBefore, Late late) {
        this.reader = reader;
        this.panes = panes;
        this.lateness = lateness;
        this.notBefore = notBefore;
        this.late = late;
        this.clock = new EventClock(ClockReading.UNSET, lateness);
    }

    /** Prepares for a block of the partition with this clock, when the merge has closed what ends by the watermark. */
    public void begin(EventClock ofPartition, long watermark) {
        clock = ofPartition;
        closedBefore = panes == null || watermark == Long.MIN_VALUE ? Long.MIN_VALUE : panes.paneOf(watermark);
        times = Times.NONE;
    }

    /** The earliest time that is not late. */
    public long floor() {
        return panes == null || clock.now() == EventClock.UNSET || clock.isTrusting()
                ? closedBefore
                : Math.max(closedBefore, panes.paneOf(clock.now() - lateness));
    }

    public Times times() {
        return times;
    }

    @Override
    public void readAll(Block block, Batch batch) {
        reader.readAll(block, batch);
        int accepted = judge(batch);
        if (accepted < batch.size()) {
            batch.retainAll(rows, accepted);
        }
    }

    @Override
    public void frame(Block block, Batch batch) {
        reader.frame(block, batch);
    }

    @Override
    public void frame(Block block, Batch batch, Picker picker) {
        reader.frame(block, batch, picker);
    }

    @Override
    public void readPositions(Batch batch) {
        reader.readPositions(batch);
        int accepted = judge(batch);
        if (accepted < batch.size()) {
            batch.retain(rows, accepted);
        }
    }

    @Override
    public void readValues(Batch batch) {
        reader.readValues(batch);
    }

    @Override
    public void rejectWithoutEntity(long offset) {
        reader.rejectWithoutEntity(offset);
    }

    @Override
    public void finish() {
        reader.finish();
    }

    private int judge(Batch batch) {
        if (rows.length < batch.size()) {
            rows = new int[2 * batch.size()];
        }
        long[] time = batch.time();
        long oldest = Long.MAX_VALUE;
        long newest = Long.MIN_VALUE;
        int accepted = 0;
        for (int row = 0, size = batch.size(); row < size; row++) {
            long at = time[row];
            // The floor is never above the clock or what is closed, so most records need no look at it.
            if ((at < clock.now() || at < closedBefore) && at < floor()) {
                late.accept(batch.offset()[row], Math.max(clock.now(), closedBefore + lateness) - at);
                continue;
            }
            clock.observe(at);
            if (at >= notBefore) {
                rows[accepted++] = row;
                oldest = Math.min(oldest, at);
                newest = Math.max(newest, at);
            }
        }
        times = new Times(oldest, newest, newest > clock.now() ? earliestAhead(time, accepted) : Long.MAX_VALUE);
        return accepted;
    }

    private long earliestAhead(long[] time, int accepted) {
        long earliest = Long.MAX_VALUE;
        for (int i = 0; i < accepted; i++) {
            earliest = time[rows[i]] > clock.now() ? Math.min(earliest, time[rows[i]]) : earliest;
        }
        return earliest;
    }
}
