package io.geosieve.jet.stream;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.BroadcastKey;
import com.hazelcast.map.IMap;
import io.geosieve.kafka.NodeMessages;
import io.geosieve.model.GridNames;
import io.geosieve.model.TrackParcel;
import io.geosieve.read.ValueType;
import io.geosieve.stream.Checkpoint;
import io.geosieve.stream.ParkedTracks;
import io.geosieve.stream.StreamPlan;
import io.geosieve.stream.TrackLane;
import io.geosieve.stream.TrackLedger;
import io.geosieve.track.EntityIds;
import io.geosieve.track.LiveTracks;
import io.geosieve.track.TrackPlan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The tracking vertex: runs a {@link TrackLane}. Its tracks go into every snapshot, and while the plan is held also into the data-dir. */
final class TrackProcessor extends AbstractProcessor {
    /** The waiting fixes of one query on one member may take this part of the heap. */
    private static final int HEAP_SHARES = 8;

    private final StreamPlan plan;
    private final Deque<Object> pending = new ArrayDeque<>();
    private List<String> parked;

    /** Null for a tracker to which Jet has given no partition, and so no entity. */
    private @Nullable Post post;

    private @Nullable Traverser<Map.Entry<Object, byte[]>> saving;

    /** This tracker's place in the job. */
    private record Post(
            HazelcastInstance member, StreamRun run, Lanes lanes, int number, TrackLane lane, ParkedTracks parking) {}

    TrackProcessor(StreamPlan plan, Checkpoint start) {
        this.plan = plan;
        parked = TrackLedger.parked(start);
    }

    @Override
    protected void init(Context context) {
        StreamHost host = StreamHost.of(context.hazelcastInstance());
        StreamRun run = Objects.requireNonNull(host.runs().get(plan.id()));
        Lanes lanes = new Lanes(context, context.localParallelism());
        long memory = Runtime.getRuntime().maxMemory() / HEAP_SHARES / context.localParallelism();
        lanes.of(context).ifPresent(number -> {
            TrackLane lane = new TrackLane(
                    plan,
                    run.share(),
                    plan.into() == null ? results -> List.of() : new NodeMessages(plan, run::atlas),
                    number,
                    lanes.count(),
                    memory,
                    System.nanoTime());
            post = new Post(context.hazelcastInstance(), run, lanes, number, lane, host.parking(plan.id()));
        });
    }

    /** It waits for the disk, and works for long when a layer is replaced. */
    @Override
    public boolean isCooperative() {
        return false;
    }

    @Override
    protected void restoreFromSnapshot(Object key, Object value) {
        parked = List.of();
        if (key instanceof Integer) {
            Objects.requireNonNull(post).lane().tracks().restore((byte[]) value);
        }
    }

    @Override
    protected boolean tryProcess0(Object item) {
        if (!drain()) {
            return false;
        }
        Post here = Objects.requireNonNull(post);
        TrackParcel parcel = (TrackParcel) item;
        unpark(here);
        if (here.lane().isReportDue(System.nanoTime())) {
            pending.addAll(here.lane().report(null, System.nanoTime()));
        }
        here.lane().add(parcel.fixes(), parcel.report(), here.run().atlas(), System.nanoTime());
        if (here.number() == 0) {
            pending.add(parcel.report());
        }
        return true;
    }

    @Override
    public boolean tryProcess() {
        return drain();
    }

    @Override
    public boolean saveToSnapshot() {
        Post here = post;
        if (here == null) {
            return true;
        }
        if (saving == null) {
            LiveTracks tracks = here.lane().tracks();
            unpark(here);
            tracks.use(here.run().atlas());
            if (!drain()) {
                return false;
            }
            IMap<String, Object> holds = here.member().getMap(GridNames.HOLDS);
            boolean held = holds.containsKey(GridNames.ALL_PLANS) || holds.containsKey(plan.id());
            pending.addAll(here.lane().report(held ? here.parking().write(tracks.save()) : null, System.nanoTime()));
            // The last entry tells even a lane that is given no track that there was a snapshot.
            saving = Traversers.traverseIterator(tracks.save())
                    .map(chunk -> Map.<Object, byte[]>entry(here.lanes().key(chunk.shard()), chunk.bytes()))
                    .append(Map.entry(BroadcastKey.broadcastKey(plan.id()), new byte[0]))
                    .onFirstNull(() -> saving = null);
        }
        return drain() && emitFromTraverserToSnapshot(saving);
    }

    private void unpark(Post here) {
        for (String name : parked) {
            // Saved tracks may have a number's id in any spelling, and so in any shard.
            TrackPlan tracks = Objects.requireNonNull(plan.tracking()).plan();
            boolean numbers = tracks.entity().type() == ValueType.NUMBER;
            UnaryOperator<String> ids = numbers ? new EntityIds(tracks)::ofSaved : UnaryOperator.identity();
            here.parking()
                    .read(
                            name,
                            shard -> numbers || here.lanes().ofShard(shard) == here.number(),
                            chunk -> here.lane()
                                    .tracks()
                                    .restore(chunk, ids, entity -> here.lanes().of(entity) == here.number()));
        }
        parked = List.of();
    }

    /** Does all that is due, and tells whether the outbox has taken it. */
    private boolean drain() {
        while (true) {
            if (pending.isEmpty() && saving == null && post != null) {
                post.lane().next().ifPresent(pending::add);
            }
            if (pending.isEmpty() || !tryEmit(pending.element())) {
                return pending.isEmpty();
            }
            pending.remove();
        }
    }
}
