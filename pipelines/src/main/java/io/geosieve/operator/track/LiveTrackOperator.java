package io.geosieve.operator.track;

import io.geosieve.data.ValueType;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Rejections;
import io.geosieve.state.Reservation;
import io.geosieve.state.StatePart;
import io.geosieve.state.WholeState;
import io.geosieve.track.EntityIds;
import io.geosieve.track.Fixes;
import io.geosieve.track.LiveTracks;
import io.geosieve.track.TrackLayer;
import io.geosieve.track.TrackNode;
import io.geosieve.track.TrackRules;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Follows the tracks of an endless input, by its event time. */
final class LiveTrackOperator extends TrackOperator {
    /** When all is idle, fixes this far ahead of the clocks are followed too. It is less than a mistake of time zone. */
    private static final long AHEAD_MILLIS = Duration.ofMinutes(30).toMillis();

    /** The waiting fixes of one query on one member may take this part of the memory pool. */
    private static final int POOL_PARTS = 4;

    private static final int BYTES_PER_WAITING_FIX = 160;

    /** The watermark of the output needs a look at every track. Beyond this many, it is taken only so often. */
    private static final int FEW_TRACKS = 1024;

    private static final long WATERMARK_NANOS = 500_000_000;

    private final LiveTracks tracks;
    private final long mostWaiting;
    private final Reservation memory =
            reserveMemory("the tracks of its entities", "Follow fewer entities, let them expire sooner");
    private final Deque<TrackNode> due = new ArrayDeque<>();
    private Map<String, Long> reportedNoise = Map.of();
    private long watermark = Long.MIN_VALUE;

    /** No fix before this time is expected. It is ahead of the watermark while the stream is idle. */
    private long time = Long.MIN_VALUE;

    private long hurryAt;

    private long passed = Long.MIN_VALUE;

    /** How far the slowest lane of the run before had come. The windows before that are closed. */
    private long passedBefore = Long.MAX_VALUE;

    private long passedAt = System.nanoTime();

    LiveTrackOperator(int relation, TrackCall call, ColumnSource input, OperatorContext context) {
        super(relation, call, input, context);
        tracks = new LiveTracks(plan.rules(), due::add, this::noteLate);
        tracks.restoreOnly(
                entity -> context.owns(entity.hashCode()) && !context.erased().has(call.key(), entity),
                plan.entity().type() == ValueType.NUMBER ? new EntityIds(plan)::ofSaved : UnaryOperator.identity());
        tracks.counts().onNoise(this::quote);
        mostWaiting = context.memory().pool().capacity() / POOL_PARTS / context.threads() / BYTES_PER_WAITING_FIX;
    }

    @Override
    protected void add(Fixes fixes) {
        tracks.use(atlas());
        tracks.add(fixes, context.clock().partition());
    }

    @Override
    public void advance(long input) {
        watermark = Math.max(watermark, input);
    }

    @Override
    public boolean work() {
        tracks.use(atlas());
        long until = followUntil();
        boolean more = true;
        while (more && due.size() < BatchOperator.BATCH_ROWS) {
            more = tracks.release(until) || overflow() || tracks.pass(time);
        }
        memory.resize(tracks.bytes() + BYTES_PER_WAITING_FIX * tracks.waiting());
        if (due.isEmpty()) {
            reportNoise();
            return passTime();
        }
        boolean full = false;
        while (!full && !due.isEmpty()) {
            full = addRows(due.remove());
        }
        flush();
        return true;
    }

    @Override
    public List<StatePart> state() {
        StatePart progress = new WholeState(
                out -> out.numbers(passed), in -> passedBefore = Math.min(passedBefore, in.numbers(1)[0]));
        return Stream.concat(Stream.of(progress), tracks.state().stream()).toList();
    }

    @Override
    public void restored() {
        passed = passedBefore == Long.MAX_VALUE ? passed : passedBefore;
        tracks.restored();
    }

    @Override
    public void restoreFormat1(byte[] chunk) {
        tracks.restoreFormat1(chunk);
    }

    /**
     * The rows of an entity that has expired show its last fix, but count when it expires: no window waits for hours on a
     * silent entity. Any other row that is known too late for its own window counts in the first that is open.
     */
    @Override
    protected long clock(TrackNode node) {
        return Math.max(
                passed, node.fix().time() + (node.isOfExpiry() ? plan.rules().expire() : 0));
    }

    private TrackLayer atlas() {
        return context.data().of(relation, TrackLayer.class);
    }

    private long followUntil() {
        time = Math.max(time, watermark);
        if (!context.clock().isIdle()) {
            return time;
        }
        long lead = watermark == Long.MIN_VALUE
                ? Long.MIN_VALUE
                : watermark + context.clock().lateness();
        time = Math.max(time, lead);
        return Math.max(time, Math.min(tracks.earliest(), lead == Long.MIN_VALUE ? TrackRules.NEVER : lead))
                + AHEAD_MILLIS;
    }

    /** Time has come up to the first fix that may still give a row, or for at most a gap behind the input's. */
    private boolean passTime() {
        if (!context.needsTime()
                || watermark <= passed
                || (tracks.entities() > FEW_TRACKS && System.nanoTime() - passedAt < WATERMARK_NANOS)) {
            return false;
        }
        passedAt = System.nanoTime();
        TrackRules.Links links = plan.rules().links();
        long patience = Math.min(
                        plan.rules().gap(),
                        plan.rules().gap() < TrackRules.NEVER ? plan.rules().expire() : AHEAD_MILLIS)
                + (links == null ? 0 : links.debounce())
                + 1;
        long reached = Math.min(watermark, tracks.earliestUndecided(watermark - patience));
        if (reached <= passed) {
            return false;
        }
        passed = reached;
        passWatermark(reached);
        return true;
    }

    /** In a replay, partitions may be hours apart. An entity that keeps to one partition need not wait for the others. */
    private boolean overflow() {
        if (tracks.waiting() > Math.max(hurryAt, mostWaiting / 2)) {
            tracks.hurry(context.clock()::watermarkOf);
            hurryAt = tracks.waiting() + mostWaiting / 8;
            return true;
        }
        hurryAt = Math.min(hurryAt, tracks.waiting() + mostWaiting / 8);
        boolean over = tracks.waiting() > mostWaiting;
        if (over) {
            context.rejections()
                    .warn(
                            "the fixes within the lateness outgrow memory, so some were followed early, and older ones may be late");
        } else if (tracks.waiting() <= mostWaiting / 2) {
            context.rejections().warn(null);
        }
        return over && tracks.release(Long.MAX_VALUE);
    }

    private void reportNoise() {
        Map<String, Long> noise = tracks.counts().noise();
        noise.forEach(
                (reason, count) -> context.rejections().count(reason, count - reportedNoise.getOrDefault(reason, 0L)));
        reportedNoise = noise;
    }

    private void noteLate(String entity, long at) {
        context.rejections()
                .late(
                        watermark == Long.MIN_VALUE
                                ? 0
                                : Math.max(0, watermark + context.clock().lateness() - at));
        quote(Rejections.LATE, entity, at);
    }

    private void quote(String reason, String entity, long at) {
        if (context.rejections().wantsExample(reason)) {
            context.rejections()
                    .quote(reason, "entity " + Excerpt.of(entity), "its fix of " + Instant.ofEpochMilli(at));
        }
    }
}
