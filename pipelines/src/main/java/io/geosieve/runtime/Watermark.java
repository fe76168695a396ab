package io.geosieve.runtime;

import io.geosieve.connector.stream.Timing;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import io.geosieve.model.ScanReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A plan's event time: that of its slowest partition, less the lateness; or that which its source tells. An idle partition does not hold it back.
 * After a pause, though, partitions wake one by one, and the first must not close windows on the others. So until records
 * have flowed for the idle time, an idle partition counts as being where the leading one was that long ago.
 */
public final class Watermark {
    private static final int READINGS_PER_IDLE = 64;
    private static final long WORRYING_SKEW = Duration.ofDays(366).toMillis();

    private static final int FEW_RECORDS = 16;

    /** Less than any mistake of time zone. */
    private static final long NEAR_MILLIS = Duration.ofMinutes(10).toMillis();

    private record Reading(long nanos, long lead) {}

    private final long lateness;
    private final long idleNanos;
    private final boolean told;
    private final Map<Integer, PartitionReport> partitions = new HashMap<>();
    private final Deque<Reading> leads = new ArrayDeque<>();
    private int partitionCount;
    private long value;
    private long leadLongAgo = EventClock.UNSET;
    private long deliveredAt;
    private long flowingSince;

    public Watermark(Timing timing, long value, long nanos) {
        this.lateness = timing.lateness().toMillis();
        this.idleNanos = timing.idle().toNanos();
        this.told = timing.told();
        this.value = value;
        this.deliveredAt = nanos;
        this.flowingSince = nanos;
    }

    /** It never falls. {@code Long.MIN_VALUE} until there is one. */
    public long value() {
        return value;
    }

    boolean allIdle() {
        return knowsAll() && partitions.values().stream().allMatch(PartitionReport::idle);
    }

    public void add(ScanReport report, long nanos) {
        partitionCount = Math.max(partitionCount, report.partitionCount());
        for (PartitionReport partition : report.partitions()) {
            partitions.put(partition.position().partition(), partition);
            if (partition.delivered()) {
                flowingSince = nanos - deliveredAt >= idleNanos / 2 ? nanos : flowingSince;
                deliveredAt = nanos;
            }
        }
        if (told) {
            report.partitions().forEach(partition -> value = Math.max(value, partition.watermark()));
            return;
        }
        long lead = lead();
        remember(lead, nanos);
        long ofIdle = allIdle() || deliveredAt - flowingSince >= idleNanos ? lead : leadLongAgo;
        long slowest = lead;
        for (PartitionReport partition : partitions.values()) {
            long clock = partition.position().time();
            slowest = Math.min(slowest, partition.idle() ? Math.max(clock, ofIdle) : clock);
        }
        for (PartitionReport partition : partitions.values()) {
            if (partition.position().time() > slowest && hasPassedAll(partition.position())) {
                slowest = partition.position().time();
            }
        }
        if (knowsAll() && slowest != EventClock.UNSET) {
            value = Math.max(value, slowest - lateness);
        }
    }

    /** Names a partition that is so far behind that its timestamps are probably wrong. */
    Optional<String> straggler() {
        long lead = partitions.values().stream()
                .mapToLong(each -> each.position().time())
                .max()
                .orElse(EventClock.UNSET);
        return partitions.values().stream()
                .filter(partition -> !partition.idle())
                .map(PartitionReport::position)
                .filter(position -> position.time() != EventClock.UNSET && lead - position.time() > WORRYING_SKEW)
                .findAny()
                .map(position -> "partition " + position.partition() + " holds time back: it is at "
                        + Instant.ofEpochMilli(position.time()) + ", and another at " + Instant.ofEpochMilli(lead));
    }

    /**
     * The partitions of a push stream share one order. So one that has been read as far as another, and merely got no records,
     * need not hold time back: those that went past it count as votes for the other's time, as they would on a single clock.
     */
    private boolean hasPassedAll(Position leader) {
        for (PartitionReport each : partitions.values()) {
            Position at = each.position();
            if (at.time() < leader.time()
                    && (at.offset() < leader.offset()
                            || !new EventClock(at.clock(), lateness).wouldFollow(leader.time(), each.passedBy()))) {
                return false;
            }
        }
        return true;
    }

    private boolean knowsAll() {
        return partitionCount > 0 && partitions.size() >= partitionCount;
    }

    /**
     * How far idle partitions may be taken to have come. That is the newest clock of those that deliver; or if none does,
     * the newest that is near the middle one. A clock that rests on a few records, while another has many, leads nobody.
     */
    private long lead() {
        int most =
                partitions.values().stream().mapToInt(Watermark::records).max().orElse(0);
        List<PartitionReport> trusted = partitions.values().stream()
                .filter(each -> each.position().time() != EventClock.UNSET
                        && FEW_RECORDS * records(each) >= Math.min(FEW_RECORDS * FEW_RECORDS, most))
                .sorted(Comparator.comparingLong(each -> each.position().time()))
                .toList();
        long lead = EventClock.UNSET;
        long limit = Long.MAX_VALUE;
        long belowMiddle = (trusted.stream().mapToLong(Watermark::records).sum() + 1) / 2;
        for (PartitionReport partition : trusted) {
            long time = partition.position().time();
            belowMiddle -= records(partition);
            limit = belowMiddle <= 0 ? Math.min(limit, time + NEAR_MILLIS) : limit;
            lead = time <= limit || !partition.idle() ? time : lead;
        }
        return lead;
    }

    private static int records(PartitionReport partition) {
        return partition.position().clock().records();
    }

    private void remember(long lead, long nanos) {
        if (leads.isEmpty() || nanos - leads.getLast().nanos() >= idleNanos / READINGS_PER_IDLE) {
            leads.add(new Reading(nanos, lead));
        }
        while (!leads.isEmpty() && nanos - leads.getFirst().nanos() >= idleNanos) {
            leadLongAgo = leads.removeFirst().lead();
        }
    }
}
