package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.history.Lookback;
import io.geosieve.data.Series;
import io.geosieve.model.GridNames;
import io.geosieve.model.LaneMark;
import io.geosieve.model.Parcel;
import io.geosieve.model.PlanProgress;
import io.geosieve.model.ScanReport;
import io.geosieve.plan.Aggregate;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.Collector;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sink of a continuous plan: its rows go to its log, and its progress and resume points to the grid. */
final class Publisher implements ResultSink {
    private static final long PROGRESS_NANOS = 500_000_000;

    /** For so long after a start, lost lanes are told of. */
    private static final long RECENT_NANOS = Duration.ofMinutes(10).toNanos();

    /** After so many snapshots, no resume point in the grid or on disk names the files that were parked before them. */
    private static final int SNAPSHOTS_UNTIL_TIDYING = 60;

    private final HazelcastInstance member;
    private final StreamHost host;
    private final StreamPlan plan;
    private final RowOutput output;
    private final ResumePoints resumePoints;
    private final Set<String> parked;
    private final boolean lostLanes;
    private final long began = System.nanoTime();
    private long progressAt = began - PROGRESS_NANOS;
    private int snapshotsSinceParking;
    private boolean hasNewRows;
    private @Nullable Collector source;

    Publisher(HazelcastInstance member, StreamPlan plan, Checkpoint start) {
        this.member = member;
        this.plan = plan;
        host = StreamHost.of(member);
        resumePoints = new ResumePoints(member, plan);
        parked = new HashSet<>(start.parkedFiles());
        lostLanes = start.sink().length == 0 && start.hasLostLanes(plan.plan());
        output = new RowOutput(member, plan, start.sink());
    }

    @Override
    public void begin(Collector collector) {
        source = collector;
        Optional.ofNullable(progress().get(plan.id())).ifPresent(collector::recall);
        Lookback lookback = plan.lookback();
        if (lookback != null) {
            collector.lookBack(() -> host.histories().of(lookback.history()).view());
        }
    }

    @Override
    public void accept(Series[] columns, int rows) {
        hasNewRows = true;
        output.accept(columns, rows);
    }

    @Override
    public void provisionally(Runnable pass) {
        output.provisionally(pass);
    }

    @Override
    public void after(@Nullable Parcel parcel, Collector collector) {
        drain();
        LaneMark mark = parcel == null ? null : parcel.mark();
        ScanReport report = parcel == null ? null : parcel.report();
        long arrival = mark != null
                ? mark.arrivalMillis()
                : report != null ? report.health().arrivalMillis() : 0;
        if (hasNewRows && arrival > 0) {
            host.noteResult(plan.id(), (double) Math.max(0, System.currentTimeMillis() - arrival) / 1e3);
        }
        hasNewRows = false;
        if (mark != null && mark.parked() != null) {
            parked.add(mark.parked());
            snapshotsSinceParking = 0;
        }
        reportIfDue();
    }

    @Override
    public boolean drain() {
        boolean room = output.drain();
        if (!room) {
            reportIfDue();
        }
        return room;
    }

    @Override
    public byte[] save() {
        return output.save();
    }

    @Override
    public void commit(byte[] checkpoint) {
        resumePoints.commit(checkpoint);
        if (++snapshotsSinceParking == SNAPSHOTS_UNTIL_TIDYING) {
            host.parking(plan.id()).delete(parked);
            parked.clear();
        }
    }

    @Override
    public void close() {
        output.close();
    }

    private void reportIfDue() {
        if (System.nanoTime() - progressAt >= PROGRESS_NANOS) {
            progressAt = System.nanoTime();
            Optional<String> warning =
                    lostLanes && progressAt - began < RECENT_NANOS ? Optional.of(lossOfLanes()) : output.loss();
            progress().set(plan.id(), output.report(requireNonNull(source).progress(warning)));
        }
    }

    private String lossOfLanes() {
        return "the cluster stopped without saving, so every entity starts afresh, and enters its regions again as first_seen"
                + (plan.plan().windows().isPresent() ? ". The windows that were open are left out" : "")
                + (plan.plan().root().flow(Aggregate.class).anyMatch(Aggregate::isRunning)
                        ? ", and running totals begin again"
                        : "");
    }

    private IMap<String, PlanProgress> progress() {
        return member.getMap(GridNames.PROGRESS);
    }
}
