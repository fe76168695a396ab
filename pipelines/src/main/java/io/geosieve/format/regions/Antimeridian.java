package io.geosieve.format.regions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/**
 * Cuts areas that cross the antimeridian, or whose longitudes run past it, into parts within -180..180. A ring that goes
 * round the globe encloses the nearer pole. Every vertex that was within -180..180 keeps its exact position.
 */
public final class Antimeridian {
    private static final Geometry MAP = Rings.GEOMETRIES.toGeometry(new Envelope(-180, 180, -90, 90));
    private static final int MOST_TURNS = 4;

    private final boolean shortWay;
    private final UnaryOperator<Geometry> repair;

    /** With {@code shortWay}, edges over 180 degrees long cross the antimeridian; otherwise they are straight. */
    Antimeridian(boolean shortWay, UnaryOperator<Geometry> repair) {
        this.shortWay = shortWay;
        this.repair = repair;
    }

    /**
     * Whether the ring has an edge over 180 degrees long that could be meant the short way. That is not so for an edge
     * along a pole, or from one side of the map to the other, in a ring that is valid as drawn: Antarctica, or a band.
     */
    static boolean mayCross(double[] ring) {
        boolean spansMap = false;
        for (int i = 2; i < ring.length; i += 2) {
            if (hasTwoWays(ring, i)) {
                return true;
            }
            spansMap |= Math.abs(ring[i] - ring[i - 2]) > 180;
        }
        return spansMap && !Rings.polygon(List.of(ring)).isValid();
    }

    /**
     * Throws if a ring or a line has an edge that may as well be meant either way. One that ends on the antimeridian is
     * not such an edge, since that is how a wide area looks once it has been cut there.
     */
    static void refuseAmbiguousEdge(double[] path) {
        for (int i = 2; i < path.length; i += 2) {
            if (hasTwoWays(path, i) && Math.abs(path[i - 2]) != 180 && Math.abs(path[i]) != 180) {
                throw new BadRegions("the edge from longitude " + path[i - 2] + " to " + path[i]
                        + " can go either way round the globe. Give --cross-antimeridian for the short way,"
                        + " or --straight-edges for the long way.");
            }
        }
    }

    /** Of a polygon whose edges all go the short way round. */
    public static Geometry cutShortWay(Geometry polygon) {
        List<double[]> rings = new ArrayList<>();
        polygon.apply((GeometryComponentFilter) part -> {
            if (part instanceof LinearRing) {
                rings.add(Arrays.stream(part.getCoordinates())
                        .flatMapToDouble(vertex -> DoubleStream.of(vertex.x, vertex.y))
                        .toArray());
            }
        });
        return new Antimeridian(true, GeometryFixer::fix).cut(List.of(rings), false);
    }

    /** Of the edge that ends at this index. */
    private static boolean hasTwoWays(double[] path, int end) {
        double span = Math.abs(path[end] - path[end - 2]);
        boolean alongPole = Math.abs(path[end + 1] + path[end - 1]) >= 180 - LonLatRings.ROUNDING;
        return span > 180 && !alongPole && Math.abs(span - 360) > 2 * LonLatRings.ROUNDING;
    }

    Geometry cut(List<List<double[]>> polygons, boolean looseRings) {
        List<Geometry> parts = new ArrayList<>();
        for (List<double[]> rings : polygons) {
            Geometry area = areaInside(rings.get(0));
            for (double[] ring : rings.subList(1, rings.size())) {
                area = Rings.overlay(
                        area, areaInside(ring), looseRings ? OverlayNG.SYMDIFFERENCE : OverlayNG.DIFFERENCE);
            }
            parts.add(area);
        }
        return Rings.union(parts);
    }

    private Geometry areaInside(double[] written) {
        boolean crosses = shortWay && mayCross(written);
        double[] ring = written;
        int[] turns = crosses ? turns(ring) : new int[ring.length / 2];
        double pole = 0;
        if (turns[turns.length - 1] != 0) {
            pole = nearerPole(ring, turns);
            ring = startingNearest(pole, ring);
            turns = turns(ring);
        }
        double west = Double.POSITIVE_INFINITY;
        double east = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < turns.length; i++) {
            west = Math.min(west, ring[2 * i] + 360.0 * turns[i]);
            east = Math.max(east, ring[2 * i] + 360.0 * turns[i]);
        }
        if (east - west > 360 * MOST_TURNS) {
            throw RegionLimits.exceeded(MOST_TURNS, "turns of a ring round the globe");
        }
        List<Geometry> pieces = new ArrayList<>();
        for (int turn = (int) Math.floor((west + 180) / 360); 360.0 * turn - 180 < east; turn++) {
            Geometry copy = repair.apply(Rings.polygon(List.of(shifted(ring, turns, turn, pole))));
            pieces.add(
                    MAP.getEnvelopeInternal().covers(copy.getEnvelopeInternal())
                            ? copy
                            : Rings.overlay(copy, MAP, OverlayNG.INTERSECTION));
        }
        return Rings.union(pieces);
    }

    /** For each vertex, how often the ring has crossed the antimeridian eastwards on its way there. */
    private static int[] turns(double[] ring) {
        int[] turns = new int[ring.length / 2];
        for (int i = 1; i < turns.length; i++) {
            double span = ring[2 * i] - ring[2 * i - 2];
            turns[i] = turns[i - 1] - (Math.abs(span) > 180 ? (int) Math.round(span / 360) : 0);
        }
        return turns;
    }

    private static double nearerPole(double[] ring, int[] turns) {
        double latitudeByLongitude = 0;
        for (int i = 1; i < turns.length; i++) {
            double span = ring[2 * i] - ring[2 * i - 2] + 360.0 * (turns[i] - turns[i - 1]);
            latitudeByLongitude += span * (ring[2 * i + 1] + ring[2 * i - 1]);
        }
        return latitudeByLongitude * turns[turns.length - 1] >= 0 ? 90 : -90;
    }

    /** From the vertex nearest to the pole, the way to the pole crosses no edge. */
    private static double[] startingNearest(double pole, double[] ring) {
        int open = ring.length - 2;
        int start = 0;
        for (int i = 2; i < open; i += 2) {
            if (Math.abs(pole - ring[i + 1]) < Math.abs(pole - ring[start + 1])) {
                start = i;
            }
        }
        double[] rotated = new double[ring.length];
        for (int i = 0; i < rotated.length; i++) {
            rotated[i] = ring[(start + i) % open];
        }
        return rotated;
    }

    /** The unbroken ring, moved west by whole turns, and closed over the pole unless that is 0. */
    private static double[] shifted(double[] ring, int[] turns, int turn, double pole) {
        int length = ring.length;
        double[] shifted = Arrays.copyOf(ring, pole == 0 ? length : length + 6);
        for (int i = 0; i < turns.length; i++) {
            shifted[2 * i] += 360.0 * (turns[i] - turn);
        }
        if (pole != 0) {
            double[] overPole = {shifted[length - 2], pole, shifted[0], pole, shifted[0], shifted[1]};
            System.arraycopy(overPole, 0, shifted, length, overPole.length);
        }
        return shifted;
    }
}
