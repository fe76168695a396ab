package io.geosieve.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.error.UsageException;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.MultiPolygon;
import org.locationtech.jts.geom.Polygon;

/** An RFC 7946 FeatureCollection: each row is a feature with its {@link RowGeometry}, on a line of its own. */
final class GeoJsonWriter implements RowWriter {
    private final JsonGenerator json;
    private final List<Column> columns;
    private final RowGeometry geometry;
    private boolean empty = true;

    GeoJsonWriter(Writer out, List<Column> columns, List<Feature> features) {
        this.json = JsonRows.generator(out);
        this.columns = columns;
        this.geometry = RowGeometry.find(columns, features)
                .orElseThrow(() -> new UsageException(
                        "GeoJSON needs a place for each row, and this result has none. Select lon and lat, a GEOHASH or"
                                + " a REGION_ID, or choose another format, such as jsonl"));
        writeRaw("{\"type\":\"FeatureCollection\",\"features\":[");
    }

    @Override
    public void write(List<@Nullable Object> row) {
        writeRaw(empty ? "\n" : ",\n");
        empty = false;
        try {
            json.writeStartObject();
            json.writeStringField("type", "Feature");
            json.writeFieldName("properties");
            JsonRows.write(json, columns, row);
            json.writeFieldName("geometry");
            writeGeometry(json, geometry.of(row));
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish() {
        try {
            json.writeRaw("\n]}\n");
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void flush() {
        try {
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeRaw(String text) {
        try {
            json.writeRaw(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void writeGeometry(JsonGenerator json, @Nullable Geometry outline) throws IOException {
        if (outline == null) {
            json.writeNull();
            return;
        }
        json.writeStartObject();
        json.writeStringField("type", outline.getGeometryType());
        json.writeFieldName(
                outline.getGeometryType().equals(Geometry.TYPENAME_GEOMETRYCOLLECTION) ? "geometries" : "coordinates");
        if (outline instanceof Polygon polygon) {
            writePolygon(json, polygon);
        } else if (!(outline instanceof GeometryCollection)) {
            json.writeRawValue(PathWriter.coordinates(Stream.of(outline.getCoordinates())
                    .flatMapToDouble(vertex -> DoubleStream.of(vertex.x, vertex.y))
                    .toArray()));
        } else {
            json.writeStartArray();
            for (int i = 0; i < outline.getNumGeometries(); i++) {
                if (outline instanceof MultiPolygon) {
                    writePolygon(json, (Polygon) outline.getGeometryN(i));
                } else {
                    writeGeometry(json, outline.getGeometryN(i));
                }
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private static void writePolygon(JsonGenerator json, Polygon polygon) throws IOException {
        json.writeStartArray();
        writeRing(json, polygon.getExteriorRing(), true);
        for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
            writeRing(json, polygon.getInteriorRingN(i), false);
        }
        json.writeEndArray();
    }

    private static void writeRing(JsonGenerator json, LinearRing ring, boolean counterClockwise) throws IOException {
        CoordinateSequence vertices = ring.getCoordinateSequence();
        boolean forwards = Orientation.isCCW(vertices) == counterClockwise;
        json.writeStartArray();
        for (int i = 0; i < vertices.size(); i++) {
            int vertex = forwards ? i : vertices.size() - 1 - i;
            json.writeStartArray();
            json.writeNumber(CellText.ofNumber(vertices.getX(vertex)));
            json.writeNumber(CellText.ofNumber(vertices.getY(vertex)));
            json.writeEndArray();
        }
        json.writeEndArray();
    }
}
