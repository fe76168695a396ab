package io.geosieve.format.write;

import ch.hsr.geohash.BoundingBox;
import ch.hsr.geohash.GeoHash;
import io.geosieve.data.Column;
import io.geosieve.geometry.Geometries;
import io.geosieve.model.Feature;
import io.geosieve.model.GeometryValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Finds where each row of a result is. For one thread. */
public interface RowGeometry {
    /** Null if the row's place is NULL, or no place on earth. */
    @Nullable
    Geometry of(List<@Nullable Object> row);

    /** The first column of geometries, or -1. */
    static int column(List<Column> columns) {
        return columns.stream().map(Column::type).toList().indexOf(Column.Type.GEOMETRY);
    }

    /** The finest place that the columns have: a geometry, else a position, else a geohash cell, else a region. Empty if they have none. */
    static Optional<RowGeometry> find(List<Column> columns, List<Feature> features) {
        int shape = column(columns);
        if (shape >= 0) {
            return Optional.of(row -> row.get(shape) instanceof GeometryValue value ? Geometries.jts(value) : null);
        }
        GeometryFactory factory = new GeometryFactory();
        int lon = named(columns, "lon", "longitude", "lng", "long");
        int lat = named(columns, "lat", "latitude");
        if (lon >= 0 && lat >= 0) {
            return Optional.of(row -> row.get(lon) instanceof Number x
                            && row.get(lat) instanceof Number y
                            && Math.abs(x.doubleValue()) <= 180
                            && Math.abs(y.doubleValue()) <= 90
                    ? factory.createPoint(new Coordinate(x.doubleValue(), y.doubleValue()))
                    : null);
        }
        List<Column.Type> types = columns.stream().map(Column::type).toList();
        int cell = types.indexOf(Column.Type.GEOHASH);
        if (cell >= 0) {
            return Optional.of(
                    row -> row.get(cell) instanceof String geohash ? factory.toGeometry(box(geohash)) : null);
        }
        int region = types.indexOf(Column.Type.REGION);
        RegionOutlines outlines = new RegionOutlines(features);
        return region < 0
                ? Optional.empty()
                : Optional.of(row -> row.get(region) == null ? null : outlines.of(String.valueOf(row.get(region))));
    }

    /** The column of numbers that has the earliest of these names, or -1. */
    private static int named(List<Column> columns, String... names) {
        return Stream.of(names)
                .flatMapToInt(name -> IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).name().equalsIgnoreCase(name)))
                .filter(i -> List.of(Column.Type.NUMBER, Column.Type.INTEGER, Column.Type.ANY)
                        .contains(columns.get(i).type()))
                .findFirst()
                .orElse(-1);
    }

    private static Envelope box(String geohash) {
        BoundingBox box = GeoHash.fromGeohashString(geohash).getBoundingBox();
        return new Envelope(
                box.getWestLongitude(), box.getEastLongitude(), box.getSouthLatitude(), box.getNorthLatitude());
    }
}
