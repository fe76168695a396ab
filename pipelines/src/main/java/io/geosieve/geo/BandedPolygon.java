package io.geosieve.geo;

import java.util.Arrays;
import org.locationtech.jts.algorithm.RayCrossingCounter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;

/**
 * The rings of one polygon, with the edges sorted into horizontal bands. JTS decides whether a point is covered, border
 * included; the bands only spare it the edges that its ray cannot meet, in far less memory than JTS's own edge
 * index. Immutable.
 */
final class BandedPolygon {
    private static final int EDGES_PER_BAND = 6;
    private static final int MOST_ENTRIES_PER_EDGE = 3;

    private final Envelope bounds;
    /** x and y of each vertex, ring after ring. An edge is named by the place of its first x. */
    private final double[] xy;

    private final double bandsPerDegree;
    private final int[] bandStart;
    private final int[] bandEdges;

    BandedPolygon(Polygon polygon) {
        bounds = polygon.getEnvelopeInternal();
        xy = new double[2 * polygon.getNumPoints()];
        int[] edges = copyRings(polygon, xy);
        int bands = bandCount(edges);
        bandsPerDegree = bounds.getHeight() > 0 ? bands / bounds.getHeight() : 0;
        bandStart = new int[bands + 1];
        for (int edge : edges) {
            for (int band = lowestBand(edge), last = highestBand(edge); band <= last; band++) {
                bandStart[band]++;
            }
        }
        for (int band = 1; band <= bands; band++) {
            bandStart[band] += bandStart[band - 1];
        }
        bandEdges = new int[bandStart[bands]];
        for (int edge : edges) {
            for (int band = lowestBand(edge), last = highestBand(edge); band <= last; band++) {
                bandEdges[--bandStart[band]] = edge;
            }
        }
    }

    Envelope bounds() {
        return bounds;
    }

    boolean covers(double x, double y) {
        if (!bounds.covers(x, y)) {
            return false;
        }
        RayCrossingCounter ray = new RayCrossingCounter(new Coordinate(x, y));
        int band = band(y);
        for (int i = bandStart[band]; i < bandStart[band + 1]; i++) {
            int edge = bandEdges[i];
            double y1 = xy[edge + 1];
            double y2 = xy[edge + 3];
            if ((y1 <= y || y2 <= y) && (y1 >= y || y2 >= y)) {
                ray.countSegment(new Coordinate(xy[edge], y1), new Coordinate(xy[edge + 2], y2));
            }
        }
        return ray.getLocation() != Location.EXTERIOR;
    }

    /** One bit for each child of the cell that an edge comes near. The others are wholly inside or wholly outside. */
    int crossedChildren(Cell cell) {
        int crossed = 0;
        int end = bandStart[band(cell.north() + Geohash.MARGIN) + 1];
        for (int i = bandStart[band(cell.south() - Geohash.MARGIN)]; i < end; i++) {
            int edge = bandEdges[i];
            crossed |= cell.childrenNear(xy[edge], xy[edge + 1], xy[edge + 2], xy[edge + 3]);
        }
        return crossed;
    }

    private static int[] copyRings(Polygon polygon, double[] xy) {
        int[] edges = new int[xy.length / 2];
        int count = 0;
        int at = 0;
        for (int hole = -1; hole < polygon.getNumInteriorRing(); hole++) {
            Coordinate[] ring =
                    (hole < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(hole)).getCoordinates();
            for (int i = 0; i < ring.length; i++, at += 2) {
                xy[at] = ring[i].x;
                xy[at + 1] = ring[i].y;
                if (i > 0) {
                    edges[count++] = at - 2;
                }
            }
        }
        return Arrays.copyOf(edges, count);
    }

    /** A tall edge is entered in every band that it spans, so a ring that zigzags gets fewer bands. */
    private int bandCount(int[] edges) {
        double climbed = 0;
        for (int edge : edges) {
            climbed += Math.abs(xy[edge + 3] - xy[edge + 1]);
        }
        double affordable = (MOST_ENTRIES_PER_EDGE - 1) * edges.length * bounds.getHeight() / climbed;
        return Math.max(1, Math.min(edges.length / EDGES_PER_BAND, (int) affordable));
    }

    private int lowestBand(int edge) {
        return band(Math.min(xy[edge + 1], xy[edge + 3]));
    }

    private int highestBand(int edge) {
        return band(Math.max(xy[edge + 1], xy[edge + 3]));
    }

    private int band(double y) {
        return Math.max(0, Math.min((int) ((y - bounds.getMinY()) * bandsPerDegree), bandStart.length - 2));
    }
}
