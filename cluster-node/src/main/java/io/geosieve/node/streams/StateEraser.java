package io.geosieve.node.streams;

import io.geosieve.connector.StreamPlan;
import io.geosieve.error.InputException;
import io.geosieve.plan.Aggregate;
import io.geosieve.runtime.Checkpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Takes entities out of the state of running plans. It notes them in each resume point, where they outlast any crash. The
 * plan's next run drops them as it restores its state, and its first checkpoint replaces all files.
 */
final class StateEraser {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final PlanJobs jobs;
    private final StreamFiles files;

    StateEraser(PlanJobs jobs, StreamFiles files) {
        this.jobs = jobs;
        this.files = files;
    }

    /** As {@link Streams#eraseState}. */
    List<StreamPlan> erase(List<StreamPlan> all, String streamId, String column, Set<String> ids) {
        List<StreamPlan> left = new ArrayList<>(all);
        left.removeIf(
                plan -> plan.streams().stream().noneMatch(stream -> stream.id().equals(streamId))
                        || plan.plan().stateful().stream().allMatch(Aggregate.class::isInstance));
        List<String> planIds = left.stream().map(StreamPlan::id).toList();
        planIds.forEach(jobs::hold);
        try {
            jobs.pause(planIds);
            for (String planId : planIds) {
                StreamFiles.Claim claim = files.claimState(planId);
                claim.checkpoint().erase(streamId, column, ids);
                claim.commit();
            }
        } finally {
            planIds.forEach(jobs::release);
        }
        for (long began = System.nanoTime(); !left.isEmpty() && System.nanoTime() - began < PATIENCE.toNanos(); ) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            left.removeIf(this::isDone);
        }
        return left;
    }

    private boolean isDone(StreamPlan plan) {
        try {
            return !Checkpoint.of(files.state(plan.id()).read()).awaitsErasure();
        } catch (InputException e) {
            return false; // The plan has replaced the file meanwhile.
        }
    }
}
