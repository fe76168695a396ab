package io.geosieve.track;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The chain for any number of tracks, of files and of streams: clean, label, bound the error, link to regions. An entity's
 * nodes come in time order, and depend only on its fixes, not on when {@link #pass} is called between them. For one thread.
 */
public final class Tracker {
    /** Under an error bound, other labels do not keep a fix. */
    private static final int ALWAYS_KEPT = Stream.of(
                    Label.START,
                    Label.END,
                    Label.GAP_START,
                    Label.GAP_END,
                    Label.STOP_START,
                    Label.STOP_END,
                    Label.TAKE_OFF,
                    Label.LANDING,
                    Label.SHAPE)
            .mapToInt(Label::bit)
            .sum();

    /** Takes a tracker's results. */
    public interface Receiver {
        void node(TrackNode node);

        /** Sees every fix that is not noise. It is valid only during the call. */
        default void accepted(Fix fix) {}
    }

    private final TrackRules rules;
    private final TrackRules.@Nullable Synopsis synopsis;
    private final Receiver receiver;
    private final TrackCounts counts = new TrackCounts();
    private final Cleaner cleaner;
    private final @Nullable Labeller labeller;
    private final @Nullable Linker linker;
    private final long debounce;

    /** For a file. */
    public Tracker(TrackRules rules, Receiver receiver) {
        this(rules, false, receiver);
    }

    /** With {@code live}, somebody waits for the events. */
    Tracker(TrackRules rules, boolean live, Receiver receiver) {
        this.rules = rules;
        this.receiver = receiver;
        TrackRules.Links links = rules.links();
        synopsis = rules.synopsis();
        cleaner = new Cleaner(rules, live, counts, this::accept);
        labeller = synopsis == null ? null : new Labeller(rules, synopsis);
        linker = links == null ? null : new Linker(links);
        debounce = links == null ? 0 : links.debounce();
    }

    public TrackCounts counts() {
        return counts;
    }

    /** Takes a fix that is not before any earlier one of the track. The caller may reuse it. */
    public void add(Track track, Fix fix) {
        pass(track, fix.time);
        track.seen = fix.time;
        cleaner.add(track, fix);
    }

    /** Ends a track at the end of its file, where it stays in its regions. */
    public void finish(Track track) {
        end(track, false);
    }

    /** Ends a track that has been silent for too long. It exits its regions at its last fix. */
    void expire(Track track) {
        end(track, true);
    }

    /** Does what follows from there being no further fix before this time. */
    void pass(Track track, long time) {
        if (time - rules.gap() > track.located()) {
            cleaner.startAnyway(track);
            if (track.started && synopsis != null && !track.silent) {
                announceGap(track);
            }
        }
        if (track.held != null) {
            release(track, time - debounce);
        }
    }

    /** The earliest time at which {@link #pass} does anything. */
    long due(Track track) {
        long gap = !track.started || (synopsis != null && !track.silent)
                ? track.located() + rules.gap() + 1
                : Long.MAX_VALUE;
        return track.held == null ? gap : Math.min(gap, track.held.get(0).fix().time + debounce);
    }

    /** Holds the track's last position against a new layer. */
    void relocate(Track track, Function<Fix, FixRegions> locator) {
        if (track.suspects != null) {
            track.suspects.forEach(fix -> fix.whereabouts = locator.apply(fix));
        }
        if (linker == null || !track.started) {
            return;
        }
        FixRegions before = track.last.whereabouts;
        track.last.whereabouts = locator.apply(track.last);
        linker.move(track, before, track.last.whereabouts, Link.Cause.LAYER_CHANGED);
        if (track.links != null && (synopsis == null || track.silent)) {
            close(track);
        }
    }

    private void accept(Track track, Fix fix, boolean jumped) {
        counts.accepted++;
        counts.inRegion += fix.whereabouts.inside().isEmpty() ? 0 : 1;
        receiver.accepted(fix);
        boolean first = !track.started;
        counts.entities += first ? 1 : 0;
        if (fix.twin > 0
                && fix.lon == track.last.lon
                && fix.lat == track.last.lat
                && Double.compare(fix.altitude, track.last.altitude) == 0) {
            return;
        }
        int labels = synopsis == null ? 0 : first ? begin(track, synopsis, fix) : follow(track, synopsis, fix, jumped);
        FixRegions before = track.last.whereabouts;
        track.last.take(fix);
        track.labels = labels;
        track.started = true;
        track.silent = false;
        if (linker != null) {
            linker.link(track, before, first ? Link.Cause.FIRST_SEEN : Link.Cause.CROSSED);
            if (synopsis == null && track.links != null) {
                close(track);
            }
        }
    }

    private int begin(Track track, TrackRules.Synopsis synopsis, Fix fix) {
        track.motion = new Motion(synopsis.buffer());
        track.corridor = synopsis.isBounded() ? new Corridor() : null;
        Objects.requireNonNull(labeller).restart(track.motion, fix);
        return Label.START.bit();
    }

    /** Settles whether the last fix is kept, which the next one decides, and returns the labels of that. */
    private int follow(Track track, TrackRules.Synopsis synopsis, Fix fix, boolean jumped) {
        Labeller labelling = Objects.requireNonNull(labeller);
        Motion motion = Objects.requireNonNull(track.motion);
        Corridor corridor = track.corridor;
        if (track.silent || jumped || fix.time - track.last.time > rules.gap()) {
            if (!track.silent) {
                announceGap(track);
            }
            labelling.restart(motion, fix);
            return Label.GAP_END.bit();
        }
        int labels = 0;
        if (fix.twin == 0) {
            labels = labelling.label(track, motion, fix);
        } else if (corridor != null) {
            // No line passes through two places at one time.
            labels = Label.SHAPE.bit();
            track.labels |= labels;
        }
        if (Float.isNaN(track.last.speed)) {
            track.last.speed = fix.speed;
            track.last.heading = fix.heading;
        }
        boolean kept = track.links != null
                || (corridor == null
                        ? track.labels != 0
                        : (track.labels & ALWAYS_KEPT) != 0 || !corridor.passes(track.last, fix, synopsis.maxError()));
        if (kept) {
            close(track);
        }
        return labels;
    }

    private void announceGap(Track track) {
        track.labels |= Label.GAP_START.bit();
        track.silent = true;
        close(track);
    }

    private void end(Track track, boolean lost) {
        cleaner.startAnyway(track);
        cleaner.dropSuspects(track);
        if (lost && linker != null) {
            linker.move(track, track.last.whereabouts, FixRegions.NOWHERE, Link.Cause.LOST);
        }
        if (track.started && (synopsis != null || track.links != null)) {
            track.labels |= synopsis == null ? 0 : Label.END.bit();
            close(track);
        }
        if (track.held != null) {
            release(track, Long.MAX_VALUE);
        }
    }

    /** Makes a node of the last fix. */
    private void close(Track track) {
        TrackNode node = new TrackNode(
                track.entity, track.last.copy(), track.labels, track.links == null ? new ArrayList<>(0) : track.links);
        track.labels = 0;
        track.links = null;
        if (track.corridor != null && synopsis != null) {
            track.corridor.startAt(track.last, synopsis.maxError());
        }
        if (track.held == null && debounce > 0 && !node.links().isEmpty()) {
            track.held = new ArrayList<>(2);
        }
        if (track.held == null) {
            emit(node);
        } else {
            track.held.add(node);
        }
    }

    private void release(Track track, long upTo) {
        List<TrackNode> held = Objects.requireNonNull(track.held);
        int count = 0;
        while (count < held.size() && held.get(count).fix().time <= upTo) {
            emit(held.get(count++));
        }
        if (count == held.size()) {
            track.held = null;
        } else if (count > 0) {
            held.subList(0, count).clear();
        }
    }

    private void emit(TrackNode node) {
        List<Link> links = node.links();
        links.removeIf(link -> link.event() == Link.Event.AWAY);
        int labels = node.labels() & ~Label.SHAPE.bit();
        if (labels == 0 && links.isEmpty()) {
            if (synopsis == null || !synopsis.isBounded()) {
                return;
            }
            labels = Label.SHAPE.bit();
        }
        counts.nodes++;
        counts.events += links.size();
        receiver.node(labels == node.labels() ? node : new TrackNode(node.entity(), node.fix(), labels, links));
    }
}
