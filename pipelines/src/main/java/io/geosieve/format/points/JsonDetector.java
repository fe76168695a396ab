package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.format.points.bytes.Framing;
import io.geosieve.format.points.bytes.Limits;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.json.JsonDocumentStream;
import io.geosieve.format.points.json.JsonFields;
import io.geosieve.format.points.json.JsonOutline;
import io.geosieve.format.points.json.JsonScanner;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.write.SafeText;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds how JSON holds its records, and which fields they have. */
final class JsonDetector {
    private static final int RECORDS = 500;
    private static final int FIRST_LINES = 10;
    private static final int MAX_NAMES = 2000;
    private static final int MAX_PATH = 500;

    private final String name;
    private final Head head;
    private final ReadOptions options;

    /** The records start at a byte, and are lines unless there is a way to rewrite them. */
    private record Reading(int start, @Nullable UnaryOperator<InputStream> rewrite, Map<String, String> examples) {}

    JsonDetector(String name, Head head, ReadOptions options) {
        this.name = name;
        this.head = head;
        this.options = options;
    }

    /** Whether the text is JSON, perhaps after comments, or JSON Lines with a broken first line. */
    boolean applies() {
        List<String> lines = firstLines();
        return head.startsJson(opening())
                || 2 * lines.stream().filter(line -> line.startsWith("{\"")).count() >= Math.max(lines.size(), 1);
    }

    private int opening() {
        byte[] bytes = head.bytes();
        int at = head.firstVisible(head.from());
        while (at < bytes.length && (bytes[at] == '/' || bytes[at] == '#')) {
            at = head.firstVisible(Lines.end(bytes, at, bytes.length));
        }
        return at;
    }

    private List<String> firstLines() {
        return lines(new Span(head.bytes(), head.from(), head.bytes().length, 0, 0, 0), FIRST_LINES);
    }

    private static List<String> lines(Span span, int most) {
        List<String> lines = new ArrayList<>();
        for (int at = span.from(); at < span.to() && lines.size() < most; at++) {
            int end = Lines.end(span.bytes(), at, span.to());
            String line = Lines.text(span.bytes(), at, end);
            if (!line.isBlank()) {
                lines.add(line);
            }
            at = end;
        }
        return lines;
    }

    TextPlan plan(Path file) {
        int opening = opening();
        boolean opens = head.startsJson(opening);
        if (opens && head.bytes()[opening] == '[') {
            return plan(file, document(opening + 1, 0), null);
        }
        String text = opens
                ? new String(head.bytes(), opening, head.bytes().length - opening, StandardCharsets.ISO_8859_1)
                : "";
        JsonOutline outline = JsonOutline.of(text);
        for (JsonOutline.Array array : outline.alone() ? outline.arrays() : List.<JsonOutline.Array>of()) {
            int start = opening + array.start();
            Reading wrapped = document(start, array.depth());
            List<String> names = List.copyOf(wrapped.examples().keySet());
            List<String> position = finder(wrapped).positionCandidates().stream()
                    .map(names::get)
                    .toList();
            if (array.features() || !position.isEmpty()) {
                JsonTail tail = new JsonTail(
                        SafeText.forTerminal(name), position, outline.crs() != null || options.crs() != null);
                return plan(
                        file,
                        new Reading(
                                start,
                                in -> new JsonDocumentStream(in, array.depth(), tail::check),
                                wrapped.examples()),
                        outline.crs());
            }
        }
        boolean inLines = !opens
                || firstLines().stream()
                        .anyMatch(line -> line.strip().matches("(?s)\\{.*},?") && !line.startsWith("  "));
        return plan(
                file,
                inLines ? reading(head.from(), null) : document(opening, JsonDocumentStream.NO_ARRAY),
                outline.crs());
    }

    private TextPlan plan(Path file, Reading reading, @Nullable String crs) {
        int first = head.firstVisible(reading.start());
        boolean emptyArray = first < head.bytes().length && head.bytes()[first] == ']';
        if (reading.examples().isEmpty() && !emptyArray) {
            throw new InputException(SafeText.forTerminal(name)
                    + ": no JSON record with fields was found at its start. A record is an object of up to "
                    + Limits.JSON_DEPTH + " levels.");
        }
        FolderColumns folders = reading.examples().isEmpty()
                ? FolderColumns.NONE
                : FolderColumns.of(file, List.copyOf(reading.examples().keySet()));
        Columns columns = reading.examples().isEmpty()
                ? ColumnFinder.unseen(name, options)
                : finder(reading).find(folders);
        long firstLine = 1L + Lines.count(head.bytes(), head.from(), reading.start());
        boolean document = reading.rewrite() != null;
        return new TextPlan(
                reading.start(),
                firstLine,
                Framing.LINES,
                reading.rewrite(),
                columns,
                folders.scanners(columns, own -> new JsonScanner(own, document)),
                Conventions.Marks.POINT_ONLY,
                crs);
    }

    private Reading document(int start, int wrappers) {
        return reading(start, in -> new JsonDocumentStream(in, wrappers, rest -> {}));
    }

    private Reading reading(int start, @Nullable UnaryOperator<InputStream> rewrite) {
        Map<String, String> examples = new LinkedHashMap<>();
        Set<String> folded = new HashSet<>();
        for (String line : lines(head.records(start, rewrite), RECORDS)) {
            Map<String, String> fields = new LinkedHashMap<>();
            if (JsonFields.visit(line, MAX_PATH, (path, text) -> keep(fields, path, text)) == null) {
                fields.forEach((path, text) -> {
                    // A key in another case is the same column, unless one record has both.
                    if (examples.containsKey(path)
                            || (examples.size() < MAX_NAMES
                                    && (folded.add(path.toLowerCase(Locale.ROOT))
                                            || fields.keySet().stream()
                                                            .filter(path::equalsIgnoreCase)
                                                            .count()
                                                    > 1))) {
                        examples.merge(path, text, (old, next) -> old.isEmpty() ? next : old);
                    }
                });
            }
        }
        if (!examples.isEmpty()) {
            options.columns().forEach(path -> examples.putIfAbsent(path, ""));
        }
        return new Reading(start, rewrite, examples);
    }

    private static void keep(Map<String, String> fields, String path, String text) {
        if (!text.equals(JsonFields.NESTED) && fields.size() < MAX_NAMES) {
            fields.put(path, text);
        }
    }

    private ColumnFinder finder(Reading reading) {
        List<String> names = List.copyOf(reading.examples().keySet());
        return new ColumnFinder(
                name, names, true, options, column -> reading.examples().getOrDefault(names.get(column), ""));
    }
}
