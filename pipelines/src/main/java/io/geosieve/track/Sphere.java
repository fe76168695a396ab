package io.geosieve.track;

/** Distances and headings on the sphere of the earth's mean radius. */
final class Sphere {
    static final double RADIUS = 6_371_008.8;
    static final double METRES_PER_DEGREE = Math.toRadians(RADIUS);

    /** Up to this many degrees, a plane differs from the haversine by under a part in a million, and needs no trigonometry. */
    private static final double FLAT = 0.1;

    private Sphere() {}

    /** The short way round: from -180 to 180. The argument is a difference of two longitudes or headings. */
    static double wrap(double degrees) {
        return degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees;
    }

    static double cos(double lat) {
        double x2 = Math.toRadians(lat) * Math.toRadians(lat);
        double x4 = x2 * x2;
        // Taylor's series up to the 20th power, in two halves that the processor works out side by side. It is within
        // 1e-15 at any latitude.
        double even = 1
                + x4
                        * (1 / 24.0
                                + x4
                                        * (1 / 40_320.0
                                                + x4
                                                        * (1 / 479_001_600.0
                                                                + x4
                                                                        * (1 / 20_922_789_888_000.0
                                                                                + x4 * (1 / 2.43290200817664e18)))));
        double odd = 1 / 2.0
                + x4
                        * (1 / 720.0
                                + x4
                                        * (1 / 3_628_800.0
                                                + x4 * (1 / 87_178_291_200.0 + x4 * (1 / 6_402_373_705_728_000.0))));
        return Math.abs(even - x2 * odd);
    }

    static double metres(Fix from, Fix to) {
        return metres(wrap(to.lon - from.lon), to.lat - from.lat, from.cos * to.cos);
    }

    /** Takes the differences in degrees, and the product of the cosines of both latitudes. */
    static double metres(double east, double north, double cosines) {
        if (Math.abs(east) < FLAT && Math.abs(north) < FLAT) {
            return METRES_PER_DEGREE * Math.sqrt(north * north + cosines * east * east);
        }
        double across = Math.sin(Math.toRadians(east) / 2);
        double along = Math.sin(Math.toRadians(north) / 2);
        return 2 * RADIUS * Math.asin(Math.min(1, Math.sqrt(along * along + cosines * across * across)));
    }

    /** Clockwise from north, halfway along a short leg and at the start of a long one. The two positions differ. */
    static double heading(Fix from, Fix to) {
        double east = wrap(to.lon - from.lon);
        double north = to.lat - from.lat;
        if (Math.abs(east) < FLAT && Math.abs(north) < FLAT) {
            return bearing(east * (from.cos + to.cos) / 2, north);
        }
        double turn = Math.toRadians(east);
        return bearing(
                Math.sin(turn) * to.cos,
                from.cos * Math.sin(Math.toRadians(to.lat))
                        - Math.sin(Math.toRadians(from.lat)) * to.cos * Math.cos(turn));
    }

    /** {@link Math#atan2} is a native call that costs more than all other work on a fix. This series is right to 0.0001 degrees. */
    private static double bearing(double east, double north) {
        double x = Math.abs(east);
        double y = Math.abs(north);
        boolean steep = x > y;
        double small = steep ? y : x;
        double large = steep ? x : y;
        boolean folded = small > 0.4142 * large;
        double t = folded ? (small - large) / (small + large) : small / (large + Double.MIN_NORMAL);
        double s = t * t;
        double angle =
                Math.toDegrees(t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s * (1.0 / 11)))))))
                        + (folded ? 45 : 0);
        angle = steep ? 90 - angle : angle;
        angle = north < 0 ? 180 - angle : angle;
        return east < 0 ? 360 - angle : angle;
    }
}
