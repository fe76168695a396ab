package io.geosieve.format.regions;

import org.jspecify.annotations.Nullable;

/**
 * How to read a region file. Property names ignore case.
 *
 * @param id the property that names a region; null for {@code name}, else {@code id}
 * @param floor the property with the lowest level inside; null for no lower bound
 * @param ceiling the property with the lowest level above; null for no upper bound
 * @param levelScale the factor from those levels to the altitudes of the points
 * @param longEdges which way an edge goes that spans over 180 degrees
 * @param crs the coordinate system of the file, which overrides one that the file names
 * @param pointsAndLines whether points and lines are kept: nothing is inside them, but something may be near
 */
public record RegionOptions(
        @Nullable String id,
        @Nullable String floor,
        @Nullable String ceiling,
        double levelScale,
        LongEdges longEdges,
        @Nullable String crs,
        boolean pointsAndLines) {
    /** For polygons alone. */
    public RegionOptions(
            @Nullable String id,
            @Nullable String floor,
            @Nullable String ceiling,
            double levelScale,
            LongEdges longEdges,
            @Nullable String crs) {
        this(id, floor, ceiling, levelScale, longEdges, crs, false);
    }

    public RegionOptions withPointsAndLines(boolean kept) {
        return new RegionOptions(id, floor, ceiling, levelScale, longEdges, crs, kept);
    }
}
