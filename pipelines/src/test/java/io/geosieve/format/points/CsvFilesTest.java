package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.geosieve.error.UsageException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest {
    private static final String TWO_ROWS = "1.5 2.5 10.0; -3.0 4.0 1234.5";

    private static ReadOptions.Builder speed() {
        return options().values(List.of("speed"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lon,lat,speed\n1.5,2.5,10\n-3,4,1234.5\n",
                "lon,lat,speed\r\n1.5,2.5,10\r-3,4,1234.5",
                "\uFEFF\"SPEED\",\"Latitude\",\"Longitude\"\r\"10\",\"2.5\",\"1.5\"\r\"1,234.5\",\"4\",\"-3\"\r",
                "lon;lat;speed\n1,5;2,5;10\n-3;4;1.234,5\n",
                "sep=;\nlon;lat;speed\n1.5;2.5;10\n\u22123;4;1\u00A0234,5\n",
                "lon\tlat\tspeed\n1.5\t2.5\t1e1\n-3\t+4\t1'234.5\n",
                "Longitude (°)|Latitude (°)|Speed\n1.5|2.5|10\n(3)|4|1234.5\n",
                "lon, lat, speed\n 1.5 , \"2.5\" ,\t10\n\n   \n,,\n\"\",\"\",\"\"\n-3, 4, 1234.5  \n\n",
                "Latitude, longitude and speed\nExported,2021\n\nlon,lat,speed\n1.5,2.5,10\n-3,4,1234.5\n",
                "lon,lat,speed\n1.5,2.5,10,\n-3,4,1234.5,\n",
                "lon,lat,speed\n1.5,2.5,10,,\n-3,4,1234.5,checked\n",
                "lon,lat,speed,note\n1.5,2.5,10\n-3,4,1234.5,x\n",
                "# x,y,speed\n1.5,2.5,10\n-3,4,1234.5\n",
                "note,lon,lat,speed\n\"one,\n1,1 \"\"two\"\"\",1.5,2.5,10\n5\" nail,-3,4,1234.5\n",
                "the_geom,speed\nPOINT (1.5 2.5),10\nSRID=4326;point z(-3 4 9),1234.5\n",
                "lon,lat,speed\n1°30'E,\"2°30'00\"\"N\",10\n3 W,N 4 0.0,1234.5\n",
                "lon,lat,speed\n1.5,2.5,10\n357,4,1234.5\n",
            })
    void everyWayToSaveATableGivesTheSameRows(String text) {
        Reading reading = Reading.of(text, speed());
        assertThat(reading.text()).isEqualTo(TWO_ROWS);
        assertThat(reading.rejected()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UTF-8",
                "UTF-16",
                "UTF-16LE",
                "UTF-16BE",
                "x-UTF-16LE-BOM",
                "X-UTF-32LE-BOM",
                "UTF-32BE",
                "windows-1252"
            })
    void encodingIsDetected(String charset) {
        byte[] bytes = "lon;lat;Höhe\n1°30'E;2,5;10\n".getBytes(Charset.forName(charset));
        assertThat(Reading.of(bytes, options().values(List.of("höhe"))).text()).isEqualTo("1.5 2.5 10.0");
    }

    @Test
    void unmarkedUtf16ThatStartsInAnotherScriptAsksForItsEncoding() {
        byte[] bytes = "Идентификатор_устройства,lon,lat\nA,1.5,2.5\n".getBytes(Charset.forName("UTF-16LE"));
        assertThatThrownBy(() -> Reading.of(bytes, options())).hasMessageContaining("--encoding");
        assertThat(Reading.of(bytes, options().encoding("UTF-16LE")).text()).isEqualTo("1.5 2.5");
    }

    @Test
    void otherEncodingsAndSeparatorsCanBeNamed() {
        byte[] bytes = "经度 纬度 速度\n1 2 3\n".getBytes(Charset.forName("GBK"));
        assertThat(Reading.of(
                                bytes,
                                options().encoding("GBK").separator("space").values(List.of("速度")))
                        .text())
                .isEqualTo("1.0 2.0 3.0");
    }

    @Test
    void fileWithoutHeaderNeedsColumns() {
        assertThatThrownBy(() -> Reading.of("7,1.5,2.5\n"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--columns");
        assertThat(Reading.of("7;1,5;2,5\n8;3;4", options().columns(List.of("id", "lon", "lat")))
                        .text())
                .isEqualTo("1.5 2.5; 3.0 4.0");
    }

    @Test
    void columnsReplaceAHeader() {
        assertThat(Reading.of("a,a\n1,2\n", options().columns(List.of("lon", "lat")))
                        .offered())
                .isEqualTo(1);
    }

    @Test
    void missingColumnIsNamedWithTheNearestOne() {
        assertThatThrownBy(() -> Reading.of("vid,lon,lat,Speed_kmh\n1,1,1,1\n", speed()))
                .hasMessage(
                        "stdin: no column \"speed\". The columns are vid, lon, lat, Speed_kmh. Did you mean --value Speed_kmh?");
    }

    @Test
    void twoCandidatesAreListed() {
        assertThatThrownBy(() ->
                        Reading.of("pickup_longitude,pickup_latitude,dropoffLongitude,dropoffLatitude\n1,1,3,3\n"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("pickup_longitude, dropoffLongitude");
    }

    @Test
    void oneColumnServesTwoRoles() {
        assertThat(Reading.of("lon,lat\n1,2\n", options().values(List.of("LAT")))
                        .text())
                .isEqualTo("1.0 2.0 2.0");
    }

    @Test
    void headerAloneHasNoRowsAndAnEmptyFileFails() {
        assertThat(Reading.of("lon,lat,time", options().needsTime(true)).offered())
                .isZero();
        assertThatThrownBy(() -> Reading.of("\n")).hasMessage("stdin is empty.");
    }

    @Test
    void missingValuesAreQuietAndUnreadableOnesAreWarnedOf() {
        assertThat(Reading.strictly("lon,lat,speed\n1,1,\n1,1,NA\n1,1,null\n1,1,#N/A\n", speed())
                        .column(2))
                .containsOnly(Double.NaN)
                .hasSize(4);
        String text = "lon,lat,speed\n1,1,2.5\n1,1,12 km\n1,1,Infinity\n";
        Reading reading = Reading.of(text, speed());
        assertThat(reading.column(2)).containsExactly(2.5, Double.NaN, Double.NaN);
        assertThat(reading.warnings()).contains("2 rows with a value that is not a number", "line 3");
        assertThatThrownBy(() -> Reading.strictly(text, speed())).hasMessageContaining("line 3");
    }

    @Test
    void valueOutsideTheValidRangeIsMissing() {
        assertThat(Reading.of("lon,lat,speed\n1,1,102.3\n1,1,102.2\n1,1,0\n", speed().validRange(0, 102.2))
                        .column(2))
                .containsExactly(Double.NaN, 102.2, 0.0);
    }

    @Test
    void thousandsOrDecimalsAreSettledByTheFileOrByTheFlag() {
        assertThat(Reading.of("lon,lat,speed\n1.5,1,\"1,234\"\n", speed()).column(2))
                .containsExactly(1234.0);
        assertThat(Reading.of("lon;lat;speed\n1,5;1;1.234\n", speed()).column(2))
                .containsExactly(1234.0);
        String open = "lon;lat;speed\n1.5;1;1,234\n";
        assertThatThrownBy(() -> Reading.of(open, speed())).hasMessageContaining("--decimal");
        assertThat(Reading.of(open, speed().decimal("comma")).column(2)).containsExactly(1.234);
    }

    @Test
    void laterNumberThatContradictsTheSampleIsNotMisread() {
        Reading reading = Reading.of("lon;lat;speed\n" + "1;1;7\n".repeat(2000) + "1;1;1,234\n1;1;1,5\n", speed());
        assertThat(reading.column(2).subList(2000, 2002)).containsOnly(Double.NaN);
        assertThat(reading.warnings()).contains("line 2002", "--decimal");
    }

    @Test
    void rowWhoseFieldsHaveShiftedIsRejected() {
        Reading reading = Reading.of("name,id,lon,lat\na,1,2,3\nSmith, John,5,1,1\nb,1,2,3\n");
        assertThat(reading.rejected()).isEqualTo(Map.of("too_many_fields", 1L));
    }

    @Test
    void unclosedQuoteCostsOnlyItsOwnRow() {
        Reading reading = Reading.of("note,lon,lat\n\"open,1,1\nb,2,2\n\"c\",3,3\n\"end,4,4\ne,5,5\n");
        assertThat(reading.column(0)).containsExactly(2.0, 3.0, 5.0);
        assertThat(reading.rejected()).isEqualTo(Map.of("bad_quote", 2L));
    }

    @Test
    void strayQuotesThatEncloseRowsAreWarnedOf() {
        assertThat(Reading.of("note,lon,lat\n\"a,1,1\nb,2,2\n5\",3,3\n").warnings())
                .contains("stray quote", "line 2");
    }

    @Test
    void repeatedHeaderIsRejectedAndAReorderedOneStopsTheRun() {
        assertThat(Reading.of("lon,lat\n1,2\nlon,lat\n3,4\n").rejected()).isEqualTo(Map.of("repeated_header", 1L));
        assertThatThrownBy(() -> Reading.of("lon,lat\n1,2\nlat,lon\n4,3\n"))
                .hasMessageContaining("line 3: a second header");
    }

    @Test
    void longitudesWrapOnlyWhereNoneIsNegativeAndNeverFromTheCodeForUnknown() {
        Reading east = Reading.of("lon,lat\n286.01,40\n181,91\n181,10\n360,0\n");
        assertThat(east.column(0)).containsExactly(-73.99, 0.0);
        assertThat(east.warnings()).contains("0 to 360").doesNotContain("swapped");
        assertThat(Reading.of("lon,lat\n-73,40\n200,40\n").rejected()).isEqualTo(Map.of("coordinate_out_of_range", 1L));
    }

    @Test
    void rejectedCoordinatesHintAtTheirCause() {
        assertThat(Reading.of("lon,lat\n22.5,114.1\n").warnings()).contains("swapped");
        assertThat(Reading.of("x,y\n585000,4511000\n").warnings()).contains("--crs");
        assertThat(Reading.of("lon,lat\n40 N,74 W\n").rejected()).containsOnlyKeys("bad_coordinate");
    }

    @Test
    void projectedPointsAreConverted() {
        List<Object> row = Reading.of(
                        "Easting;Northing\n500.000,0;0\n", options().crs("EPSG:32618"))
                .rows()
                .get(0);
        assertThat((double) row.get(0)).isCloseTo(-75, within(1e-9));
        assertThat((double) row.get(1)).isCloseTo(0, within(1e-9));
    }

    @Test
    void altitudeComesFromItsColumnOrFromThePoint() {
        Reading reading =
                Reading.of("lon,lat,alt\n1,2,300\n1,2,\n1,2,high\n", options().needsAltitude(true));
        assertThat(reading.text()).isEqualTo("1.0 2.0 300.0");
        assertThat(reading.rejected()).containsOnlyKeys("missing_altitude", "bad_altitude");
        assertThat(Reading.of(
                                "wkt\nPOINT Z (1 2 300)\nPOINT M (1 2 5)\n",
                                options().needsAltitude(true))
                        .text())
                .isEqualTo("1.0 2.0 300.0");
    }

    @Test
    void rejectsAreWrittenWithTrueLinesAndAsText() {
        Reading reading = Reading.of("Title\r\n\r\nnote,lon,lat\r\n\"a\nb\",1,1\r\n\r\n=cmd(),,1\r\n\u001B[2J,x,1");
        assertThat(reading.rejectsFile())
                .isEqualTo(
                        "file,line,reason,row\n\"stdin\",7,missing_coordinate,\"'=cmd(),,1\"\n\"stdin\",8,bad_coordinate,\"\u001B[2J,x,1\"\n");
        assertThat(reading.warnings()).doesNotContain("\u001B");
    }
}
