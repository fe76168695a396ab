package io.geosieve.node.streams;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.JetException;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.core.JobStatus;
import com.hazelcast.map.IMap;
import io.geosieve.error.InputException;
import io.geosieve.history.HistoryPlan;
import io.geosieve.history.View;
import io.geosieve.jet.Controller;
import io.geosieve.jet.stream.Histories;
import io.geosieve.jet.stream.KafkaSink;
import io.geosieve.jet.stream.PushBuffer;
import io.geosieve.jet.stream.StreamJobs;
import io.geosieve.kafka.Topics;
import io.geosieve.model.GridNames;
import io.geosieve.model.Position;
import io.geosieve.stream.Checkpoint;
import io.geosieve.stream.Lookback;
import io.geosieve.stream.StreamPlan;
import io.geosieve.stream.StreamSource;
import io.geosieve.stream.TrackLedger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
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
    private static final Duration HISTORY_PATIENCE = Duration.ofSeconds(2);

    private final HazelcastInstance member;
    private final StreamFiles files;
    private final Intake intake;
    private final Topics topics;
    private final Histories histories;

    PlanJobs(HazelcastInstance member, StreamFiles files, Intake intake, Topics topics, Histories histories) {
        this.histories = histories;
        this.member = member;
        this.files = files;
        this.intake = intake;
        this.topics = topics;
    }

    Optional<String> begin(StreamPlan plan, @Nullable String replaced) {
        if (plan.into() != null) {
            KafkaSink.check(plan, plan.into(), topics);
        }
        List<String> warnings = new ArrayList<>();
        Checkpoint fresh = firstCheckpoint(plan, warnings::add);
        if (replaced == null) {
            place(plan, fresh);
            return warnings.stream().findFirst();
        }
        hold(replaced);
        try {
            boolean clean = pause(List.of(replaced)).contains(replaced);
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
        if (plan.source().kafka() == null) {
            intake.buffer(plan.source().id());
        }
        job.resume();
    }

    /** Starts a plan that has no job, as after a start of the whole cluster. */
    void restart(StreamPlan plan) {
        byte[] checkpoint = resumePoint(plan.id());
        if (plan.source().kafka() == null) {
            checkpoint = levelWithHistory(
                    plan, checkpoint, intake.buffer(plan.source().id()));
        }
        StreamJobs.setResumePoint(member, plan, checkpoint);
        abortTransactions(plan, StreamJobs.submit(member, plan, checkpoint));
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
        Job job = plan.tracking() == null
                ? null
                : StreamJobs.find(member, plan.id()).orElse(null);
        JobStatus status = job == null ? JobStatus.FAILED : job.getStatus();
        if (job == null || status.isTerminal() || !TrackLedger.hasLostTracks(Checkpoint.of(resumePoint(plan.id())))) {
            return;
        }
        String why = status == JobStatus.SUSPENDED && job.getSuspensionCause().dueToError()
                ? Keeper.reason(job.getSuspensionCause().errorCause())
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
        member.getRingbuffer(GridNames.results(planId)).destroy();
        Stream.of(GridNames.PROGRESS, GridNames.LOST_ROWS, GridNames.CHECKPOINTS, GridNames.RESUME_POINTS)
                .forEach(map -> member.getMap(map).delete(planId));
    }

    /** Lets senders overwrite what a plan whose job is gone has not read. */
    void freeBuffer(String planId) {
        member.getMap(GridNames.PUSH_READERS).delete(planId);
    }

    /** Those of every job that the plan has had, but the living one. */
    void abortTransactions(StreamPlan plan, @Nullable Job living) {
        try {
            if (plan.into() != null) {
                // The connector's transactional ids hold the job's id and name.
                topics.abortTransactions(
                        plan.into(),
                        id -> id.contains("." + StreamJobs.name(plan.id()) + ".")
                                && (living == null || !id.contains(living.getIdString())));
            }
        } catch (InputException | KafkaException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "open transactions of " + plan.name() + " were left to time out: " + e.getMessage());
        }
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

    /** Where a new reader of the stream begins. */
    List<Position> start(StreamSource source) {
        return source.kafka() != null
                ? topics.start(source.kafka(), source)
                : List.of(intake.buffer(source.id()).start(source.start() == StreamSource.LATEST));
    }

    /** Whether a new plan would begin at the stream's end. */
    boolean hasNoBacklog(StreamSource source) {
        StreamSource latest = new StreamSource(
                source.id(), source.kafka(), source.format(), source.lateness(), source.idle(), StreamSource.LATEST);
        return start(source).stream().mapToLong(Position::offset).sum()
                == start(latest).stream().mapToLong(Position::offset).sum();
    }

    /**
     * New records take the ids of pushed ones that died with every member, and the plan would have them from both the history
     * and the stream. Senders wait for the plan's resume point, so the history has none of those yet.
     */
    private byte[] levelWithHistory(StreamPlan plan, byte[] resumePoint, PushBuffer buffer) {
        Lookback lookback = plan.lookback();
        Checkpoint checkpoint = Checkpoint.of(resumePoint);
        if (lookback == null || !checkpoint.awaitsHistory()) {
            return resumePoint;
        }
        long place = buffer.offsetOf(checkpoint.positions().get(0));
        checkpoint.awaitOnly(viewUpTo(
                        lookback.history(), view -> buffer.offsetOf(view.tail(0).position()) >= place)
                .orElseThrow(() -> new InputException("it waits for the history of " + lookback.history().stream()
                        + ", which is behind. SHOW HISTORY tells why")));
        byte[] level = checkpoint.toBytes();
        files.writeResumePoint(plan.id(), level);
        return level;
    }

    /** Empty if the history does not come that far soon. */
    private Optional<View> viewUpTo(HistoryPlan history, Predicate<View> end) {
        long began = System.nanoTime();
        do {
            View view = histories.of(history).view();
            if (end.test(view)) {
                return Optional.of(view);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        } while (System.nanoTime() - began < HISTORY_PATIENCE.toNanos());
        return Optional.empty();
    }

    private Checkpoint firstCheckpoint(StreamPlan plan, Consumer<String> warnings) {
        StreamSource source = plan.source();
        Lookback lookback = plan.lookback();
        if (lookback != null && lookback.since() != null) {
            return Checkpoint.since(
                    source.id(),
                    histories.of(lookback.history()).view(),
                    lookback.since().millis(System.currentTimeMillis()));
        }
        if (lookback != null && source.start() == StreamSource.LATEST) {
            List<Position> end = start(source);
            Optional<View> level = viewUpTo(
                    lookback.history(),
                    view -> end.stream()
                            .allMatch(at -> view.tail(at.partition()).position().offset() >= at.offset()));
            if (level.isEmpty()) {
                warnings.accept("the history of " + lookback.history().stream() + " is behind, so the first window of "
                        + plan.name() + " has only the records from now on");
            }
            return level.map(view -> Checkpoint.filling(source.id(), view))
                    .orElseGet(() -> new Checkpoint(source.id(), end, Long.MIN_VALUE));
        }
        return new Checkpoint(
                source.id(), start(source), source.start() == StreamSource.LATEST ? Long.MIN_VALUE : source.start());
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
        Checkpoint heir = TrackLedger.successor(plan, old).orElse(null);
        if (heir != null) {
            files.copyParked(replaced, plan.id(), TrackLedger.parked(heir));
            place(plan, heir);
            return Optional.empty();
        }
        Checkpoint next = old.streamId().equals(plan.source().id())
                ? old.successor(plan.plan().windows())
                : fresh;
        Lookback lookback = plan.lookback();
        if (lookback != null && old.streamId().equals(plan.source().id())) {
            place(
                    plan,
                    next.notBefore() == Long.MIN_VALUE
                            ? fresh
                            : Checkpoint.since(
                                    next.streamId(),
                                    histories.of(lookback.history()).view(),
                                    next.notBefore()));
            return Optional.empty();
        }
        if (old.streamId().equals(plan.source().id()) && old.hasRecalledFor(next)) {
            place(plan, old.successorWithoutRewind());
            return Optional.of("the open windows began in the history, so " + plan.name()
                    + " leaves them out and begins with the next whole one. SINCE would keep them");
        }
        boolean whole = plan.source().kafka() != null
                || plan.plan().windows() == null
                || !old.streamId().equals(plan.source().id())
                || intake.buffer(plan.source().id()).holds(next.positions().get(0));
        place(plan, whole ? next : old.successorWithoutRewind());
        if (plan.tracking() != null) {
            return Optional.of(plan.name()
                    + " follows tracks otherwise than the query that it replaces, so every entity starts afresh");
        }
        return whole
                ? Optional.empty()
                : Optional.of("the stream's buffer no longer has all records of the open windows, so " + plan.name()
                        + " leaves those windows out and begins with the next whole one");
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
