package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.csv.CsvScanner;
import io.geosieve.format.points.csv.CsvShape;
import io.geosieve.format.points.csv.CsvSyntax;
import io.geosieve.format.points.field.Angles;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.field.NumberPair;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.WktPoint;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.write.SafeText;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the separator and the header of delimited text. */
final class CsvDetector {
    private static final int HEADER_ROWS = 100;
    private static final int EXAMPLE_ROWS = 50;

    private final String name;
    private final Head head;
    private final ReadOptions options;
    private final Consumer<String> warnings;

    /** What speaks for a header, from least to most. */
    private enum Evidence {
        SHAPE,
        NAMES,
        NAMES_AND_POSITION
    }

    /** One way to read the text. {@code header} is -1 where it has none. */
    private record Reading(CsvRows rows, int header, List<String> names, Evidence evidence, int score) {
        CsvRows data() {
            return rows.from(header + 1);
        }
    }

    CsvDetector(String name, Head head, ReadOptions options, Consumer<String> warnings) {
        this.name = name;
        this.head = head;
        this.options = options;
        this.warnings = warnings;
    }

    TextPlan plan(Path file) {
        Reading best = CsvRows.of(head, options.separator()).stream()
                .map(rows -> options.columns().isEmpty() ? withHeader(rows) : withGivenNames(rows))
                .max(Comparator.comparing(Reading::evidence).thenComparingInt(Reading::score))
                .orElseThrow();
        CsvRows data = best.data();
        List<String> names = options.columns().isEmpty() ? checkedNames(best) : best.names();
        FolderColumns folders = FolderColumns.of(file, names);
        Columns columns = finder(names, data).find(folders);
        int start = best.header() < 0
                ? head.from()
                : best.rows().rows().get(best.header()).next();
        long firstLine = 1L + Lines.count(head.bytes(), head.from(), start);
        if (best.header() > 0) {
            warnings.accept(CsvRows.titleWarning(name, firstLine - 1));
        }
        if (columns.lonSide() == Columns.NONE) {
            warnOfHemisphere(columns, columns.lon(), "W", data);
            warnOfHemisphere(columns, columns.lat(), "S", data);
        }
        int named = names.size();
        CsvSyntax syntax = data.syntax();
        CsvShape shape =
                new CsvShape(syntax, Math.max(named, data.usualWidth()), Numbers.isNumber(example(data, named - 1)));
        Conventions.Marks marks = syntax.separator() == ',' ? Conventions.Marks.POINT_LIKELY : Conventions.Marks.EITHER;
        return new TextPlan(
                start,
                firstLine,
                syntax,
                null,
                columns,
                folders.scanners(columns, own -> new CsvScanner(shape, own)),
                marks,
                null);
    }

    private Reading withGivenNames(CsvRows rows) {
        List<String> given = options.columns();
        int fitting = (int) rows.rows().stream()
                .filter(row -> row.fields().size() == given.size())
                .count();
        // A header lacks a name where the rows begin with theirs, or have a field at their end that it forgot.
        boolean replaced = rows.rows().size() > 1
                && !hasNumber(rows.fields(0))
                && hasNumber(rows.fields(1))
                && (rows.fields(0).size() == given.size()
                        || (given.size() > 2 && rows.fields(0).size() == given.size() - 1))
                && !rows.fields(0).contains("");
        return new Reading(
                rows,
                replaced ? 0 : -1,
                given,
                Evidence.SHAPE,
                fitting * CsvRows.MOST + Math.min(rows.usualWidth(), CsvRows.MOST - 1));
    }

    /** A title may mention longitude and latitude too, so the header is the last such row before the first position. */
    private Reading withHeader(CsvRows rows) {
        int header = -1;
        List<Integer> position = List.of();
        for (int i = 0; i < Math.min(rows.rows().size(), HEADER_ROWS); i++) {
            List<String> fields = rows.fields(i);
            if (header >= 0 && holdsPosition(fields, position)) {
                return byNames(rows, header, Evidence.NAMES_AND_POSITION);
            }
            List<Integer> found = fields.stream().anyMatch(WktPoint::isMeant)
                    ? List.of()
                    : finder(fields, rows.from(i + 1)).positionCandidates();
            if (!found.isEmpty() && (header < 0 || !isBelowHeader(fields, rows.fields(header)))) {
                header = i;
                position = found;
            }
        }
        // Where no position is needed, a row of data may just happen to say North and East.
        if (header >= 0 && (options.needsPosition() || hasUsualPair(rows.fields(header)))) {
            return byNames(rows, header, Evidence.NAMES);
        }
        header = rows.headerByShape();
        return new Reading(
                rows, header, header < 0 ? List.of() : rows.fields(header), Evidence.SHAPE, rows.evenness(header));
    }

    private static Reading byNames(CsvRows rows, int header, Evidence evidence) {
        List<String> names = rows.fields(header);
        boolean fits = rows.from(header).usualWidth() == names.size() && names.size() > 1;
        return new Reading(
                rows, header, names, evidence, (fits ? CsvRows.MOST : 0) + Math.min(names.size(), CsvRows.MOST - 1));
    }

    /** The header's names, with an empty one in front if the rows begin with names of their own. */
    private List<String> checkedNames(Reading reading) {
        List<String> names = reading.names();
        List<Integer> position = finder(names, reading.data()).positionCandidates();
        // Names are matched without their punctuation, and so also through the zero bytes of UTF-16.
        if (position.isEmpty()
                || position.stream().allMatch(column -> names.get(column).contains("\0"))) {
            refuseNonHeader(names);
        }
        String input = SafeText.forTerminal(name);
        return switch (RowNames.judge(head.bytes(), names.size(), position, reading.data())) {
            case ABSENT -> names;
            case PRESENT -> {
                warnings.accept(
                        input
                                + ": the rows have one field more than the header. Their first is taken as a row name, as R writes it.");
                yield Stream.concat(Stream.of(""), names.stream()).toList();
            }
            case UNCLEAR ->
                throw new UsageException(input
                        + ": the rows have one field more than the header, which may be their first or their last."
                        + " Name all " + (names.size() + 1) + " with --columns, as in --columns 'row,"
                        + Excerpt.of(String.join(",", names)) + "'.");
        };
    }

    /** A row of units such as degrees_east, or a record without its position, can pass for a header too. */
    private boolean isBelowHeader(List<String> fields, List<String> header) {
        return fields.size() == header.size()
                && !hasUsualPair(fields)
                && countNames(header) >= countNames(fields) + (hasUsualPair(header) ? 0 : 1);
    }

    private boolean hasUsualPair(List<String> names) {
        return new ColumnFinder(name, names, false, options, column -> "").hasUsualPair();
    }

    private static long countNames(List<String> fields) {
        return fields.stream()
                .filter(text -> !Numbers.isMissing(text)
                        && !Numbers.isNumber(text)
                        && text.chars().anyMatch(Character::isLetter))
                .count();
    }

    /** Beside one coordinate alone, W or S may as well be a heading, so it is not read. */
    private void warnOfHemisphere(Columns columns, int column, String negative, CsvRows data) {
        boolean apart = column != Columns.NONE
                && data.rows().stream()
                        .map(CsvRows.Row::fields)
                        .anyMatch(fields -> column + 1 < fields.size()
                                && fields.get(column + 1).equals(negative)
                                && !fields.get(column).startsWith("-"));
        if (apart && column + 1 < columns.names().size()) {
            warnings.accept(
                    SafeText.forTerminal(name + ": column " + columns.names().get(column + 1) + " holds "
                            + negative + ", but is not read. If it is the hemisphere of "
                            + columns.names().get(column)
                            + ", write the two in one field, as in 73.98 " + negative + "."));
        }
    }

    private ColumnFinder finder(List<String> names, CsvRows data) {
        return new ColumnFinder(name, names, false, options, column -> example(data, column));
    }

    /** A column's first point if it has one, else its first field that is not missing. */
    private static String example(CsvRows data, int column) {
        List<String> fields = column < 0 ? List.of() : data.column(column);
        return fields.stream()
                .filter(text -> !Numbers.isMissing(text))
                .limit(EXAMPLE_ROWS)
                .reduce((first, later) -> !WktPoint.isMeant(first) && WktPoint.isMeant(later) ? later : first)
                .orElse("");
    }

    private static boolean holdsPosition(List<String> fields, List<Integer> columns) {
        long found = columns.stream()
                .filter(i -> i < fields.size() && isPosition(fields.get(i)))
                .count();
        return found >= Math.min(2, columns.size());
    }

    private static boolean isPosition(String text) {
        return Numbers.isNumber(text)
                || WktPoint.isMeant(text)
                || NumberPair.isOne(text)
                || Double.isFinite(Angles.parse(text, true))
                || Double.isFinite(Angles.parse(text, false));
    }

    private static boolean hasNumber(List<String> fields) {
        return fields.stream().anyMatch(CsvDetector::isPosition);
    }

    private void refuseNonHeader(List<String> fields) {
        String row = String.join(",", fields);
        String input = SafeText.forTerminal(name);
        if (row.startsWith("<") || row.chars().filter(c -> c < '\t').count() > row.length() / 20) {
            throw new InputException(input
                    + (row.startsWith("<")
                            ? ": this is XML or HTML. Convert GPX or KML points to CSV, for example with ogr2ogr."
                            : ": this is not CSV, JSON or Parquet. If it is text, check --encoding."));
        }
        if (fields.stream().filter(CsvDetector::isPosition).count() >= 2) {
            throw new UsageException(input + ": there is no header; the first row is " + Excerpt.of(row) + ". Name its "
                    + fields.size() + " columns with --columns, such as --columns id,time,lon,lat.");
        }
        if (fields.size() == 1 && row.contains(" ") && options.separator() == null) {
            throw new UsageException(input + ": no comma, semicolon, tab or pipe separates the columns in \""
                    + Excerpt.of(row) + "\". Give --separator.");
        }
    }
}
