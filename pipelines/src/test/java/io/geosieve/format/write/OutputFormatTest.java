package io.geosieve.format.write;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.geosieve.data.Column;
import io.geosieve.model.Feature;
import io.geosieve.model.GeometryValue;
import io.geosieve.model.RowCodec;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

class OutputFormatTest {
    private static final List<Column> COLUMNS =
            List.of(new Column("region", Column.Type.REGION), new Column("avg", Column.Type.NUMBER));

    private final List<Feature> features = new ArrayList<>();

    private String print(OutputFormat format, Object... cells) {
        StringWriter text = new StringWriter();
        RowWriter writer = format.open(new BufferedWriter(text), COLUMNS, features);
        for (int i = 0; i < cells.length; i += 2) {
            writer.write(Arrays.asList(cells[i], cells[i + 1]));
        }
        writer.finish();
        return text.toString();
    }

    private void addFeature(String id, String wkt) throws ParseException {
        features.add(new Feature(id, new WKBWriter().write(new WKTReader().read(wkt)), "{}", 0, 1));
    }

    @Test
    void csvQuotesTextAndDisarmsFormulas() {
        assertThat(print(
                        OutputFormat.CSV,
                        "a,\"b\"",
                        1L,
                        "=1+1",
                        -2.5,
                        "-12",
                        null,
                        " @x",
                        Double.NaN,
                        "a;=b",
                        12345678.0))
                .isEqualTo("region,avg\n\"a,\"\"b\"\"\",1\n'=1+1,-2.5\n-12,\n' @x,\n\"a;=b\",12345678\n");
    }

    @Test
    void numbersReadBackExactlyAndOrdinaryOnesHaveNoExponent() {
        Random random = new Random(1);
        for (int i = 0; i < 10_000; i++) {
            double any = Double.longBitsToDouble(random.nextLong() & ~(1L << 52));
            double ordinary = (1 + random.nextDouble()) * Math.pow(10, random.nextInt(-8, 20));
            assertThat(Double.parseDouble(CellText.of(any))).isEqualTo(any);
            assertThat(Double.parseDouble(CellText.of(ordinary))).isEqualTo(ordinary);
            assertThat(CellText.of(ordinary)).doesNotContain("E");
        }
    }

    @Test
    void intervalsAndGeometriesCrossTheCodecAndPrint() {
        List<Column> columns =
                List.of(new Column("at", Column.Type.GEOMETRY), new Column("took", Column.Type.INTERVAL));
        byte[] sent = RowCodec.encode(List.of(List.of(GeometryValue.point(8.5, -1), Duration.ofMillis(93_784_500))));
        Map.of(
                        OutputFormat.CSV,
                        "POINT(8.5 -1),1 day 02:03:04.5",
                        OutputFormat.TABLE,
                        "POINT(8.5 -1)  1 day 02:03:04.5",
                        OutputFormat.JSONL,
                        "{\"at\":\"POINT(8.5 -1)\",\"took\":\"1 day 02:03:04.5\"}",
                        OutputFormat.GEOJSON,
                        "\"properties\":{\"took\":\"1 day 02:03:04.5\"},\"geometry\":{\"type\":\"Point\",\"coordinates\":[8.5,-1]}}")
                .forEach((format, expected) -> {
                    StringWriter text = new StringWriter();
                    RowWriter writer = format.open(text, columns, features);
                    RowCodec.decode(sent).forEach(writer::write);
                    writer.finish();
                    assertThat(text.toString()).contains(expected);
                });
    }

    @Test
    void timesAlwaysHaveSeconds() {
        assertThat(CellText.of(OffsetDateTime.parse("2020-01-01T10:00+00:00"))).isEqualTo("2020-01-01T10:00:00Z");
        assertThat(CellText.of(OffsetDateTime.parse("1900-01-01T10:00:00.25-05:00")))
                .isEqualTo("1900-01-01T10:00:00.25-05:00");
    }

    @Test
    void jsonLinesEscapeWhatCouldSteerATerminal() {
        assertThat(print(OutputFormat.JSONL, "=\u001B\u009B\u202E区", 0.0001, null, Double.POSITIVE_INFINITY))
                .isEqualTo("{\"region\":\"=\\u001B\\u009B\\u202E区\",\"avg\":0.0001}\n{\"region\":null,\"avg\":null}\n");
    }

    @Test
    void theTableAlignsWideCharactersAndRoundsWithoutHidingSmallNumbers() {
        assertThat(print(OutputFormat.TABLE, "龙岗区", 12.3456, "e\u0301", 1234.5, "a\nb\u001B", 0.00001, "none", null))
                .isEqualTo("""
                region          avg
                ---------  --------
                龙岗区        12.35
                e\u0301           1234.50
                a b\\u001B  1.00e-05
                none
                """);
    }

    @ParameterizedTest
    @EnumSource(OutputFormat.class)
    void rowsFlowOutBeforeTheEnd(OutputFormat format) {
        StringWriter text = new StringWriter();
        RowWriter writer = format.open(text, COLUMNS, features);

        LongStream.range(0, 15_000).forEach(row -> writer.write(List.of("region " + row, row)));

        assertThat(text.toString()).contains("region 8000");
    }

    @Test
    void geoJsonHasTheWholeRegionWoundAsTheStandardSays() throws IOException, ParseException {
        addFeature("holed", "POLYGON ((0 0, 0 9, 9 9, 0 0), (1 5, 2 5, 2 6, 1 5))");
        addFeature("parts", "POLYGON ((0 0, 1 0, 1 1, 0 0))");
        addFeature("parts", "POLYGON ((0 0, 1 0, 1 1, 0 0))");
        addFeature("parts", "POLYGON ((5 5, 6 5, 6 6, 5 5))");

        JsonNode rows = new ObjectMapper()
                .readTree(print(OutputFormat.GEOJSON, "holed", 1.5, "parts", 2L, "other", 3L))
                .get("features");

        assertThat(rows.at("/0/properties/avg").asDouble()).isEqualTo(1.5);
        assertThat(rows.at("/0/geometry/coordinates"))
                .hasToString("[[[0,0],[9,9],[0,9],[0,0]],[[1,5],[2,6],[2,5],[1,5]]]");
        assertThat(rows.at("/1/geometry/type").asText()).isEqualTo("MultiPolygon");
        assertThat(rows.at("/1/geometry/coordinates")).hasSize(2);
        assertThat(rows.at("/2/geometry").isNull()).isTrue();
        assertThat(new ObjectMapper().readTree(print(OutputFormat.GEOJSON)).get("features"))
                .isEmpty();
    }

    @Test
    void windowsStandAboveTheirRowsOnlyWhereTheTableWouldWrap() {
        String name = "Long ".repeat(8) + "name";
        assertThat(windowed("Short"))
                .hasSize(5)
                .element(2)
                .asString()
                .startsWith("2021-03-14T00:00:00Z  2021-03-14T01:00:00Z  Short");
        assertThat(windowed(name))
                .containsExactly(
                        "region",
                        "-".repeat(name.length()),
                        "2021-03-14T00:00:00Z to 2021-03-14T01:00:00Z",
                        name,
                        name,
                        "",
                        "2021-03-14T01:00:00Z to 2021-03-14T02:00:00Z",
                        name);
    }

    private static List<String> windowed(String region) {
        StringWriter text = new StringWriter();
        RowWriter writer = OutputFormat.TABLE.open(
                text,
                List.of(
                        new Column("window_start", Column.Type.TIME),
                        new Column("window_end", Column.Type.TIME),
                        COLUMNS.get(0)),
                List.of());
        for (int hour : new int[] {0, 0, 1}) {
            OffsetDateTime start = OffsetDateTime.parse("2021-03-14T00:00Z").plusHours(hour);
            writer.write(List.of(start, start.plusHours(1), region));
        }
        writer.finish();
        return text.toString().lines().toList();
    }

    @Test
    void htmlNamesNoOtherFileAndKeepsMarkupAsData() throws Exception {
        String name = "</script><!--<script>{{data}}";
        addFeature(name, "POLYGON ((0 0, 1 0, 1 1, 0 0))");
        String page = print(OutputFormat.HTML, name, 1.5, "other", Double.NaN);

        assertThat(Pattern.compile("(src|href)=\"(.{5})")
                        .matcher(page)
                        .results()
                        .map(link -> link.group(2)))
                .isNotEmpty()
                .containsOnly("data:");
        String block = page.substring(page.indexOf("application/json\">") + "application/json\">".length());
        JsonNode data = new ObjectMapper().readTree(block.substring(0, block.indexOf('<')));
        assertThat(data.at("/layer/features/0/id").asText()).isEqualTo(name);
        assertThat(data.at("/rows/0/region").asText()).isEqualTo(name);
        assertThat(data.at("/rows/1/avg").isNull()).isTrue();
    }
}
