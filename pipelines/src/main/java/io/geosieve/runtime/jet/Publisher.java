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
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.Collector;
import io.geosieve.state.MemoryAccount;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sink of a continuous plan: its rows go to its log, and its progress to the grid. */
final class Publisher implements ResultSink {
    private static final long PROGRESS_NANOS = 500_000_000;

    private final HazelcastInstance member;
    private final StreamHost host;
    private final StreamPlan plan;
    private final RowOutput output;
    private long progressAt = System.nanoTime() - PROGRESS_NANOS;
    private boolean hasNewRows;
    private @Nullable Collector source;

    Publisher(HazelcastInstance member, StreamPlan plan, Checkpoint start, MemoryAccount memory) {
        this.member = member;
        this.plan = plan;
        host = StreamHost.of(member);
        output = new RowOutput(member, plan, start.sink(), memory);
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
    public void advance(long watermark) {
        output.advance(watermark);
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
    public void close() {
        output.close();
    }

    private void reportIfDue() {
        if (System.nanoTime() - progressAt >= PROGRESS_NANOS) {
            progressAt = System.nanoTime();
            progress().set(plan.id(), output.report(requireNonNull(source).progress(output.loss())));
        }
    }

    private IMap<String, PlanProgress> progress() {
        return member.getMap(GridNames.PROGRESS);
    }
}
