package io.geosieve.node.streams;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.kafka.Topics;
import io.geosieve.connector.stream.QuerySource;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.control.Load;
import io.geosieve.model.GridNames;
import io.geosieve.model.PlanProgress;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.node.config.Secrets;
import io.geosieve.operator.Tally;
import io.geosieve.runtime.jet.Histories;
import io.geosieve.runtime.jet.StreamHost;
import io.geosieve.sql.StreamDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A member's way to the continuous plans of its cluster, and to the streams that clients push to. Thread-safe. */
public final class Streams implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Streams.class.getName());

    /** For subscribers to fetch the last rows before the members go. */
    private static final long LAST_ROWS_MILLIS = 300;

    private final HazelcastInstance member;
    private final StreamHost host;
    private final StreamFiles files;
    private final PushIntake intake;
    private final QueryRows rows;
    private final PlanJobs jobs;
    private final HistorySupervisor histories;
    private final Erasures erasures;
    private volatile @Nullable JobSupervisor keeper;

    public record ControllerState(String memberAddress, long epoch) {}

    /** One plan's figures on this member, since its job last started. */
    public record Local(
            Tally tally, Map<String, Long> rejected, double lagSeconds, double fraction, long memoryBytes) {}

    /** Takes the client properties of the named Kafka connections. */
    public Streams(HazelcastInstance member, DataDir dir, Map<String, Map<String, String>> kafkaConnections) {
        Connections connections = new Connections(kafkaConnections, new Secrets(kafkaConnections)::hide);
        this.member = member;
        files = new StreamFiles(dir);
        rows = new QueryRows(member, dir);
        Histories kept = new Histories(member, dir.root().resolve(HistorySupervisor.FOLDER));
        intake = new PushIntake(member, dir, files, kept);
        host = StreamHost.install(member, connections, kept, rows.logs(), this::log, files::state);
        jobs = new PlanJobs(member, files, rows, this::log, new Topics(connections), host.histories());
        histories = new HistorySupervisor(member, dir, host.histories(), jobs, this::log);
        erasures = new Erasures(dir, host.histories(), jobs.starts(), intake);
    }

    public Erasures erasures() {
        return erasures;
    }

    public QueryRows rows() {
        return rows;
    }

    public PushIntake pushes() {
        return intake;
    }

    public HistorySupervisor histories() {
        return histories;
    }

    /**
     * From now on these plans are kept running, and any other is ended. Their layers and tables must be in the grid.
     *
     * @param spared the ids of plans that keep their resume points even while they are not among those
     */
    public void keep(Supplier<List<StreamPlan>> plans, Supplier<Set<String>> spared) {
        keeper = new JobSupervisor(member, jobs, plans, spared);
    }

    /** After {@link #keep}: from now on the histories of these streams are recorded. */
    public void keepHistories(Supplier<List<StreamDefinition>> streams) {
        histories.keep(streams, requireNonNull(keeper)::isOnDuty);
    }

    /**
     * Fixes where a plan starts. Call it before the plan enters the catalog, and then {@link #start} or {@link #abandon}.
     *
     * @param replacedPlanId a plan whose place in the stream it takes. That one pauses
     * @return a warning, if it could not take that place exactly
     * @throws InputException if a topic or the data-dir cannot be reached
     */
    public Optional<String> begin(StreamPlan plan, @Nullable String replacedPlanId) {
        return jobs.begin(plan, replacedPlanId);
    }

    /** Starts a plan that has entered the catalog. First {@link #end} or {@link #release} the one whose place it takes. */
    public void start(StreamPlan plan) {
        jobs.start(plan);
    }

    /** For a plan that has not entered the catalog after all. The one that it was to replace goes on. */
    public void abandon(String planId, @Nullable String replacedPlanId) {
        if (replacedPlanId != null) {
            jobs.release(replacedPlanId);
        }
        jobs.hold(planId);
    }

    /** Lets a shared plan go on that has paused for a query to take its place. */
    public void release(String planId) {
        jobs.release(planId);
    }

    /** Whether a new plan would find no record to read yet. */
    public boolean hasNoBacklog(StreamSource stream) {
        return jobs.starts().hasNoBacklog(stream);
    }

    /** Ends a plan that has left the catalog. Its rows can be read for another half minute. */
    public void end(String planId) {
        jobs.end(planId);
    }

    /**
     * Erases the tracks, latest records, rows of window functions and rows that wait in joins of some entities. It leaves
     * aggregates as they are. The plans that have such state pause for a moment. It can be repeated.
     *
     * @param ids the entities' values in that column of the stream, as SELECT prints them
     * @return the names of the queries that have not got to it, as when they are stalled. They do before they go on
     */
    public List<String> eraseState(String streamId, String column, Set<String> ids) {
        return new StateEraser(jobs, files)
                .erase(requireNonNull(keeper).currentPlans(), streamId, column, ids).stream()
                        .map(StreamPlan::name)
                        .toList();
    }

    /** Returns when the running plans use the layers and tables that are in the grid now. */
    public void refresh() {
        try {
            StreamHost.refreshEverywhere(member);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            // Each member also looks for new versions by itself.
            LOG.log(System.Logger.Level.DEBUG, "a member has not refreshed", e);
        }
    }

    /** Deletes what the stream has stored. */
    public void drop(StreamDefinition stream) {
        Optional.ofNullable(stream.history()).ifPresent(histories::drop);
        StreamSource source = stream.source();
        if (source != null) {
            erasures.files().delete(source.id());
        }
        if (source != null && stream.isPushed()) {
            intake.drop(source.id());
        }
    }

    /**
     * Saves every plan, for a stop of all members. If that fails, the cluster goes on.
     *
     * @return a warning for each plan that will go on from an earlier place
     * @throws InputException if the stop would lose state
     */
    public List<String> stopAll() {
        JobSupervisor running = keeper;
        List<StreamPlan> plans = running == null ? List.of() : running.currentPlans();
        List<String> warnings = new ArrayList<>();
        jobs.hold(GridNames.ALL_PLANS);
        try {
            Set<String> paused = jobs.pause(plans.stream().map(StreamPlan::id).toList());
            for (StreamPlan plan : plans) {
                if (!paused.contains(plan.id())) {
                    warnings.add("the query " + plan.name()
                            + " could not be paused, so it goes on from its last checkpoint");
                }
            }
        } catch (RuntimeException e) {
            jobs.release(GridNames.ALL_PLANS);
            throw e;
        }
        warnings.forEach(warning -> LOG.log(System.Logger.Level.WARNING, warning));
        if (!plans.isEmpty()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LAST_ROWS_MILLIS));
        }
        return warnings;
    }

    public Optional<PlanProgress> progress(String planId) {
        return Optional.ofNullable(
                member.<String, PlanProgress>getMap(GridNames.PROGRESS).get(planId));
    }

    /** Empty while there is none, as just after its member has died. */
    public Optional<ControllerState> controller() {
        String address = member.<String, String>getMap(GridNames.CONTROLLER).get(GridNames.CONTROLLER);
        Long epoch = member.<String, Long>getMap(GridNames.EPOCHS).get(GridNames.CONTROLLER);
        boolean alive = member.getCluster().getMembers().stream()
                .anyMatch(each ->
                        (each.getAddress().getHost() + ":" + each.getAddress().getPort()).equals(address));
        return address != null && epoch != null && alive
                ? Optional.of(new ControllerState(address, epoch))
                : Optional.empty();
    }

    /** By plan id. */
    public Map<String, Local> local() {
        Map<String, Local> locals = new TreeMap<>();
        host.shares().forEach((planId, share) -> {
            Load load = share.throttle().load();
            locals.put(
                    planId,
                    new Local(
                            share.tally(),
                            share.rejected(),
                            load.lagMicros() / 1e6,
                            load.fraction(),
                            share.memory().held()));
        });
        return locals;
    }

    /** Hears the plan id, and the seconds from the arrival of a record to the rows that it caused. */
    public void onResult(ObjDoubleConsumer<String> planAndSeconds) {
        host.onResult(planAndSeconds);
    }

    private StreamLog log(StreamSource source) {
        QuerySource query = source.query();
        return query == null ? intake.log(source.id()) : rows.log(query.plan());
    }

    @Override
    public void close() {
        intake.close();
        histories.close();
        JobSupervisor running = keeper;
        if (running != null) {
            running.close();
        }
    }
}
