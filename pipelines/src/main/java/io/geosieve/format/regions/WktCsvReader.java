package io.geosieve.format.regions;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads delimited text with a column of WKT. The first geometries settle the layout: the separator is the one that leaves
 * a geometry whole in its field, and the header is the fullest row above them.
 */
final class WktCsvReader {
    /** The comma is last, because WKT has commas of its own. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    private static final int SAMPLE_ROWS = 1000;
    private static final Set<String> USUAL_COLUMNS = Set.of("wkt", "geometry", "geom", "the_geom", "shape");

    /** The right separator finds a geometry soonest, and splits the rows above it, and then its own, the most. */
    private static final Comparator<List<Row>> BEST_FIRST = Comparator.<List<Row>>comparingLong(
                    rows -> rows.get(rows.size() - 1).line())
            .thenComparingLong(rows -> -rows.stream()
                    .limit(rows.size() - 1L)
                    .mapToLong(Row::filled)
                    .max()
                    .orElse(0))
            .thenComparingLong(rows -> -rows.get(rows.size() - 1).filled());

    /** Opens the text at its start. */
    interface Text {
        Reader open() throws IOException;
    }

    private record Row(long line, List<String> fields) {
        String field(int column) {
            return column < fields.size() ? fields.get(column) : "";
        }

        long filled() {
            return fields.stream().filter(field -> !field.isEmpty()).count();
        }
    }

    private final Text text;
    private final LayerDraft layer;
    private final char separator;

    private WktCsvReader(Text text, LayerDraft layer, char separator) {
        this.text = text;
        this.layer = layer;
        this.separator = separator;
    }

    static void read(Text text, LayerDraft layer) throws IOException {
        WktCsvReader best = null;
        List<Row> bestSample = List.of();
        for (char separator : SEPARATORS) {
            WktCsvReader reader = new WktCsvReader(text, layer, separator);
            List<Row> sample = reader.rowsUpToFirstArea();
            if (!sample.isEmpty() && (best == null || BEST_FIRST.compare(sample, bestSample) < 0)) {
                best = reader;
                bestSample = sample;
            }
        }
        if (best == null) {
            throw new BadRegions("no polygons found. Regions are read from GeoJSON, a Shapefile, KML,"
                    + " or CSV with a column of WKT such as POLYGON ((...)).");
        }
        best.readRows(bestSample);
    }

    /** Empty if this separator shows no polygon. */
    private List<Row> rowsUpToFirstArea() throws IOException {
        List<Row> rows = new ArrayList<>();
        try (CsvReader<CsvRecord> csv = open()) {
            for (Iterator<CsvRecord> records = csv.iterator(); records.hasNext() && rows.size() < SAMPLE_ROWS; ) {
                Row row = rowOf(records.next());
                rows.add(row);
                if (row.fields().stream().anyMatch(this::isArea)) {
                    return rows;
                }
            }
        } catch (CsvParseException e) {
            checkNotTooLong(e);
        }
        return List.of();
    }

    /** A geometry that is cut short counts too, so that it is reported and not taken for a title. */
    private boolean isArea(String field) {
        return WktShapes.isUsable(field, layer.keepsPaths())
                && (WktShapes.isGeometry(field) || unclosedBrackets(field) > 0);
    }

    private void readRows(List<Row> sample) throws IOException {
        Row first = sample.get(sample.size() - 1);
        List<Integer> areas = IntStream.range(0, first.fields().size())
                .filter(i -> isArea(first.field(i)))
                .boxed()
                .toList();
        Row header = header(sample, areas.get(0));
        int column = areas.stream()
                .filter(i -> USUAL_COLUMNS.contains(header.field(i).toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElse(areas.get(0));
        if (areas.size() > 1) {
            layer.notes()
                    .add("several columns hold polygons; " + BadRegions.quote(nameOf(header, column)) + " was read");
        }
        WktShapes shapes = new WktShapes(layer.limits(), layer.keepsPaths());
        try (CsvReader<CsvRecord> csv = open()) {
            for (CsvRecord record : csv) {
                Row row = rowOf(record);
                if (row.line() > header.line()
                        && row.filled() > 0
                        && !row.fields().equals(header.fields())) {
                    add(row, header, column, shapes);
                }
            }
        } catch (CsvParseException e) {
            checkNotTooLong(e);
            throw new BadRegions("not valid CSV: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    private static Row header(List<Row> sample, int column) {
        Row header = new Row(0, List.of());
        for (Row row : sample) {
            if (row.fields().stream().anyMatch(WktShapes::startsGeometry)) {
                break;
            }
            if (!Attributes.meansMissing(row.field(column)) && row.filled() > header.filled()) {
                header = row;
            }
        }
        return header;
    }

    private void add(Row row, Row header, int column, WktShapes shapes) {
        try {
            Attributes properties = new Attributes();
            for (int i = 0; i < Math.max(row.fields().size(), header.fields().size()); i++) {
                if (i != column && !row.field(i).isEmpty()) {
                    checkInsideHeader(row, header, i);
                    properties.putText(nameOf(header, i), row.field(i));
                } else if (i != column && !header.field(i).isEmpty()) {
                    properties.putMissing(header.field(i));
                }
            }
            layer.add(
                    hasGeometry(row, column) ? shapes.read(row.field(column)) : new RegionShape(layer.limits()),
                    properties,
                    null);
        } catch (BadRegions e) {
            throw e.at("line " + row.line());
        }
    }

    private static void checkInsideHeader(Row row, Row header, int column) {
        if (!header.fields().isEmpty() && column >= header.fields().size()) {
            throw new BadRegions("the field " + BadRegions.quote(row.field(column))
                    + " has no column in the header. Put quotes around values that contain the separator.");
        }
    }

    /** Words alone, such as NULL or the Total of a last row, are no geometry. Anything more must be a sound one. */
    private static boolean hasGeometry(Row row, int column) {
        return row.field(column).chars().anyMatch(c -> c == '(' || Character.isDigit(c));
    }

    private static String nameOf(Row header, int column) {
        return header.field(column).isEmpty() ? "column" + (column + 1) : header.field(column);
    }

    /** Rejoins WKT that was written without quotes, and so was split at its own commas or after its SRID. */
    private Row rowOf(CsvRecord record) {
        List<String> fields = new ArrayList<>();
        for (Iterator<String> parts = record.getFields().iterator(); parts.hasNext(); ) {
            String part = parts.next().strip();
            if (separator == ';'
                    && part.regionMatches(true, 0, "SRID=", 0, 5)
                    && part.indexOf(';') < 0
                    && parts.hasNext()) {
                part += ';' + parts.next();
            }
            StringBuilder field = new StringBuilder(part);
            int open = separator == ',' && WktShapes.startsGeometry(part) ? unclosedBrackets(part) : 0;
            while (open > 0 && parts.hasNext()) {
                part = parts.next();
                open += unclosedBrackets(part);
                field.append(',').append(part);
            }
            fields.add(field.toString());
        }
        return new Row(record.getStartingLineNumber(), fields);
    }

    private static int unclosedBrackets(String text) {
        int open = 0;
        for (int i = 0; i < text.length(); i++) {
            open += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
        }
        return open;
    }

    private CsvReader<CsvRecord> open() throws IOException {
        int chars = layer.limits().textChars();
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .maxBufferSize(chars)
                .build(
                        CsvRecordHandler.of(
                                limits -> limits.maxFields(layer.limits().featureVertices())
                                        .maxFieldSize(chars)
                                        .maxRecordSize(chars)),
                        text.open());
    }

    private void checkNotTooLong(CsvParseException e) {
        Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
        if (cause instanceof BadRegions limit) {
            throw limit;
        }
        if (String.valueOf(cause.getMessage()).contains("max")) {
            throw RegionLimits.exceeded(layer.limits().textChars(), "characters in one row");
        }
    }
}
