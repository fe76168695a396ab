package io.geosieve.format.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.data.Column;
import io.geosieve.geo.Paths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An RFC 7946 FeatureCollection of points and lines. A line is cut where it crosses the antimeridian. For one thread. */
public final class PathWriter {
    private final JsonGenerator json;
    private final List<Column> columns;
    private String separator = "{\"type\":\"FeatureCollection\",\"features\":[\n";

    public PathWriter(Writer out, List<Column> columns) {
        this.json = JsonRows.generator(out);
        this.columns = columns;
    }

    /** The path is longitudes and latitudes in turn. One position is a point. */
    public void write(List<@Nullable Object> row, double[] path) {
        List<double[]> parts = Paths.cut(path);
        try {
            json.writeRaw(separator);
            separator = ",\n";
            json.writeStartObject();
            json.writeStringField("type", "Feature");
            json.writeFieldName("properties");
            JsonRows.write(json, columns, row);
            json.writeObjectFieldStart("geometry");
            json.writeStringField(
                    "type", path.length == 2 ? "Point" : parts.size() == 1 ? "LineString" : "MultiLineString");
            json.writeFieldName("coordinates");
            String lines = parts.stream().map(PathWriter::coordinates).collect(Collectors.joining(","));
            json.writeRawValue(parts.size() == 1 ? lines : "[" + lines + "]");
            json.writeEndObject();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the document and flushes it. */
    public void finish() {
        try {
            json.writeRaw((separator.startsWith(",") ? "\n" : separator) + "]}\n");
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String coordinates(double[] path) {
        StringJoiner positions = path.length == 2 ? new StringJoiner("") : new StringJoiner(",", "[", "]");
        for (int i = 0; i < path.length; i += 2) {
            positions.add("[" + CellText.ofNumber(path[i]) + "," + CellText.ofNumber(path[i + 1]) + "]");
        }
        return positions.toString();
    }
}
