package io.geosieve.runtime.jet;

import com.hazelcast.cluster.Address;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.function.SupplierEx;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.map.IMap;
import io.geosieve.control.Law;
import io.geosieve.control.Load;
import io.geosieve.model.GridNames;
import io.geosieve.model.LatencyTarget;
import io.geosieve.model.RateOrder;
import io.geosieve.stats.Budget;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's one rate controller. It is a Jet job of a single processor, so Jet elects its member and moves it when
 * that member dies. It reads the metrics of each job with a latency budget, applies the law to each member, stores the
 * order in a map and broadcasts it on a reliable topic. Without a controller, members keep their rates.
 */
public final class Controller extends AbstractProcessor {
    /** Jet renews metrics once a second; looking more often finds each reading while it is fresh. */
    private static final long POLL_MILLIS = 100;

    private static final long IDLE_POLL_MILLIS = 500;
    private static final long ORDER_LIFE_SECONDS = 60;

    private final Map<String, Loop> loops = new HashMap<>();
    private @Nullable HazelcastInstance member;
    private long epoch;

    private record Loop(Law law, Load last) {}

    public static void ensureRunning(HazelcastInstance member) {
        DAG dag = new DAG();
        SupplierEx<Processor> controller = Controller::new;
        dag.newVertex(
                "rate-controller", ProcessorMetaSupplier.forceTotalParallelismOne(ProcessorSupplier.of(controller)));
        member.getJet()
                .newJobIfAbsent(
                        dag, new JobConfig().setName(GridNames.CONTROLLER).setSplitBrainProtection(true));
    }

    public static void watch(HazelcastInstance member, String planId, Job job, Budget.Latency budget) {
        targets(member).set(planId, new LatencyTarget(job.getId(), budget.lag().toMillis(), budget.pid()));
    }

    public static void forget(HazelcastInstance member, String planId) {
        targets(member).delete(planId);
    }

    static String key(String planId, String memberId) {
        return planId + "/" + memberId;
    }

    @Override
    public boolean isCooperative() {
        return false;
    }

    @Override
    protected void init(Context context) {
        member = context.hazelcastInstance();
        IMap<String, Long> epochs = member.getMap(GridNames.EPOCHS);
        epoch = epochs.getOrDefault(GridNames.CONTROLLER, 0L) + 1;
        epochs.set(GridNames.CONTROLLER, epoch);
        Address address = member.getCluster().getLocalMember().getAddress();
        member.getMap(GridNames.CONTROLLER).set(GridNames.CONTROLLER, address.getHost() + ":" + address.getPort());
    }

    @Override
    public boolean complete() {
        HazelcastInstance grid = Objects.requireNonNull(member);
        Set<String> alive = new HashSet<>();
        for (Map.Entry<String, LatencyTarget> target : targets(grid).entrySet()) {
            loads(grid, target.getValue()).forEach((memberId, load) -> {
                alive.add(key(target.getKey(), memberId));
                steer(grid, target.getKey(), memberId, target.getValue(), load);
            });
        }
        loops.keySet().retainAll(alive);
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(alive.isEmpty() ? IDLE_POLL_MILLIS : POLL_MILLIS));
        return false;
    }

    private Map<String, Load> loads(HazelcastInstance grid, LatencyTarget target) {
        try {
            Job job = grid.getJet().getJob(target.jobId());
            return job == null ? Map.of() : LoadMetrics.read(job.getMetrics());
        } catch (RuntimeException e) {
            // A job that is ending or restarting has no metrics, and the others must still be steered.
            getLogger().fine("no metrics of job " + target.jobId(), e);
            return Map.of();
        }
    }

    private void steer(HazelcastInstance grid, String planId, String memberId, LatencyTarget target, Load load) {
        String key = key(planId, memberId);
        Loop loop = loops.get(key);
        if (loop == null || load.offered() < loop.last().offered()) {
            loops.put(key, new Loop(Law.of(Duration.ofMillis(target.budgetMillis()), target.pid()), load));
        } else if (load.clockMicros() > loop.last().clockMicros()) {
            double fraction = loop.law().next(load.fraction(), load.since(loop.last()));
            RateOrder order =
                    new RateOrder(epoch, planId, memberId, fraction, loop.last().clockMicros());
            grid.getMap(GridNames.RATES).set(key, order, ORDER_LIFE_SECONDS, TimeUnit.SECONDS);
            grid.getReliableTopic(GridNames.RATE_TOPIC).publish(order);
            loops.put(key, new Loop(loop.law(), load));
        }
    }

    private static IMap<String, LatencyTarget> targets(HazelcastInstance member) {
        return member.getMap(GridNames.LATENCY_TARGETS);
    }
}
