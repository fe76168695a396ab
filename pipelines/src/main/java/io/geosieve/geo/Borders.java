package io.geosieve.geo;

import io.geosieve.model.Feature;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Tells the border of a region from its interior, which the join does not. A region is indexed at its first use. Thread-safe. */
public final class Borders {
    private final Map<String, List<Feature>> regions;
    private final Map<String, IndexedPointInAreaLocator> locators = new ConcurrentHashMap<>();

    public Borders(List<Feature> features) {
        regions = features.stream().collect(Collectors.groupingBy(Feature::regionId));
    }

    /** An edge between two features of one region is no border. */
    public boolean isOnBorder(String region, double lon, double lat) {
        return locators.computeIfAbsent(region, this::index).locate(new Coordinate(lon, lat)) == Location.BOUNDARY;
    }

    private IndexedPointInAreaLocator index(String region) {
        List<Feature> features = regions.getOrDefault(region, List.of());
        GeometryFactory factory = new GeometryFactory();
        Geometry parts = factory.buildGeometry(features.stream()
                .flatMap(feature -> Wkb.polygons(feature).stream())
                .toList());
        return new IndexedPointInAreaLocator(
                features.size() < 2 || parts.isEmpty() ? parts : OverlayNGRobust.union(parts));
    }
}
