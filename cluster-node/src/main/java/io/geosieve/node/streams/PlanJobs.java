package io.geosieve.node.streams;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.JetException;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.core.JobStatus;
import com.hazelcast.map.IMap;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.kafka.Topics;
import io.geosieve.error.InputException;
import io.geosieve.model.GridNames;
import io.geosieve.model.PushReader;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.jet.Controller;
import io.geosieve.runtime.jet.Histories;
import io.geosieve.runtime.jet.StreamJobs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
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
    private final PushIntake intake;
    private final Topics topics;
    private final StartPoints starts;

    PlanJobs(
            HazelcastInstance member,
            StreamFiles files,
            QueryRows rows,
            PushIntake intake,
            Topics topics,
            Histories histories) {
        this.starts = new StartPoints(intake, topics, histories);
        this.member = member;
        this.files = files;
        this.rows = rows;
        this.intake = intake;
        this.topics = topics;
    }

    Optional<String> begin(StreamPlan plan, @Nullable String replaced) {
        plan.target().ifPresent(target -> target.check(topics));
        rows.create(plan.id());
        List<String> warnings = new ArrayList<>();
        Checkpoint fresh = starts.fresh(plan, warnings::add);
        if (replaced == null) {
            place(plan, fresh);
            return warnings.stream().findFirst();
        }
        hold(replaced);
        try {
            boolean clean = pause(List.of(replaced)).contains(replaced);
            rows.checkWrittenToKafka(replaced);
            if (plan.lookback() != null && plan.lookback().since() != null) {
                place(plan, fresh);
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
            StreamJobs.submit(member, plan, resumePoint(plan.id()));
        } finally {
            release(STARTING + plan.id());
        }
    }

    /** Whether the statement that has begun the plan is about to start its job, so that nobody else should. */
    boolean isStarting(String planId) {
        return isHeld(STARTING + planId);
    }

    /** Opens the plan's buffer too, which the grid may have lost. */
    void resume(StreamPlan plan, Job job) {
        openBuffers(plan);
        job.resume();
    }

    /** Starts a plan that has no job, as after a start of the whole cluster. */
    void restart(StreamPlan plan) {
        byte[] checkpoint = resumePoint(plan.id());
        openBuffers(plan);
        Checkpoint level = Checkpoint.of(checkpoint);
        if (starts.levelWithHistory(plan, level)) {
            checkpoint = level.toBytes();
            files.writeResumePoint(plan.id(), checkpoint);
        }
        StreamJobs.setResumePoint(member, plan, checkpoint);
        StreamJobs.submit(member, plan, checkpoint);
    }

    /** Suspends the jobs at a last snapshot, which becomes the resume point, and returns those. Any other keeps the point it has. */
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

    /** Copies the resume point from the grid to the disk. Calls take turns, so a slow one cannot overwrite a later point. */
    synchronized void saveResumePoint(String planId) {
        Optional.ofNullable(resumePoints().get(planId)).ifPresent(point -> files.writeResumePoint(planId, point));
    }

    /** Throws if the plan's job has tracks that its resume point lacks. All other state is in the resume point itself. */
    void checkTracksSaved(StreamPlan plan) {
        Job job = !plan.hasLanes() ? null : StreamJobs.find(member, plan.id()).orElse(null);
        JobStatus status = job == null ? JobStatus.FAILED : job.getStatus();
        if (job == null
                || status.isTerminal()
                || !Checkpoint.of(resumePoint(plan.id())).hasLostLanes(plan.plan())) {
            return;
        }
        String why = status == JobStatus.SUSPENDED && job.getSuspensionCause().dueToError()
                ? JobSupervisor.reason(job.getSuspensionCause().errorCause())
                : "it has not finished a last snapshot";
        throw new InputException("the query " + plan.name() + " would lose its tracks: " + why
                + ". Stop again once it runs, or drop it");
    }

    /** Ends a plan's job. What it has left in the grid stays until {@link #forget}, for subscribers to read to the end. */
    void end(String planId) {
        hold(planId);
        cancel(planId);
        Controller.forget(member, planId);
        files.deleteResumePoint(planId);
    }

    void forget(String planId) {
        end(planId);
        freeBuffer(planId);
        Stream.of(GridNames.PROGRESS, GridNames.LOG_ENDS, GridNames.CHECKPOINTS, GridNames.RESUME_POINTS)
                .forEach(map -> member.getMap(map).delete(planId));
    }

    /** Lets senders overwrite what a plan whose job is gone has not read. */
    void freeBuffer(String planId) {
        IMap<String, PushReader> readers = member.getMap(GridNames.PUSH_READERS);
        readers.keySet().stream()
                .filter(reader -> reader.equals(planId) || reader.startsWith(planId + "/"))
                .forEach(readers::delete);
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

    IMap<String, byte[]> resumePoints() {
        return member.getMap(GridNames.RESUME_POINTS);
    }

    private byte[] resumePoint(String planId) {
        return Objects.requireNonNullElseGet(resumePoints().get(planId), () -> files.readResumePoint(planId));
    }

    StartPoints starts() {
        return starts;
    }

    private void openBuffers(StreamPlan plan) {
        plan.streams().stream().filter(stream -> stream.kafka() == null).forEach(stream -> intake.buffer(stream.id()));
    }

    private Optional<String> takeOver(StreamPlan plan, String replaced, Checkpoint fresh) {
        Checkpoint old;
        try {
            old = Checkpoint.of(resumePoint(replaced));
        } catch (InputException e) {
            place(plan, fresh);
            return Optional.of(
                    "the query starts afresh, since the one that it replaces has no place: " + e.getMessage());
        }
        List<String> warnings = new ArrayList<>();
        Checkpoint next = starts.successor(plan, old, fresh, warnings::add);
        if (!next.parkedFiles().isEmpty()) {
            files.copyParked(replaced, plan.id(), next.parkedFiles());
        }
        place(plan, next);
        return warnings.stream().distinct().reduce((first, second) -> first + ". " + second);
    }

    private void place(StreamPlan plan, Checkpoint checkpoint) {
        byte[] bytes = checkpoint.toBytes();
        files.writeResumePoint(plan.id(), bytes);
        StreamJobs.setResumePoint(member, plan, bytes);
        member.getMap(GridNames.HOLDS).set(STARTING + plan.id(), true, START_SECONDS, TimeUnit.SECONDS);
    }

    private boolean hasPaused(String planId, Job job, Set<String> asked, Set<String> clean) {
        JobStatus status = job.getStatus();
        try {
            if (status == JobStatus.RUNNING && !asked.contains(planId)) {
                job.suspend();
                asked.add(planId);
            } else if (status == JobStatus.SUSPENDED && job.getSuspensionCause().requestedByUser()) {
                byte[] last =
                        member.<String, byte[]>getMap(GridNames.CHECKPOINTS).get(planId);
                if (last != null) {
                    resumePoints().set(planId, last);
                }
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
