package io.geosieve.format.points;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.geosieve.data.Batch;
import io.geosieve.error.InputException;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.csv.CsvScanner;
import io.geosieve.format.points.csv.CsvShape;
import io.geosieve.format.points.csv.CsvSyntax;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.Times;
import io.geosieve.format.points.json.JsonFields;
import io.geosieve.format.points.json.JsonScanner;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.RecordScanner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares the byte-level parsers with libraries, on any input. The property tests and the fuzzer share it. */
final class Oracles {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern ISO = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d.*");
    private static final Pattern RFC_4180 =
            Pattern.compile("(?:(?:\"(?:[^\"]|\"\")*+\"|[^\",\r\n]*+)(?:[,\r\n]|\\z))*+");
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final Columns JSON_COLUMNS =
            new Columns(List.of("lon", "p.lat", "v.1"), 0, 1, -1, -1, -1, -1, -1, List.of(), -1, List.of(2), List.of());

    private Oracles() {}

    static void number(String text) {
        byte[] padded = (text + (text.length() % 8 == 0 ? "1" : ",").repeat(32)).getBytes(StandardCharsets.UTF_8);
        double number = Numbers.PLAIN.parse(padded, 0, padded.length - 32);
        require(Double.compare(number, Numbers.PLAIN.parse(text)) == 0, text);
        if (NUMBER.matcher(text).matches() && text.length() < 1000) {
            double expected = Double.parseDouble(text);
            require(Double.compare(number, Double.isFinite(expected) ? expected : Numbers.UNREADABLE) == 0, text);
        }
    }

    static void time(String text, Times times, ZoneId zone) {
        long time = times.parse(text);
        require(!Times.isTime(time) || Times.checked(time) == time, text);
        if (ISO.matcher(text).matches()
                && !text.startsWith("0000")
                && !text.matches(".*(\\.(\\D.*)?|[-+]\\d\\d:\\d\\d:\\d\\d)")) {
            try {
                boolean local = !text.substring(10).matches(".*[-+Zz].*");
                Instant expected = local
                        ? LocalDateTime.parse(text).atZone(zone).toInstant()
                        : OffsetDateTime.parse(text).toInstant();
                require(time == Times.checked(expected.toEpochMilli()), text);
            } catch (DateTimeException e) {
                require(
                        !text.matches("[-\\d]{10}T[:\\d]{8}") || !Times.isTime(time) || text.matches(".*(T24.*|:60)"),
                        text);
            }
        }
    }

    /** Where the text is valid CSV, the records' first three fields equal FastCSV's, however wide they are. */
    static void csv(String text) {
        byte[] bytes = (text + " ".repeat(32)).getBytes(StandardCharsets.UTF_8);
        Columns columns = new Columns(
                List.of("a", "b", "c", "d", "e"), 0, 1, -1, -1, -1, -1, -1, List.of(), -1, List.of(2), List.of());
        RecordScanner scanner = new CsvScanner(new CsvShape(new CsvSyntax((byte) ','), 5, false), columns);
        scanner.begin(new Span(bytes, 0, bytes.length - 32, 0, 0, 0));
        List<List<String>> records = new ArrayList<>();
        for (int at = 0; at < bytes.length - 32; ) {
            int next = scanner.scan(at);
            require(next == Lines.after(bytes, scanner.end(at), bytes.length - 32), text);
            records.add(IntStream.range(0, 3)
                    .mapToObj(i -> scanner.field(i).replace("\"\"", "\"").strip())
                    .toList());
            at = next;
        }
        if (RFC_4180.matcher(text).matches()) {
            List<List<String>> expected = new ArrayList<>();
            CsvReader.builder()
                    .skipEmptyLines(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .ofCsvRecord(text)
                    .forEach(row -> expected.add(IntStream.range(0, 3)
                            .mapToObj(i ->
                                    i < row.getFieldCount() ? row.getField(i).strip() : "")
                            .toList()));
            require(records.equals(expected), text);
        }
    }

    /** Each line is valid when Jackson finds it so, and has the fields of Jackson's tree. */
    static void jsonLines(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        RecordScanner scanner = new JsonScanner(JSON_COLUMNS, false);
        scanner.begin(new Span(bytes, 0, bytes.length, 0, 0, 0));
        for (int at = 0; at < bytes.length; ) {
            String line = Lines.text(bytes, at, scanner.end(at));
            at = scanner.scan(at);
            require(Objects.equals(scanner.fault(), JsonFields.visit(line, 0, (path, value) -> {})), line);
            JsonNode tree = tree(line);
            // Keys in capitals or with dots match more here than in a tree.
            if (tree.isObject()
                    && scanner.fault() != Fault.JSON_TOO_DEEP
                    && !line.matches("(?s).*([LOPTV]|\\\\u|[Aa]T|lA|oN|\"[pv]\\.).*")) {
                require(scanner.fault() == null, line);
                JsonNode second = tree.path("v").isArray()
                        ? tree.at("/v/1")
                        : tree.path("v").path("1");
                require(
                        same(scanner.field(0), tree.path("lon"))
                                && same(scanner.field(1), tree.path("p").path("lat"))
                                && same(scanner.field(2), second),
                        line);
            }
        }
    }

    /**
     * Records that are parsed while they are scanned give the same rows and rejects as when their fields are found
     * first, which is the way that the libraries check. A record at the very end of its array is always read that way.
     */
    static void rows(byte[] bytes, boolean json) {
        ReadOptions options = Reading.options()
                .columns(List.of("time", "lon", "lat", "v", "s"))
                .needsTime(true)
                .values(List.of("v"))
                .build();
        TextFormat format = json ? TextFormat.jsonLines(options) : TextFormat.csv(options);
        Rejects together = new Rejects(false, null);
        Rejects apart = new Rejects(false, null);
        Batch batch = new Batch(1);
        TextBlock block = TextBlock.of(Arrays.copyOf(bytes, bytes.length + 32), 0, bytes.length, 0, 0, 0);
        List<List<Object>> rows = read(format.newReader(together), block, batch, options);
        format.newReader(apart).frame(block, batch);
        long[] starts = Arrays.copyOf(batch.offset(), batch.size() + 1);
        starts[batch.size()] = bytes.length;
        PointReader reader = format.newReader(apart);
        List<List<Object>> expected = new ArrayList<>();
        for (int i = 0; i < starts.length - 1; i++) {
            int end = (int) starts[i + 1];
            while (end > starts[i] && Lines.isBreak(bytes[end - 1])) {
                end--;
            }
            byte[] record = Arrays.copyOfRange(bytes, (int) starts[i], end);
            expected.addAll(read(reader, TextBlock.of(record, 0, record.length, i, 0, starts[i]), batch, options));
        }
        require(
                rows.equals(expected) && together.counts().equals(apart.counts()),
                new String(bytes, StandardCharsets.UTF_8));
    }

    private static List<List<Object>> read(PointReader reader, Block block, Batch batch, ReadOptions options) {
        reader.readAll(block, batch);
        try {
            reader.finish();
        } catch (InputException e) {
            require(e.getMessage().contains("second header"), e.getMessage());
        }
        return Reading.rows(batch, options);
    }

    private static JsonNode tree(String line) {
        try {
            return JSON.readTree(line);
        } catch (IOException e) {
            return JSON.missingNode();
        }
    }

    private static boolean same(String field, JsonNode node) {
        if (node.isNumber()) {
            return field.contains("INF")
                    || Double.compare(Double.parseDouble(field) + 0.0, node.doubleValue() + 0.0) == 0;
        }
        return field.equals(node.isContainerNode() ? JsonFields.NESTED : node.isNull() ? "" : node.asText());
    }

    private static void require(boolean agrees, String input) {
        if (!agrees) {
            throw new AssertionError("disagrees with its oracle on: " + input);
        }
    }
}
