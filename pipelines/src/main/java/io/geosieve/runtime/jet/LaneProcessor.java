package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.BroadcastKey;
import io.geosieve.model.Parcel;
import io.geosieve.plan.Branch;
import io.geosieve.runtime.Lane;
import io.geosieve.runtime.LaneMap;
import io.geosieve.runtime.SourceProgress;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Lane}. Its state goes into every snapshot, and while the plan is held also into the data-dir. */
final class LaneProcessor extends AbstractProcessor {
    private final JobHost host;
    private final int branch;

    /** Null on a member that has no part in the job, and for a lane to which Jet has given no partition, and so no key. */
    private @Nullable Post post;

    /** The state to go on from, until it has been read or a snapshot has taken its place. */
    private SourceProgress.@Nullable Parked parked;

    private @Nullable Parcel pending;
    private boolean ended;
    private boolean reported;
    private @Nullable Traverser<Map.Entry<Object, byte[]>> saving;

    /** This lane's place in the job. */
    private record Post(Execution execution, LaneMap lanes, int number, Lane lane) {}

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
                execution,
                lanes,
                number,
                new Lane(execution.share(), own, number, lanes, host.lanes(), System.nanoTime())));
        parked = host.isDistributed() ? host.start().source(branch).parked().orElse(null) : null;
    }

    @Override
    protected void restoreFromSnapshot(Object key, Object value) {
        parked = null;
        if (key instanceof Integer) {
            requireNonNull(post).lane().restore((byte[]) value);
        }
    }

    @Override
    protected boolean tryProcess0(Object item) {
        Post here = requireNonNull(post);
        Parcel parcel = (Parcel) item;
        return (!host.isDistributed() && parcel.lane() != here.number())
                || here.execution().guard(() -> {
                    unpark(here);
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
        if (here == null) {
            return true;
        }
        if (!reported) {
            unpark(here);
            here.lane().refresh();
            if (!drain()) {
                return false;
            }
            ClusterExecution execution = (ClusterExecution) here.execution();
            here.lane()
                    .report(
                            execution.isHeld()
                                    ? execution.parking().write(here.lane().save())
                                    : null,
                            System.nanoTime());
            reported = true;
        }
        if (saving == null) {
            if (!drain()) {
                return false;
            }
            // The last entry tells even a lane that is given no key that there was a snapshot.
            saving = Traversers.traverseIterator(here.lane().save())
                    .map(chunk ->
                            Map.<Object, byte[]>entry(((GridLanes) here.lanes()).key(chunk.shard()), chunk.bytes()))
                    .append(Map.entry(BroadcastKey.broadcastKey("saved"), new byte[0]))
                    .onFirstNull(() -> {
                        saving = null;
                        reported = false;
                    });
        }
        return emitFromTraverserToSnapshot(saving);
    }

    @Override
    public void close() {
        if (post != null) {
            post.lane().close();
        }
    }

    private void unpark(Post here) {
        SourceProgress.Parked state = parked;
        if (state != null) {
            parked = null;
            here.lane()
                    .unpark(
                            state,
                            ((ClusterExecution) here.execution()).parking(),
                            shard -> ((GridLanes) here.lanes()).ofShard(shard) == here.number());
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
