package io.geosieve.format.regions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Sorts the rings of a Shapefile record into shells and holes. The format says that shells run clockwise, but writers
 * get that wrong, so nesting decides: a ring directly inside a shell is a hole, and any other ring is a shell.
 */
final class RingNesting {
    private RingNesting() {}

    static List<Polygon> polygons(List<double[]> rings) {
        List<Ring> largestFirst = rings.stream()
                .map(Ring::new)
                .sorted(Comparator.comparingDouble(ring -> -ring.size()))
                .toList();
        STRtree byExtent = new STRtree();
        largestFirst.forEach(ring -> byExtent.insert(ring.outline.getEnvelopeInternal(), ring));
        List<Ring> shells = new ArrayList<>();
        for (Ring ring : largestFirst) {
            Ring parent = smallestAround(ring, byExtent);
            if (parent != null && parent.isShell) {
                parent.holes.add(ring.outline);
            } else {
                ring.isShell = true;
                shells.add(ring);
            }
        }
        return shells.stream()
                .map(shell -> Rings.GEOMETRIES.createPolygon(shell.outline, shell.holes.toArray(LinearRing[]::new)))
                .toList();
    }

    private static @Nullable Ring smallestAround(Ring ring, STRtree byExtent) {
        List<?> nearby = byExtent.query(ring.outline.getEnvelopeInternal());
        return nearby.stream()
                .map(Ring.class::cast)
                .filter(other -> other.size() > ring.size())
                .sorted(Comparator.comparingDouble(Ring::size))
                .filter(other -> other.surrounds(ring))
                .findFirst()
                .orElse(null);
    }

    private static final class Ring {
        final LinearRing outline;
        final double signedArea;
        final IndexedPointInAreaLocator locator;
        final List<LinearRing> holes = new ArrayList<>();
        boolean isShell;

        Ring(double[] xy) {
            outline = Rings.ring(xy);
            signedArea = Area.ofRingSigned(outline.getCoordinateSequence());
            locator = new IndexedPointInAreaLocator(outline);
        }

        double size() {
            return Math.abs(signedArea);
        }

        /** A ring that is wound as a hole is taken at its word, even if it sticks out a little. */
        boolean surrounds(Ring inner) {
            boolean woundAsHole = signedArea * inner.signedArea < 0;
            if (!woundAsHole && !outline.getEnvelopeInternal().covers(inner.outline.getEnvelopeInternal())) {
                return false;
            }
            int inside = 0;
            int outside = 0;
            for (Coordinate vertex : inner.outline.getCoordinates()) {
                int location = locator.locate(vertex);
                inside += location == Location.INTERIOR ? 1 : 0;
                outside += location == Location.EXTERIOR ? 1 : 0;
                if (outside > 0 && !woundAsHole) {
                    return false;
                }
            }
            return inside > outside || (woundAsHole && outside == 0);
        }
    }
}
