package io.geosieve.node.streams;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.core.JobStatus;
import com.hazelcast.jet.core.JobSuspensionCause;
import com.hazelcast.map.IMap;
import io.geosieve.connector.StreamPlan;
import io.geosieve.error.InputException;
import io.geosieve.grid.GridConfig;
import io.geosieve.model.GridNames;
import io.geosieve.model.PlanProgress;
import io.geosieve.runtime.jet.Controller;
import io.geosieve.runtime.jet.Failures;
import io.geosieve.runtime.jet.StreamJobs;
import io.geosieve.runtime.jet.UnstartedJobs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Sees to it that each plan has a running job, and that ended plans leave nothing. It
 * runs on every member, and acts on the oldest of a side with a quorum.
 */
final class JobSupervisor implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(JobSupervisor.class.getName());
    private static final long ROUND_MILLIS = 500;
    private static final long LONGEST_BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(8);

    /** A plan may be begun this long before the catalog has it, and its rows are read this long after its end. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private static final String GIVEN_UP =
            ". The query is not tried again until it is replaced, or the members, its layers,"
                    + " its tables or its state files change";

    private static final Pattern LOST_SNAPSHOT =
            Pattern.compile("__jet\\.snapshot\\..*(is corrupted|is damaged|was supposed to contain)");

    private final HazelcastInstance member;
    private final PlanJobs jobs;
    private final Supplier<List<StreamPlan>> catalog;
    private final Supplier<Set<String>> spared;

    private final ScheduledExecutorService threads = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "geosieve-keeper");
        thread.setDaemon(true);
        return thread;
    });

    private final Map<String, Trouble> troubles = new HashMap<>();
    private final Map<String, Long> strayedAt = new HashMap<>();
    private volatile List<StreamPlan> plans;

    /**
     * A plan's last failure.
     *
     * @param circumstances what they were at a failure that lasts; empty for one that passes
     * @param triesLeft under those circumstances
     */
    private record Trouble(String text, long nanos, long backoff, String circumstances, int triesLeft) {}

    @SuppressWarnings("FutureReturnValueIgnored") // A round catches what it throws.
    JobSupervisor(
            HazelcastInstance member, PlanJobs jobs, Supplier<List<StreamPlan>> catalog, Supplier<Set<String>> spared) {
        this.spared = spared;
        this.member = member;
        this.jobs = jobs;
        this.catalog = catalog;
        this.plans = catalog.get();
        threads.scheduleWithFixedDelay(() -> attempt(this::keepJobs), 0, ROUND_MILLIS, TimeUnit.MILLISECONDS);
    }

    List<StreamPlan> currentPlans() {
        return catalog.get();
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    /** Throws nothing, since an executor never again runs a periodic task that has thrown. */
    static void attempt(Runnable round) {
        try {
            round.run();
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "the cluster is changing; the next round will try again", e);
        } catch (Error e) {
            LOG.log(System.Logger.Level.ERROR, "the care of the jobs has failed, and is tried again", e);
        }
    }

    boolean isOnDuty() {
        return member.getCluster().getMembers().iterator().next().localMember()
                && GridConfig.hasQuorum(member)
                && !jobs.isHeld(GridNames.ALL_PLANS);
    }

    private void keepJobs() {
        plans = catalog.get();
        if (!isOnDuty()) {
            return;
        }
        UnstartedJobs.cancel(member);
        if (StreamJobs.named(member, GridNames.CONTROLLER)
                .filter(job -> !job.getStatus().isTerminal())
                .isEmpty()) {
            Controller.ensureRunning(member);
        }
        for (StreamPlan plan : plans) {
            attempt(() -> keep(plan));
        }
        sweep();
    }

    private void keep(StreamPlan plan) {
        if (jobs.isStarting(plan.id())) {
            return;
        }
        Job job = StreamJobs.find(member, plan.id()).orElse(null);
        JobStatus status = job == null ? JobStatus.FAILED : job.getStatus();
        Trouble last = troubles.get(plan.id());
        if ((status != JobStatus.SUSPENDED && !status.isTerminal())
                || (last != null && System.nanoTime() - last.nanos() < last.backoff())
                || jobs.isHeld(plan.id())
                || jobs.isHeld(GridNames.ALL_PLANS)) {
            return;
        }
        boolean wasGivenUp = last != null && last.triesLeft() == 0;
        if (last != null && wasGivenUp) {
            if (last.circumstances().equals(jobs.circumstances(plan))) {
                return;
            }
            troubles.remove(plan.id());
        }
        try {
            if (job == null || status.isTerminal()) {
                jobs.restart(plan);
                return;
            }
            JobSuspensionCause cause = job.getSuspensionCause();
            if (cause.dueToError() && !wasGivenUp && !report(plan, cause.errorCause())) {
                return;
            }
            // With too many members gone at once, the grid may have lost part of Jet's snapshot. A new job needs none.
            if (cause.dueToError() && LOST_SNAPSHOT.matcher(cause.errorCause()).find()) {
                job.cancel();
            } else {
                job.resume();
            }
        } catch (InputException e) {
            report(plan, e.toString());
        }
    }

    /** Tells whether the plan should be tried again. */
    private boolean report(StreamPlan plan, String trace) {
        Trouble last = troubles.get(plan.id());
        boolean again = last != null && System.nanoTime() - last.nanos() < GRACE_NANOS;
        long backoff = last != null && again
                ? Math.min(LONGEST_BACKOFF_NANOS, 2 * last.backoff())
                : TimeUnit.MILLISECONDS.toNanos(ROUND_MILLIS);
        int tries = Failures.mostTries(trace);
        String circumstances = tries == Integer.MAX_VALUE ? "" : jobs.circumstances(plan);
        if (last != null && last.circumstances().equals(circumstances)) {
            tries = Math.min(tries, last.triesLeft());
        }
        String problem = Failures.reason(trace) + (tries > 1 ? "" : GIVEN_UP);
        troubles.put(plan.id(), new Trouble(problem, System.nanoTime(), backoff, circumstances, tries - 1));
        if (last == null || !again || !last.text().equals(problem)) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "the query " + plan.name() + " has stopped" + (tries > 1 ? ", and is tried again: " : ": ")
                            + problem);
        }
        IMap<String, PlanProgress> progress = member.getMap(GridNames.PROGRESS);
        progress.set(
                plan.id(),
                Objects.requireNonNullElse(progress.get(plan.id()), PlanProgress.NONE)
                        .stoppedBy(problem));
        return tries > 1;
    }

    private void sweep() {
        Set<String> strays = new HashSet<>(jobs.begun().keySet());
        plans.forEach(plan -> strays.remove(plan.id()));
        if (!strays.isEmpty()) {
            strays.removeAll(spared.get());
        }
        strayedAt.keySet().retainAll(strays);
        for (String planId : strays) {
            long since = System.nanoTime() - strayedAt.computeIfAbsent(planId, first -> System.nanoTime());
            if (since > GRACE_NANOS) {
                jobs.forget(planId);
                troubles.remove(planId);
            }
        }
    }
}
