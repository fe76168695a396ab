package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Feature;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;

class WktCsvTest extends RegionFileFixture {
    private static final String WKT = "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,wkt\na,'@'\nb,'@'",
                "\uFEFFWKT,Name\r\n'@',a\r\n\r\n'@',b,,\r\n",
                "name,shape\ra,@\rb,@\r",
                "geom;name\n@;a\n@;b",
                "name\tnote\tgeom\na\t\t@\nb\t\t@",
                "name\tnote\tgeom\n'a'\t\t'@'\n'b'\t\t'@'",
                "name|geom\na|SRID=4326;@\nb|@",
                "name;geom\na;SRID=4326;@\nb;@",
                "Zones of the city,\n\nname, geometry\n a , '@'\nb, '@'",
                "Zones\nwkt,name\n'@',a\nwkt,name\n'@',b",
                ",name,centre,geometry\n0,a,POINT (1 1),'@'\n1,b,POINT (1 1),'@'",
                "name,wkt\na,'polygon z((0 0 1,2 0 1,2 2 1,0 2 1,0 0 1))'\nb,'GEOMETRYCOLLECTION (MULTIPOLYGON (((0 0,2 0,\n2 2,0 2,0 0))))'"
            })
    void everyLayoutGivesTheSameRegions(String text) {
        List<Feature> features = read(text.replace("@", WKT));

        assertThat(ids(features)).containsExactly("a", "b");
        assertThat(features).allMatch(feature -> geometry(feature).toText().equals(WKT));
        assertThat(warnings).isEmpty();
    }

    @Test
    void rowsWithoutAPolygonAndOpenRingsAreNamed() {
        List<Feature> features =
                read("name,wkt\nnil,NULL\nblank,\nvoid,POLYGON EMPTY\nopen,'POLYGON ((0 0, 2 0, 2 2))'");

        assertThat(area(features).getArea()).isEqualTo(2);
        assertWarned("without a polygon", "\"nil\", \"blank\", \"void\"");
        assertWarned("closed", "\"open\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0,5|0.5",
                "0,500|0.5",
                "1.500,5|1500.5",
                "1,500.5|1500.5",
                "1\u00A0500|1500",
                "１．５|1.5",
                "n/a|-Infinity"
            })
    void levelsAreReadAsSpreadsheetsWriteThem(String written, double floor) {
        options = new RegionOptions(null, "lo", null, 1, LongEdges.UNSTATED, null);

        List<Feature> features = read("wkt;name;lo\n" + WKT + ";a;" + written + "\n" + WKT + ";b;0\nTotal;;ft");

        assertThat(features).extracting(Feature::floor).containsExactly(floor, 0.0);
        assertRefused("wkt;lo;name\n" + WKT + ";1,500;a", "\"1,500\"");
    }

    @Test
    void anSridNamesTheSystemOfItsRow() {
        Geometry area = area(
                read("name,wkt\na,'SRID=2263;POLYGON ((985000 210000,992000 210000,992000 217000,985000 217000))'"));

        assertThat(covers(area, -73.9857, 40.7527)).isTrue();
    }

    @Test
    void wktAloneGivesNumberedRegions() {
        assertThat(ids(read(WKT + "\n" + WKT))).containsExactly("feature 1", "feature 2");
    }

    @Test
    void aDamagedRowIsAnErrorAndNotASmallerLayer() {
        String start = "name,wkt\na,'" + WKT + "'\n";
        assertRefused(start + "b,'POLYGON ((0 0, 2 0, 2'", "line 3", "32,767");
        assertRefused(start + "b,'POLYGON ((0 0, 2 x, 2 2))'", "line 3", "not valid WKT");
        assertRefused(start + "b, c,'" + WKT + "'", "line 3");
        assertRefused("lon,lat\n1,1", "no polygons");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CIRCLE (11.5 50.5, 250)",
                "'circle(11.5 50.5, 250)'",
                "'SRID=4326;CURVEPOLYGON Z (CIRCULARSTRING Z (0 0 1, 2 0 1, 0 0 1))'",
                "'MULTISURFACE (CURVEPOLYGON (COMPOUNDCURVE (CIRCULARSTRING (0 0, 1 1, 2 0), (2 0, 0 0))))'",
                "'GEOMETRYCOLLECTION (POINT (1 1), CIRCULARSTRING (0 0, 1 1, 2 0))'"
            })
    void curvesAreSkippedByName(String curve) {
        String text = "name,area\nFirst,%s\nCircle (north),'POLYGON ((0 0, 1 0, 1 1, 0 0))'\nLast,%s\n";

        assertThat(ids(read(text.formatted(curve, curve)))).containsExactly("Circle (north)");
        assertWarned("circle", "\"First\", \"Last\"");
    }
}
