package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Feature;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PointsAndLinesTest extends RegionFileFixture {
    @BeforeEach
    void keepThem() {
        options = DEFAULTS.withPointsAndLines(true);
    }

    private static List<String> shapes(List<Feature> features) {
        return features.stream()
                .map(feature ->
                        feature.regionId() + " " + geometry(feature).toText().replace("GEOMETRYCOLLECTION ", ""))
                .toList();
    }

    @Test
    void geoJsonKeepsThemBesidePolygons() {
        assertThat(shapes(read(collection(
                        feature("'name':'a'", "{'type':'MultiPoint','coordinates':[[1,2],[190,4]]}"),
                        feature(
                                "'name':'b'",
                                "{'type':'GeometryCollection','geometries':[{'type':'LineString','coordinates':[[1,2],[3,4]]},"
                                        + polygon(SQUARE) + "]}")))))
                .containsExactly(
                        "a (POINT (1 2), POINT (-170 4))",
                        "b (POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0)), LINESTRING (1 2, 3 4))");
        assertThat(warnings).isEmpty();
    }

    @Test
    void kmlAndWktKeepThem() {
        assertThat(
                        shapes(
                                read(
                                        "<kml><Placemark><name>a</name><Point><coordinates>1,2,9</coordinates></Point></Placemark></kml>")))
                .containsExactly("a (POINT (1 2))");
        assertThat(shapes(read("name;wkt\na;LINESTRING (1 2, 3 4)\nb;POINT (5 6)")))
                .containsExactly("a (LINESTRING (1 2, 3 4))", "b (POINT (5 6))");
    }

    @Test
    void shapefilesKeepThem() throws IOException {
        byte[] point = ByteBuffer.allocate(20)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(1)
                .putDouble(1)
                .putDouble(2)
                .array();
        byte[] points = ByteBuffer.allocate(56)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(8)
                .position(36)
                .putInt(1)
                .putDouble(3)
                .putDouble(4)
                .array();
        assertThat(shapes(read(zip(Map.of(
                        "a.shp",
                        Shapefiles.shp(1, point, points, Shapefiles.shape(3, new double[] {1, 2, 3, 4})),
                        "a.dbf",
                        Shapefiles.names("a", "b", "c"))))))
                .containsExactly("a (POINT (1 2))", "b (POINT (3 4))", "c (LINESTRING (1 2, 3 4))");
    }

    @Test
    void lineOverTheAntimeridianIsCutOnRequest() {
        assertRefused("name;wkt\na;LINESTRING (179 0, -179 2)", "--cross-antimeridian", "--straight-edges");
        options = new RegionOptions(null, null, null, 1, LongEdges.SHORT_WAY, null, true);
        assertThat(shapes(read("name;wkt\na;LINESTRING (179 0, -179 2)")))
                .containsExactly("a (LINESTRING (179 0, 180 1), LINESTRING (-180 1, -179 2))");
    }
}
