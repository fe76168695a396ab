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
import io.geosieve.runtime.jet.StreamJobs;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Sees to it that each plan has a running job and a fresh resume point on disk, and that ended plans leave nothing. It
 * runs on every member, and acts on the oldest of a side with a quorum.
 */
final class JobSupervisor implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(JobSupervisor.class.getName());
    private static final long ROUND_MILLIS = 500;
    private static final long LONGEST_BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(8);

    /** A plan may be begun this long before the catalog has it, and its rows are read this long after its end. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private static final Pattern LOST_SNAPSHOT =
            Pattern.compile("__jet\\.snapshot\\..*(is corrupted|is damaged|was supposed to contain)");

    private final HazelcastInstance member;
    private final PlanJobs jobs;
    private final Supplier<List<StreamPlan>> catalog;
    private final Supplier<Set<String>> spared;

    /** Two threads, so that a share that hangs holds no job up. */
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2, task -> {
        Thread thread = new Thread(task, "geosieve-keeper");
        thread.setDaemon(true);
        return thread;
    });

    private final Map<String, Trouble> troubles = new HashMap<>();
    private final Map<String, Long> strayedAt = new HashMap<>();
    private final Map<String, Integer> written = new HashMap<>();
    private volatile List<StreamPlan> plans;
    private boolean diskFailed;

    private record Trouble(String text, long nanos, long backoff) {}

    @SuppressWarnings("FutureReturnValueIgnored") // A round catches what it throws.
    JobSupervisor(
            HazelcastInstance member, PlanJobs jobs, Supplier<List<StreamPlan>> catalog, Supplier<Set<String>> spared) {
        this.spared = spared;
        this.member = member;
        this.jobs = jobs;
        this.catalog = catalog;
        this.plans = catalog.get();
        threads.scheduleWithFixedDelay(() -> attempt(this::keepJobs), 0, ROUND_MILLIS, TimeUnit.MILLISECONDS);
        threads.scheduleWithFixedDelay(() -> attempt(this::keepFiles), 0, 2 * ROUND_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** As of the last round. */
    List<StreamPlan> plans() {
        return plans;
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
        try {
            if (job == null || status.isTerminal()) {
                jobs.restart(plan);
                return;
            }
            JobSuspensionCause cause = job.getSuspensionCause();
            if (cause.dueToError()) {
                report(plan, reason(cause.errorCause()));
            }
            // With too many members gone at once, the grid may have lost part of Jet's snapshot; the resume point is
            // left.
            if (cause.dueToError() && LOST_SNAPSHOT.matcher(cause.errorCause()).find()) {
                job.cancel();
            } else {
                jobs.resume(plan, job);
            }
        } catch (InputException e) {
            report(plan, String.valueOf(e.getMessage()));
        }
    }

    /** Jet keeps a failure as the text of its stack trace. */
    static String reason(String trace) {
        Matcher ours = Pattern.compile("(?m)^(?:Caused by: )?io\\.geosieve\\.error\\.\\w+: (.*)$")
                .matcher(trace);
        if (ours.find()) {
            return ours.group(1);
        }
        List<String> causes = trace.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                .toList();
        return causes.get(causes.size() - 1).replaceFirst("^Caused by: ", "");
    }

    private void report(StreamPlan plan, String problem) {
        Trouble last = troubles.get(plan.id());
        boolean again = last != null && System.nanoTime() - last.nanos() < GRACE_NANOS;
        long backoff = last != null && again
                ? Math.min(LONGEST_BACKOFF_NANOS, 2 * last.backoff())
                : TimeUnit.MILLISECONDS.toNanos(ROUND_MILLIS);
        troubles.put(plan.id(), new Trouble(problem, System.nanoTime(), backoff));
        if (last == null || !again || !last.text().equals(problem)) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "the query " + plan.name() + " has stopped, and is tried again: " + problem);
        }
        IMap<String, PlanProgress> progress = member.getMap(GridNames.PROGRESS);
        progress.set(
                plan.id(),
                Objects.requireNonNullElse(progress.get(plan.id()), PlanProgress.NONE)
                        .stoppedBy(problem));
    }

    private void sweep() {
        Set<String> strays = new HashSet<>(jobs.resumePoints().keySet());
        plans.forEach(plan -> strays.remove(plan.id()));
        if (!strays.isEmpty()) {
            strays.removeAll(spared.get());
        }
        strayedAt.keySet().retainAll(strays);
        for (String planId : strays) {
            long since = System.nanoTime() - strayedAt.computeIfAbsent(planId, first -> System.nanoTime());
            if (jobs.isHeld(planId)
                    && StreamJobs.find(member, planId)
                            .filter(job -> !job.getStatus().isTerminal())
                            .isEmpty()) {
                jobs.freeBuffer(planId);
            }
            if (since > GRACE_NANOS) {
                jobs.forget(planId);
                troubles.remove(planId);
            }
        }
    }

    private void keepFiles() {
        List<StreamPlan> current = isOnDuty() ? plans : List.of();
        written.keySet().retainAll(current.stream().map(StreamPlan::id).collect(Collectors.toSet()));
        try {
            for (StreamPlan plan : current) {
                byte[] point = jobs.resumePoints().get(plan.id());
                Integer checksum = point == null ? null : StreamFiles.checksum(point, point.length);
                if (point != null && !Objects.equals(checksum, written.get(plan.id())) && !jobs.isHeld(plan.id())) {
                    jobs.saveResumePoint(plan.id());
                    written.put(plan.id(), checksum);
                    diskFailed = false;
                }
            }
        } catch (InputException e) {
            if (!diskFailed) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "queries go on, but their resume points are not saved: " + e.getMessage());
            }
            diskFailed = true;
        }
    }
}
