package io.geosieve.format.regions;

import io.geosieve.format.crs.CrsProjection;
import io.geosieve.geo.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** Makes the points and lines of one feature, in WGS 84 within -180..180. */
final class PathBuilder {
    private PathBuilder() {}

    /** The area's polygons, if it has any, followed by the shape's points and lines. */
    static Geometry beside(
            Geometry area, RegionShape shape, CrsProjection projection, LongEdges longEdges, Runnable longEdge) {
        List<Geometry> parts = new ArrayList<>();
        for (int i = 0; !area.isEmpty() && i < area.getNumGeometries(); i++) {
            parts.add(area.getGeometryN(i));
        }
        for (double[] written : shape.paths()) {
            double[] path = LonLatRings.convert(written, projection);
            boolean shortWay = longEdges == LongEdges.SHORT_WAY;
            for (int i = 0; i < path.length; i += 2) {
                shortWay |= Math.abs(path[i]) > 180;
                path[i] = Math.abs(path[i]) > 180 ? Math.IEEEremainder(path[i], 360) : path[i];
            }
            List<double[]> pieces = Paths.cut(path);
            if (pieces.size() > 1 && !shortWay && longEdges == LongEdges.UNSTATED) {
                Antimeridian.refuseAmbiguousEdge(path);
                longEdge.run();
            }
            (shortWay ? pieces : List.of(path)).forEach(piece -> parts.add(geometry(piece)));
        }
        return Rings.GEOMETRIES.createGeometryCollection(parts.toArray(Geometry[]::new));
    }

    private static Geometry geometry(double[] path) {
        Coordinate[] vertices = new Coordinate[path.length / 2];
        Arrays.setAll(vertices, i -> new Coordinate(path[2 * i], path[2 * i + 1]));
        return vertices.length == 1
                ? Rings.GEOMETRIES.createPoint(vertices[0])
                : Rings.GEOMETRIES.createLineString(vertices);
    }
}
