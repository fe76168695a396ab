package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What ships, aircraft and phones write in place of a plain number. */
class DeviceValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MMSI | SOG | 102.3 | NaN
            MMSI | Speed (knots) | 102.30 | NaN
            ship_mmsi | COG | 360.0 | NaN
            mmsi | TrueHeading | 511 | NaN
            mmsi | heading | 360 | 360
            mmsi | wind_speed | 102.3 | 102.3
            vid | speed | 102.3 | 102.3
            """)
    void notAvailableOfAisIsMissing(String id, String column, String text, double expected) {
        ReadOptions.Builder options = options().values(List.of(column));
        String csv = "lon,lat,%s,%s\n1,2,7,%s\n".formatted(id, column, text);
        String json = "{\"lon\":1,\"lat\":2,\"meta\":{\"%s\":7},\"%s\":%s}\n".formatted(id, column, text);
        assertThat(Reading.of(csv, options).column(2)).containsExactly(expected);
        assertThat(Reading.of(json, options).column(2)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "longitudeE7,latitudeE7,-739800001,407500000",
        "lon_e6,lat_e6,-73980000.1,40750000",
        "lonE7,latE7,-73.9800001,40.75"
    })
    void nameTellsTheScaleOfDegrees(String lon, String lat, String x, String y) {
        assertThat(Reading.of(lon + "," + lat + "\n" + x + "," + y + "\n").text())
                .isEqualTo("-73.9800001 40.75");
    }

    @Test
    void scaleThatNoNameTellsIsAskedFor() {
        String text = "lon,lat\n-120,515000000\n";
        assertThat(Reading.of(text).warnings())
                .contains("10^7", "--degree-scale")
                .doesNotContain("--crs");
        assertThat(Reading.of(text, options().degreeScale(1e7)).text()).isEqualTo("-1.2E-5 51.5");
    }
}
