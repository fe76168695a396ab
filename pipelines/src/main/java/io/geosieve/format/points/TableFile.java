package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.format.points.bytes.Content;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;
import io.geosieve.format.points.csv.CsvRecord;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.write.SafeText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a CSV file that is small enough for every member to hold. Any bad row fails it, since a join would miss that row. */
public final class TableFile {
    private static final int HEAP_PER_BYTE = 64;
    private static final int MOST_BYTES = 128 << 20;
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt|totaal|totale):?");
    private static final Pattern UNIT = Pattern.compile("\\(.*\\)|\\[.*]");

    private final String name;
    private final Head head;
    private final List<String> given;
    private final Consumer<String> warnings;

    private TableFile(String name, Head head, List<String> given, Consumer<String> warnings) {
        this.name = name;
        this.head = head;
        this.given = given;
        this.warnings = warnings;
    }

    /** The names of the columns, then the rows. Of the options, the columns, the separator and the encoding count. */
    public static List<List<String>> read(Path file, String shownName, ReadOptions options, Consumer<String> warnings) {
        String name = SafeText.forTerminal(shownName);
        Head head = load(file, name, options);
        return new TableFile(name, head, options.columns(), warnings)
                .read(CsvRows.of(head, options.separator()).stream()
                        .max(Comparator.comparingInt(rows -> rows.evenness(rows.headerByShape())))
                        .orElseThrow());
    }

    private List<List<String>> read(CsvRows first) {
        int header = header(first);
        List<String> names = header < 0 || !given.isEmpty() ? given : first.fields(header);
        checkNames(names);
        if (header > 0) {
            warnings.accept(
                    CsvRows.titleWarning(name, line(first.rows().get(header).start())));
        }
        List<List<String>> rows = new ArrayList<>();
        CsvRecord record = new CsvRecord(first.syntax());
        byte[] bytes = head.bytes();
        int at = first.rows().isEmpty()
                ? bytes.length
                : first.rows().get(Math.max(header, 0)).start();
        while (at < bytes.length) {
            int end = record.split(bytes, at, bytes.length);
            List<String> fields = record.fields();
            if (record.isUnclosed()) {
                throw new InputException(name + ", line " + line(at) + ": a quote is not closed.");
            }
            if (!fields.stream().allMatch(String::isEmpty) && !areSame(fields, names)) {
                rows.add(fitted(fields, names.size(), at));
            }
            at = Lines.after(bytes, end, bytes.length);
        }
        dropUnitsAndTotal(rows);
        rows.add(0, names);
        return rows;
    }

    /** Where the user names the columns, only a row of those names is a header. */
    private int header(CsvRows first) {
        if (given.isEmpty()) {
            return first.headerByShape();
        }
        return IntStream.range(0, first.rows().size())
                .filter(row -> areSame(first.fields(row), given))
                .findFirst()
                .orElse(-1);
    }

    private static boolean areSame(List<String> fields, List<String> names) {
        return fields.size() == names.size()
                && IntStream.range(0, names.size()).allMatch(i -> fields.get(i).equalsIgnoreCase(names.get(i)));
    }

    private void checkNames(List<String> names) {
        if (names.isEmpty()) {
            throw new InputException(name + " is empty.");
        }
        Set<String> seen = new HashSet<>();
        if (!names.stream().allMatch(column -> column.isEmpty() || seen.add(column.toLowerCase(Locale.ROOT)))) {
            throw new InputException(name + ": two columns have the same name. Rename one.");
        }
    }

    private List<String> fitted(List<String> fields, int width, int start) {
        if (fields.size() < width || !fields.stream().skip(width).allMatch(String::isEmpty)) {
            throw new InputException(
                    name + ", line " + line(start) + ": " + fields.size() + " fields, but the table has " + width
                            + " columns. A field that holds the separator needs quotes.");
        }
        return fields.subList(0, width);
    }

    /** Either row would make a column of numbers one of texts. */
    private void dropUnitsAndTotal(List<List<String>> rows) {
        if (rows.size() > 2 && isTotal(rows.get(rows.size() - 1), rows.subList(0, rows.size() - 1))) {
            warn("last", "a total", rows.remove(rows.size() - 1));
        }
        if (rows.size() > 1 && isUnits(rows.get(0), rows.subList(1, rows.size()))) {
            warn("first", "units", rows.remove(0));
        }
    }

    private static boolean isTotal(List<String> row, List<List<String>> others) {
        return TOTAL.matcher(row.get(0)).matches()
                && row.stream().skip(1).allMatch(text -> text.isEmpty() || Numbers.isNumber(text))
                && others.stream()
                        .noneMatch(other -> TOTAL.matcher(other.get(0)).matches());
    }

    /** A row with a key is data, even with a word such as "unlimited" where the others have numbers. */
    private static boolean isUnits(List<String> row, List<List<String>> others) {
        return (row.get(0).isEmpty() || UNIT.matcher(row.get(0)).matches())
                && row.stream().noneMatch(Numbers::isNumber)
                && IntStream.range(0, row.size())
                        .anyMatch(column -> !Numbers.isMissing(row.get(column))
                                && others.stream()
                                        .map(other -> other.get(column))
                                        .filter(text -> !Numbers.isMissing(text))
                                        .map(Numbers::isNumber)
                                        .reduce(Boolean::logicalAnd)
                                        .orElse(false));
    }

    private void warn(String which, String meaning, List<String> row) {
        warnings.accept(
                name + ": the " + which + " row was skipped as " + meaning + ": " + Excerpt.of(String.join(",", row)));
    }

    private long line(int start) {
        return 1L + Lines.count(head.bytes(), head.from(), start);
    }

    private static Head load(Path file, String name, ReadOptions options) {
        int most = (int) Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE);
        try {
            Content content = new Origin(file, InputStream.nullInputStream(), options.encoding()).open();
            boolean parquet = content.isParquet();
            try (InputStream in = content.text()) {
                byte[] bytes = in.readNBytes(most + 1);
                if (bytes.length > most) {
                    throw new InputException(String.format(
                            Locale.ROOT,
                            "%s: a table may have %,d bytes with this heap. Give it more memory with JAVA_OPTS=-Xmx...",
                            name,
                            most));
                }
                Head head = Head.of(bytes, true);
                if (parquet || head.isJson() || Words.contains(bytes, 0, bytes.length, Words.repeat(0))) {
                    throw new InputException(name + ": a table must be CSV.");
                }
                return head;
            }
        } catch (IOException e) {
            throw Origin.unreadable(name, e);
        }
    }
}
