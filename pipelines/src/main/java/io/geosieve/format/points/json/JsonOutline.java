package io.geosieve.format.points.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an object that wraps its records, as a GeoJSON feature collection does, may keep them.
 *
 * @param arrays those that start with an object, or are called "features"
 * @param crs the name in its GeoJSON "crs" member
 * @param alone whether nothing was seen to follow the object
 */
public record JsonOutline(List<Array> arrays, @Nullable String crs, boolean alone) {
    private static final int MAX_ARRAYS = 8;

    /** {@code start} is the place after the opening bracket, and {@code depth} the number of objects around it. */
    public record Array(int start, int depth, boolean features) {}

    /** Looks at a text of one character a byte, which starts with an object and may be cut off. */
    public static JsonOutline of(String text) {
        List<Array> arrays = new ArrayList<>();
        String crs = null;
        boolean closed = false;
        try (JsonParser parser = JsonFields.parser(text)) {
            int depth = 0;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (closed) {
                    return new JsonOutline(arrays, crs, false);
                }
                depth += token == JsonToken.START_OBJECT ? 1 : token == JsonToken.END_OBJECT ? -1 : 0;
                closed = depth == 0;
                if (token == JsonToken.START_ARRAY) {
                    int start = (int) parser.currentTokenLocation().getCharOffset() + 1;
                    boolean features = depth == 1 && "features".equals(parser.currentName());
                    if (features || (arrays.size() < MAX_ARRAYS && startsObject(text, start))) {
                        arrays.add(new Array(start, depth, features));
                    }
                    parser.skipChildren();
                } else if (token.isScalarValue() && depth == 3) {
                    String path = parser.getParsingContext().pathAsPointer().toString();
                    crs = path.equals("/crs/properties/name") ? parser.getText() : crs;
                    crs = path.equals("/crs/properties/code") ? "EPSG:" + parser.getText() : crs;
                }
            }
            return new JsonOutline(arrays, crs, true);
        } catch (IOException e) {
            return new JsonOutline(arrays, crs, !closed);
        }
    }

    private static boolean startsObject(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return text.startsWith("{", at);
    }
}
