package io.geosieve.geometry;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/**
 * A ball tree over the points, lines and borders of a geometry, which finds the distance between two geometries by branch
 * and bound. Edges are straight in longitude and latitude. Immutable.
 */
sealed interface EdgeTree {
    /** The centre of a circle that holds all of this tree. */
    double lon();

    double lat();

    /** In metres. */
    double radius();

    /** The geometry is not empty. */
    static EdgeTree of(Geometry geometry) {
        List<Edge> edges = new ArrayList<>();
        // Along an edge of a degree, the distance to any point has at most one minimum.
        for (Coordinate[] path : Geometries.paths(geometry, 1)) {
            for (int i = Math.min(1, path.length - 1); i < path.length; i++) {
                edges.add(Edge.of(path[Math.max(0, i - 1)], path[i]));
            }
        }
        return Branch.of(edges);
    }

    static EdgeTree point(double lon, double lat) {
        return new Edge(lon, lat, 0, 0, 0);
    }

    /** The least distance between the two trees, or {@code limit} if that is less. */
    default double distance(EdgeTree other, double limit) {
        if (this instanceof Edge edge && other instanceof Edge otherEdge) {
            return Math.min(limit, edge.toEdge(otherEdge));
        }
        if (!(this instanceof Branch branch) || (other instanceof Branch && other.radius() > radius())) {
            return other.distance(this, limit);
        }
        double left = branch.left.gap(other);
        double right = branch.right.gap(other);
        EdgeTree nearer = left <= right ? branch.left : branch.right;
        EdgeTree farther = left <= right ? branch.right : branch.left;
        double least = Math.min(left, right) < limit ? nearer.distance(other, limit) : limit;
        return Math.max(left, right) < least ? farther.distance(other, least) : least;
    }

    /** A lower bound of the distance. */
    private double gap(EdgeTree other) {
        return Ellipsoid.distance(lon(), lat(), other.lon(), other.lat()) - radius() - other.radius();
    }

    record Branch(double lon, double lat, double radius, EdgeTree left, EdgeTree right) implements EdgeTree {
        /** Edges that follow one another lie together, so halving the list halves the space. */
        static EdgeTree of(List<Edge> edges) {
            int half = edges.size() / 2;
            Edge middle = edges.get(half);
            if (half == 0) {
                return middle;
            }
            double radius = 0;
            for (Edge edge : edges) {
                radius = Math.max(radius, edge.radius + middle.at(0, edge.lon, edge.lat));
            }
            return new Branch(
                    middle.lon, middle.lat, radius, of(edges.subList(0, half)), of(edges.subList(half, edges.size())));
        }
    }

    /** It reaches so many degrees east and north of its centre, and as far the other way. */
    record Edge(double lon, double lat, double radius, double east, double north) implements EdgeTree {
        private static final int REFINEMENTS = 3;
        private static final double NARROWING = 32;

        static Edge of(Coordinate from, Coordinate to) {
            double lon = (from.x + to.x) / 2;
            double lat = (from.y + to.y) / 2;
            double radius =
                    Math.max(Ellipsoid.distance(lon, lat, from.x, from.y), Ellipsoid.distance(lon, lat, to.x, to.y));
            return new Edge(lon, lat, radius, to.x - lon, to.y - lat);
        }

        /** Two edges that do not cross are nearest at an end of one. */
        double toEdge(Edge other) {
            if (radius == 0 || other.radius == 0) {
                return radius == 0 ? other.toPoint(lon, lat) : toPoint(other.lon, other.lat);
            }
            return Math.min(toEnds(other), other.toEnds(this));
        }

        private double toEnds(Edge other) {
            return Math.min(
                    toPoint(other.lon - other.east, other.lat - other.north),
                    toPoint(other.lon + other.east, other.lat + other.north));
        }

        /** The squared distance is nearly a parabola along the edge. Each round fits one around the last minimum. */
        private double toPoint(double x, double y) {
            double along = 0;
            double least = Double.POSITIVE_INFINITY;
            double step = 1;
            for (int round = 0; round < REFINEMENTS && radius > 0; round++) {
                double middle = Math.max(step - 1, Math.min(1 - step, along));
                double before = at(middle - step, x, y);
                double here = at(middle, x, y);
                double after = at(middle + step, x, y);
                least = Math.min(Math.min(least, here), Math.min(before, after));
                double bend = before * before - 2 * here * here + after * after;
                if (bend <= 0) {
                    return least;
                }
                along = Math.max(-1, Math.min(1, middle + step * (before * before - after * after) / (2 * bend)));
                step /= NARROWING;
            }
            return Math.min(least, at(along, x, y));
        }

        /** From the place {@code along} the edge, which runs from -1 to 1. */
        private double at(double along, double x, double y) {
            return Ellipsoid.distance(lon + along * east, Math.max(-90, Math.min(90, lat + along * north)), x, y);
        }
    }
}
