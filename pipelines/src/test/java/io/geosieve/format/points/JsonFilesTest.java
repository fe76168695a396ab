package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.geosieve.error.InputException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest {
    /** Single quotes stand for double ones. */
    private static Reading read(String json, ReadOptions.Builder options) {
        return Reading.of(json.replace('\'', '"'), options);
    }

    private static Reading read(String json) {
        return read(json, options());
    }

    private static String feature(String geometry, String speed) {
        return "{'type':'Feature','properties':{'lon':99,'speed':" + speed + "},'geometry':" + geometry + "}";
    }

    private static String point(String coordinates) {
        return "{'type':'Point','coordinates':[" + coordinates + "]}";
    }

    static Stream<String> sameRows() {
        String a = "{'lon':1.5,'lat':2,'speed':10}";
        String b = "{'lon':-3,'lat':4,'speed':null}";
        String features = feature(point("1.5,2"), "10") + ",\n" + feature(point("-3, 4, 5"), "null");
        return Stream.of(
                a + "\n" + b,
                "\uFEFF" + a + "\r\n\r\n  \r\n" + b + "\r\n",
                a + ",\n{'LAT':'4','x':{'lon':50},'Lon':-3e0,}",
                "{'speed':'10','l\\u006fn':'1\\u002e5','lat':2}\n{'lon':-3,'lat':4,'speed':NaN}",
                "[" + a + "," + b + "]",
                "// export\n[\n  " + a.replace(",", ",\n\t") + ",\n  " + b + ",\n]\n",
                "[" + a + "]\n[" + b + "]\n",
                a.replace("{", "{\n  ") + "\n" + b.replace("{", "{\n  "),
                "{'meta':{'tags':[{'a':1}]},'result':{'rows':[" + a + "," + b + "],'n':2},'ok':true}",
                "{'p':{'lon':1.5,'lat':2},'car':{'speed':10}}\n{'p':{'lat':4,'lon':-3}}",
                "{'at':'POINT(1.5 2)','speed':10}\n{'at':'POINT(-3 4)'}",
                "{'loc':" + point("1.5,2") + ",'speed':10}\n{'loc':" + point("-3,4") + "}",
                "{'type':'FeatureCollection','features':[" + features + "],'crs':{'properties':{'name':'EPSG:4326'}}}",
                "\u001E" + features.replace(",\n", "\n\u001E"));
    }

    @ParameterizedTest
    @MethodSource("sameRows")
    void everyWayToSaveRecordsGivesTheSameRows(String json) {
        Reading reading = read(json, options().values(List.of("speed")));
        assertThat(reading.text()).isEqualTo("1.5 2.0 10.0; -3.0 4.0 NaN");
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void fieldsAreNamedByPath() {
        String json = "{'from':[1,2],'to':[3,4],'a.b':{'c':5}}";
        assertThat(read(json, options().lon("to[0]").lat("to.1").values(List.of("a.b.c")))
                        .text())
                .isEqualTo("3.0 4.0 5.0");
    }

    @Test
    void keysThatDifferOnlyInCaseStayApart() {
        assertThat(read(
                                "{'lon':1,'lat':1,'v':2,'V':3}\n{'lon':1,'lat':1,'V':3}",
                                options().values(List.of("v")))
                        .column(2))
                .containsExactly(2.0, Double.NaN);
    }

    @Test
    void keyThatTheSampleLacksCanBeDeclared() {
        String json = "{'lon':1,'lat':1}\n".repeat(600) + "{'lon':1,'lat':1,'rare':7}";
        assertThat(read(json, options().values(List.of("rare")).columns(List.of("rare")))
                        .column(2))
                .endsWith(Double.NaN, 7.0);
    }

    @Test
    void brokenLinesAreSetAside() {
        Reading reading =
                read("at':1}\n{'lon':1,'lat':1}\n{'lon':\nnull\n{'lon':1,'lat':1}{}\n{'lon':[1],'lat':1}\n{'lon':1}\n");
        assertThat(reading.rows()).hasSize(1);
        assertThat(reading.rejected())
                .isEqualTo(Map.of("bad_json", 4L, "bad_coordinate", 1L, "missing_coordinate", 1L));
    }

    @Test
    void recordNestedPastTheLimitIsRejected() {
        Reading reading = read("{'lon':1,'lat':1}\n{'lon':1,'lat':1,'a':" + "[".repeat(5000) + "]".repeat(5000) + "}");
        assertThat(reading.warnings()).contains("bad_json", "200 levels");
    }

    @Test
    void featuresThatAreNoPointsAreRejectedWithTheirTrueLines() {
        String line = "{'type':'LineString','coordinates':[[1,2],[3,4]]}";
        Reading reading = read("{\n'features': [\n" + (feature(point("1,\r\n2"), "1") + ",\n").repeat(1000)
                + feature("null", "1") + ",\n\n" + feature(line, "1") + "]}");
        assertThat(reading.rows()).hasSize(1000);
        assertThat(reading.rejectsFile()).contains(",2003,missing_coordinate,", ",2005,bad_coordinate,");
    }

    @Test
    void collectionMayNameItsCoordinateSystemButOnlyBeforeThePoints() {
        String crs = "'crs':{'type':'name','properties':{'name':'urn:ogc:def:crs:EPSG::32618'}}";
        String features = "'features':[" + feature(point("500000,0"), "1") + "]";
        assertThat((double) read("{" + crs + "," + features + "}").column(0).get(0))
                .isCloseTo(-75, within(1e-9));
        String late = "{'features':[" + (feature(point("500000,0"), "1") + ",\n").repeat(4000) + "{}]," + crs + "}";
        assertThatThrownBy(() -> read(late)).hasMessageContaining("--crs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'lon':1,'lat':1},",
                "[{'lon':1,'lat':1},{'lon':1",
                "{'a':[{'lon':1,'lat':1}]",
                "[{'lon':1,'lat':1}] {'lon':2}"
            })
    void documentThatIsCutOffOrGoesOnFails(String json) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("stdin: the JSON");
    }

    @Test
    void emptyCollectionHasNoRows() {
        assertThat(read("{'type':'FeatureCollection','features':[ ]}", options().needsTime(true))
                        .offered())
                .isZero();
        assertThat(read("[]").offered()).isZero();
    }
}
