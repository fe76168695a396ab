package io.geosieve.bench;

import io.geosieve.data.Column;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a benchmark prints: a table for people, then one line of JSON for programs. */
final class Figures {
    private final List<String> headings;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final Map<String, @Nullable Object> keys = new LinkedHashMap<>();

    Figures(String... headings) {
        this.headings = List.of(headings);
    }

    /** Cells are String, Long, Double or null. */
    void row(@Nullable Object... cells) {
        rows.add(Arrays.asList(cells));
    }

    /** A figure of the JSON line; null if it was not measured. */
    void put(String key, @Nullable Object value) {
        keys.put(key, value);
    }

    /** A row of a table of figures and values, and its key. It is also told at once, since a run is long. */
    void report(String figure, String key, double value) {
        System.err.printf(Locale.ROOT, "%s: %,.3f%n", figure, value);
        row(figure, value);
        put(key, value);
    }

    void printTable() {
        print(OutputFormat.TABLE, headings, rows, new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
    }

    void print() {
        printTable();
        Writer out = new OutputStreamWriter(System.out, StandardCharsets.UTF_8);
        print(OutputFormat.JSONL, List.copyOf(keys.keySet()), List.of(new ArrayList<>(keys.values())), out);
    }

    private static void print(OutputFormat format, List<String> names, List<List<@Nullable Object>> rows, Writer out) {
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(i -> new Column(
                        names.get(i),
                        rows.stream().anyMatch(row -> row.get(i) instanceof Number)
                                ? Column.Type.NUMBER
                                : Column.Type.TEXT))
                .toList();
        RowWriter writer = format.open(out, columns, List.of());
        rows.forEach(writer::write);
        writer.finish();
    }
}
