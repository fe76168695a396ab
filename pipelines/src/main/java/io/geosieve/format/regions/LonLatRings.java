package io.geosieve.format.regions;

import io.geosieve.format.crs.CrsProjection;
import java.util.Arrays;

/** Brings a closed ring into WGS 84 degrees. Only vertices are converted; edges stay straight in lon/lat. */
final class LonLatRings {
    /** Exports overshoot the antimeridian and the poles by rounding, as in 180.00000000000006. */
    static final double ROUNDING = 1e-6;

    /** Products of numbers much smaller than this underflow, and the geometry tests then contradict each other. */
    private static final double NEGLIGIBLE = 1e-30;

    private LonLatRings() {}

    /** May reuse the array. Longitudes of a geographic system keep their range, which can be up to 360 either way. */
    static double[] convert(double[] ring, CrsProjection projection) {
        if (projection.isProjected()) {
            return unproject(ring, projection);
        }
        double[] position = new double[2];
        for (int i = 0; i < ring.length; i += 2) {
            checkDegrees(ring[i], ring[i + 1]);
            ring[i] = withoutRounding(ring[i], 180);
            ring[i + 1] = withoutRounding(ring[i + 1], 90);
            if (!projection.isLonLat()) {
                double lon = Math.IEEEremainder(ring[i], 360);
                project(lon, ring[i + 1], projection, position);
                ring[i] += Math.IEEEremainder(position[0] - lon, 360);
                ring[i + 1] = position[1];
            }
        }
        return ring;
    }

    /**
     * Halves each edge that truly spans over 180 degrees, as on a world map. Any long edge that remains crosses the
     * antimeridian.
     */
    private static double[] unproject(double[] ring, CrsProjection projection) {
        double[] degrees = new double[2 * ring.length];
        double[] vertex = new double[2];
        double[] middle = new double[2];
        int length = 0;
        for (int i = 0; i < ring.length; i += 2) {
            project(ring[i], ring[i + 1], projection, vertex);
            if (i > 0 && Math.abs(vertex[0] - degrees[length - 2]) > 180) {
                project((ring[i - 2] + ring[i]) / 2, (ring[i - 1] + ring[i + 1]) / 2, projection, middle);
                double lon = (degrees[length - 2] + vertex[0]) / 2;
                double lat = (degrees[length - 1] + vertex[1]) / 2;
                if (Math.abs(middle[0] - lon) < Math.abs(vertex[0] - lon) - ROUNDING) {
                    degrees[length++] = lon;
                    degrees[length++] = lat;
                }
            }
            degrees[length++] = withoutRounding(vertex[0], 180);
            degrees[length++] = withoutRounding(vertex[1], 90);
        }
        return Arrays.copyOf(degrees, length);
    }

    private static void project(double x, double y, CrsProjection projection, double[] out) {
        if (!projection.toLonLat(x, y, out)) {
            throw new BadRegions(
                    vertex(x, y) + " lies outside its coordinate system. Name the right one with --regions-crs.");
        }
    }

    private static void checkDegrees(double x, double y) {
        if (Math.abs(x) <= 360 + ROUNDING && Math.abs(y) <= 90 + ROUNDING) {
            return;
        }
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new BadRegions(vertex(x, y) + " is not a position.");
        }
        if (Math.abs(x) <= 90 && Math.abs(y) <= 180) {
            throw new BadRegions(
                    vertex(x, y) + " has a latitude beyond 90. Are the two swapped? Longitude comes first.");
        }
        throw new BadRegions(vertex(x, y) + " is not a longitude and a latitude. If the polygons are projected,"
                + " name their system with --regions-crs EPSG:N.");
    }

    private static double withoutRounding(double degrees, double bound) {
        if (Math.abs(degrees) < NEGLIGIBLE) {
            return 0;
        }
        double excess = Math.abs(degrees) - bound;
        return excess > 0 && excess <= ROUNDING ? Math.copySign(bound, degrees) : degrees;
    }

    private static String vertex(double x, double y) {
        return "the vertex (" + x + ", " + y + ")";
    }
}
