package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.StreamPlan;
import io.geosieve.model.GridNames;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a plan's resume point one snapshot behind: if every member died now, the sink's transaction for the newest would
 * be lost, and its rows must be made again.
 */
final class ResumePoints {
    private final HazelcastInstance member;
    private final StreamPlan plan;
    private byte @Nullable [] committed;
    private boolean resumesFromCommitted;

    ResumePoints(HazelcastInstance member, StreamPlan plan) {
        this.member = member;
        this.plan = plan;
    }

    /** Takes the checkpoint of a snapshot that has succeeded. */
    void commit(byte[] newest) {
        if (committed != null && !resumesFromCommitted) {
            StreamJobs.setResumePoint(member, plan, committed);
        }
        resumesFromCommitted = Arrays.equals(newest, committed);
        if (!resumesFromCommitted) {
            member.getMap(GridNames.CHECKPOINTS).set(plan.id(), newest);
        }
        committed = newest;
    }
}
