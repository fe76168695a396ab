package io.geosieve.stream;

import io.geosieve.model.Fixes;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.RejectedRecord;
import io.geosieve.model.RowCodec;
import io.geosieve.model.ScanHealth;
import io.geosieve.model.ScanReport;
import io.geosieve.model.TrackOutput;
import io.geosieve.read.points.field.Excerpt;
import io.geosieve.sieve.StaticData;
import io.geosieve.track.Atlas;
import io.geosieve.track.LiveTracks;
import io.geosieve.track.Node;
import io.geosieve.track.NodeSieve;
import io.geosieve.track.Rules;
import io.geosieve.track.Tracking;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One tracker of a stream. It keeps event time by the scanners' reports, as the merge of windows does, and makes rows of its nodes. For one thread. */
public final class TrackLane {
    /** When all is idle, fixes this far ahead of the clocks are followed too. It is less than a mistake of time zone. */
    private static final long AHEAD_MILLIS = Duration.ofMinutes(30).toMillis();

    private static final int BYTES_PER_WAITING_FIX = 160;
    private static final int ROWS_PER_OUTPUT = 1024;
    private static final int EXAMPLES_PER_REPORT = 10;
    private static final long REPORT_NANOS = 250_000_000;

    /** Makes the Kafka messages of some results: keys and values in turn. */
    public interface Messenger {
        List<String> messages(List<NodeSieve.Traced> results);
    }

    private final StreamPlan plan;
    private final Tracking tracking;
    private final Share share;
    private final Messenger messenger;
    private final int lane;
    private final int lanes;
    private final long mostWaiting;
    private final LiveTracks tracks;
    private final Watermark watermark;
    private final Deque<Node> nodes = new ArrayDeque<>();
    private final List<RejectedRecord> examples = new ArrayList<>();
    private final Map<String, Integer> quotedByReason = new HashMap<>();
    private final Map<Integer, Long> clocks = new HashMap<>();
    private long hurryAt;
    private Map<String, Long> reportedNoise = Map.of();
    private StaticData data;
    private NodeSieve sieve;
    private long clock = Long.MIN_VALUE;
    private long time = Long.MIN_VALUE;
    private long until = Long.MIN_VALUE;
    private long late;
    private long lateBy;
    private long arrivalMillis;
    private long reportedAt;
    private boolean overflowed;

    /** Waiting fixes take up to {@code memory} bytes. From half of that on, they do not wait for slower partitions. */
    public TrackLane(StreamPlan plan, Share share, Messenger messenger, int lane, int lanes, long memory, long nanos) {
        this.plan = plan;
        this.tracking = Objects.requireNonNull(plan.tracking());
        this.share = share;
        this.messenger = messenger;
        this.lane = lane;
        this.lanes = lanes;
        mostWaiting = memory / BYTES_PER_WAITING_FIX;
        tracks = new LiveTracks(tracking.plan().rules(), nodes::add, this::noteLate);
        tracks.counts().onNoise(this::quote);
        watermark = new Watermark(plan.source().timing(), Long.MIN_VALUE, nanos);
        data = share.data();
        sieve = NodeSieve.tracing(tracking, plan.plan(), data);
        reportedAt = nanos;
    }

    /** For saving and restoring, while there is no {@link #next} output. */
    public LiveTracks tracks() {
        return tracks;
    }

    public void add(Fixes fixes, ScanReport report, Atlas atlas, long nanos) {
        tracks.use(atlas);
        tracks.add(
                fixes,
                report.partitions().stream()
                        .filter(PartitionReport::delivered)
                        .mapToInt(from -> from.position().partition())
                        .findAny()
                        .orElse(-1));
        watermark.add(report, nanos);
        arrivalMillis = report.health().arrivalMillis();
        for (PartitionReport partition : report.partitions()) {
            clocks.put(partition.position().partition(), partition.position().time());
            clock = Math.max(clock, partition.position().time());
        }
        time = Math.max(time, watermark.value());
        until = time;
        if (watermark.allIdle()) {
            long lead = watermark.value() == Long.MIN_VALUE
                    ? Long.MIN_VALUE
                    : watermark.value() + plan.source().lateness().toMillis();
            time = Math.max(time, lead);
            until = Math.max(time, Math.min(tracks.earliest(), lead == Long.MIN_VALUE ? Rules.NEVER : lead))
                    + AHEAD_MILLIS;
        }
    }

    /** Works until there are some rows, or all that is due is done. */
    public Optional<TrackOutput> next() {
        if (!share.data().version().equals(data.version())) {
            data = share.data();
            sieve = NodeSieve.tracing(tracking, plan.plan(), data);
        }
        for (boolean more = true; more && nodes.size() < ROWS_PER_OUTPUT; ) {
            more = tracks.release(until) || overflow() || tracks.pass(time);
        }
        if (nodes.isEmpty()) {
            return Optional.empty();
        }
        while (!nodes.isEmpty() && sieve.size() < ROWS_PER_OUTPUT) {
            sieve.add(nodes.remove());
        }
        List<NodeSieve.Traced> results = sieve.takeTraced();
        return Optional.of(new TrackOutput(
                lane,
                lanes,
                RowCodec.encode(results.stream().map(NodeSieve.Traced::cells).toList()),
                messenger.messages(results),
                Long.MIN_VALUE,
                arrivalMillis,
                null));
    }

    public boolean isReportDue(long nanos) {
        return nanos - reportedAt >= REPORT_NANOS;
    }

    /** What has been dropped since the last call, and how far this lane has come. */
    public List<Object> report(@Nullable String parked, long nanos) {
        reportedAt = nanos;
        Map<String, Long> noise = tracks.counts().noise();
        Map<String, Long> dropped = new TreeMap<>(noise);
        dropped.replaceAll((reason, count) -> count - reportedNoise.getOrDefault(reason, 0L));
        dropped.put(RejectLog.LATE, late);
        dropped.values().removeIf(count -> count == 0);
        reportedNoise = noise;
        share.count(dropped);
        String warning = overflowed
                ? "the fixes within the lateness outgrow memory, so some were followed early, and older ones may be late"
                : null;
        ScanHealth health = new ScanHealth(0, 0, dropped, List.copyOf(examples), lateBy, 0, 0, 1, null, warning);
        late = 0;
        lateBy = 0;
        overflowed &= tracks.waiting() > mostWaiting / 2;
        examples.clear();
        quotedByReason.clear();
        return List.of(
                FixScanner.report(-1 - lane, 0, List.of(), health),
                new TrackOutput(lane, lanes, new byte[0], List.of(), time, 0, parked));
    }

    /** In a replay, partitions may be hours apart. An entity that keeps to one partition need not wait for the others. */
    private boolean overflow() {
        if (tracks.waiting() > Math.max(hurryAt, mostWaiting / 2)) {
            long lateness = plan.source().lateness().toMillis();
            tracks.hurry(partition ->
                    Math.max(clocks.getOrDefault(partition, EventClock.UNSET), EventClock.UNSET + lateness) - lateness);
            hurryAt = tracks.waiting() + mostWaiting / 8;
            return true;
        }
        hurryAt = Math.min(hurryAt, tracks.waiting() + mostWaiting / 8);
        boolean over = tracks.waiting() > mostWaiting;
        overflowed |= over;
        return over && tracks.release(Long.MAX_VALUE);
    }

    private void noteLate(String entity, long at) {
        late++;
        lateBy = Math.max(lateBy, Math.max(clock, at) - at);
        quote(RejectLog.LATE, entity, at);
    }

    /** Each reason has its own allowance, so that a frequent one hides no other. */
    private void quote(String reason, String entity, long at) {
        int quoted = quotedByReason.getOrDefault(reason, 0);
        if (quoted < EXAMPLES_PER_REPORT) {
            quotedByReason.put(reason, quoted + 1);
            examples.add(new RejectedRecord(
                    System.currentTimeMillis(),
                    reason,
                    "entity " + Excerpt.of(entity),
                    "its fix of " + Instant.ofEpochMilli(at)));
        }
    }
}
