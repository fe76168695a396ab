package io.geosieve.runtime.jet;

import com.hazelcast.jet.core.AbstractProcessor;
import io.geosieve.model.Parcel;
import io.geosieve.model.Position;
import io.geosieve.plan.Branch;
import io.geosieve.runtime.FeedScanner;
import io.geosieve.runtime.LaneMap;
import io.geosieve.runtime.Scanner;
import io.geosieve.runtime.SourceProgress;
import io.geosieve.stats.Sampling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The source vertex of a branch: runs a {@link Scanner}. The merge keeps the positions of its reports in the checkpoint, so a
 * restart reads again exactly what had not been passed on by then.
 */
final class ScanProcessor extends AbstractProcessor {
    private final JobHost host;
    private final int branchNumber;
    private final int number;
    private final Deque<Parcel> pending = new ArrayDeque<>();

    /** Null on a member that has no part in the job. */
    private @Nullable Post post;

    private @Nullable Scanner scanner;
    private @Nullable LoadMetrics metrics;

    /** This scanner's place in the job. */
    private record Post(Execution execution, Branch branch, FeedScanner.Start start, LaneMap lanes) {}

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
                : Optional.of(execution.start().source(branchNumber));
        LaneMap lanes = branch.keyed() == null ? LaneMap.ONE : host.laneMap(context);
        List<Position> positions = start.map(SourceProgress::positions).orElse(List.of()).stream()
                .filter(position -> execution.isOf(branch, number, position.partition()))
                .toList();
        long notBefore = start.map(SourceProgress::notBefore).orElse(Long.MIN_VALUE);
        post = new Post(
                execution,
                branch,
                new FeedScanner.Start(context.globalProcessorIndex(), number, positions, notBefore),
                lanes);
        if (number == 0 && branch.sampling().flatMap(Sampling::latency).isPresent()) {
            metrics = new LoadMetrics(execution.share().throttle());
        }
    }

    @Override
    public boolean complete() {
        Post here = post;
        return here == null || here.execution().guard(() -> scan(here));
    }

    /** Every lane must have its part of a block before the barrier. */
    @Override
    public boolean saveToSnapshot() {
        return drain();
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
                    .newScanner(here.branch(), here.start(), here.lanes())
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
        return drain() && scanner.hasEnded();
    }

    private boolean drain() {
        while (!pending.isEmpty() && tryEmit(pending.element())) {
            pending.remove();
        }
        return pending.isEmpty();
    }
}
