package io.geosieve.format.points;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.data.TimeUse;
import io.geosieve.error.InputException;
import io.geosieve.format.points.field.Times;
import io.geosieve.format.points.row.RepeatedHour;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In Berlin on 27 October 2024, 02:xx was first 00:xx and then 01:xx in UTC. */
class RepeatedHourTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final String HEADER = "lon,lat,vehicle_id,time\n";

    @TempDir
    Path folder;

    private static ReadOptions.Builder berlin() {
        return Reading.options().needsTime(true).zone(BERLIN).timeUse(TimeUse.MOMENT);
    }

    /** A row is like a02:10, and a slash begins the next file. */
    private String read(String rows, ReadOptions.Builder options) throws IOException {
        int number = 0;
        for (String file : rows.split(" / ", -1)) {
            Files.writeString(
                    folder.resolve(number++ + ".csv"),
                    HEADER + file.replaceAll("(\\w)(\\S+) ?", "1,1,$1,2024-10-27 $2:00\n"));
        }
        return Reading.of(options, folder).column(2).stream()
                .map(time -> time.toString().substring(11, 16))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a01:50 a02:10 a02:50 a02:00 a02:40 a03:00 | 23:50 00:10 00:50 01:00 01:40 02:00
            a03:00 a02:40 a02:00 a02:50 a02:10 a01:50 | 02:00 01:40 01:00 00:50 00:10 23:50
            a01:50 a02:40 a02:10 b01:55 b02:50 b02:20 | 23:50 00:40 01:10 23:55 00:50 01:20
            a01:50 b02:20 a02:50 c02:05 a02:30 b03:00 | 23:50 00:20 00:50 01:05 01:30 02:00
            a01:50 a02:58 a02:01 a02:59 a02:03 a03:00 | 23:50 00:58 01:01 00:59 01:03 02:00
            a01:50 a02:10 a02:50 / a02:10 a02:50 a03:10 | 23:50 00:10 00:50 01:10 01:50 02:10
            b01:50 b02:40 b02:10 / b01:40 b02:50 b02:20 | 23:50 00:40 01:10 23:40 00:50 01:20
            """)
    void orderOfTheRowsTellsThePass(String rows, String utc) throws IOException {
        assertThat(read(rows, berlin())).isEqualTo(utc);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a02:30",
                "a01:50 a02:10 a02:10 a02:40 a02:40 a03:00",
                "a02:40 a02:10",
                "a03:10 a02:40 a01:30 a02:50 a02:10",
                "a01:50 a02:40 b02:10 b03:00"
            })
    void rowsThatProveNothingStopTheRun(String rows) {
        assertThatThrownBy(() -> read(rows, berlin()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("0.csv, line ", "daylight saving", "--repeated-hour", "2024-10-27 02:");
    }

    @Test
    void flagDecidesOnlyWhatTheOrderLeavesOpen() throws IOException {
        String rows = "a01:50 a02:40 a02:10 b02:30";
        assertThat(read("b02:30 a01:50 a02:40 a02:10", berlin().repeatedHour("later")))
                .isEqualTo("01:30 23:50 00:40 01:10");
        assertThat(read(rows, berlin().repeatedHour("earlier"))).isEqualTo("23:50 00:40 01:10 00:30");
    }

    @Test
    void pipeStopsUnlessThePassDoesNotMatter() {
        String text = HEADER + "1,1,a,2024-10-27 02:30:00\n";
        assertThatThrownBy(() -> Reading.of(text, berlin())).hasMessageContaining("not a pipe");
        assertThat(Reading.strictly(text, berlin().timeUse(TimeUse.DAY)).rows()).hasSize(1);
    }

    @Test
    void hourThatSpansManyBlocksIsPlacedWhole() throws IOException {
        Instant start = Instant.parse("2024-10-26T23:30:00Z");
        List<Instant> times = IntStream.range(0, 108_000)
                .mapToObj(i -> start.plusMillis(100L * i))
                .toList();
        Path file = Files.writeString(
                folder.resolve("a.csv"),
                times.stream()
                        .map(time -> "1,1,a," + time.atZone(BERLIN).toLocalDateTime() + "\n")
                        .collect(Collectors.joining("", HEADER, "")));
        assertThat(Reading.of(berlin(), file).column(2))
                .isEqualTo(times.stream().map(Instant::toString).toList());
    }

    @Test
    void liveRecordWithNoneBeforeItIsNearThePresent() {
        long earlier = 1_000_000_000;
        long later = earlier + 3_600_000;
        assertThat(RepeatedHour.nearest(Times.MISSING, later + 2000, earlier, later))
                .isEqualTo(RepeatedHour.Pass.LATER);
        assertThat(RepeatedHour.nearest(later, earlier + 2000, earlier, later)).isEqualTo(RepeatedHour.Pass.EARLIER);
        assertThat(RepeatedHour.nearest(Times.MISSING, 2 * later, earlier, later))
                .isNull();
    }
}
