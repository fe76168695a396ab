package io.geosieve.format.regions;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Streams GeoJSON: a FeatureCollection, a Feature or a bare geometry, or any number of those in an array or one after
 * another. The members of an object may come in any order.
 */
final class GeoJsonReader {
    private static final Set<String> OTHER_GEOMETRIES = Set.of("point", "multipoint", "linestring", "multilinestring");
    private static final Set<String> CRS_MEMBERS = Set.of("name", "code", "href", "urn");

    private final JsonParser json;
    private final LayerDraft layer;
    private final GeoJsonCoordinates coordinates;
    private final List<RegionShape> shapesOfDocument = new ArrayList<>();

    /** The members of one GeoJSON object. */
    private static final class Members {
        String type = "";
        final RegionShape shape;
        final Attributes properties = new Attributes();
        GeoJsonCoordinates.@Nullable Nest coordinates;

        @Nullable
        String id;

        @Nullable
        String crs;

        boolean hasFeatures;
        boolean hasGeometry;

        Members(RegionLimits limits) {
            shape = new RegionShape(limits);
        }
    }

    private GeoJsonReader(JsonParser json, LayerDraft layer) {
        this.json = json;
        this.layer = layer;
        this.coordinates = new GeoJsonCoordinates(json, layer.limits());
    }

    static void read(Reader text, LayerDraft layer) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                .enable(JsonReadFeature.ALLOW_RS_CONTROL_CHAR)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(layer.limits().depth())
                        .maxStringLength(layer.limits().textChars())
                        .build())
                .build();
        try (JsonParser json = factory.createParser(text)) {
            new GeoJsonReader(json, layer).readAll();
        }
    }

    private void readAll() throws IOException {
        try {
            while (json.nextToken() != null) {
                readFeatures();
                shapesOfDocument.clear();
            }
        } catch (BadRegions e) {
            throw e.at(place());
        } catch (StreamConstraintsException e) {
            throw new BadRegions("past a limit: " + e.getOriginalMessage().replaceAll(", from `.*`", "") + ".")
                    .at(place());
        } catch (JsonProcessingException e) {
            String problem = e.getOriginalMessage().contains("end-of-input")
                    ? "the JSON ends too early. Was the file cut off?"
                    : "not valid JSON: " + e.getOriginalMessage().replaceAll("(?s) \\(for \\w+ starting at .*", "")
                            + ".";
            throw new BadRegions(problem).at(place());
        }
    }

    private String place() {
        return "line " + json.currentLocation().getLineNr() + ", column "
                + json.currentLocation().getColumnNr();
    }

    /** Reads the value at the parser's token, and adds each feature in it to the layer. */
    private void readFeatures() throws IOException {
        if (json.currentToken() == JsonToken.START_ARRAY) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                readFeatures();
            }
        } else if (json.currentToken() != JsonToken.VALUE_NULL) {
            int firstShape = shapesOfDocument.size();
            Members object = readObject();
            if (!object.hasFeatures && !object.type.equals("featurecollection")) {
                boolean feature = object.hasGeometry || object.type.equals("feature");
                RegionShape shape = feature ? object.shape : shapeOf(object);
                shapesOfDocument.add(shape);
                layer.add(shape, object.properties, object.id);
            }
            String crs = object.crs;
            if (crs != null) {
                shapesOfDocument.subList(firstShape, shapesOfDocument.size()).forEach(shape -> shape.setCrs(crs));
            }
        }
    }

    private Members readObject() throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw new BadRegions("expected a GeoJSON object, but found " + BadRegions.quote(json.getText()) + ".");
        }
        Members object = new Members(layer.limits());
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String member = json.currentName().toLowerCase(Locale.ROOT);
            json.nextToken();
            switch (member) {
                case "type" -> object.type = json.getText().toLowerCase(Locale.ROOT);
                case "id" -> object.id = scalarText();
                case "crs" -> object.crs = readCrs();
                case "properties" -> object.properties.read(json);
                case "coordinates" -> object.coordinates = coordinates.read();
                case "geometries" -> readGeometries(object.shape);
                case "geometry" -> {
                    object.hasGeometry = true;
                    readGeometries(object.shape);
                }
                case "features" -> {
                    object.hasFeatures = true;
                    readFeatures();
                }
                case "rings" -> refuseIfUntyped(object, "Esri JSON");
                case "arcs" -> refuseIfUntyped(object, "TopoJSON");
                default -> {}
            }
            json.skipChildren();
        }
        return object;
    }

    private static void refuseIfUntyped(Members object, String format) {
        if (object.type.isEmpty() || object.type.equals("topology")) {
            throw new BadRegions("this is " + format + ". Convert it to GeoJSON, for example with ogr2ogr.");
        }
    }

    private void readGeometries(RegionShape into) throws IOException {
        if (json.currentToken() == JsonToken.START_ARRAY) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                readGeometries(into);
            }
        } else if (json.currentToken() != JsonToken.VALUE_NULL) {
            Members geometry = readObject();
            if (!geometry.type.isEmpty() || geometry.coordinates != null) {
                into.addAll(shapeOf(geometry));
            }
        }
    }

    private RegionShape shapeOf(Members geometry) {
        RegionShape shape = geometry.shape;
        GeoJsonCoordinates.Nest nest =
                Objects.requireNonNullElse(geometry.coordinates, new GeoJsonCoordinates.Group(List.of()));
        if (geometry.type.equals("polygon")) {
            shape.addPolygon(GeoJsonCoordinates.rings(nest));
        } else if (geometry.type.equals("multipolygon")) {
            GeoJsonCoordinates.members(nest).forEach(polygon -> shape.addPolygon(GeoJsonCoordinates.rings(polygon)));
        } else if (OTHER_GEOMETRIES.contains(geometry.type) && layer.keepsPaths()) {
            GeoJsonCoordinates.paths(nest, geometry.type.endsWith("point"), shape::addPath);
        } else if (OTHER_GEOMETRIES.contains(geometry.type)) {
            shape.addOtherPart();
        } else if (geometry.type.isEmpty()) {
            throw new BadRegions("this is JSON, but not GeoJSON: an object has no \"type\".");
        } else if (!geometry.type.equals("geometrycollection")) {
            throw new BadRegions(BadRegions.quote(geometry.type) + " is not a type of GeoJSON geometry.");
        }
        if (geometry.crs != null) {
            shape.setCrs(geometry.crs);
        }
        return shape;
    }

    /** The system's name, from any of the shapes that the member had before RFC 7946 dropped it. */
    private @Nullable String readCrs() throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            return scalarText();
        }
        String system = null;
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String member = json.currentName();
            json.nextToken();
            if (system == null && (CRS_MEMBERS.contains(member) || member.equals("properties"))) {
                system = readCrs();
            }
            json.skipChildren();
        }
        return system;
    }

    private @Nullable String scalarText() throws IOException {
        if (json.currentToken().isNumeric()) {
            return json.isNaN() ? null : Attributes.plainNumber(json.getText());
        }
        return json.currentToken() == JsonToken.VALUE_STRING && !json.getText().isBlank() ? json.getText() : null;
    }
}
