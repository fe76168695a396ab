package io.geosieve.track;

import java.util.List;

/**
 * A kept fix with all of its events.
 *
 * @param labels the bits of its {@link Label}s; none if only events are wanted
 */
public record TrackNode(String entity, Fix fix, int labels, List<Link> links) {
    /** On a stream: whether it repeats the last fix of an entity that is forgotten. */
    public boolean isOfExpiry() {
        return (labels & Label.END.bit()) != 0 || links.stream().anyMatch(link -> link.cause() == Link.Cause.LOST);
    }
}
