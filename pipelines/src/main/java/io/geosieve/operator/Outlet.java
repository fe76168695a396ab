package io.geosieve.operator;

import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last operator before an exchange. It holds rows or partial results until they are taken. */
public abstract class Outlet extends Sink {
    private @Nullable Inlet local;
    private boolean eager;
    private long taken;
    private long watermark = Long.MIN_VALUE;

    protected Outlet(OperatorContext context) {
        super(context);
    }

    /** Takes the input's current batch. */
    protected abstract void add(int rows);

    /** Whether it holds so much that it should be flushed. */
    public abstract boolean isDue();

    /** Hands over what it holds for a lane, or with 0 for the merge. The spans say by which rates that was sampled. */
    public abstract Partial flush(int lane, List<RateSpan> spans);

    /** About how much of the heap that takes, for all lanes. */
    public abstract long bytes();

    /** How many rows it has taken so far. */
    public final long taken() {
        return taken;
    }

    /** No row that it takes later is before this. */
    public final long watermark() {
        return watermark;
    }

    /** Makes it feed an inlet of its own thread. On an endless input it then holds nothing when state is saved. */
    public final void feed(Inlet inlet, boolean endless) {
        local = inlet;
        eager = endless;
    }

    @Override
    public final void process(int rows) {
        taken += rows;
        add(rows);
        if (local != null && (eager || isDue())) {
            local.merge(flush(0, List.of()));
        }
    }

    @Override
    public final void advance(long time) {
        watermark = time;
        if (local != null && eager) {
            local.advance(time);
        }
    }

    @Override
    public final void finish() {
        if (local != null) {
            local.merge(flush(0, List.of()));
            local.finish();
        }
    }
}
