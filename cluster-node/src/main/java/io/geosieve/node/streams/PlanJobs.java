package io.geosieve.node.streams;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.JetException;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.core.JobStatus;
import com.hazelcast.map.IMap;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.kafka.Topics;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.LastingFailureException;
import io.geosieve.model.GridNames;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.jet.Controller;
import io.geosieve.runtime.jet.Histories;
import io.geosieve.runtime.jet.StaticStore;
import io.geosieve.runtime.jet.StreamJobs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, pauses and ends the job of one plan, from any member. Thread-safe. */
final class PlanJobs {
    private static final System.Logger LOG = System.getLogger(PlanJobs.class.getName());

    /** A member that dies in the middle of a change must not hold a plan for ever. */
    private static final long HOLD_SECONDS = 120;

    /** If a statement has not started its plan's job by then, its member may have died, and the keeper starts it. */
    private static final long START_SECONDS = 10;

    private static final String STARTING = "starting/";
    private static final Duration PAUSE_PATIENCE = Duration.ofSeconds(20);

    private final HazelcastInstance member;
    private final StreamFiles files;
    private final QueryRows rows;
    private final Topics topics;
    private final StartPoints starts;

    PlanJobs(
            HazelcastInstance member,
            StreamFiles files,
            QueryRows rows,
            Function<StreamSource, StreamLog> logs,
            Topics topics,
            Histories histories) {
        this.starts = new StartPoints(logs, topics, histories);
        this.member = member;
        this.files = files;
        this.rows = rows;
        this.topics = topics;
    }

    Optional<String> begin(StreamPlan plan, @Nullable String replaced) {
        plan.target().ifPresent(target -> target.check(topics));
        rows.create(plan.id());
        List<String> warnings = new ArrayList<>();
        Checkpoint fresh = starts.fresh(plan, warnings::add);
        if (replaced == null) {
            place(plan, fresh, null);
            return warnings.stream().findFirst();
        }
        hold(replaced);
        try {
            boolean clean = pause(List.of(replaced)).contains(replaced);
            rows.checkWrittenToKafka(replaced);
            if (plan.lookback() != null && plan.lookback().since() != null) {
                place(plan, fresh, null);
                return Optional.empty();
            }
            return takeOver(plan, replaced, fresh)
                    .or(() -> clean
                            ? Optional.empty()
                            : Optional.of("the replaced query was not running, so its last rows may come again"));
        } catch (RuntimeException e) {
            release(replaced);
            throw e;
        }
    }

    /** Starts the first job of a plan that has been begun. */
    void start(StreamPlan plan) {
        try {
            StreamJobs.submit(member, plan);
        } finally {
            release(STARTING + plan.id());
        }
    }

    /** Whether the statement that has begun the plan is about to start its job, so that nobody else should. */
    boolean isStarting(String planId) {
        return isHeld(STARTING + planId);
    }

    /** Starts a plan that has no job, as after a start of the whole cluster. */
    void restart(StreamPlan plan) {
        begun().set(plan.id(), true);
        // A resume point that cannot be read fails here, and not in a job.
        files.claimState(plan.id());
        StreamJobs.submit(member, plan);
    }

    /** Suspends the jobs at a last checkpoint, and returns those. Any other keeps the point it has. */
    Set<String> pause(List<String> planIds) {
        Set<String> clean = new HashSet<>();
        long began = System.nanoTime();
        Set<String> asked = new HashSet<>();
        for (List<String> left = new ArrayList<>(planIds);
                !left.isEmpty() && System.nanoTime() - began < PAUSE_PATIENCE.toNanos();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20))) {
            left.removeIf(planId -> StreamJobs.find(member, planId)
                    .map(job -> hasPaused(planId, job, asked, clean))
                    .orElse(true));
        }
        return clean;
    }

    /** A text that changes with all that may cure a lasting failure: the members, the layers and tables, and the state files. */
    String circumstances(StreamPlan plan) {
        return member.getCluster().getMembers().stream().map(Member::getUuid).toList()
                + StaticStore.version(member, plan.plan())
                + files.stateFingerprint(plan.id());
    }

    /** Ends a plan's job. What it has left in the grid stays until {@link #forget}, for subscribers to read to the end. */
    void end(String planId) {
        hold(planId);
        cancel(planId);
        Controller.forget(member, planId);
        files.deleteState(planId);
    }

    void forget(String planId) {
        end(planId);
        Stream.of(GridNames.PROGRESS, GridNames.LOG_ENDS, GridNames.LOG_WATERMARKS, GridNames.BEGUN_PLANS)
                .forEach(map -> member.getMap(map).delete(planId));
    }

    /** Keeps the keeper's hands off a plan, or off all. */
    void hold(String planId) {
        member.getMap(GridNames.HOLDS).set(planId, true, HOLD_SECONDS, TimeUnit.SECONDS);
    }

    void release(String planId) {
        member.getMap(GridNames.HOLDS).delete(planId);
    }

    boolean isHeld(String planId) {
        return member.getMap(GridNames.HOLDS).containsKey(planId);
    }

    IMap<String, Boolean> begun() {
        return member.getMap(GridNames.BEGUN_PLANS);
    }

    StartPoints starts() {
        return starts;
    }

    private Optional<String> takeOver(StreamPlan plan, String replaced, Checkpoint fresh) {
        Checkpoint old;
        try {
            old = files.claimState(replaced).checkpoint();
        } catch (LastingFailureException e) {
            place(plan, fresh, null);
            return Optional.of(
                    "the query starts afresh, since the one that it replaces has no place: " + e.getMessage());
        }
        List<String> warnings = new ArrayList<>();
        place(plan, starts.successor(plan, old, fresh, warnings::add), replaced);
        return warnings.stream().distinct().reduce((first, second) -> first + ". " + second);
    }

    private void place(StreamPlan plan, Checkpoint checkpoint, @Nullable String replaced) {
        begun().set(plan.id(), true);
        files.createState(plan.id(), checkpoint, replaced);
        member.getMap(GridNames.HOLDS).set(STARTING + plan.id(), true, START_SECONDS, TimeUnit.SECONDS);
    }

    private boolean hasPaused(String planId, Job job, Set<String> asked, Set<String> clean) {
        JobStatus status = job.getStatus();
        try {
            if (status == JobStatus.RUNNING && !asked.contains(planId)) {
                job.suspend();
                asked.add(planId);
            } else if (status == JobStatus.SUSPENDED && job.getSuspensionCause().requestedByUser()) {
                clean.add(planId);
            } else if (status == JobStatus.NOT_RUNNING || status == JobStatus.STARTING) {
                asked.remove(planId);
            }
        } catch (IllegalStateException | JetException e) {
            return false; // Its status has changed meanwhile.
        }
        return status == JobStatus.SUSPENDED || status.isTerminal();
    }

    private void cancel(String planId) {
        try {
            StreamJobs.find(member, planId)
                    .filter(job -> !job.getStatus().isTerminal())
                    .ifPresent(Job::cancel);
        } catch (IllegalStateException | JetException e) {
            LOG.log(System.Logger.Level.DEBUG, "the job is ending already; the keeper will look again", e);
        }
    }
}
