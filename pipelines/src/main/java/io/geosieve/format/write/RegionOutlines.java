package io.geosieve.format.write;

import io.geosieve.geometry.Geometries;
import io.geosieve.model.Feature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** The outline of each region, made when it is first asked for. */
final class RegionOutlines {
    private final Map<String, List<Feature>> featuresById = new HashMap<>();
    private final Map<String, Geometry> outlines = new HashMap<>();

    RegionOutlines(List<Feature> features) {
        for (Feature feature : features) {
            featuresById
                    .computeIfAbsent(feature.regionId(), id -> new ArrayList<>(1))
                    .add(feature);
        }
    }

    /** A polygon or multipolygon, or with points and lines a collection; null if no feature has this id. */
    @Nullable
    Geometry of(String regionId) {
        List<Feature> features = featuresById.get(regionId);
        return features == null
                ? null
                : outlines.computeIfAbsent(regionId, id -> Geometries.jts(Geometries.of(features)));
    }
}
