package io.geosieve.geometry.buffer;

import io.geosieve.format.regions.Antimeridian;
import io.geosieve.geometry.Geometries;
import io.geosieve.model.GeometryValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.densify.Densifier;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.proj4j.geodesic.Geodesic;
import org.locationtech.proj4j.geodesic.GeodesicData;

/**
 * The area within a distance of a geometry. No projection keeps distances over a large shape, so each stretch of its lines
 * and borders is buffered in an azimuthal equidistant projection of its own, and the results are united.
 */
public final class GeodesicBuffer {
    /** A wider band could hold both poles. */
    private static final double MOST_METRES = 5_000_000;

    private static final double STRETCH_DEGREES = 1;

    /** Edges this short are nearly straight both in degrees and in the projection. */
    private static final double EDGE_DEGREES = 0.02;

    private static final double EDGE_METRES = 2_000;

    private GeodesicBuffer() {}

    /** A negative distance shrinks polygons. Null for over 5,000 km. */
    public static @Nullable GeometryValue of(GeometryValue value, double metres) {
        if (Math.abs(metres) > MOST_METRES) {
            return null;
        }
        Geometry geometry = Geometries.jts(value);
        Geometry inside = union(Geometries.parts(geometry).stream()
                .filter(Polygon.class::isInstance)
                .map(GeometryFixer::fix)
                .toList());
        List<Geometry> bands = new ArrayList<>();
        for (Coordinate[] path : Geometries.paths(metres > 0 ? geometry : inside, EDGE_DEGREES)) {
            int start = 0;
            for (int i = 0; i < path.length; i++) {
                if (i == path.length - 1 || path[i].distance(path[start]) > STRETCH_DEGREES) {
                    bands.addAll(band(Arrays.copyOfRange(path, start, i + 1), Math.abs(metres)));
                    start = i;
                }
            }
        }
        return Geometries.of(
                OverlayNGRobust.overlay(inside, union(bands), metres > 0 ? OverlayNG.UNION : OverlayNG.DIFFERENCE));
    }

    private static Geometry union(List<Geometry> areas) {
        return areas.isEmpty() ? Geometries.FACTORY.createPolygon() : OverlayNGRobust.union(areas);
    }

    private static List<Geometry> band(Coordinate[] stretch, double metres) {
        Coordinate centre = stretch[stretch.length / 2];
        Coordinate[] projected =
                Stream.of(stretch).map(vertex -> project(centre, vertex)).toArray(Coordinate[]::new);
        Geometry path = projected.length == 1
                ? Geometries.FACTORY.createPoint(projected[0])
                : Geometries.FACTORY.createLineString(projected);
        Geometry band = Densifier.densify(buffer(path, metres), Math.max(EDGE_METRES, metres / 50));
        band.apply((CoordinateFilter) vertex -> {
            GeodesicData place = Geodesic.WGS84.Direct(
                    centre.y, centre.x, Math.toDegrees(Math.atan2(vertex.x, vertex.y)), Math.hypot(vertex.x, vertex.y));
            vertex.setX(place.lon2);
            vertex.setY(place.lat2);
        });
        return Geometries.parts(band).stream().map(Antimeridian::cutShortWay).toList();
    }

    /** JTS can leave false holes where a line bends more tightly than the distance. A true one is far from the line. */
    private static Geometry buffer(Geometry path, double metres) {
        List<Polygon> parts = new ArrayList<>();
        for (Geometry part : Geometries.parts(path.buffer(metres))) {
            Polygon polygon = (Polygon) part;
            parts.add(Geometries.FACTORY.createPolygon(
                    polygon.getExteriorRing(),
                    IntStream.range(0, polygon.getNumInteriorRing())
                            .mapToObj(polygon::getInteriorRingN)
                            .filter(hole -> !hole.isWithinDistance(path, 0.9 * metres))
                            .toArray(LinearRing[]::new)));
        }
        return Geometries.FACTORY.buildGeometry(parts);
    }

    private static Coordinate project(Coordinate centre, Coordinate vertex) {
        GeodesicData way = Geodesic.WGS84.Inverse(centre.y, centre.x, vertex.y, vertex.x);
        double azimuth = Math.toRadians(way.azi1);
        return new Coordinate(way.s12 * Math.sin(azimuth), way.s12 * Math.cos(azimuth));
    }
}
