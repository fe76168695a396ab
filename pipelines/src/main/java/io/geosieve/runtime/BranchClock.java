package io.geosieve.runtime;

import io.geosieve.connector.LiveSource;
import io.geosieve.connector.stream.Timing;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.ScanReport;
import io.geosieve.operator.StreamClock;
import io.geosieve.plan.Branch;
import java.util.HashMap;
import java.util.Map;

/** The event time of one branch, as its scanners' reports tell it. For one thread. */
final class BranchClock implements StreamClock {
    private final Watermark watermark;
    private final long lateness;
    private final boolean told;
    private final Map<Integer, Long> clocks = new HashMap<>();
    private int partition = -1;

    BranchClock(Branch branch, long from, long nanos) {
        Timing timing = ((LiveSource) branch.scan().source()).stream().timing();
        watermark = new Watermark(timing, from, nanos);
        told = timing.told();
        lateness = timing.lateness().toMillis();
    }

    void add(ScanReport report, long nanos) {
        partition = -1;
        for (PartitionReport each : report.partitions()) {
            clocks.put(each.position().partition(), each.position().time());
            partition = each.delivered() ? each.position().partition() : partition;
        }
        watermark.add(report, nanos);
    }

    Watermark watermark() {
        return watermark;
    }

    long newest() {
        return clocks.values().stream().mapToLong(Long::longValue).max().orElse(EventClock.UNSET);
    }

    @Override
    public boolean isIdle() {
        return watermark.allIdle();
    }

    @Override
    public long lateness() {
        return lateness;
    }

    @Override
    public int partition() {
        return partition;
    }

    @Override
    public long watermarkOf(int number) {
        return told
                ? watermark.value()
                : Math.max(clocks.getOrDefault(number, EventClock.UNSET), EventClock.UNSET + lateness) - lateness;
    }
}
