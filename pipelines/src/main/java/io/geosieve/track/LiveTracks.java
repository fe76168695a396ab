package io.geosieve.track;

import io.geosieve.state.KeyType;
import io.geosieve.state.KeyedState;
import io.geosieve.state.StatePart;
import io.geosieve.state.Stateful;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One lane's share of the entities on a stream. Fixes wait until time has passed them, and then go through the same chain as
 * a file's. One that comes later still counts, unless its entity has moved on. Gaps, debouncing and expiry go by the
 * stream's time, so they need no further fix of their entity. For one thread.
 */
public final class LiveTracks implements Stateful {

    private static final int BATCH = 2048;

    /** With its id, its alarm and a few short columns. */
    private static final long BYTES_PER_TRACK = 400;

    private static final long BYTES_PER_TRACK_WITH_SYNOPSIS = 640;

    /** The alarm of a track that has been forgotten. */
    private static final long EXPIRED = Long.MIN_VALUE;

    /** Hears of a fix that came too late to be used. */
    public interface Late {
        void accept(String entity, long time);
    }

    /** It is void if the track's alarm has been set anew. */
    private record Alarm(long time, Track track) {}

    private final TrackRules rules;
    private final Tracker tracker;
    private final Late late;
    private final KeyedState<String, Track> tracks;
    private final PriorityQueue<Alarm> alarms = new PriorityQueue<>(Comparator.comparingLong(Alarm::time));
    private final WaitingFixes waiting = new WaitingFixes();
    private final WaitingFixes hurried = new WaitingFixes();
    private final FixBuffer due = new FixBuffer();
    private final @Nullable Track[] known = new Track[BATCH];
    private final Fix fix = new Fix();
    private final TrackCodec codec;
    private Predicate<String> own = entity -> true;
    private UnaryOperator<String> ids = UnaryOperator.identity();
    private boolean restored;
    private TrackLayer atlas = TrackLayer.EMPTY;
    private FixLocator locator = new FixLocator(atlas);
    private long now = Long.MIN_VALUE;

    public LiveTracks(TrackRules rules, Consumer<TrackNode> nodes, Late late) {
        this.rules = rules;
        this.tracker = new Tracker(rules, true, nodes::accept);
        this.late = late;
        codec = new TrackCodec(rules);
        tracks = new KeyedState<>(KeyType.ENTITY, TrackCodec::write, codec::read);
    }

    /** Since this was made; they are not saved. */
    public TrackCounts counts() {
        return tracker.counts();
    }

    public int entities() {
        return (int) tracks.size();
    }

    /** About how much of the heap the tracks take, without the waiting fixes. */
    public long bytes() {
        return tracks.size() * (rules.synopsis() == null ? BYTES_PER_TRACK : BYTES_PER_TRACK_WITH_SYNOPSIS);
    }

    public long waiting() {
        return waiting.size();
    }

    /** The time of the first waiting fix, or {@link Long#MAX_VALUE}. */
    public long earliest() {
        return waiting.earliest();
    }

    /** The time of the first fix after a floor that may yet give a node, without a fix after it. It looks at every track. */
    public long earliestUndecided(long floor) {
        long earliest = Long.MAX_VALUE;
        for (Track track : tracks.values()) {
            if (track.held != null) {
                earliest = Math.min(earliest, Math.max(floor, track.held.get(0).fix().time));
            }
            if (track.suspects != null && track.seen > floor) {
                earliest = Math.min(earliest, Math.max(floor, track.suspects.get(0).time));
            }
            if (rules.synopsis() != null && track.started && !track.silent) {
                earliest = Math.min(earliest, Math.max(floor, track.last.time));
            }
        }
        return earliest;
    }

    /** Takes the layer. If it is another, or state has been restored, each entity exits and enters where it last was. */
    public void use(TrackLayer current) {
        if (restored || !current.equals(atlas)) {
            restored = false;
            tracks.changedAll();
            atlas = current;
            locator = new FixLocator(atlas);
            for (Track track : tracks.values()) {
                tracker.relocate(track, locator::locate);
                schedule(track);
            }
        }
    }

    /** Takes fixes from one partition of the stream. */
    public void add(Fixes fixes, int partition) {
        waiting.add(fixes, partition);
    }

    /** Lets each partition's fixes up to its own time go first, without waiting for other partitions. Release them before saving. */
    public void hurry(IntToLongFunction timeOfPartition) {
        waiting.move(timeOfPartition, hurried);
    }

    /** Follows a batch of the waiting fixes up to a time, and tells whether there were any. */
    public boolean release(long until) {
        due.size = 0;
        boolean urgent = hurried.size() > 0;
        (urgent ? hurried : waiting).take(urgent ? Long.MAX_VALUE : until, BATCH, due::add);
        FixRegions[] found = locator.locate(due.lon, due.lat, due.altitude, due.size);
        // With many entities each look-up waits for memory. In a loop of their own, those waits overlap.
        for (int i = 0; i < due.size; i++) {
            known[i] = tracks.get(due.entities[i]);
        }
        for (int i = 0; i < due.size; i++) {
            Track track = known[i];
            follow(
                    due.entities[i],
                    track == null || track.alarm == EXPIRED ? tracks.get(due.entities[i]) : track,
                    fix.set(due.time[i], due.lon[i], due.lat[i], due.altitude[i], due.others[i], found[i]));
        }
        Arrays.fill(known, 0, due.size, null);
        return due.size > 0;
    }

    /** Does a batch of what is due once every fix up to a time has been released, and tells whether there may be more. */
    public boolean pass(long time) {
        now = Math.max(now, time);
        for (int left = BATCH; left > 0; left--) {
            if (alarms.isEmpty() || alarms.element().time() > now) {
                return false;
            }
            Alarm alarm = alarms.remove();
            Track track = alarm.track();
            if (track.alarm == alarm.time() && !expires(track, now)) {
                tracker.pass(track, now);
                tracks.changed(track.entity);
                track.alarm = Long.MAX_VALUE;
                schedule(track);
            }
        }
        return true;
    }

    /** It can be restored under the same rules, before the first {@link #use}. */
    @Override
    public List<StatePart> state() {
        return List.of(tracks, waiting.state());
    }

    /** Says which entities it follows, and under which id one goes on that data-dir format 1 has saved. */
    public void restoreOnly(Predicate<String> ownEntities, UnaryOperator<String> idOfFormat1) {
        own = ownEntities;
        ids = idOfFormat1;
    }

    @Override
    public void restoreFormat1(byte[] chunk) {
        Consumer<Track> keep = track -> {
            if (own.test(track.entity)) {
                tracks.put(track.entity, track);
            }
        };
        codec.readFormat1(chunk, ids, keep, waiting);
    }

    /** Waiting fixes are not saved by key, so every lane has been given all. */
    @Override
    public void restored() {
        tracks.erase((entity, track) -> !own.test(entity));
        waiting.keepOnly(own);
        restored = true;
    }

    private void follow(String entity, @Nullable Track before, Fix next) {
        Track track = before;
        if ((track != null && next.time < track.seen) || next.time + rules.expire() < now) {
            late.accept(entity, next.time);
            return;
        }
        if (track == null || expires(track, next.time)) {
            track = new Track(entity);
            tracks.put(entity, track);
        }
        tracker.add(track, next);
        tracks.changed(entity);
        schedule(track);
    }

    private boolean expires(Track track, long time) {
        if (time <= track.seen + rules.expire()) {
            return false;
        }
        tracker.pass(track, time);
        tracker.expire(track);
        tracks.remove(track.entity);
        track.alarm = EXPIRED;
        return true;
    }

    /** An alarm that is too early stays: moving it at every fix would cost more than looking in vain once. */
    private void schedule(Track track) {
        long time = Math.min(tracker.due(track), track.seen + rules.expire() + 1);
        if (time < track.alarm) {
            track.alarm = time;
            alarms.add(new Alarm(time, track));
        }
    }
}
