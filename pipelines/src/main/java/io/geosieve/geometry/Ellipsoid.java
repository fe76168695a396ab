package io.geosieve.geometry;

import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineString;
import org.locationtech.proj4j.geodesic.Geodesic;
import org.locationtech.proj4j.geodesic.GeodesicData;
import org.locationtech.proj4j.geodesic.GeodesicMask;

/** Measures on WGS 84. Positions are in degrees, and lengths in metres. */
public final class Ellipsoid {
    private static final double EQUATOR_RADIUS = 6_378_137;
    private static final double ECCENTRICITY_SQUARED = 6.694_379_990_141_316e-3;
    private static final double SECOND_ECCENTRICITY_SQUARED = ECCENTRICITY_SQUARED / (1 - ECCENTRICITY_SQUARED);

    /** Up to this difference in longitude and in latitude, the series for short legs errs by under 0.1 mm in a km. */
    private static final double SHORT_DEGREES = 2;

    private Ellipsoid() {}

    /** False for NaN too. */
    public static boolean isPosition(double lon, double lat) {
        return Math.abs(lon) <= 180 && Math.abs(lat) <= 90;
    }

    /** Along the shortest path. A short leg takes Gauss's mid-latitude series, any other Karney's algorithm. */
    public static double distance(double lon1, double lat1, double lon2, double lat2) {
        if (Math.abs(lon2 - lon1) > SHORT_DEGREES || Math.abs(lat2 - lat1) > SHORT_DEGREES) {
            return Geodesic.WGS84.Inverse(lat1, lon1, lat2, lon2, GeodesicMask.DISTANCE).s12;
        }
        double dLon = Math.toRadians(lon2 - lon1);
        double dLat = Math.toRadians(lat2 - lat1);
        double cos = Math.cos(Math.toRadians((lat1 + lat2) / 2));
        double cos2 = cos * cos;
        double sin2 = 1 - cos2;
        double etaCos = SECOND_ECCENTRICITY_SQUARED * cos2;
        double etaSin = SECOND_ECCENTRICITY_SQUARED * sin2;
        double meridianShare = 1 / (1 + etaCos);
        double lonTerm = dLon * dLon * (1.0 / 24);
        double latTerm = dLat * dLat * meridianShare * meridianShare * (1.0 / 24);
        double east = dLon * cos * (1 - lonTerm * sin2 + latTerm * (1 + etaCos - 9 * etaSin));
        double north =
                dLat * meridianShare * (1 - lonTerm * (3 - cos2 * (1 - 2 * etaCos)) + 3 * latTerm * (etaCos - etaSin));
        return EQUATOR_RADIUS * Math.sqrt((east * east + north * north) * meridianShare / (1 - ECCENTRICITY_SQUARED));
    }

    /** At the first point, in radians clockwise from north, from 0 to under 2 pi. NaN if the points are one. */
    public static double azimuth(double lon1, double lat1, double lon2, double lat2) {
        GeodesicData path =
                Geodesic.WGS84.Inverse(lat1, lon1, lat2, lon2, GeodesicMask.DISTANCE | GeodesicMask.AZIMUTH);
        return path.s12 == 0 ? Double.NaN : Math.toRadians((path.azi1 + 360) % 360);
    }

    /** From vertex to vertex along the shortest path. */
    static double length(LineString line) {
        Coordinate[] vertices = line.getCoordinates();
        double metres = 0;
        for (int i = 1; i < vertices.length; i++) {
            metres += distance(vertices[i - 1].x, vertices[i - 1].y, vertices[i].x, vertices[i].y);
        }
        return metres;
    }

    /** Inside a ring whose edges are straight in longitude and latitude, by Simpson's rule along each edge. */
    static double area(LineString ring) {
        Coordinate[] vertices = ring.getCoordinates();
        double sum = 0;
        for (int i = 1; i < vertices.length; i++) {
            Coordinate from = vertices[i - 1];
            Coordinate to = vertices[i];
            int steps = 1 + (int) Math.abs(to.y - from.y);
            double rise = (to.y - from.y) / steps;
            for (int step = 0; step < steps; step++) {
                double lat = from.y + step * rise;
                sum += Math.toRadians(to.x - from.x)
                        / steps
                        * (zone(lat) + 4 * zone(lat + rise / 2) + zone(lat + rise))
                        / 6;
            }
        }
        return Math.abs(sum);
    }

    /** The area between the equator and a latitude, for one radian of longitude. */
    private static double zone(double lat) {
        double eccentricity = Math.sqrt(ECCENTRICITY_SQUARED);
        double sin = Math.sin(Math.toRadians(lat));
        double scaled = eccentricity * sin;
        return EQUATOR_RADIUS
                * EQUATOR_RADIUS
                * (1 - ECCENTRICITY_SQUARED)
                / 2
                * (sin / (1 - scaled * scaled) + Math.log1p(2 * scaled / (1 - scaled)) / (2 * eccentricity));
    }
}
