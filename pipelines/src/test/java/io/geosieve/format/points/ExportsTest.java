package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The habits of particular programs and portals. */
class ExportsTest {
    @Test
    void rowOfUnitsIsNotTakenForTheHeader() {
        Reading reading = Reading.of(
                "latitude,longitude,v\ndegrees_north,degrees_east,m\n1,2,3\n",
                options().values(List.of("v")));
        assertThat(reading.text()).isEqualTo("2.0 1.0 3.0");
        assertThat(reading.rejected()).containsExactly(Map.entry("bad_coordinate", 1L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "unknown place"})
    void firstRowWithoutItsPointIsNotTakenForTheHeader(String point) {
        Reading reading =
                Reading.of("geom,v\n" + point + ",7\nPOINT (1 2),3\n", options().values(List.of("v")));
        assertThat(reading.text()).isEqualTo("1.0 2.0 3.0");
        assertThat(reading.offered()).isEqualTo(2);
    }

    @Test
    void paddedTitleThatNamesTheCoordinatesIsNoHeader() {
        assertThat(Reading.of("Longitude,Latitude,\nx,y,v\n1,2,3\n", options().values(List.of("v")))
                        .text())
                .isEqualTo("1.0 2.0 3.0");
    }

    @Test
    void hexadecimalPointsOfPostgisAreRead() {
        String xy = "000000000000F83F0000000000000440";
        Reading reading =
                Reading.of("geom\n0101000020E6100000" + xy + "\n0101000000" + xy + "\n0101000020110F0000" + xy + "\n");
        assertThat(reading.text()).isEqualTo("1.5 2.5; 1.5 2.5");
        assertThat(reading.rejected()).containsExactly(Map.entry("bad_coordinate", 1L));
    }

    @Test
    void amountsMayCarryACurrencySign() {
        String rows = Stream.of("$3.50", "\"$1,203.50\"", "-$2", "($4)", "6 €", "$", "$5$")
                .map(amount -> "1.5,2.5," + amount + "\n")
                .collect(Collectors.joining());
        assertThat(Reading.of("lon,lat,v\n" + rows, options().values(List.of("v")))
                        .column(2))
                .containsExactly(3.5, 1203.5, -2.0, -4.0, 6.0, Double.NaN, Double.NaN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lat,NS,lon,EW|%s,%s,%s,%s",
                "GPSLatitude,GPSLongitude,GPSLatitudeRef,GPSLongitudeRef|%s,%3$s,%2$s,%4$s",
                "h1;lat;h2;lon|%2$s;%1$s;%4$s;%3$s"
            })
    void hemispheresInColumnsOfTheirOwnAreReadHoweverLateTheyChange(String layout) {
        String row = layout.substring(layout.indexOf('|') + 1) + "\n";
        Reading reading = Reading.of(layout.substring(0, layout.indexOf('|')) + "\n"
                + row.formatted("51.5", "N", "0.5", "E").repeat(600)
                + row.formatted("1.5", "South", "0.5", "w") + row.formatted("-1.5", "S", "-2.5", "")
                + row.formatted("1.5", "N", "0.5", "") + row.formatted("-1.5", "N", "0.5", "E"));
        assertThat(reading.text()).endsWith("0.5 51.5; -0.5 -1.5; -2.5 -1.5");
        assertThat(reading.rejected()).isEqualTo(Map.of("missing_coordinate", 1L, "bad_coordinate", 1L));
    }

    @Test
    void letterBesideOneCoordinateOnlyGivesAWarning() {
        Reading reading = Reading.of("lat,lon,heading\n40.75,73.98,W\n");
        assertThat(reading.text()).isEqualTo("73.98 40.75");
        assertThat(reading.warnings()).contains("heading holds W");
        assertThat(Reading.of("lat,lon,heading\n40.75,-73.98,W\n").warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"v\",\"lon\",\"lat\",\"kind\"\n\"1\",7.5,1.5,2.5,\"a\"\n\"2\",8.5,3.5,4.5,\"b\"\n",
                "lon\tlat\tv\tkind\n1\t1.5\t2.5\t7.5\ta\n2\t3.5\t4.5\t8.5\tb\n",
                "lon;lat;v\nann;1,5;2,5;7,5\nbob;3,5;4,5;8,5\n"
            })
    void rowNamesOfRDoNotShiftTheColumns(String text) {
        Reading reading = Reading.of(text, options().values(List.of("v")));
        assertThat(reading.text()).isEqualTo("1.5 2.5 7.5; 3.5 4.5 8.5");
        assertThat(reading.warnings()).contains("row name");
    }

    @Test
    void unnamedFieldThatMayBeFirstOrLastStopsTheRun() {
        String text = "v,lon,lat,kind\n1,7.5,1.5,2.5,a\n2,8.5,3.5,4.5,b\n";
        assertThatThrownBy(() -> Reading.of(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--columns 'row,v,lon,lat,kind'");
        Reading named = Reading.of(text, options().columns(List.of("row", "v", "lon", "lat", "kind")));
        assertThat(named.text()).isEqualTo("1.5 2.5; 3.5 4.5");
        assertThat(named.rejected()).isEmpty();
    }

    @Test
    void quotesThatSparkEscapesWithABackslashAreRead() {
        Reading reading = Reading.of("""
note,lon,lat
"{\\"a\\":1,\\"b\\":2}",1,2
"a 5\\" nail, bent \\\\",3,4
"6\\"",5,6
"C:\\temp\\",7,8
""");
        assertThat(reading.text()).isEqualTo("1.0 2.0; 3.0 4.0; 5.0 6.0; 7.0 8.0");
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void secondHeaderThatMovesOnlyTheCoordinatesStopsTheRun() {
        assertThatThrownBy(() -> Reading.of("id,lon,lat,v\n1,2,3,4\nid,speed,lon,lat\n1,9,2,3\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("second header");
    }

    @Test
    void secondArrayOfPointsIsNotPassedOverInSilence() {
        String first = "{\"monday\":[{\"lon\":1,\"lat\":2}],";
        assertThatThrownBy(() -> Reading.of(first + "\"tuesday\":[{\"lon\":3,\"lat\":4}]}"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("\"tuesday\"");
        assertThat(Reading.of(first + "\"links\":[{\"rel\":\"next\"}]}").text()).isEqualTo("1.0 2.0");
    }

    @Test
    void fileBesideItsZippedTwinGivesAWarning(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.csv"), "lon,lat\n1,2\n");
        Files.writeString(folder.resolve("b.csv"), "lon,lat\n1,2\n");
        assertThat(Reading.of(options(), folder).warnings()).isEmpty();
        Files.copy(folder.resolve("a.csv"), folder.resolve("a.csv.gz"));
        assertThat(Reading.of(options(), folder).warnings()).contains("count twice");
    }

    @Test
    void deltaTableIsRefusedSinceItsFilesHoldDeletedRows(@TempDir Path folder) throws IOException {
        Files.createDirectory(folder.resolve("_delta_log"));
        Files.writeString(folder.resolve("part-0"), "lon,lat\n1,2\n");
        assertThatThrownBy(() -> Reading.of(options(), folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Delta");
    }

    @Test
    void rowThatSaysEastAndNorthIsNoHeaderWhereNoPositionIsNeeded() {
        assertThat(Reading.of(
                                "from,to,v\nEast,North,1\nSouth,West,2\n",
                                options().needsPosition(false).values(List.of("v")))
                        .column(2))
                .containsExactly(1.0, 2.0);
    }

    @Test
    void tarArchiveIsRefusedAndNotReadAsText() {
        assertThatThrownBy(() -> Reading.of("a.csv" + "\0".repeat(252) + "ustar" + "\0".repeat(250) + "lon,lat\n1,2\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("tar archive");
    }

    @Test
    void pairOfNumbersInOneFieldIsReadOnceItsOrderIsGiven() {
        String text = "id,Position\n1,\"(50.5, -1.5)\"\n2,\"50.5,2.5\"\n3,\n4,50.5\n";
        assertThatThrownBy(() -> Reading.of(text)).hasMessageContaining("--lat 'Position[0]' --lon 'Position[1]'");
        assertThatThrownBy(() -> Reading.of(text, options().point("position"))).hasMessageContaining("two numbers");
        Reading reading = Reading.of(text, options().lat("Position[0]").lon("Position[1]"));
        assertThat(reading.text()).isEqualTo("-1.5 50.5; 2.5 50.5");
        assertThat(reading.rejected()).isEqualTo(Map.of("missing_coordinate", 1L, "bad_coordinate", 1L));
        assertThat(Reading.of("{\"at\":\"1.5 2.5\"}", options().lon("at[0]").lat("at[1]"))
                        .text())
                .isEqualTo("1.5 2.5");
    }

    @Test
    void wordInALongerNameDoesNotWinOverAWholeName() {
        assertThat(Reading.of("X,Y,long_term\n1,2,3\n").text()).isEqualTo("1.0 2.0");
        assertThat(Reading.of("X,Y,gps_lon,gps_lat\n1,2,3,4\n").text()).isEqualTo("3.0 4.0");
        assertThatThrownBy(() -> Reading.of(
                        "date,lon,lat,update_time\n2021-01-01,1,2,2024-05-06 10:00\n",
                        options().needsTime(true)))
                .hasMessageContaining("could be the time: date, update_time");
    }

    @Test
    void jsonWrittenByColumnIsRefusedWithAdvice() {
        assertThatThrownBy(() -> Reading.of("{\"lon\":{\"0\":1,\"1\":2},\"lat\":{\"0\":1,\"1\":2}}"))
                .hasMessageContaining("orient=\"records\"");
    }
}
