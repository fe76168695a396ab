package io.geosieve.connector.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Spelled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries that must give the same before and after their records go to disk. The rest is in history.sql. */
class HistorySqlTest {
    private static final String COLUMNS = "columns = 'vid, time, lon, lat, speed, label', entity = 'vid'";

    @TempDir
    Path folder;

    /** The answer must be the same from the grid and from the disk. */
    private List<List<Object>> both(String options, String lines, String sql) throws IOException {
        Store store = new Store(Files.createTempDirectory(folder, "h"), options);
        store.add(0, lines);
        List<List<Object>> recent = store.query(sql);
        store.flush();
        assertThat(store.query(sql)).containsExactlyInAnyOrderElementsOf(recent);
        return recent;
    }

    @Test
    void untypedColumnIsReadAsEachQueryNeedsIt() throws IOException {
        String lines = "007,2026-03-02 08:00,1,2,1.50,+49\n7,2026-03-02 08:01,1,2,NA,\"a,\"\"b\"\n";
        assertThat(both(COLUMNS, lines, "SELECT vid, speed, label, LOWER(speed) AS text FROM v WHERE vid = '007'"))
                .containsExactly(List.of("007", new Spelled(1.5, "1.50", false), "+49", "1.50"));
        assertThat(both(COLUMNS, lines, "SELECT COUNT(*), SUM(speed) FROM v WHERE vid = 7"))
                .containsExactly(List.of(2L, 1.5));
        assertThat(both(COLUMNS, lines, "SELECT label FROM v WHERE vid IN ('7', '007') ORDER BY time"))
                .containsExactly(List.of("+49"), List.of("a,\"b"));
        assertThat(both(COLUMNS, lines, "SELECT speed FROM v WHERE vid = '007' AND time = NOW"))
                .containsExactly(List.of(new Spelled(1.5, "1.50", false)));
    }

    @Test
    void otherConditionsAreAskedOfTheLastRecordAndDoNotChooseIt() throws IOException {
        String lines =
                "1,2026-03-02 08:00,1,2,90,a\n1,2026-03-02 08:05,50,2,10,b\n2,2026-03-02 08:03,1,2,80,c\n,2026-03-02 08:04,1,2,80,d\n";
        assertThat(both(COLUMNS, lines, "SELECT label FROM v WHERE time = NOW AND speed > 50 AND lon < 5"))
                .containsExactly(List.of("c"));
        assertThat(both(
                        COLUMNS,
                        lines,
                        "SELECT label FROM v WHERE time = NOW AND time < '2026-03-02 08:04' AND vid = 1"))
                .isEmpty();
        assertThat(both(
                        COLUMNS,
                        lines,
                        "SELECT label FROM v WHERE vid = 1 AND time = TIMESTAMP '2026-03-02 08:04:59' AS OF"))
                .containsExactly(List.of("a"));
        assertThat(both(
                        COLUMNS,
                        lines,
                        "SELECT label FROM v WHERE time = NOW OR time = '2026-03-02 08:03' AS OF ORDER BY label"))
                .containsExactly(List.of("a"), List.of("b"), List.of("c"));
    }

    @Test
    void fractionDoesNotHideTheWholeNumberBelowIt() throws IOException {
        String lines = "17,2026-03-02 08:00,a\n17.5,2026-03-02 08:01,b\n";
        assertThat(both(
                        "columns = 'vid DOUBLE, time, label', entity = 'vid'",
                        lines,
                        "SELECT label FROM v WHERE vid = 17 AND time = NOW"))
                .containsExactly(List.of("a"));
    }

    @Test
    void recordFromTheFarFutureIsNotTheLatestPosition() throws IOException {
        assertThat(both(
                        COLUMNS,
                        "1,2026-03-02 08:00,1,2,9,a\n1,2999-01-01 00:00,3,4,9,b\n",
                        "SELECT label FROM v WHERE vid = 1 AND time = NOW"))
                .containsExactly(List.of("a"));
    }

    @Test
    void papersLookupRunsAsWritten() throws IOException {
        String options = "columns = 'vid BIGINT, time, position, segment', point = 'position', entity = 'vid'";
        assertThat(both(
                        options,
                        "17,2026-03-02 08:00,POINT (1 2),4\n17,2026-03-02 08:01,POINT (3 4),4\n",
                        "SELECT position FROM VEHICLES WHERE time=NOW AND vid=17"))
                .containsExactly(List.of("POINT (3 4)"));
    }

    @Test
    void streamNeedsNeitherCoordinatesNorAnEntity() throws IOException {
        String options =
                "columns = 'gate VARCHAR, at TIMESTAMP, paid BOOLEAN, geosieve_id BIGINT, left_at TIMESTAMP', time = 'at'";
        assertThat(both(
                        options,
                        "north,2026-03-02 08:00,true,5,2026-03-02 09:00\nsouth,2026-03-02 08:01,,,\n",
                        "SELECT * FROM v ORDER BY time DESC LIMIT 5"))
                .containsExactly(
                        Arrays.asList("south", OffsetDateTime.parse("2026-03-02T08:01Z"), null, null, null),
                        List.of(
                                "north",
                                OffsetDateTime.parse("2026-03-02T08:00Z"),
                                true,
                                5L,
                                OffsetDateTime.parse("2026-03-02T09:00Z")));
    }

    @Test
    void dayEarlierIsTheSameHourAcrossAChangeOfTheClocks() throws IOException {
        String lines =
                "1,2026-03-28 08:10,1,2,10,a\n1,2026-03-28 07:10,1,2,99,a\n1,2026-03-29 08:20,1,2,30,a\n2,2026-03-28 08:30,1,2,7,b\n";
        List<List<Object>> rows = both(COLUMNS + ", time_zone = 'Europe/Rome'", lines, """
                SELECT label, COUNT(*) AS n, AVG(speed) - EARLIER(AVG(speed), INTERVAL '1' DAY) AS change, EARLIER(MAX(speed), INTERVAL '1' DAY) AS top
                FROM v [WINDOW INTERVAL '1' HOUR] WHERE time >= '2026-03-29 08:00' AND time < '2026-03-29 09:00' GROUP BY label""");
        assertThat(rows)
                .extracting(row -> row.subList(2, 6))
                .containsExactly(List.of("a", 1L, 20.0, 10L), Arrays.asList("b", 0L, null, 7L));
    }
}
