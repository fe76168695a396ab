package io.geosieve.geometry;

import io.geosieve.geo.Paths;
import io.geosieve.model.Feature;
import io.geosieve.model.GeometryValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Makes values of the type GEOMETRY, opens them, and measures one. */
public final class Geometries {
    public static final GeometryFactory FACTORY = new GeometryFactory();

    /** Of brackets in a text. The parsers recurse, so without a limit a text could exhaust the stack. */
    static final int DEEPEST = 32;

    private Geometries() {}

    /** The geometry is in WGS 84 degrees. */
    public static GeometryValue of(Geometry geometry) {
        return geometry instanceof Point point && !point.isEmpty()
                ? GeometryValue.point(point.getX(), point.getY())
                : new GeometryValue(new WKBWriter().write(geometry));
    }

    /** It shares the feature's bytes, and parses nothing until it is used. */
    public static GeometryValue of(Feature feature) {
        return new GeometryValue(feature.wkb());
    }

    /** Of the features of one region. Polygons are united, since the parts of a multipolygon must not overlap. */
    public static GeometryValue of(List<Feature> features) {
        if (features.size() == 1) {
            return of(features.get(0));
        }
        List<Geometry> parts =
                features.stream().map(feature -> jts(of(feature))).toList();
        return of(
                !parts.isEmpty() && parts.stream().allMatch(Polygonal.class::isInstance)
                        ? OverlayNGRobust.union(parts)
                        : FACTORY.createGeometryCollection(parts.toArray(Geometry[]::new)));
    }

    /** Through longitudes and latitudes in turn, cut where it crosses the antimeridian. One position is a point. */
    public static GeometryValue line(double[] path) {
        if (path.length == 2) {
            return GeometryValue.point(path[0], path[1]);
        }
        return of(FACTORY.buildGeometry(Paths.cut(path).stream()
                .map(part -> FACTORY.createLineString(IntStream.range(0, part.length / 2)
                        .mapToObj(i -> new Coordinate(part[2 * i], part[2 * i + 1]))
                        .toArray(Coordinate[]::new)))
                .toList()));
    }

    /** Null unless the text is WKT with longitudes and latitudes. Z and M are dropped. */
    public static @Nullable GeometryValue ofWkt(String text) {
        int depth = 0;
        for (int i = 0; i < text.length() && depth <= DEEPEST; i++) {
            depth += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
        }
        try {
            return depth == 0 ? ifOnEarth(new WKTReader(FACTORY).read(text.replaceFirst("(?i)^SRID=4326;", ""))) : null;
        } catch (ParseException | IllegalArgumentException e) {
            return null;
        }
    }

    /** Shared with all users of the value, so it must not be changed. */
    public static Geometry jts(GeometryValue value) {
        return PreparedShape.of(value).geometry();
    }

    /** Of its polygons, in square metres. */
    public static double area(GeometryValue value) {
        double area = 0;
        for (Geometry part : parts(jts(value))) {
            if (part instanceof Polygon polygon) {
                area += Ellipsoid.area(polygon.getExteriorRing());
                for (int hole = 0; hole < polygon.getNumInteriorRing(); hole++) {
                    area -= Ellipsoid.area(polygon.getInteriorRingN(hole));
                }
            }
        }
        return area;
    }

    /** Of its lines, in metres. The border of a polygon is no line. */
    public static double length(GeometryValue value) {
        return parts(jts(value)).stream()
                .mapToDouble(part -> part instanceof LineString line ? Ellipsoid.length(line) : 0)
                .sum();
    }

    /** In the plane of longitude and latitude. A shape that was cut at the antimeridian is put together first. */
    public static GeometryValue centroid(GeometryValue value) {
        Geometry geometry = jts(value);
        if (geometry.getEnvelopeInternal().getWidth() > 180) {
            Geometry joined = geometry.copy();
            joined.apply((CoordinateFilter) vertex -> vertex.x += vertex.x < 0 ? 360 : 0);
            joined.geometryChanged();
            boolean wasCut = joined.getEnvelopeInternal().getWidth() < 180
                    && parts(geometry).stream()
                            .allMatch(part -> part.getEnvelopeInternal().getWidth() < 180);
            if (wasCut) {
                Point centre = joined.getCentroid();
                return GeometryValue.point(Math.IEEEremainder(centre.getX(), 360), centre.getY());
            }
        }
        return of(geometry.getCentroid());
    }

    static @Nullable GeometryValue ifOnEarth(Geometry geometry) {
        return Stream.of(geometry.getCoordinates()).allMatch(vertex -> Ellipsoid.isPosition(vertex.x, vertex.y))
                ? of(geometry)
                : null;
    }

    /** Its single points, lines and polygons that are not empty. */
    public static List<Geometry> parts(Geometry geometry) {
        if (geometry instanceof Point || geometry instanceof LineString || geometry instanceof Polygon) {
            return geometry.isEmpty() ? List.of() : List.of(geometry);
        }
        return IntStream.range(0, geometry.getNumGeometries())
                .mapToObj(geometry::getGeometryN)
                .flatMap(member -> parts(member).stream())
                .toList();
    }

    /** The vertices of each point, line and ring, with more between them so that no edge is longer than {@code degrees}. */
    public static List<Coordinate[]> paths(Geometry geometry, double degrees) {
        List<Coordinate[]> paths = new ArrayList<>();
        geometry.apply((GeometryComponentFilter) part -> {
            if ((part instanceof LineString || part instanceof Point) && !part.isEmpty()) {
                Coordinate[] given = part.getCoordinates();
                List<Coordinate> path = new ArrayList<>(List.of(given[0]));
                for (int i = 1; i < given.length; i++) {
                    LineSegment edge = new LineSegment(given[i - 1], given[i]);
                    int steps = (int) Math.ceil(edge.getLength() / degrees);
                    for (int step = 1; step < steps; step++) {
                        path.add(edge.pointAlong((double) step / steps));
                    }
                    path.add(given[i]);
                }
                paths.add(path.toArray(Coordinate[]::new));
            }
        });
        return paths;
    }
}
