package io.geosieve.geometry;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.geosieve.model.GeometryValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** One geometry object of RFC 7946, to and from its text. */
public final class GeoJsonGeometry {
    private static final GeometryFactory FACTORY = Geometries.FACTORY;
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Geometries.DEEPEST)
                    .build())
            .build();

    private GeoJsonGeometry() {}

    /** Outer rings run counter-clockwise, and holes clockwise. */
    public static String write(Geometry geometry) {
        String type = geometry.getGeometryType();
        return "{\"type\":\"" + type + "\","
                + (type.equals(Geometry.TYPENAME_GEOMETRYCOLLECTION)
                        ? "\"geometries\":" + array(geometry.getNumGeometries(), i -> write(geometry.getGeometryN(i)))
                        : "\"coordinates\":" + coordinates(geometry))
                + "}";
    }

    /** Null unless the text is one geometry with longitudes and latitudes. Altitudes are dropped. */
    public static @Nullable GeometryValue read(String text) {
        try (JsonParser json = JSON.createParser(text)) {
            json.nextToken();
            Object tree = tree(json);
            return json.nextToken() == null ? Geometries.ifOnEarth(geometry(tree)) : null;
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    private static String coordinates(Geometry geometry) {
        if (geometry.isEmpty()) {
            return "[]";
        } else if (geometry instanceof Point) {
            return position(geometry.getCoordinate());
        } else if (geometry instanceof LineString line) {
            return array(line.getNumPoints(), i -> position(line.getCoordinateN(i)));
        } else if (geometry instanceof Polygon polygon) {
            return array(1 + polygon.getNumInteriorRing(), i -> {
                LinearRing ring = i == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i - 1);
                return coordinates(Orientation.isCCW(ring.getCoordinateSequence()) == (i == 0) ? ring : ring.reverse());
            });
        }
        return array(geometry.getNumGeometries(), i -> coordinates(geometry.getGeometryN(i)));
    }

    private static String position(Coordinate vertex) {
        return "[" + GeometryValue.ordinate(vertex.x) + "," + GeometryValue.ordinate(vertex.y) + "]";
    }

    private static String array(int length, IntFunction<String> member) {
        return IntStream.range(0, length).mapToObj(member).collect(Collectors.joining(",", "[", "]"));
    }

    /** The value at the parser's token as a map, a list, a Double or a String. The type may come after the coordinates. */
    private static Object tree(JsonParser json) throws IOException {
        if (json.hasToken(JsonToken.START_OBJECT)) {
            Map<String, Object> members = new HashMap<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                members.put(name, tree(json));
            }
            return members;
        }
        if (json.hasToken(JsonToken.START_ARRAY)) {
            List<Object> members = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                members.add(tree(json));
            }
            return members;
        }
        return json.hasCurrentToken() && json.currentToken().isNumeric()
                ? (Object) json.getDoubleValue()
                : String.valueOf(json.getText());
    }

    private static Geometry geometry(Object tree) {
        if (!(tree instanceof Map<?, ?> object)) {
            throw new IllegalArgumentException("no object");
        }
        Object nest = object.get("coordinates");
        return switch (String.valueOf(object.get("type"))) {
            case "Point" -> List.of().equals(nest) ? FACTORY.createPoint() : FACTORY.createPoint(vertex(nest));
            case "MultiPoint" -> FACTORY.createMultiPointFromCoords(vertices(nest));
            case "LineString" -> line(nest);
            case "MultiLineString" ->
                FACTORY.createMultiLineString(each(nest, GeoJsonGeometry::line, LineString[]::new));
            case "Polygon" -> polygon(nest);
            case "MultiPolygon" -> FACTORY.createMultiPolygon(each(nest, GeoJsonGeometry::polygon, Polygon[]::new));
            case "GeometryCollection" ->
                FACTORY.createGeometryCollection(
                        each(object.get("geometries"), GeoJsonGeometry::geometry, Geometry[]::new));
            default -> throw new IllegalArgumentException("no type of geometry");
        };
    }

    private static Polygon polygon(@Nullable Object nest) {
        LinearRing[] rings = each(nest, ring -> FACTORY.createLinearRing(vertices(ring)), LinearRing[]::new);
        return rings.length == 0
                ? FACTORY.createPolygon()
                : FACTORY.createPolygon(rings[0], Arrays.copyOfRange(rings, 1, rings.length));
    }

    private static LineString line(@Nullable Object nest) {
        return FACTORY.createLineString(vertices(nest));
    }

    private static Coordinate[] vertices(@Nullable Object nest) {
        return each(nest, GeoJsonGeometry::vertex, Coordinate[]::new);
    }

    private static Coordinate vertex(@Nullable Object nest) {
        if (nest instanceof List<?> list
                && list.size() >= 2
                && list.get(0) instanceof Double lon
                && list.get(1) instanceof Double lat) {
            return new Coordinate(lon, lat);
        }
        throw new IllegalArgumentException("no position");
    }

    private static <T> T[] each(@Nullable Object nest, Function<Object, T> reading, IntFunction<T[]> array) {
        if (nest instanceof List<?> list) {
            return list.stream().map(reading).toArray(array);
        }
        throw new IllegalArgumentException("no array");
    }
}
