package io.geosieve.format.points.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.geosieve.format.points.bytes.Limits;
import io.geosieve.format.points.row.Fault;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Lists the fields of any record by path, with Jackson. It has the last word on what is valid. */
public final class JsonFields {
    /** The text that stands for an object or array. */
    public static final String NESTED = "{...}";

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.JSON_DEPTH)
                    .maxNumberLength(Limits.RECORD_BYTES)
                    .maxNameLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    /** Takes the path and text of a value, and whether it is a string. */
    interface Visitor {
        void accept(String path, String text, boolean string);
    }

    private JsonFields() {}

    static JsonParser parser(String text) throws IOException {
        return JSON.createParser(text);
    }

    /**
     * Gives the visitor the path and text of each value, in order; null is empty.
     *
     * @param longest paths with more characters are left out
     * @return why the line is no record, if it is none
     */
    public static @Nullable Fault visit(String line, int longest, BiConsumer<String, String> visitor) {
        return visit(line, longest, (path, text, string) -> visitor.accept(path, text));
    }

    static @Nullable Fault visit(String line, int longest, Visitor visitor) {
        String text = line.strip();
        try (JsonParser parser = parser(
                text.substring(text.startsWith("\uFEFF") ? 1 : 0, text.length() - (text.endsWith(",") ? 1 : 0)))) {
            JsonToken first = parser.nextToken();
            if (first == null || !first.isStructStart()) {
                return Fault.BAD_JSON;
            }
            members(parser, "", longest, visitor);
            return parser.nextToken() == null ? null : Fault.BAD_JSON;
        } catch (StreamConstraintsException e) {
            return Fault.JSON_TOO_DEEP;
        } catch (IOException e) {
            return Fault.BAD_JSON;
        }
    }

    private static void members(JsonParser parser, String prefix, int longest, Visitor visitor) throws IOException {
        boolean object = parser.currentToken() == JsonToken.START_OBJECT;
        int index = 0;
        for (JsonToken token = parser.nextValue(); !token.isStructEnd(); token = parser.nextValue()) {
            String path = prefix + (object ? parser.currentName() : Integer.toString(index++));
            if (path.length() > longest) {
                parser.skipChildren();
            } else if (token.isStructStart()) {
                visitor.accept(path, NESTED, false);
                members(parser, path + ".", longest, visitor);
            } else {
                visitor.accept(
                        path, token == JsonToken.VALUE_NULL ? "" : parser.getText(), token == JsonToken.VALUE_STRING);
            }
        }
    }
}
