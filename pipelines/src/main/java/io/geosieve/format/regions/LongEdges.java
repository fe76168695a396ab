package io.geosieve.format.regions;

import io.geosieve.error.UsageException;

/** Which way an edge goes that spans over 180 degrees of longitude, such as one from 179 to -179. */
public enum LongEdges {
    /** The user has not said. KML and projected files settle it themselves; in any other, such an edge is refused. */
    UNSTATED,
    /** Across the antimeridian. */
    SHORT_WAY,
    /** Straight in longitude and latitude, so across most of the map. */
    STRAIGHT;

    /** From the two flags, or the two options of SQL. */
    public static LongEdges of(boolean crossAntimeridian, boolean straightEdges) {
        if (crossAntimeridian && straightEdges) {
            throw new UsageException("Give either --cross-antimeridian or --straight-edges, not both.");
        }
        return crossAntimeridian ? SHORT_WAY : straightEdges ? STRAIGHT : UNSTATED;
    }

    public LongEdges orElse(LongEdges other) {
        return this == UNSTATED ? other : this;
    }
}
