package io.geosieve.format.points;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;
import io.geosieve.format.points.csv.CsvRecord;
import io.geosieve.format.points.csv.CsvSyntax;
import io.geosieve.format.points.field.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first records of a text that are not blank, as one separator splits them. */
record CsvRows(CsvSyntax syntax, List<Row> rows) {
    static final int MOST = 200;

    private static final String OTHER_SEPARATORS = ";\t|";
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=(.)\"?\\1*");

    /** A record with its first byte and that of the next. */
    record Row(int start, int next, List<String> fields) {
        long filled() {
            return fields.stream().filter(field -> !field.isEmpty()).count();
        }
    }

    /** The text by the given separator, or else by each usual one that it holds. Excel's "sep=;" is no record. */
    static List<CsvRows> of(Head head, @Nullable String separator) {
        byte[] bytes = head.bytes();
        int firstEnd = Lines.end(bytes, head.from(), bytes.length);
        boolean announced =
                SEPARATOR_LINE.matcher(Lines.text(bytes, head.from(), firstEnd)).matches();
        int from = announced ? Lines.after(bytes, firstEnd, bytes.length) : head.from();
        IntStream present =
                OTHER_SEPARATORS.chars().filter(c -> Words.contains(bytes, from, bytes.length, Words.repeat(c)));
        return (separator == null ? IntStream.concat(IntStream.of(','), present) : separator.chars())
                .mapToObj(c -> split(new CsvSyntax((byte) c), bytes, from, head.to()))
                .toList();
    }

    private static CsvRows split(CsvSyntax syntax, byte[] bytes, int from, int to) {
        CsvRecord record = new CsvRecord(syntax);
        List<Row> rows = new ArrayList<>();
        for (int at = from; at < to && rows.size() < MOST; ) {
            Row row = new Row(at, Lines.after(bytes, record.split(bytes, at, to), to), record.fields());
            if (row.filled() > 0) {
                rows.add(row);
            }
            at = row.next();
        }
        return new CsvRows(syntax, rows);
    }

    /** The warning that there are rows above a header which ends at this line. */
    static String titleWarning(String name, long line) {
        return name + ": the header is on line " + line + "; the lines above it were skipped.";
    }

    List<String> fields(int row) {
        return rows.get(row).fields();
    }

    /** The rows from this one on. */
    CsvRows from(int row) {
        return new CsvRows(syntax, rows.subList(row, rows.size()));
    }

    /** The commonest number of fields. */
    int usualWidth() {
        Map<Integer, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
        rows.forEach(row -> counts.merge(row.fields().size(), 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /**
     * Where the header is if no name in it is known: the first row that reaches the last column in use. A title does
     * not, even where a spreadsheet has padded it with separators. It is -1 if there are no rows.
     */
    int headerByShape() {
        int used = usedWidth();
        return IntStream.range(0, rows.size())
                .filter(row -> !fields(row).get(0).endsWith(":")
                        && (filledWidth(fields(row)) >= used || lacksOneName(row, used)))
                .findFirst()
                .orElse(rows.isEmpty() ? -1 : 0);
    }

    /** Such a header is wrong, but the row of numbers below it would be a worse one. */
    private boolean lacksOneName(int row, int used) {
        return used > 2
                && rows.get(row).filled() == used - 1
                && row + 1 < rows.size()
                && fields(row + 1).stream().anyMatch(Numbers::isNumber);
    }

    /** The number of columns that the later rows mostly reach. */
    private int usedWidth() {
        List<Row> later = rows.subList(rows.size() / 2, rows.size());
        return later.stream()
                .mapToInt(row -> filledWidth(row.fields()))
                .sorted()
                .skip(later.size() / 2)
                .findFirst()
                .orElse(0);
    }

    private static int filledWidth(List<String> fields) {
        int width = fields.size();
        while (width > 0 && fields.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** How well the separator makes a table of the rows from the header on; the highest is the likeliest. */
    int evenness(int header) {
        int width = header < 0 ? 0 : fields(header).size();
        if (width < 2) {
            return Integer.MIN_VALUE;
        }
        int even = from(header).rows.stream()
                .mapToInt(row -> row.fields().size() == width ? 1 : -1)
                .sum();
        return even * MOST + Math.min(width, MOST - 1);
    }

    /** The first fields of a column, which are empty in short rows. */
    List<String> column(int column) {
        return rows.stream()
                .map(row -> column < row.fields().size() ? row.fields().get(column) : "")
                .toList();
    }
}
