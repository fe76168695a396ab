package io.geosieve.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Column;
import io.geosieve.sql.grammar.SqlLexer;
import io.geosieve.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a plan holds and no client can see. The SQL itself is tested by the scripts of cluster-node. */
class PlannerTest {
    private Database db;

    @BeforeEach
    void define(@TempDir Path folder) {
        db = new Database(folder)
                .file("z.json", Database.ZONES)
                .file("l.csv", "zone,most\nwest,15\n")
                .file("t.csv", "lon,lat,speed\n1,1,10\n1,1,20\n2,1,30\n3,1,\n5,1,50\n")
                .define("""
        CREATE LAYER zones FROM 'z.json'; CREATE TABLE l FROM 'l.csv'; CREATE STREAM t FROM 't.csv';
        CREATE STREAM taxis FROM 'kafka://127.0.0.1:9092/taxis' WITH (format = 'json',
          columns = 'vid BIGINT, ts TIMESTAMP, lon, lat, speed DOUBLE, "a b" VARCHAR(9)', entity = 'vid', time = 'ts',
          lateness = '2s', idle = '1m', start = 'earliest');
        """);
    }

    @Test
    void continuousQueryPlansWithItsStreamAndTopic() {
        Planned planned = db.plan("""
        create or replace query Speeds into 'kafka://127.0.0.1:9092/speeds' as
        SELECT z.name, COUNT(*) AS n, AVG(t.speed) AS speed
        FROM taxis t [WINDOW INTERVAL '1' MINUTE] JOIN zones z ON ST_Covers(z, t)
        WHERE t.speed < 200 GROUP BY z.name HAVING n > 10 ORDER BY speed DESC LIMIT 10
        EMIT EVERY INTERVAL '10' SECOND ERROR WITHIN 3% AT CONFIDENCE 95%""");

        assertThat(planned.plan().columns().get(2).type()).isEqualTo(Column.Type.REGION);
        assertThat(planned.plan().keyColumns()).containsExactly(0, 1, 2);
        assertThat(planned.plan().windows()).contains(new Windows(60_000, 10_000, ZoneId.of("UTC")));
        assertThat(planned.streamPlan().name()).isEqualTo("speeds");
        assertThat(planned.streamPlan().streams())
                .containsExactly(new StreamSource(
                        "id",
                        new KafkaTopic("127.0.0.1:9092", "taxis"),
                        StreamSource.Format.JSON,
                        Duration.ofSeconds(2),
                        Duration.ofMinutes(1),
                        StreamSource.EARLIEST));
    }

    @Test
    void eachRecordIsCountedAsMatchedUnmatchedOrFiltered() {
        db.lines("SELECT speed FROM t JOIN zones z ON ST_Covers(z, t) JOIN l ON l.zone = z.name WHERE speed > 15");
        assertThat(List.of(db.tally.matched(), db.tally.unmatched(), db.tally.filtered()))
                .containsExactly(2L, 1L, 2L);
    }

    /** Else a condition that no row meets would bring the warning that no point is in any region. */
    @Test
    void recordInARegionIsMatchedThoughALaterConditionDropsIt() {
        assertThat(
                        db.lines(
                                "SELECT speed FROM t JOIN zones z ON ST_Covers(z, t) JOIN l ON l.zone = z.name WHERE speed > most"))
                .containsExactly("20", "30");
        assertThat(List.of(db.tally.matched(), db.tally.unmatched(), db.tally.filtered()))
                .containsExactly(4L, 1L, 0L);
    }

    @Test
    void badRowOfAFileThatAStreamIsJoinedWithIsNotPassedOver() {
        db.file("depots.csv", "id,lon,lat\n1,1,1\n2,1,999\n").define("CREATE STREAM depots FROM 'depots.csv'");
        assertThat(catchThrowable(
                        () -> db.data(db.plan("SELECT vid, depots.lat FROM taxis JOIN depots ON id = vid EMIT REALTIME")
                                .plan())))
                .hasMessageContaining("has bad rows");
    }

    /** A data-dir holds statements as text, so a further reserved word could make a stored one unreadable. */
    @Test
    void reservedWordsStayAsTheyAre() {
        Stream<String> reserved = IntStream.rangeClosed(1, SqlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(type -> Objects.toString(SqlLexer.VOCABULARY.getLiteralName(type), "")
                        .replace("'", ""))
                .filter(word -> word.matches("\\w+"))
                .filter(word -> catchThrowable(() -> Statements.parse("DESCRIBE " + word, List.of())) != null);

        assertThat(reserved).containsExactlyInAnyOrder("""
                AND AS ASC BETWEEN BY CASE CREATE CROSS DESC DISTINCT ELSE FALSE FOR FROM FULL GROUP HAVING IN INNER INTO IS
                JOIN LEFT LIKE LIMIT NOT NULL ON OR ORDER OUTER RIGHT SELECT SEMI THEN TRUE USING WHEN WHERE WITH""".split("\\s"));
    }
}
