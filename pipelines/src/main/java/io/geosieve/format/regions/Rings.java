package io.geosieve.format.regions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Makes JTS geometries of closed rings, which are x and y in turn. */
final class Rings {
    static final GeometryFactory GEOMETRIES = new GeometryFactory();

    private Rings() {}

    static LinearRing ring(double[] xy) {
        Coordinate[] vertices = new Coordinate[xy.length / 2];
        for (int i = 0; i < vertices.length; i++) {
            vertices[i] = new Coordinate(xy[2 * i], xy[2 * i + 1]);
        }
        return GEOMETRIES.createLinearRing(vertices);
    }

    /** The first ring is the shell, and the others are its holes. */
    static Polygon polygon(List<double[]> rings) {
        LinearRing[] holes = new LinearRing[rings.size() - 1];
        Arrays.setAll(holes, i -> ring(rings.get(i + 1)));
        return GEOMETRIES.createPolygon(ring(rings.get(0)), holes);
    }

    static Geometry combine(List<Polygon> polygons) {
        return polygons.size() == 1 ? polygons.get(0) : GEOMETRIES.createMultiPolygon(polygons.toArray(Polygon[]::new));
    }

    static Geometry overlay(Geometry a, Geometry b, int operation) {
        return polygonsOf(OverlayNGRobust.overlay(a, b, operation));
    }

    static Geometry union(List<Geometry> areas) {
        return areas.isEmpty() ? combine(List.of()) : polygonsOf(OverlayNGRobust.union(areas));
    }

    /** Drops the points and lines that an overlay can leave. */
    private static Geometry polygonsOf(Geometry geometry) {
        List<Polygon> polygons = new ArrayList<>();
        PolygonExtracter.getPolygons(geometry, polygons);
        polygons.removeIf(Polygon::isEmpty);
        return combine(polygons);
    }
}
