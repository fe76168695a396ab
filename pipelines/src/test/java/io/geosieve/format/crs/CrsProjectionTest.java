package io.geosieve.format.crs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.geosieve.error.UsageException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectionTest {
    private static final String NAD83 = "GEOGCS['GCS_North_American_1983',DATUM['D_North_American_1983',"
            + "SPHEROID['GRS_1980',6378137.0,298.257222101]],PRIMEM['Greenwich',0.0],UNIT['Degree',0.0174532925199433]]";
    private static final String BRITISH_GRID =
            "PROJCS['British_National_Grid',GEOGCS['GCS_OSGB_1936',DATUM['D_OSGB_1936',"
                    + "SPHEROID['Airy_1830',6377563.396,299.3249646]],PRIMEM['Greenwich',0.0],UNIT['Degree',0.0174532925199433]],"
                    + "PROJECTION['Transverse_Mercator'],PARAMETER['False_Easting',400000.0],PARAMETER['False_Northing',-100000.0],"
                    + "PARAMETER['Central_Meridian',-2.0],PARAMETER['Scale_Factor',0.9996012717],PARAMETER['Latitude_Of_Origin',49.0],"
                    + "UNIT['Meter',1.0]]";

    private static CrsProjection ofWkt(String wkt) {
        return CrsProjection.ofWkt(wkt.replace('\'', '"'));
    }

    private static double[] lonLat(CrsProjection projection, double x, double y) {
        double[] out = new double[2];
        assertThat(projection.toLonLat(x, y, out)).isTrue();
        return out;
    }

    /** The expected positions are PROJ's. */
    @ParameterizedTest
    @CsvSource({
        "EPSG:32618, 586107.553, 4511505.636, -73.98, 40.75",
        "EPSG:32756, 333510.650, 6250800.241, 151.2, -33.87",
        "EPSG:2263, 989791.457, 212522.519, -73.98, 40.75",
        "EPSG:3857, -18924313.435, -8399737.890, -170, -60",
        "EPSG:3035, 5026876.835, 4731029.964, 25, 65",
        "EPSG:5070, -1869811.892, 2683087.865, -120, 45",
        "EPSG:28992, 121819.361, 487013.761, 4.9, 52.37",
        "EPSG:2056, 2683186.286, 1247156.744, 8.54, 47.37",
        "EPSG:3994, 5889462.958, -4225897.134, 170, -45",
        "EPSG:5041, 2277728.696, 1518959.788, 30, 85",
        "EPSG:3031, -1613886.439, -284571.723, -100, -75",
        "EPSG:3140, 756417.530, 647966.623, 178.4, -18.1"
    })
    void positionsAgreeWithProjToAFewCentimetres(String code, double x, double y, double lon, double lat) {
        assertThat(lonLat(CrsProjection.of(code).copy(), x, y)).containsExactly(new double[] {lon, lat}, within(5e-7));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "epsg:32618",
                "32618",
                "urn:ogc:def:crs:EPSG::32618",
                "urn:ogc:def:crs:EPSG:6.6:32618",
                "http://www.opengis.net/def/crs/EPSG/0/32618",
                "http://www.opengis.net/gml/srs/epsg.xml#32618"
            })
    void everySpellingOfACodeIsTheSameSystem(String code) {
        assertThat(lonLat(CrsProjection.of(code), 500_000, 0)).containsExactly(new double[] {-75, 0}, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"EPSG:4326", "urn:ogc:def:crs:OGC:1.3:CRS84", "WGS 84", "EPSG:4269", "EPSG:4258"})
    void degreesThatNeedNoShiftStayExact(String code) {
        assertThat(lonLat(CrsProjection.of(code), -73.123456789, 40.1)).containsExactly(-73.123456789, 40.1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "utm", "EPSG:999999", "EPSG:4978", "EPSG:5880", "EPSG:29873"})
    void unknownSystemsAndThoseThatWouldBeWrongAreRefused(String code) {
        assertThatThrownBy(() -> CrsProjection.of(code))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(code);
    }

    @Test
    void aPositionOutsideTheSystemIsNotConverted() {
        CrsProjection utm = CrsProjection.of("EPSG:32618");

        assertThat(utm.toLonLat(Double.NaN, 0, new double[2])).isFalse();
        assertThat(utm.toLonLat(9e9, 4e6, new double[2])).isFalse();
        assertThat(utm.toLonLat(585_000, 45_000_000, new double[2])).isFalse();
    }

    @Test
    void esriTextInFeetEqualsItsCode() {
        CrsProjection longIsland = ofWkt("PROJCS['Long_Island'," + NAD83 + ",PROJECTION['Lambert_Conformal_Conic'],"
                + "PARAMETER['False_Easting',984250.0],PARAMETER['Central_Meridian',-74.0],"
                + "PARAMETER['Standard_Parallel_1',40.66666666666666],PARAMETER['Standard_Parallel_2',41.03333333333333],"
                + "PARAMETER['Latitude_Of_Origin',40.16666666666666],UNIT['Foot_US',0.3048006096012192]]");

        assertThat(lonLat(longIsland, 988_000, 213_000))
                .containsExactly(lonLat(CrsProjection.of("EPSG:2263"), 988_000, 213_000), within(1e-9));
        assertThat(ofWkt(NAD83).isLonLat()).isTrue();
    }

    @Test
    void theShiftOfAnEsriDatumIsFoundByItsName() {
        assertThat(lonLat(ofWkt(BRITISH_GRID), 530_000, 180_000))
                .containsExactly(lonLat(CrsProjection.of("EPSG:27700"), 530_000, 180_000), within(1e-7));
        assertThat(ofWkt(BRITISH_GRID).caveat()).isEmpty();
    }

    @Test
    void aDatumWithoutAnExactShiftComesWithACaveat() {
        assertThat(ofWkt(BRITISH_GRID.replace("OSGB_1936", "Atlantis")).caveat().orElseThrow())
                .contains("hundreds of metres");
        assertThat(CrsProjection.of("EPSG:4267").caveat().orElseThrow()).contains("NAD27");
    }

    @Test
    void theAuthorityCodeOfTheHorizontalSystemWins() {
        CrsProjection utm = ofWkt(
                "COMPOUNDCRS['c',PROJCRS['p',BASEGEOGCRS['g',ID['EPSG',4326]],ID['EPSG',32618]],VERTCRS['v',ID['EPSG',5703]]]");

        assertThat(lonLat(utm, 500_000, 0)[0]).isCloseTo(-75, within(1e-9));
    }

    @Test
    void textThatIsNotFullyUnderstoodIsRefused() {
        for (String wkt : List.of(
                BRITISH_GRID.replace("Transverse_Mercator", "Robinson"),
                BRITISH_GRID.replace("Scale_Factor", "Twist"),
                BRITISH_GRID.substring(0, 99),
                "LOCAL_CS['site']",
                "A[".repeat(50_000))) {
            assertThatThrownBy(() -> ofWkt(wkt)).isInstanceOf(UsageException.class);
        }
    }
}
