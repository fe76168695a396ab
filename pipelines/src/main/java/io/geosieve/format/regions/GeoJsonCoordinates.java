package io.geosieve.format.regions;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Reads the nested arrays of a GeoJSON geometry, whose type may come only after them. Z and M are dropped. */
final class GeoJsonCoordinates {
    sealed interface Nest {}

    record Position(double x, double y) implements Nest {}

    record Line(double[] xy) implements Nest {}

    record Group(List<Nest> members) implements Nest {}

    private final JsonParser json;
    private final RegionLimits limits;
    private final VertexBuffer ring;
    private long nests;

    GeoJsonCoordinates(JsonParser json, RegionLimits limits) {
        this.json = json;
        this.limits = limits;
        this.ring = new VertexBuffer(limits);
    }

    /** Reads the value at the parser's token. */
    Nest read() throws IOException {
        nests = 0;
        return json.currentToken() == JsonToken.VALUE_NULL ? new Group(List.of()) : nest();
    }

    static List<Nest> members(Nest nest) {
        if (nest instanceof Group group) {
            return group.members();
        }
        throw wrongDepth();
    }

    static List<double[]> rings(Nest polygon) {
        List<double[]> rings = new ArrayList<>(1);
        for (Nest member : members(polygon)) {
            if (member instanceof Line line) {
                rings.add(line.xy());
            } else if (members(member).isEmpty()) {
                rings.add(new double[0]);
            } else {
                throw wrongDepth();
            }
        }
        return rings;
    }

    /** Tells of each line; with {@code points}, of each position by itself. */
    static void paths(Nest nest, boolean points, Consumer<double[]> paths) {
        if (nest instanceof Position position) {
            paths.accept(new double[] {position.x(), position.y()});
        } else if (nest instanceof Line line) {
            int step = points ? 2 : line.xy().length;
            for (int at = 0; at < line.xy().length; at += step) {
                paths.accept(Arrays.copyOfRange(line.xy(), at, at + step));
            }
        } else {
            members(nest).forEach(member -> paths(member, points, paths));
        }
    }

    private Nest nest() throws IOException {
        if (json.currentToken() != JsonToken.START_ARRAY) {
            throw wrongDepth();
        }
        JsonToken token = json.nextToken();
        if (token == JsonToken.END_ARRAY) {
            return new Group(List.of());
        }
        if (token != JsonToken.START_ARRAY) {
            return position();
        }
        Nest first = nest();
        return first instanceof Position start ? line(start) : group(first);
    }

    private Line line(Position start) throws IOException {
        ring.add(start.x(), start.y());
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (json.currentToken() != JsonToken.START_ARRAY) {
                throw wrongDepth();
            }
            json.nextToken();
            Position vertex = position();
            ring.add(vertex.x(), vertex.y());
        }
        double[] xy = ring.take();
        nests += xy.length / 2;
        return new Line(xy);
    }

    private Group group(Nest first) throws IOException {
        List<Nest> members = new ArrayList<>(1);
        members.add(first);
        while (json.nextToken() != JsonToken.END_ARRAY) {
            members.add(nest());
            limits.checkFeatureVertices(nests + members.size() - 1);
        }
        return new Group(members);
    }

    private Position position() throws IOException {
        double x = ordinate();
        json.nextToken();
        double y = ordinate();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (!json.currentToken().isScalarValue()) {
                throw wrongDepth();
            }
        }
        return new Position(x, y);
    }

    private double ordinate() throws IOException {
        if (json.currentToken().isNumeric()) {
            return json.getDoubleValue();
        }
        if (json.currentToken() == JsonToken.VALUE_STRING) {
            return Ordinates.parse(json.getText().strip());
        }
        throw new BadRegions("a position needs two numbers.");
    }

    private static BadRegions wrongDepth() {
        return new BadRegions("the coordinates are not nested as the type says. A Polygon is [[[x, y], ...]],"
                + " and a MultiPolygon is a list of those.");
    }
}
