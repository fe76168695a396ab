package io.geosieve.format.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.geometry.GeoJsonGeometry;
import io.geosieve.geometry.Geometries;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A layer as an RFC 7946 FeatureCollection. A feature's {@code id} is that of its region, so several may share one. */
public final class LayerJson {
    private LayerJson() {}

    /** Flushes the writer, and leaves it open. */
    public static void write(Writer out, List<Feature> features) throws IOException {
        JsonGenerator json = JsonRows.generator(out);

        json.writeStartObject();
        json.writeStringField("type", "FeatureCollection");
        json.writeArrayFieldStart("features");
        for (Feature feature : features) {
            json.writeStartObject();
            json.writeStringField("type", "Feature");
            json.writeStringField("id", feature.regionId());
            json.writeFieldName("properties");
            json.writeRawValue(feature.properties());
            json.writeFieldName("geometry");
            json.writeRawValue(GeoJsonGeometry.write(Geometries.jts(Geometries.of(feature))));
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
        json.flush();
    }
}
