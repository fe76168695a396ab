package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.history.Lookback;
import io.geosieve.connector.kafka.RowMessages;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.model.GridNames;
import io.geosieve.model.LaneMark;
import io.geosieve.model.Parcel;
import io.geosieve.model.PlanProgress;
import io.geosieve.model.ScanReport;
import io.geosieve.plan.Aggregate;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.Collector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sink of a continuous plan: its rows go to its ring and towards Kafka, and its progress and resume points to the grid. */
final class Publisher implements ResultSink {
    private static final long PROGRESS_NANOS = 500_000_000;

    /** For so long after a start, lost lanes are told of, and rows that went out before may be made again. */
    private static final long RECENT_NANOS = Duration.ofMinutes(10).toNanos();

    /** After so many snapshots, no resume point in the grid or on disk names the files that were parked before them. */
    private static final int SNAPSHOTS_UNTIL_TIDYING = 60;

    private final HazelcastInstance member;
    private final StreamHost host;
    private final StreamPlan plan;
    private final int width;
    private final boolean shared;
    private final ResultRing ring;
    private final ResumePoints resumePoints;
    private final Deque<List<@Nullable Object>> toKafka = new ArrayDeque<>();
    private final Set<String> parked;
    private final boolean lostLanes;
    private final long began = System.nanoTime();
    private long progressAt = began - PROGRESS_NANOS;
    private int snapshotsSinceParking;
    private boolean hasNewRows;

    Publisher(HazelcastInstance member, StreamPlan plan, Checkpoint start, byte @Nullable [] saved) {
        this.member = member;
        this.plan = plan;
        host = StreamHost.of(member);
        width = plan.plan().columns().size();
        shared = plan.plan().isShared();
        resumePoints = new ResumePoints(member, plan);
        parked = new HashSet<>(start.parkedFiles());
        lostLanes = saved == null && start.hasLostLanes(plan.plan());
        ring = new ResultRing(member.getRingbuffer(GridNames.results(plan.id())), shared);
        if (plan.hasLanes()) {
            ring.leaveOutRepeats(saved, !lostLanes);
        }
    }

    @Override
    public void begin(Collector collector) {
        Optional.ofNullable(progress().get(plan.id())).ifPresent(collector::recall);
        Lookback lookback = plan.lookback();
        if (lookback != null) {
            collector.lookBack(() -> host.histories().of(lookback.history()).view());
        }
    }

    @Override
    public void accept(Series[] columns, int rows) {
        hasNewRows = true;
        for (int row = 0; row < rows; row++) {
            List<@Nullable Object> cells =
                    Evaluators.row(columns, row, plan.plan().zone());
            ring.add(cells.size() == width ? cells : cells.subList(0, width), shared ? columns[width].integer(row) : 0);
            if (plan.into() != null && RowMessages.hasMessage(cells, width)) {
                toKafka.add(cells);
            }
        }
    }

    @Override
    public void after(@Nullable Parcel parcel, Collector collector) {
        ring.publishIfDue();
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
        if (System.nanoTime() - progressAt >= PROGRESS_NANOS) {
            progressAt = System.nanoTime();
            boolean recent = progressAt - began < RECENT_NANOS;
            progress()
                    .set(
                            plan.id(),
                            collector.progress(lostLanes && recent ? Optional.of(lossOfLanes()) : Optional.empty()));
            if (!recent) {
                ring.forget();
            }
        }
    }

    @Override
    public boolean drain(Predicate<Object> outbox) {
        ring.publishIfDue();
        while (!toKafka.isEmpty() && outbox.test(toKafka.element())) {
            toKafka.remove();
        }
        return toKafka.isEmpty();
    }

    @Override
    public byte[] save() {
        return ring.save();
    }

    @Override
    public void commit(byte[] checkpoint) {
        resumePoints.commit(checkpoint);
        if (++snapshotsSinceParking == SNAPSHOTS_UNTIL_TIDYING) {
            host.parking(plan.id()).delete(parked);
            parked.clear();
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
