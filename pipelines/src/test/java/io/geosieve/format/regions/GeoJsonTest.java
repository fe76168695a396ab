package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.UsageException;
import io.geosieve.model.Feature;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;

class GeoJsonTest extends RegionFileFixture {
    private static final String A = feature("'name':'a'", polygon(SQUARE));
    private static final String B = feature("'name':'b'", polygon(SQUARE));
    private static final String MIDTOWN =
            polygon("[[985000,210000],[992000,210000],[992000,217000],[985000,217000],[985000,210000]]");

    static Stream<String> layouts() {
        return Stream.of(
                collection(A, B),
                A + "\r\n\r\n" + B,
                "\u001E" + A + "\n\u001E" + B + "\n",
                "[" + A + ",null," + B + ",]",
                "// export\n" + collection(A) + collection(B),
                "{'features':[" + A + "," + B
                        + "],'bbox':[0,0,2,2],'extra':{'features':1},'type':'FeatureCollection'}");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.MethodSource("layouts")
    void everyLayoutGivesTheFeaturesInFileOrder(String text) {
        assertThat(ids(read(text))).containsExactly("a", "b");
        assertThat(warnings).isEmpty();
    }

    @Test
    void membersComeInAnyOrderAndHeightsAreDropped() {
        Geometry area = area(read("{'geometry':{'coordinates':[[[[0,0,9],[2,0,9,1],['2','2'],[0,2,null],[0,0,7]]]],"
                + "'type':'MultiPolygon'},'properties':{'name':'a'},'type':'Feature'}"));

        assertThat(area.toText()).isEqualTo("POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))");
    }

    @Test
    void aBareGeometryIsARegionNamedByPosition() {
        assertThat(ids(read(polygon(SQUARE)))).containsExactly("feature 1");
    }

    @Test
    void propertiesAreKeptAsJson() {
        Feature feature = read(feature("'name':'a\\u0001','n':1.50,'tags':{'x':[true]},'gap':NaN", polygon(SQUARE)))
                .get(0);

        assertThat(feature.properties().replace('"', '\''))
                .isEqualTo("{'name':'a\\u0001','n':1.50,'tags':{'x':[true]},'gap':null}");
    }

    @ParameterizedTest
    @CsvSource({
        "12,12",
        "12.0,12",
        "1.2e3,1200",
        "-0.50,-0.5",
        "12345678901234567890123,12345678901234567890123",
        "'''007''',007"
    })
    void aNumericIdHasOneSpelling(String written, String id) {
        assertThat(ids(read(feature("'id':" + written, polygon(SQUARE))))).containsExactly(id);
    }

    @Test
    void theDefaultIdIsNameThenIdThenTheFeaturesOwn() {
        assertThat(ids(read(feature("'id':1,'NAME':'a'", polygon(SQUARE))))).containsExactly("a");
        assertThat(ids(read(feature("'id':1,'name':''", polygon(SQUARE))))).containsExactly("1");
        assertThat(ids(read("{'id':7,'properties':{'x':1},'geometry':" + polygon(SQUARE) + "}")))
                .containsExactly("7");
    }

    @Test
    void withoutAnIdPropertyTheChoicesAreListed() {
        String text = feature("'zone_name':'a','pop':1", polygon(SQUARE));
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("zone_name, pop", "--region-id");
        options = id("zone");
        assertRefused(text, "Did you mean --region-id zone_name?");
    }

    @Test
    void aFeatureWithoutAnIdIsKeptUnderANameThatIsFree() {
        String text =
                collection(feature("'name':'feature 2'", polygon(SQUARE)), feature("'name':null", polygon(SQUARE)));

        assertThat(ids(read(text))).containsExactly("feature 2", "feature 2 (2)");
        assertWarned("without an id", "feature 2 (2)");
    }

    @Test
    void namesThatRepeatAreReportedUnlessTheUserChoseThem() {
        options = id("name");
        read(collection(A, A));
        assertThat(warnings).isEmpty();
        options = DEFAULTS;
        read(collection(A, A));
        assertWarned("\"a\"", "one region");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'name','properties':{'name':'urn:ogc:def:crs:EPSG::2263'}}",
                "{'type':'EPSG','properties':{'code':2263}}",
                "'EPSG:2263'"
            })
    void aCrsAppliesEvenWhenItComesLast(String crs) {
        Geometry area = area(read("{'features':[" + feature("'name':'a'", MIDTOWN) + "],'crs':" + crs + "}"));

        assertThat(covers(area, -73.9857, 40.7527)).isTrue();
        assertThat(covers(area, -73.9, 40.7)).isFalse();
    }

    @Test
    void projectedPolygonsWithoutACrsNeedTheFlag() {
        assertRefused(MIDTOWN, "projected", "--regions-crs");
        options = new RegionOptions(null, null, null, 1, LongEdges.UNSTATED, "EPSG:2263");
        assertThat(covers(area(read(MIDTOWN)), -73.9857, 40.7527)).isTrue();
    }

    @Test
    void degreesUnderAProjectedCrsAreRefusedUntilTheFlagSettlesIt() {
        String text = "{'crs':'EPSG:3857','features':[" + A + "]}";
        assertRefused(text, "--regions-crs EPSG:4326");
        options = new RegionOptions(null, null, null, 1, LongEdges.UNSTATED, "EPSG:4326");
        assertThat(area(read(text)).getArea()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8,true",
        "UTF-16LE,true",
        "UTF-16BE,true",
        "UTF-16LE,false",
        "UTF-16BE,false",
        "UTF-32LE,true",
        "UTF-32BE,true",
        "UTF-32LE,false",
        "UTF-8,false",
        "windows-1252,false"
    })
    void namesSurviveEveryEncoding(String encoding, boolean marked) {
        String text = (marked ? "\uFEFF" : "")
                + " ".repeat(100_000)
                + feature("'name':'Zürich €'", polygon(SQUARE)).replace('\'', '"');

        assertThat(ids(read(text.getBytes(Charset.forName(encoding))))).containsExactly("Zürich €");
        assertThat(warnings).hasSize(encoding.startsWith("UTF") ? 0 : 1);
    }

    @Test
    void damagedOrForeignFilesAreRefusedWithTheirCause() {
        assertRefused(collection(A, B).substring(0, 150), "line 1", "cut off");
        assertRefused(" \n", "empty");
        assertRefused(collection(), "no features");
        assertRefused("{'lon':1}", "not GeoJSON");
        assertRefused("{'type':'Topology','arcs':[]}", "TopoJSON");
        assertRefused("{'features':[{'geometry':{'rings':[]}}]}", "Esri JSON");
        assertRefused("{'type':'Point','coordinates':[1,1]}", "no polygons");
        assertRefused("{'type':'MultiPolygon','coordinates':[" + SQUARE + "]}", "nested");
        assertRefused(polygon("[[0,0],[1],[1,1]]"), "two numbers");
        assertRefused(polygon("[[0,0],[1,NaN],[1,1]]"), "not a position");
        assertRefused(polygon("[[22,113],[23,113],[23,114]]"), "swapped");
        assertRefused("{'crs':'EPSG:999999','features':[" + A + "]}", "EPSG:999999", "--regions-crs");
    }

    @Test
    void levelsAreScaledExactlyAndMayBeOpen() {
        options = new RegionOptions(null, "LO", "hi", 100, LongEdges.UNSTATED, null);

        List<Feature> features = read(collection(
                feature("'name':'a','lo':1.1,'hi':'245'", polygon(SQUARE)),
                feature("'name':'b','lo':'GND','hi':'unl'", polygon(SQUARE)),
                feature("'name':'open','lo':0", polygon(SQUARE)),
                feature("'name':'flat','lo':5,'hi':5", polygon(SQUARE))));

        assertThat(features).extracting(Feature::floor).containsExactly(110.0, Double.NEGATIVE_INFINITY, 0.0);
        assertThat(features)
                .extracting(Feature::ceiling)
                .containsExactly(24500.0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        assertWarned("open on that side", "\"open\"");
        assertWarned("skipped", "\"flat\"");
        assertRefused(feature("'name':'a','lo':'3000 ft','hi':9", polygon(SQUARE)), "\"a\"", "3000 ft");
        assertRefused(A, "--floor");
    }
}
