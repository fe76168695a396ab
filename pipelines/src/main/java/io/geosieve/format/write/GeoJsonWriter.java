package io.geosieve.format.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.data.Column;
import io.geosieve.error.UsageException;
import io.geosieve.geometry.GeoJsonGeometry;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** An RFC 7946 FeatureCollection: each row is a feature with its {@link RowGeometry}, on a line of its own. */
final class GeoJsonWriter implements RowWriter {
    private final JsonGenerator json;
    private final List<Column> columns;
    private final int geometryColumn;
    private final RowGeometry geometry;
    private boolean empty = true;

    GeoJsonWriter(Writer out, List<Column> columns, List<Feature> features) {
        this.json = JsonRows.generator(out);
        this.geometryColumn = RowGeometry.column(columns);
        this.columns = properties(columns);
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
            JsonRows.write(json, columns, properties(row));
            json.writeFieldName("geometry");
            Geometry place = geometry.of(row);
            json.writeRawValue(place == null ? "null" : GeoJsonGeometry.write(place));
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

    /** All but the column that is the feature's geometry. */
    private <T extends @Nullable Object> List<T> properties(List<T> all) {
        List<T> rest = new ArrayList<>(all);
        if (geometryColumn >= 0) {
            rest.remove(geometryColumn);
        }
        return rest;
    }
}
