package io.geosieve.geometry;

import io.geosieve.model.GeometryValue;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.locationtech.jts.operation.relateng.TopologyPredicate;

/** A geometry with its indexes, each of which is built at its first use. A value keeps its own. Thread-safe. */
final class PreparedShape {
    private final Geometry geometry;
    private final @Nullable IndexedPointInAreaLocator area;
    private @Nullable RelateNG relations;
    private volatile @Nullable EdgeTree edges;

    private PreparedShape(GeometryValue value) {
        try {
            geometry = new WKBReader(Geometries.FACTORY).read(value.wkb());
        } catch (ParseException e) {
            throw new IllegalArgumentException("a stored geometry is damaged", e);
        }
        // JTS computes envelopes lazily and without a lock, so that is done before another thread can see them.
        geometry.getEnvelopeInternal();
        area = geometry instanceof Polygonal ? new IndexedPointInAreaLocator(geometry) : null;
    }

    static PreparedShape of(GeometryValue value) {
        return value.prepared(PreparedShape.class, PreparedShape::new);
    }

    Geometry geometry() {
        return geometry;
    }

    /** Whether the point is in this geometry. A polygon's border and a line's ends count only {@code withBorder}. */
    boolean holds(double lon, double lat, boolean withBorder) {
        Coordinate point = new Coordinate(lon, lat);
        if (!geometry.getEnvelopeInternal().covers(point)) {
            return false;
        }
        if (area == null) {
            return relates(
                    Geometries.FACTORY.createPoint(point),
                    withBorder ? RelatePredicate.covers() : RelatePredicate.contains());
        }
        int location = area.locate(point);
        return location == Location.INTERIOR || (withBorder && location == Location.BOUNDARY);
    }

    /** Locked, since a prepared RelateNG fills its caches while it works. */
    synchronized boolean relates(Geometry other, TopologyPredicate predicate) {
        if (relations == null) {
            relations = RelateNG.prepare(geometry);
        }
        return relations.evaluate(other, predicate);
    }

    /** The geometry must not be empty. */
    EdgeTree edges() {
        EdgeTree known = edges;
        if (known == null) {
            known = EdgeTree.of(geometry);
            edges = known;
        }
        return known;
    }
}
