package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.InputException;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

class KmlTest extends RegionFileFixture {
    private static final String POLYGON = polygonOf("0,0,5 2,0,5\n\t2 , 2 0, 2 0,0");

    private static String polygonOf(String coordinates) {
        return "<Polygon><outerBoundaryIs><LinearRing><coordinates>" + coordinates
                + "</coordinates></LinearRing></outerBoundaryIs></Polygon>";
    }

    private static String kml(String placemark) {
        return "<kml xmlns='http://www.opengis.net/kml/2.2'><Document><name>map</name><Folder><Placemark>" + placemark
                + "</Placemark></Folder></Document></kml>";
    }

    @Test
    void aPlacemarkHasItsNameDataAndPolygons() {
        String holed = """
                <Polygon><innerBoundaryIs><LinearRing><coordinates>5,5 6,5 6,6 5,5</coordinates></LinearRing></innerBoundaryIs>
                <outerBoundaryIs><LinearRing><coordinates>4,4 8,4 8,8 4,8 4,4</coordinates></LinearRing></outerBoundaryIs></Polygon>""";

        List<Feature> features = read("\n <?xml version='1.0'?>" + kml("""
                <atom:author><atom:name>x</atom:name></atom:author><name> A &amp; <![CDATA[<B>]]> </name>
                <ExtendedData><Data name='k'><displayName>K</displayName><value>1</value></Data>
                <SchemaData><SimpleData name='s'>2</SimpleData></SchemaData></ExtendedData>
                <MultiGeometry>""" + POLYGON + holed + "</MultiGeometry>"));

        assertThat(features.get(0).properties()).isEqualTo("{\"name\":\"A & <B>\",\"k\":\"1\",\"s\":\"2\"}");
        assertThat(area(features).getArea()).isEqualTo(4 + 16 - 0.5);
        assertThat(warnings).isEmpty();
    }

    @Test
    void theDeclaredEncodingCounts() {
        String text = "<?xml version='1.0' encoding='ISO-8859-2'?>" + kml("<name>Łódź</name>" + POLYGON);

        assertThat(ids(read(text.getBytes(Charset.forName("ISO-8859-2"))))).containsExactly("Łódź");
    }

    @ParameterizedTest
    @CsvSource({"utf-16,UTF-8", "UTF-8,windows-1252", "UTF-16,UTF-16", "unknown,UTF-8"})
    void aClaimOfUnicodeIsNotTakenOnTrust(String claimed, String actual) {
        String text = "<?xml version='1.0' encoding='" + claimed + "'?>" + kml("<name>Café</name>" + POLYGON);

        assertThat(ids(read(text.getBytes(Charset.forName(actual))))).containsExactly("Café");
    }

    @Test
    void kmzIsReadFromItsMainDocument() throws IOException {
        byte[] kmz = zip(Map.of("doc.kml", bytes(kml("<name>a</name>" + POLYGON)), "files/b.kml", bytes("<kml/>")));

        assertThat(ids(read(kmz))).containsExactly("a");
    }

    @Test
    void noExternalEntityOrDtdIsRead() {
        Path secret = write("secret", bytes("hidden"));
        Path dtd = write("entities.dtd", bytes("<!ENTITY x 'hidden'>"));

        for (String doctype :
                List.of("[<!ENTITY x SYSTEM '" + secret.toUri() + "'>]", "SYSTEM '" + dtd.toUri() + "'")) {
            assertThatThrownBy(() -> read("<!DOCTYPE kml " + doctype + ">" + kml("<name>&x;</name>" + POLYGON)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("entity")
                    .hasMessageNotContaining("hidden");
        }
    }

    @Test
    void damagedFilesAreRefusedWithTheirLine() {
        assertRefused("<kml>\n<Placemark>", "line 2", "not valid XML");
        assertRefused("<html></html>", "not KML");
        assertRefused(kml(polygonOf("0 0 2 0 2 2")), "not a position");
        assertRefused(kml(polygonOf("0,5,0,5 2,5,0,5 2,5,2,5")), "not a position");
        assertRefused(kml(polygonOf("0,0 2d,0 2,2")), "\"2d\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10,50,0,12,50,0,12,51,0,10,51,0,10,50,0",
                "10,50,12,50,12,51,10,51,10,50",
                "10,50,7, 11,50,8,\n12,50,9, 12,51,7, 10,51,7, 10,50,7,",
                "10,50, 11,50, 12,50, 12,51, 10,51, 10,50",
                "10,50,0,12,50,0,12,51,0,10,51,0"
            })
    void commasMayStandBetweenPositions(String coordinates) {
        Geometry area = area(read(kml("<name>a</name>" + polygonOf(coordinates))));

        assertThat(area.getEnvelopeInternal()).isEqualTo(new Envelope(10, 12, 50, 51));
        assertThat(area.getArea()).isEqualTo(2);
    }

    @Test
    void commasThatDoNotShowWherePositionsEndAreRefused() {
        assertRefused(kml(polygonOf("10,50,1,12,50,2,12,51,3,10,51,4")), "spaces between positions");
        assertRefused(kml(polygonOf("10,5,50,5,12,5,50,5,12,5,51,5,10,5,50,5")), "spaces between positions");
    }

    @Test
    void anEdgeGoesTheShortWayUnlessStraightEdgesAreAskedFor() {
        String seam = kml("<name>a</name>" + polygonOf("179,0 -179,0 -179,2 179,2 179,0"));
        assertThat(area(read(seam)).getArea()).isEqualTo(2 * 2);

        options = new RegionOptions(null, null, null, 1, LongEdges.STRAIGHT, null);
        assertThat(area(read(seam)).getArea()).isEqualTo(358 * 2);
        assertThat(warnings).isEmpty();
    }
}
