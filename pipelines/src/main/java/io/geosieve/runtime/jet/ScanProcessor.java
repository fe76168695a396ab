package io.geosieve.runtime.jet;

import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.BroadcastKey;
import io.geosieve.model.Parcel;
import io.geosieve.model.Position;
import io.geosieve.model.ScanReport;
import io.geosieve.plan.Branch;
import io.geosieve.runtime.FeedScanner;
import io.geosieve.runtime.LaneMap;
import io.geosieve.runtime.Scanner;
import io.geosieve.runtime.SourceProgress;
import io.geosieve.stats.Sampling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The source vertex of a branch: runs a {@link Scanner}. Its snapshot is the positions of its last report, so a restart reads
 * again exactly what has not been passed on.
 */
final class ScanProcessor extends AbstractProcessor {
    private final JobHost host;
    private final int branchNumber;
    private final int number;
    private final Map<Integer, Position> positions = new TreeMap<>();
    private final Deque<Parcel> pending = new ArrayDeque<>();

    /** Null on a member that has no part in the job. */
    private @Nullable Post post;

    private @Nullable Scanner scanner;
    private @Nullable LoadMetrics metrics;
    private @Nullable Traverser<Map.Entry<BroadcastKey<Integer>, Position>> saving;

    /** This scanner's place in the job. */
    private record Post(Execution execution, Branch branch, int id, long notBefore, LaneMap lanes) {}

    ScanProcessor(JobHost host, int branch, int number) {
        this.host = host;
        this.branchNumber = branch;
        this.number = number;
    }

    /** It waits for input and for other scanners. */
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
        Branch branch = execution.share().plan().branches().get(branchNumber);
        Optional<SourceProgress> start = branch.scan().ends()
                ? Optional.empty()
                : Optional.of(host.start().source(branchNumber));
        LaneMap lanes = branch.keyed() == null ? LaneMap.ONE : host.laneMap(context);
        post = new Post(
                execution,
                branch,
                context.globalProcessorIndex(),
                start.map(SourceProgress::notBefore).orElse(Long.MIN_VALUE),
                lanes);
        start.ifPresent(progress -> progress.positions().forEach(this::adopt));
        if (number == 0 && branch.sampling().flatMap(Sampling::latency).isPresent()) {
            metrics = new LoadMetrics(execution.share().throttle());
        }
    }

    @Override
    public boolean complete() {
        Post here = post;
        return here == null || here.execution().guard(() -> scan(here));
    }

    @Override
    protected void restoreFromSnapshot(Object key, Object value) {
        adopt((Position) value);
    }

    @Override
    public boolean saveToSnapshot() {
        if (!drain()) {
            return false;
        }
        if (saving == null) {
            saving = Traversers.traverseIterable(positions.values())
                    .map(position -> Map.entry(BroadcastKey.broadcastKey(position.partition()), position))
                    .onFirstNull(() -> saving = null);
        }
        return emitFromTraverserToSnapshot(saving);
    }

    @Override
    public void close() {
        if (scanner != null && post != null) {
            scanner.close();
            post.execution().release();
        }
    }

    private boolean scan(Post here) {
        if (scanner == null) {
            scanner = here.execution()
                    .newScanner(
                            here.branch(),
                            new FeedScanner.Start(here.id(), number, List.copyOf(positions.values()), here.notBefore()),
                            here.lanes())
                    .orElse(null);
        }
        if (scanner == null) {
            return true;
        }
        // Jet sleeps after a call that emits nothing, so one call works until there is something to emit.
        while (pending.isEmpty() && !scanner.hasEnded() && !here.execution().hasFailed() && scanner.hasRoom()) {
            for (Parcel parcel : scanner.step()) {
                pending.add(
                        here.lanes() instanceof GridLanes grid
                                ? parcel.addressedTo(grid.address(parcel.lane()))
                                : parcel);
            }
            if (metrics != null) {
                metrics.publish();
            }
        }
        ScanReport report = pending.isEmpty() ? null : pending.getLast().report();
        if (report != null) {
            report.partitions().forEach(partition -> adopt(partition.position()));
        }
        return drain() && scanner.hasEnded();
    }

    private boolean drain() {
        while (!pending.isEmpty() && tryEmit(pending.element())) {
            pending.remove();
        }
        return pending.isEmpty();
    }

    private void adopt(Position position) {
        if (post != null && post.execution().isOf(post.branch(), number, position.partition())) {
            positions.put(position.partition(), position);
        }
    }
}
