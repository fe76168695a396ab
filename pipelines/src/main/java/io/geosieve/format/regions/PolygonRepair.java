package io.geosieve.format.regions;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.polygonize.Polygonizer;

/**
 * Makes an invalid area valid. A ring encloses what lies inside it by the even-odd rule, as with GEOS's MakeValid, so
 * every lobe of a crossed ring is kept. Holes are cut out, a hole outside its shell is an island, and parts are merged.
 *
 * <p>JTS has GeometryFixer for this, but it builds on buffering, and can return an invalid area for a tangled ring.
 */
final class PolygonRepair {
    private PolygonRepair() {}

    /** A polygon or multipolygon, which is empty if nothing is enclosed. */
    static Geometry of(Geometry area) {
        List<Geometry> parts = new ArrayList<>();
        for (int i = 0; i < area.getNumGeometries(); i++) {
            Polygon polygon = (Polygon) area.getGeometryN(i);
            parts.add(polygon.isValid() ? polygon : ofPolygon(polygon));
        }
        return Rings.union(parts);
    }

    private static Geometry ofPolygon(Polygon polygon) {
        Geometry shell = enclosedBy(polygon.getExteriorRing());
        PreparedGeometry prepared = PreparedGeometryFactory.prepare(shell);
        List<Geometry> holes = new ArrayList<>();
        List<Geometry> parts = new ArrayList<>();
        for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
            Geometry inner = enclosedBy(polygon.getInteriorRingN(i));
            if (polygon.getNumInteriorRing() == 1 && inner.covers(shell)) {
                // The shell and its hole were written in the wrong order.
                return Rings.overlay(inner, shell, OverlayNG.DIFFERENCE);
            }
            (prepared.intersects(inner) ? holes : parts).add(inner);
        }
        parts.add(holes.isEmpty() ? shell : Rings.overlay(shell, Rings.union(holes), OverlayNG.DIFFERENCE));
        return Rings.union(parts);
    }

    private static Geometry enclosedBy(LinearRing ring) {
        Polygon asDrawn = Rings.GEOMETRIES.createPolygon(ring);
        if (asDrawn.isValid()) {
            return asDrawn;
        }
        Polygonizer polygonizer = new Polygonizer();
        polygonizer.add(OverlayNGRobust.union(Rings.GEOMETRIES.createLineString(ring.getCoordinateSequence())));
        Collection<?> found = polygonizer.getPolygons();
        List<Geometry> faces = found.stream().map(Geometry.class::cast).toList();
        IndexedPointInAreaLocator evenOdd = new IndexedPointInAreaLocator(ring);
        List<Geometry> inside = faces.stream()
                .filter(face -> evenOdd.locate(face.getInteriorPoint().getCoordinate()) == Location.INTERIOR)
                .toList();
        // By the rule, a ring that is traced twice would enclose nothing.
        return Rings.union(inside.isEmpty() ? faces : inside);
    }
}
