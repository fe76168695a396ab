package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.jet.core.AbstractProcessor;
import io.geosieve.model.Parcel;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.Collector;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The merge vertex: runs the {@link Collector}, and gives its rows to the execution's sink. After a restart it makes again the
 * rows since the last checkpoint.
 */
final class CollectProcessor extends AbstractProcessor {
    private static final long REST_NANOS = 500_000;

    private final JobHost host;
    private final boolean isOrdered;
    private boolean hasWorked;
    private @Nullable Execution execution;
    private @Nullable Running running;

    private record Running(Collector collector, ResultSink sink) {}

    CollectProcessor(JobHost host, boolean isOrdered) {
        this.isOrdered = isOrdered;
        this.host = host;
    }

    /** Whoever takes the rows may block. */
    @Override
    public boolean isCooperative() {
        return false;
    }

    @Override
    protected void init(Context context) {
        execution = host.find(context.hazelcastInstance());
    }

    @Override
    protected boolean tryProcess(int ordinal, Object item) {
        hasWorked = true;
        return requireNonNull(execution).guard(() -> {
            Running here = running();
            if (!here.sink().drain()) {
                return false;
            }
            if (!here.collector().catchUp()) {
                here.sink().after(null, here.collector());
                return false;
            }
            here.collector().add((Parcel) item, System.nanoTime());
            here.sink().after((Parcel) item, here.collector());
            return true;
        });
    }

    @Override
    public boolean tryProcess() {
        // Jet's ordered edge counts waiting for a lane as progress, so Jet would never let this thread rest.
        if (isOrdered && !hasWorked) {
            LockSupport.parkNanos(REST_NANOS);
        }
        hasWorked = false;
        if (running != null) {
            running.sink().drain();
        }
        return true;
    }

    /** In a cluster, the scanners of a branch end only if none of them has a partition to read. */
    @Override
    public boolean completeEdge(int ordinal) {
        return execution == null
                || host.isDistributed()
                || execution.guard(() -> {
                    running().collector().finish(ordinal);
                    return true;
                });
    }

    @Override
    public boolean saveToSnapshot() {
        Running here = running();
        here.collector().noteSink(here.sink().save());
        long began = System.nanoTime();
        Checkpoints checkpoints = requireNonNull(execution).checkpoints();
        checkpoints.prepare(here.collector().checkpoint());
        checkpoints.noteSave(began);
        return true;
    }

    @Override
    public void close() {
        if (running != null) {
            running.collector().close();
            running.sink().close();
        }
    }

    private Running running() {
        if (running == null) {
            Execution own = requireNonNull(execution);
            Checkpoint start = own.start();
            ResultSink sink = own.newSink(start);
            running = new Running(new Collector(own.share(), start, own.store(), sink, System.nanoTime()), sink);
            sink.begin(running.collector());
        }
        return running;
    }
}
