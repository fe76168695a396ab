package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.data.TimeUse;
import io.geosieve.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeColumnsTest {
    private static Reading read(ReadOptions.Builder options, String... times) {
        return Reading.of("lon;lat;time\n1;1;" + String.join("\n1;1;", times) + "\n", options.needsTime(true));
    }

    private static List<Object> times(String... texts) {
        return read(options(), texts).column(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021-03-14T10:20:30Z | 2021-03-14T10:20:30Z
            2021-03-14 10:20:30.5 | 2021-03-14T10:20:30.500Z
            2021-03-14T10:20:30.123456789+05:30 | 2021-03-14T04:50:30.123Z
            2021-03-14 10:20:30 -0400 | 2021-03-14T14:20:30Z
            2021-03-14 10:20:30+01 | 2021-03-14T09:20:30Z
            2021-03-14T10:20+01:00[Europe/Paris] | 2021-03-14T09:20:00Z
            2021/3/14 9:05 UTC | 2021-03-14T09:05:00Z
            2021-03-14 10:20:30.5 +0000 UTC | 2021-03-14T10:20:30.500Z
            2021-03-14 10:20:30 -0500 EST | 2021-03-14T15:20:30Z
            Sun Mar 14 2021 10:20:30 GMT-0400 (Eastern Daylight Time) | 2021-03-14T14:20:30Z
            14/03/2021 10:20:30 p. m. | 2021-03-14T22:20:30Z
            2021-03-14 12:20 a.m. | 2021-03-14T00:20:00Z
            20210314T102030Z | 2021-03-14T10:20:30Z
            20210314102030 | 2021-03-14T10:20:30Z
            202103141020 | 2021-03-14T10:20:00Z
            14032021102030 | 2021-03-14T10:20:30Z
            20210314102030123 | 2021-03-14T10:20:30.123Z
            1709101200 | 2024-02-28T06:20:00Z
            2021-03-14 25:10:00 | 2021-03-15T01:10:00Z
            20210314 | 2021-03-14T00:00:00Z
            2021-03-14 | 2021-03-14T00:00:00Z
            2021-03-14T24:00:00 | 2021-03-15T00:00:00Z
            2016-12-31T23:59:60Z | 2016-12-31T23:59:59Z
            1900-01-01 00:13:56 | 1900-01-01T00:13:56Z
            14.03.2021 10.20.30 | 2021-03-14T10:20:30Z
            3/14/2021 12:20:30 AM | 2021-03-14T00:20:30Z
            3/14/2021, 12:20\u202Fpm | 2021-03-14T12:20:00Z
            14-MAR-2021 1:20 PM | 2021-03-14T13:20:00Z
            March 4, 2021 | 2021-03-04T00:00:00Z
            Sun, 14 Mar 2021 10:20:30 GMT | 2021-03-14T10:20:30Z
            1700000000 | 2023-11-14T22:13:20Z
            1700000000,123 | 2023-11-14T22:13:20.123Z
            1.7E9 | 2023-11-14T22:13:20Z
            1700000000123.0 | 2023-11-14T22:13:20.123Z
            1700000000123456 | 2023-11-14T22:13:20.123Z
            1700000000123456789 | 2023-11-14T22:13:20.123Z
            -2208988800 | 1900-01-01T00:00:00Z
            -2208988800000 | 1900-01-01T00:00:00Z
            """)
    void usualFormsNeedNoFlag(String text, String expected) {
        assertThat(times(text)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dd/MM/yyyy HH:mm | 03/04/2021 10:00 | 2021-04-03T10:00:00Z
            MM/dd/yyyy hh:mm a | 03/04/2021 10:00 PM | 2021-03-04T22:00:00Z
            d/M/yy H:mm VV | 3/4/21 9:00 Europe/Paris | 2021-04-03T07:00:00Z
            yyyy-dd-MM HH:mm:ss | 2021-03-04 10:00:00 | 2021-04-03T10:00:00Z
            yyMMddHHmmss | 240305101500 | 2024-03-05T10:15:00Z
            epoch_ms | 240305101500 | 1977-08-13T07:25:01.500Z
            epoch_s | 60 | 1970-01-01T00:01:00Z
            epoch_ms | 1700000000 | 1970-01-20T16:13:20Z
            excel | 44269.5 | 2021-03-14T12:00:00Z
            """)
    void formatSettlesWhatIsOpen(String format, String text, String expected) {
        assertThat(read(options().timeFormat(format), text).column(2)).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "03/04/2021 10:00",
                "14/03/21",
                "44269.5",
                "60",
                "240305101500",
                "240305101500.0",
                "240305101500123",
                "201203051015",
                "2403051015",
                "2024030510",
                "10:20:30",
                "2021-03-14 10:20 CST"
            })
    void whatCouldMeanTwoThingsAsksForTheFormat(String text) {
        assertThatThrownBy(() -> times(text)).isInstanceOf(UsageException.class).hasMessageContaining("--time-format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"yyyy-MM-dd hh:mm", "yyyy-mm-dd HH:mm", "yyyy-{"})
    void patternThatCannotGiveTheTimeFails(String format) {
        assertThatThrownBy(() -> read(options().timeFormat(format), "2021-03-14 10:20"))
                .isInstanceOf(UsageException.class);
    }

    @Test
    void oneColumnMayMixForms() {
        assertThat(times("1700000000", "2023-11-14 22:13:20", "1700000000000", "14/11/2023 22:13:20"))
                .hasSize(4)
                .containsOnly("2023-11-14T22:13:20Z");
    }

    @Test
    void smallCountsAmongOldOnesKeepTheirUnit() {
        Reading reading = read(options(), "-300000000000", "200000000000", "86400000", "1700000000");
        assertThat(reading.column(2)).endsWith("1970-01-02T00:00:00Z");
        assertThat(reading.rejected()).containsOnlyKeys("ambiguous_time");
    }

    @Test
    void dateFarIntoTheFileTellsDayFromMonth(@TempDir Path folder) throws IOException {
        String text = "lon,lat,time\n" + "1,1,01/02/2021 10:00\n".repeat(20_000) + "1,1,01/13/2021 10:00\n";
        Path file = Files.writeString(folder.resolve("a.csv"), text);
        assertThat(Reading.of(options().needsTime(true), file).column(2)).startsWith("2021-01-02T10:00:00Z");
        assertThat(Reading.of(text, options().needsTime(true)).column(2)).startsWith("2021-01-02T10:00:00Z");
    }

    @Test
    void laterDateThatContradictsTheSampleIsRejected() {
        Reading reading = read(options(), "13/01/2021\n1;1;".repeat(600) + "01/13/2021");
        assertThat(reading.rejected()).isEqualTo(Map.of("bad_time", 1L));
        assertThat(read(options(), "2021-01-13\n1;1;".repeat(600) + "01/02/2021")
                        .rejected())
                .containsOnlyKeys("ambiguous_time");
        assertThatThrownBy(() -> times("13/01/2021", "01/13/2021", "01/02/2021"))
                .hasMessageContaining("both orders");
    }

    @Test
    void dottedDatesAreDayFirstWithAWarning() {
        Reading reading = read(options(), "03.04.2021");
        assertThat(reading.column(2)).containsExactly("2021-04-03T00:00:00Z");
        assertThat(reading.warnings()).contains("day first");
    }

    @Test
    void impossibleAndMissingTimesAreRejected() {
        Reading reading = read(
                options(),
                "2021-02-28 10:00:00",
                "2021-02-29 10:00:00",
                "2021-02-28 48:00:00",
                "0000-00-00 00:00:00",
                "NaT",
                "");
        assertThat(reading.rejected()).isEqualTo(Map.of("bad_time", 3L, "missing_time", 2L));
    }

    @Test
    void hourThatTheClocksSkipIsWarnedOf() {
        ReadOptions.Builder newYork = options().zone(ZoneId.of("America/New_York"));
        Reading reading = read(
                newYork, "2021-11-07 00:59:59", "2021-11-07 02:00:00", "2021-03-14 02:30:00", "2021-03-14 03:00:00");
        assertThat(reading.column(2))
                .containsExactly(
                        "2021-11-07T04:59:59Z", "2021-11-07T07:00:00Z", "2021-03-14T07:30:00Z", "2021-03-14T07:00:00Z");
        assertThat(reading.warnings()).contains("1 row with a local time", "line 4");
        assertThatThrownBy(() -> Reading.strictly("lon,lat,time\n1,1,2021-03-14 02:30:00", newYork))
                .hasMessageContaining("daylight saving");
    }

    @Test
    void dateAndTimeOfDayMayBeTwoColumns() {
        assertThat(Reading.of(
                                "Date,Time,lon,lat\n2021-03-14,10:20:30,1,1\n",
                                options().needsTime(true))
                        .column(2))
                .containsExactly("2021-03-14T10:20:30Z");
    }

    private static ReadOptions.Builder hourly() {
        return options().needsTime(true).timeUse(TimeUse.MOMENT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date,hour,minute | 2024-03-05,10,5 | 2024-03-05T10:05:00Z
            date,hour | 20240305,9 | 2024-03-05T09:00:00Z
            date,hr,min,sec | 13/03/2024,10.0,5.0,7 | 2024-03-13T10:05:07Z
            date,tod,duration | 2024-03-05,10:15,00:20:00 | 2024-03-05T10:15:00Z
            trip_date,trip_hour | 2024-03-05T00:00:00.000,10 | 2024-03-05T10:00:00Z
            date,time | 2024-03-05,25:10:00 | 2024-03-06T01:10:00Z
            date,hour | 2024-03-05 10:15:00,11 | 2024-03-05T10:15:00Z
            """)
    void dateIsJoinedWithItsTimeOfDay(String header, String fields, String expected) {
        assertThat(Reading.of("lon,lat," + header + "\n1,1," + fields + "\n", hourly())
                        .column(2))
                .containsExactly(expected);
    }

    @Test
    void namedDateGetsItsTimeOfDayOnlyIfThatIsNeeded() {
        String text = "lon,lat,date,time\n1,1,2024-03-05,25:10:00\n";
        assertThat(Reading.of(text, hourly().time("date")).column(2)).containsExactly("2024-03-06T01:10:00Z");
        assertThat(Reading.of(text, hourly().time("date").timeUse(TimeUse.DAY)).column(2))
                .containsExactly("2024-03-05T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date\n1,1,2024-03-05",
                "date\n1,1,20240305",
                "date,duration\n1,1,5 March 2024,00:20:00",
                "date,hour,half\n1,1,2024-03-05,3,PM",
                "date\n1,1,2024-03-05 00:00:00\n1,1,2024-03-06 00:00:00",
                "date\n1,1,1709596800000\n1,1,1709683200000"
            })
    void datesAloneStopAQueryThatNeedsATimeOfDay(String text) {
        assertThatThrownBy(() -> Reading.of("lon,lat," + text, hourly()))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("without a time of day", "--time");
        assertThat(Reading.of("lon,lat," + text, hourly().timeUse(TimeUse.DAY)).rejected())
                .isEmpty();
    }

    @Test
    void dailyFixesAtMidnightAreTimes() {
        assertThat(read(hourly(), "2024-03-05 00:00", "2024-03-06 00:00").rows())
                .hasSize(2);
    }

    @Test
    void bareDateAmongTimesIsItsMidnight() {
        assertThat(read(hourly(), "2024-03-05\n1;1;".repeat(600) + "2024-03-05 00:01")
                        .column(2))
                .hasSize(601)
                .startsWith("2024-03-05T00:00:00Z");
    }

    @Test
    void hoursPast24CountOnThroughTheNightThatTheClocksChange() {
        assertThat(read(hourly().zone(ZoneId.of("Europe/Berlin")), "2024-10-26 27:30:00", "2024-10-26 26:30:00")
                        .column(2))
                .containsExactly("2024-10-27T01:30:00Z", "2024-10-27T00:30:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Timestamp (UTC) | 2024-03-05 10:00:00 | 10
            timeGMT | 2024-03-05 10:00:00 | 10
            time_z | 2024-03-05 10:00:00 | 10
            utc | 2024-03-05 10:00:00 | 10
            date,Time UTC | 2024-03-05,10:00 | 10
            Time (UTC+02:00) | 2024-03-05 10:00:00 | 08
            time_utc | 2024-03-05 10:00:00+01:00 | 09
            mgmt_time | 2024-03-05 10:00:00 | 15
            date_utc | 2024-03-05 | 05
            """)
    void zoneInTheHeaderWinsOverTheGivenOne(String header, String fields, String hour) {
        ReadOptions.Builder newYork = options().needsTime(true).zone(ZoneId.of("America/New_York"));
        assertThat(Reading.of("lon,lat," + header + "\n1,1," + fields + "\n", newYork)
                        .column(2))
                .containsExactly("2024-03-05T" + hour + ":00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {".", "/"})
    void oneFileTellsDayFromMonthForAll(String mark, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.csv"), "lon,lat,time\n1,1,04/12/2024 10:00\n".replace("/", mark));
        Files.writeString(folder.resolve("b.csv"), "lon,lat,time\n1,1,04/13/2024 10:00\n".replace("/", mark));
        Reading reading = Reading.of(hourly(), folder);
        assertThat(reading.column(2)).containsExactly("2024-04-12T10:00:00Z", "2024-04-13T10:00:00Z");
        assertThat(reading.warnings()).isEmpty();
        assertThat(Header.of(folder, hourly().build()).names()).contains("time");

        Files.writeString(folder.resolve("c.csv"), "lon,lat,time\n1,1,14/04/2024 10:00\n".replace("/", mark));
        assertThatThrownBy(() -> Reading.of(hourly(), folder))
                .hasMessageContainingAll("a.csv", "both orders", "dd" + mark + "MM");
    }

    @Test
    void timeIsNotReadUnlessItIsNeeded() {
        assertThat(Reading.of("lon,lat,time\n1,1,soon\n").rows()).hasSize(1);
    }

    @Test
    void fileThatBeginsOnNewYearsDayIsSearchedForTheOrderOfDayAndMonth() {
        String newYear = "01/01/2021\n1;1;".repeat(600);
        assertThat(times(newYear + "01/02/2021", "01/13/2021"))
                .endsWith("2021-01-02T00:00:00Z", "2021-01-13T00:00:00Z");
        assertThatThrownBy(() -> times(newYear + "01/02/2021")).hasMessageContaining("--time-format");
        assertThat(times(newYear + "01/01/2021")).containsOnly("2021-01-01T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2021-03-14T00:00:00.000",
                "03/14/2021 12:00:00 AM",
                "2021/03/14 00:00:00+00",
                "14.03.2021 00:00",
                "2021-03-14"
            })
    void timeOfDayReplacesTheMidnightOfItsOwnDate(String date) {
        Reading reading = Reading.of(
                "lon,lat,report_date,crash_date,crash_time\n1,1,2022-01-01," + date + ",2:39\n1,1,," + date + ", \n",
                options().needsTime(true));
        assertThat(reading.column(2)).containsExactly("2021-03-14T02:39:00Z");
        assertThat(reading.rejected()).containsOnlyKeys("missing_time");
    }
}
