package io.geosieve.node.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.geosieve.model.Spelled;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The records in a body: flat JSON objects, alone, in an array or a line each; or CSV, with a header or in the stream's order. */
final class PostedRecords {
    private static final List<String> ROLES = List.of("lon", "lat", "time");

    private final String body;
    private final List<String> declared;
    private final Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** A stream that declares no columns takes any. */
    PostedRecords(String body, List<String> declared) {
        this.body = body;
        this.declared = declared;
        known.addAll(declared);
        known.addAll(ROLES);
    }

    /** Throws at the first record that is malformed. Whether its values are usable is for the stream to judge. */
    void forEach(Consumer<Map<String, @Nullable Object>> receiver) {
        String text = body.stripLeading();
        try {
            if (text.startsWith("{") || text.startsWith("[")) {
                readJson(receiver);
            } else {
                readCsv(receiver);
            }
        } catch (JsonProcessingException e) {
            throw HttpBodies.badJson(e);
        } catch (CsvParseException | IOException e) {
            throw HttpFailure.bad("the body is not valid CSV: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    static @Nullable Object scalar(JsonNode value, String what) {
        if (value.isContainerNode()) {
            throw HttpFailure.bad(what + " must be text, a number, true, false or null");
        }
        if (value.isIntegralNumber()) {
            return value.canConvertToLong() ? (Object) value.longValue() : value.asText();
        }
        if (value.isNumber()) {
            return value.doubleValue();
        }
        return value.isBoolean() ? (Object) value.booleanValue() : value.textValue();
    }

    private void readJson(Consumer<Map<String, @Nullable Object>> receiver) throws IOException {
        try (JsonParser json = HttpBodies.JSON.createParser(body)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
                    continue;
                }
                String place = "line " + json.currentTokenLocation().getLineNr() + ": ";
                if (token != JsonToken.START_OBJECT) {
                    throw HttpFailure.bad(place + "a record must be a JSON object");
                }
                Map<String, @Nullable Object> record = new LinkedHashMap<>();
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    record.put(checked(name, place), nextValue(json, place + "the value of " + name));
                }
                receiver.accept(record);
            }
        }
    }

    /** A decimal keeps its spelling, as it does in a file. */
    private static @Nullable Object nextValue(JsonParser json, String what) throws IOException {
        return json.nextToken() == JsonToken.VALUE_NUMBER_FLOAT
                        && json.getText().contains(".")
                        && Double.isFinite(json.getDoubleValue())
                ? new Spelled(json.getDoubleValue(), json.getText(), false)
                : scalar(HttpBodies.JSON.readTree(json), what);
    }

    private void readCsv(Consumer<Map<String, @Nullable Object>> receiver) throws IOException {
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .ofCsvRecord(body)) {
            List<String> names = null;
            for (CsvRecord line : csv) {
                if (line.getFieldCount() == 1 && line.getField(0).isBlank()) {
                    continue;
                }
                String place = "line " + line.getStartingLineNumber() + ": ";
                if (names == null && isHeader(line.getFields())) {
                    names = line.getFields().stream()
                            .map(name -> checked(name.strip(), place))
                            .toList();
                    if (names.stream()
                                    .map(name -> name.toLowerCase(Locale.ROOT))
                                    .distinct()
                                    .count()
                            < names.size()) {
                        throw HttpFailure.bad(place + "the header has a column twice");
                    }
                    continue;
                }
                names = Objects.requireNonNullElse(names, declared);
                // As under a title, or where files were joined. The first field spares the usual line the whole test.
                if (!declared.isEmpty() && isKnown(line.getField(0).strip()) && isHeader(line.getFields())) {
                    if (!String.join(",", names)
                            .equalsIgnoreCase(
                                    line.getFields().stream().map(String::strip).collect(Collectors.joining(",")))) {
                        throw HttpFailure.bad(
                                place + "this header has other columns than the lines before it, which were read as "
                                        + String.join(", ", names) + ". Make it the first line of a body");
                    }
                    continue;
                }
                if (line.getFieldCount() != names.size()) {
                    throw HttpFailure.bad(place + "there are " + line.getFieldCount() + " fields for the "
                            + names.size() + " columns " + String.join(", ", names)
                            + ". Commas must separate them; geosieve send reads other forms");
                }
                Map<String, @Nullable Object> record = new LinkedHashMap<>();
                for (int i = 0; i < names.size(); i++) {
                    record.put(
                            names.get(i),
                            line.getField(i).isEmpty() ? null : new Spelled(line.getField(i), null, false));
                }
                receiver.accept(record);
            }
        }
    }

    /** By most of its fields, so that one mistyped name is an error, and one value that reads like a name is not. */
    private boolean isHeader(List<String> fields) {
        int names = 0;
        for (String field : fields) {
            names += isKnown(field.strip()) ? 1 : 0;
        }
        return 2 * names > fields.size();
    }

    private boolean isKnown(String name) {
        return declared.isEmpty() || known.contains(name);
    }

    private String checked(String name, String place) {
        if (!isKnown(name)) {
            throw HttpFailure.bad(place + "the stream has no column \"" + name + "\". The columns are "
                    + String.join(", ", declared));
        }
        return name;
    }
}
