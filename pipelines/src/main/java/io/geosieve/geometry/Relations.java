package io.geosieve.geometry;

import io.geosieve.model.GeometryValue;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** How two geometries lie to one another. Edges are straight in longitude and latitude, as those of a layer are. */
public final class Relations {
    private Relations() {}

    /** Whether no point of {@code b} is outside {@code a}. */
    public static boolean covers(GeometryValue a, GeometryValue b) {
        return b.isPoint()
                ? PreparedShape.of(a).holds(b.lon(), b.lat(), true)
                : PreparedShape.of(a).relates(Geometries.jts(b), RelatePredicate.covers());
    }

    /** As {@link #covers}, but false where all of {@code b} is on the border of {@code a}. */
    public static boolean contains(GeometryValue a, GeometryValue b) {
        return b.isPoint()
                ? PreparedShape.of(a).holds(b.lon(), b.lat(), false)
                : PreparedShape.of(a).relates(Geometries.jts(b), RelatePredicate.contains());
    }

    public static boolean intersects(GeometryValue a, GeometryValue b) {
        // The larger one gains more from its index.
        if (a.wkb().length < b.wkb().length) {
            return intersects(b, a);
        }
        return b.isPoint()
                ? covers(a, b)
                : PreparedShape.of(a).relates(Geometries.jts(b), RelatePredicate.intersects());
    }

    /** In metres, between their nearest points. NaN if one is empty. */
    public static double distance(GeometryValue a, GeometryValue b) {
        return distance(a, b, Double.POSITIVE_INFINITY);
    }

    /** Of a geometry and a point. */
    public static double distance(GeometryValue shape, double lon, double lat) {
        return distance(shape, lon, lat, Double.POSITIVE_INFINITY);
    }

    public static boolean isWithinDistance(GeometryValue a, GeometryValue b, double metres) {
        return distance(a, b, Math.nextUp(metres)) <= metres;
    }

    /** The search ends early for a distance over the limit, and may then give the limit. */
    private static double distance(GeometryValue a, GeometryValue b, double limit) {
        if (b.isPoint()) {
            return distance(a, b.lon(), b.lat(), limit);
        }
        if (a.isPoint()) {
            return distance(b, a.lon(), a.lat(), limit);
        }
        if (Geometries.jts(a).isEmpty() || Geometries.jts(b).isEmpty()) {
            return Double.NaN;
        }
        return intersects(a, b)
                ? 0
                : PreparedShape.of(a).edges().distance(PreparedShape.of(b).edges(), limit);
    }

    private static double distance(GeometryValue value, double lon, double lat, double limit) {
        if (value.isPoint()) {
            return Ellipsoid.distance(value.lon(), value.lat(), lon, lat);
        }
        PreparedShape shape = PreparedShape.of(value);
        if (shape.geometry().isEmpty()) {
            return Double.NaN;
        }
        return shape.holds(lon, lat, true) ? 0 : shape.edges().distance(EdgeTree.point(lon, lat), limit);
    }
}
