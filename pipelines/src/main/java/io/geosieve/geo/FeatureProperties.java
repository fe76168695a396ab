package io.geosieve.geo;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the properties of a stored feature. */
public final class FeatureProperties {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private FeatureProperties() {}

    /** In file order, as cells of a row. An array, an object or an integer beyond 64 bits is its JSON text. */
    public static Map<String, @Nullable Object> of(Feature feature) {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        try (JsonParser json = open(feature)) {
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                properties.put(name, value(json, feature.properties()));
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("the stored properties of " + feature.regionId() + " are damaged", e);
        }
        return properties;
    }

    /** A parser that stands at the start of the object. */
    public static JsonParser open(Feature feature) throws IOException {
        JsonParser json = JSON.createParser(feature.properties());
        json.nextToken();
        return json;
    }

    /** The exact name wins over one in another letter case. */
    public static @Nullable Object get(Map<String, @Nullable Object> properties, String name) {
        return properties.get(
                properties.containsKey(name)
                        ? name
                        : properties.keySet().stream()
                                .filter(name::equalsIgnoreCase)
                                .findFirst()
                                .orElse(name));
    }

    private static @Nullable Object value(JsonParser json, String text) throws IOException {
        return switch (json.nextToken()) {
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NUMBER_FLOAT -> json.getDoubleValue();
            case VALUE_NUMBER_INT ->
                json.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? json.getText() : json.getLongValue();
            case START_ARRAY, START_OBJECT -> {
                int start = (int) json.currentTokenLocation().getCharOffset();
                yield text.substring(
                        start, (int) json.skipChildren().currentTokenLocation().getCharOffset() + 1);
            }
            default -> json.getText();
        };
    }
}
