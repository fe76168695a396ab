package io.geosieve.format.regions;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The properties of one feature, in file order. Of two with the same name, the later counts. */
final class Attributes {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int LONGEST_PLAIN_SCALE = 40;
    private static final Pattern NO_VALUE = Pattern.compile("(?i)\\s*+(?:null|na|#?n/a|nan|none|\\\\N|-)?\\s*+");

    private final Map<String, Value> values = new LinkedHashMap<>();

    private enum Kind {
        TEXT,
        NUMBER,
        JSON,
        MISSING
    }

    private record Value(Kind kind, String text) {}

    private static final Value MISSING = new Value(Kind.MISSING, "null");

    /** Takes the members of the object at which the parser stands. Any other value has none. */
    void read(JsonParser json) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            return;
        }
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            JsonToken value = json.nextToken();
            if (value == JsonToken.VALUE_STRING) {
                putText(name, json.getText());
            } else if (value == JsonToken.VALUE_NULL || json.isNaN()) {
                putMissing(name);
            } else if (value.isNumeric()) {
                putNumber(name, json.getText());
            } else {
                StringWriter copy = new StringWriter();
                try (JsonGenerator generator = JSON.createGenerator(copy)) {
                    generator.copyCurrentStructure(json);
                }
                putJson(name, copy.toString());
            }
        }
    }

    void putText(String name, String text) {
        values.put(name, new Value(Kind.TEXT, text));
    }

    /** Takes a number in JSON's spelling. */
    void putNumber(String name, String number) {
        values.put(name, new Value(Kind.NUMBER, number));
    }

    /** Takes the JSON of a boolean, an array or an object. */
    void putJson(String name, String json) {
        values.put(name, new Value(Kind.JSON, json));
    }

    void putMissing(String name) {
        values.put(name, MISSING);
    }

    Set<String> names() {
        return values.keySet();
    }

    /** The value as text, or null if it is absent or blank. The exact name wins over one in another letter case. */
    @Nullable
    String get(String name) {
        Value value = values.get(name);
        if (value != null) {
            return textOf(value);
        }
        for (Map.Entry<String, Value> entry : values.entrySet()) {
            if (entry.getKey().strip().equalsIgnoreCase(name)) {
                return textOf(entry.getValue());
            }
        }
        return null;
    }

    String toJson() {
        StringBuilder json = new StringBuilder("{");
        values.forEach((name, value) -> {
            if (json.length() > 1) {
                json.append(',');
            }
            appendQuoted(json, name);
            json.append(':');
            if (value.kind() == Kind.TEXT) {
                appendQuoted(json, value.text());
            } else {
                json.append(value.text());
            }
        });
        return json.append('}').toString();
    }

    /** Whether this is what spreadsheets and databases write where a number or a geometry is missing. */
    static boolean meansMissing(String text) {
        return NO_VALUE.matcher(text).matches();
    }

    /** One spelling for each number, so that 12, 12.0 and 1.2e1 name the same region. No digit is lost. */
    static String plainNumber(String number) {
        try {
            BigDecimal value = new BigDecimal(number).stripTrailingZeros();
            return Math.abs((long) value.scale()) <= LONGEST_PLAIN_SCALE ? value.toPlainString() : value.toString();
        } catch (NumberFormatException | ArithmeticException exponentTooLarge) {
            return number;
        }
    }

    private static @Nullable String textOf(Value value) {
        if (value.kind() == Kind.MISSING || value.text().isBlank()) {
            return null;
        }
        return value.kind() == Kind.NUMBER ? plainNumber(value.text()) : value.text();
    }

    private static void appendQuoted(StringBuilder json, String text) {
        json.append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        json.append('"');
    }
}
