package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorSupplier;
import io.geosieve.plan.Branch;
import io.geosieve.runtime.LaneMap;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How a plan's job is laid over the cluster, and how its processors find their {@link Execution}. It travels with the job. */
interface JobHost extends Serializable {
    /** Whether all members have an equal part. Else one member has the input and the merge, and the others at most help it scan. */
    boolean isDistributed();

    /** On each member. */
    int scanners(Branch branch);

    /** On each member. */
    int lanes();

    /** Scanners deal rows out by it, and lanes know their keys by it. */
    default LaneMap laneMap(Processor.Context context) {
        return isDistributed() ? new GridLanes(context, lanes()) : LaneMap.evenly(lanes());
    }

    /** Called on the coordinator before each run. It returns the host that {@link #open opens} that run on every member. */
    default JobHost nextRun(HazelcastInstance coordinator) {
        return this;
    }

    /** Called once on each member, before any processor starts. It returns what ends that execution. */
    Runnable open(ProcessorSupplier.Context context);

    @Nullable
    Execution find(HazelcastInstance member);
}
