package io.geosieve.demo;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.jet.LocalJob;
import java.time.Duration;
import java.util.List;

/** Measures how many records a second a member handles, by offering more than it can take. */
public final class Capacity {
    private static final Schedule FLOOD = new Schedule(List.of(new Schedule.Phase(3600, 1e9)));

    private Capacity() {}

    /** Runs the plan for twice the given time, and measures the second half, when its code has been compiled. */
    public static double measure(HazelcastInstance member, Plan plan, Recording recording, Duration time)
            throws InterruptedException {
        try (LocalJob query = new Replay(recording, FLOOD).start(member, plan, row -> {})) {
            query.await(time);
            long began = System.nanoTime();
            long before = query.share().tally().offered();
            query.await(time);
            return (query.share().tally().offered() - before) * 1e9 / (System.nanoTime() - began);
        }
    }
}
