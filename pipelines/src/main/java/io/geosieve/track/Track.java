package io.geosieve.track;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is remembered of one entity. Its size does not grow with the number of fixes. */
public final class Track {
    final String entity;

    /** The newest accepted fix, once {@link #started}. */
    final Fix last = new Fix();

    boolean started;

    /** The time of the newest fix, accepted or not. */
    long seen = Long.MIN_VALUE;

    /** Fixes that are noise unless more like them follow; before the start, the candidates for the first. */
    @Nullable
    List<Fix> suspects;

    /** The labels and links of the last fix that have not gone into a node. */
    int labels;

    @Nullable
    List<Link> links;

    /** Whether the last fix has been announced as the start of a gap. */
    boolean silent;

    @Nullable
    Motion motion;

    @Nullable
    Corridor corridor;

    /** When the visit to each region of the last fix began. Only dwelling needs it. */
    long @Nullable [] since;

    /** Nodes in time order, which wait because debouncing may yet take their links back. */
    @Nullable
    List<TrackNode> held;

    /** When a stream next looks at this track. */
    long alarm = Long.MAX_VALUE;

    public Track(String entity) {
        this.entity = entity;
    }

    /** The time of the newest fix that had a position, or {@link TrackRules#NEVER} if none had. */
    long located() {
        return suspects != null ? suspects.get(suspects.size() - 1).time : started ? last.time : TrackRules.NEVER;
    }
}
