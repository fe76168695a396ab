package io.geosieve.track;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the links of a fix from the difference between its regions and those of the fix before, so that enter and exit
 * cannot but alternate. Debouncing takes links back in pairs: one that undoes a link which is still held removes that.
 */
final class Linker {
    /** In place of a visit's beginning, once its dwelling has been reported. */
    private static final long DWELT = TrackRules.NEVER;

    private final TrackRules.Links rules;

    Linker(TrackRules.Links rules) {
        this.rules = rules;
    }

    /** Adds the links of the track's last fix, before which the entity was elsewhere or in the same regions. */
    void link(Track track, FixRegions before, Link.Cause cause) {
        if (!track.last.whereabouts.equals(before)) {
            move(track, before, track.last.whereabouts, cause);
        }
        long[] since = track.since;
        for (int i = 0; since != null && i < since.length; i++) {
            if (track.last.time - since[i] >= rules.dwell()) {
                since[i] = DWELT;
                add(track, Link.Event.DWELL, track.last.whereabouts.inside().get(i), Link.Cause.CROSSED, 0);
            }
        }
    }

    /** Only crossings are debounced. */
    void move(Track track, FixRegions from, FixRegions to, Link.Cause cause) {
        long[] began = track.since;
        for (int i = 0; i < from.inside().size(); i++) {
            String region = from.inside().get(i);
            if (!to.inside().contains(region) && takeBack(track, Link.Event.ENTER, region, cause) == null) {
                add(track, Link.Event.EXIT, region, cause, began == null ? 0 : began[i]);
            }
        }
        change(track, from.near(), to.near(), Link.Event.AWAY, Link.Event.NEAR, cause);
        change(track, to.near(), from.near(), Link.Event.NEAR, Link.Event.AWAY, cause);
        long[] since = new long[to.inside().size()];
        for (int i = 0; i < since.length; i++) {
            int known = from.inside().indexOf(to.inside().get(i));
            since[i] = known < 0 ? enter(track, to.inside().get(i), cause) : began == null ? 0 : began[known];
        }
        track.since = rules.dwell() == TrackRules.NEVER || since.length == 0 ? null : since;
    }

    /** Returns when the visit began. */
    private long enter(Track track, String region, Link.Cause cause) {
        Link exit = takeBack(track, Link.Event.EXIT, region, cause);
        if (exit != null) {
            return exit.since();
        }
        add(track, Link.Event.ENTER, region, cause, 0);
        return track.last.time;
    }

    private void change(
            Track track,
            List<String> these,
            List<String> except,
            Link.Event event,
            Link.Event opposite,
            Link.Cause cause) {
        for (String region : these) {
            if (!except.contains(region) && takeBack(track, opposite, region, cause) == null) {
                add(track, event, region, cause, 0);
            }
        }
    }

    /** Removes a link that is younger than the debounce time, and with an enter the dwelling that followed it. */
    private @Nullable Link takeBack(Track track, Link.Event event, String region, Link.Cause cause) {
        List<TrackNode> held = track.held;
        if (held == null || cause != Link.Cause.CROSSED) {
            return null;
        }
        for (int i = held.size() - 1; i >= 0 && track.last.time - held.get(i).fix().time < rules.debounce(); i--) {
            List<Link> links = held.get(i).links();
            for (int at = links.size() - 1; at >= 0; at--) {
                Link link = links.get(at);
                if (link.event() == event && link.region().equals(region)) {
                    if (link.cause() == Link.Cause.LAYER_CHANGED) {
                        return null;
                    }
                    links.remove(at);
                    if (event == Link.Event.ENTER) {
                        held.subList(i, held.size())
                                .forEach(node -> node.links()
                                        .removeIf(later -> later.event() == Link.Event.DWELL
                                                && later.region().equals(region)));
                    }
                    return link;
                }
            }
        }
        return null;
    }

    private static void add(Track track, Link.Event event, String region, Link.Cause cause, long since) {
        if (track.links == null) {
            track.links = new ArrayList<>(2);
        }
        track.links.add(new Link(event, region, cause, since));
    }
}
