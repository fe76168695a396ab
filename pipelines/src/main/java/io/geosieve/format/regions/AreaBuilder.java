package io.geosieve.format.regions;

import io.geosieve.format.crs.CrsProjection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;
import org.locationtech.jts.util.AssertionFailedException;

/** Makes one valid area in WGS 84 of one feature's rings, and remembers what it had to change. */
final class AreaBuilder {
    private static final int SMALLEST_CLOSED_RING = 8;

    private final CrsProjection projection;
    private final LongEdges longEdges;
    private final Set<Notes.Kind> findings = EnumSet.noneOf(Notes.Kind.class);
    private String fault = "";
    private boolean leavesTheMap;

    AreaBuilder(CrsProjection projection, LongEdges longEdges) {
        this.projection = projection;
        this.longEdges = longEdges;
    }

    /** A valid polygon or multipolygon, which is empty if the shape encloses nothing. Uses up the shape. */
    Geometry build(RegionShape shape) {
        if (shape.hasOtherParts()) {
            findings.add(Notes.Kind.OTHER_PARTS);
        }
        List<List<double[]>> polygons = new ArrayList<>();
        for (List<double[]> polygon : shape.polygons()) {
            List<double[]> rings = usableRings(polygon, shape.hasLooseRings());
            if (!rings.isEmpty()) {
                polygons.add(rings);
            }
        }
        try {
            if (leavesTheMap) {
                return new Antimeridian(longEdges == LongEdges.SHORT_WAY, this::valid)
                        .cut(polygons, shape.hasLooseRings());
            }
            List<Polygon> parts = new ArrayList<>();
            for (List<double[]> rings : polygons) {
                if (shape.hasLooseRings() && rings.size() > 1) {
                    parts.addAll(RingNesting.polygons(rings));
                } else {
                    parts.add(Rings.polygon(rings));
                }
            }
            return valid(Rings.combine(parts));
        } catch (TopologyException | IllegalArgumentException | AssertionFailedException e) {
            throw new BadRegions("its polygons are invalid and cannot be repaired" + fault + ".");
        }
    }

    void report(String name, Notes notes) {
        findings.forEach(kind -> notes.add(kind, kind == Notes.Kind.REPAIRED ? name + fault : name));
    }

    private List<double[]> usableRings(List<double[]> polygon, boolean loose) {
        List<double[]> rings = new ArrayList<>(polygon.size());
        for (double[] written : polygon) {
            double[] ring = closed(written);
            if (ring.length >= SMALLEST_CLOSED_RING) {
                rings.add(inspected(LonLatRings.convert(ring, projection)));
                continue;
            }
            findings.add(Notes.Kind.SHORT_RING);
            if (rings.isEmpty() && !loose) {
                break;
            }
        }
        return rings;
    }

    private double[] closed(double[] ring) {
        int length = ring.length;
        if (length == 0 || (ring[0] == ring[length - 2] && ring[1] == ring[length - 1])) {
            return ring;
        }
        findings.add(Notes.Kind.UNCLOSED);
        double[] closed = Arrays.copyOf(ring, length + 2);
        closed[length] = ring[0];
        closed[length + 1] = ring[1];
        return closed;
    }

    private double[] inspected(double[] ring) {
        for (int i = 0; i < ring.length; i += 2) {
            if (Math.abs(ring[i]) > 180) {
                leavesTheMap = true;
                findings.add(Notes.Kind.WRAPPED);
                break;
            }
        }
        if (Antimeridian.mayCross(ring)) {
            leavesTheMap |= longEdges == LongEdges.SHORT_WAY;
            if (longEdges == LongEdges.UNSTATED) {
                Antimeridian.refuseAmbiguousEdge(ring);
                findings.add(Notes.Kind.LONG_EDGE);
            }
        }
        return ring;
    }

    private Geometry valid(Geometry area) {
        TopologyValidationError error = new IsValidOp(area).getValidationError();
        if (error == null) {
            return area;
        }
        if (findings.add(Notes.Kind.REPAIRED)) {
            Coordinate place = error.getCoordinate();
            fault = String.format(
                    Locale.ROOT, " (%s near %.5f %.5f)", error.getMessage().toLowerCase(Locale.ROOT), place.x, place.y);
        }
        return PolygonRepair.of(area);
    }
}
