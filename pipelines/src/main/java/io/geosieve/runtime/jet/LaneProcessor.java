package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.jet.core.AbstractProcessor;
import io.geosieve.model.Parcel;
import io.geosieve.plan.Branch;
import io.geosieve.runtime.Lane;
import io.geosieve.runtime.LaneMap;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Lane}, which saves its state when the barrier of a snapshot has come from all scanners. */
final class LaneProcessor extends AbstractProcessor {
    private final JobHost host;
    private final int branch;

    /** Null on a member that has no part in the job, and for a lane to which Jet has given no partition, and so no key. */
    private @Nullable Post post;

    private @Nullable Parcel pending;
    private boolean ended;
    private boolean saved;

    /** This lane's place in the job. */
    private record Post(Execution execution, int number, Lane lane) {}

    LaneProcessor(JobHost host, int branch) {
        this.host = host;
        this.branch = branch;
    }

    /** It waits for the disk, and works for long when a layer is replaced. */
    @Override
    public boolean isCooperative() {
        return false;
    }

    @Override
    protected void init(Context context) {
        Execution execution = host.find(context.hazelcastInstance());
        if (execution == null) {
            return;
        }
        Branch own = execution.share().plan().branches().get(branch);
        LaneMap lanes = host.laneMap(context);
        OptionalInt place =
                lanes instanceof GridLanes grid ? grid.of(context) : OptionalInt.of(context.localProcessorIndex());
        place.ifPresent(number -> post = new Post(
                execution, number, new Lane(execution.share(), own, number, lanes, host.lanes(), System.nanoTime())));
        if (post != null && lanes instanceof GridLanes grid) {
            post.lane().restore(execution.start(), grid.keyGroups(post.number()), execution.store());
        }
    }

    @Override
    protected boolean tryProcess0(Object item) {
        Post here = requireNonNull(post);
        Parcel parcel = (Parcel) item;
        return (!host.isDistributed() && parcel.lane() != here.number())
                || here.execution().guard(() -> {
                    if (!drain()) {
                        return false;
                    }
                    here.lane().add(parcel, System.nanoTime());
                    return true;
                });
    }

    @Override
    public boolean tryProcess() {
        return post == null || post.execution().guard(this::drain);
    }

    @Override
    public boolean complete() {
        Post here = post;
        return here == null
                || here.execution().guard(() -> {
                    if (!ended && drain()) {
                        ended = true;
                        here.lane().finish();
                    }
                    return ended && drain();
                });
    }

    @Override
    public boolean saveToSnapshot() {
        Post here = post;
        return here == null
                || here.execution().guard(() -> {
                    if (!saved) {
                        here.lane().refresh();
                        if (!drain()) {
                            return false;
                        }
                        long began = System.nanoTime();
                        here.lane().save(here.execution().store(), began);
                        here.execution().checkpoints().noteSave(began);
                    }
                    saved = !drain();
                    return !saved;
                });
    }

    @Override
    public void close() {
        if (post != null) {
            post.lane().close();
        }
    }

    /** Does all that is due, and tells whether the outbox has taken it. */
    private boolean drain() {
        Lane lane = requireNonNull(post).lane();
        while (true) {
            if (pending == null && !lane.hasRoom()) {
                return false;
            }
            pending = pending == null ? lane.next().orElse(null) : pending;
            if (pending == null || !tryEmit(pending)) {
                return pending == null;
            }
            pending = null;
        }
    }
}
