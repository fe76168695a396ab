package io.geosieve.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.UsageException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user is told about a query that is misspelt, or that could never give a value. */
class MistakesTest {
    private static final String ALERT = "SELECT vid FROM fleet [WINDOW 1m] GROUP BY vid HAVING %s EMIT CHANGES";

    private Database db;

    @BeforeEach
    void define(@TempDir Path folder) {
        db = new Database(folder)
                .file("z.json", Database.ZONES)
                .file("fleet.csv", """
                        vid,time,lon,lat,speed
                        1,2024-01-01T00:00:10,1,1,60
                        2,2024-01-01T00:00:20,1,1,40
                        2,2024-01-01T00:01:20,1,1,
                        2,2024-01-01T00:05:20,1,1,70
                        """)
                .define("CREATE LAYER zones FROM 'z.json'; CREATE STREAM fleet FROM 'fleet.csv'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT vid FORM fleet | Did you mean FROM for FORM?
        SELECT vid FROM fleet WHRE speed > 5 | Did you mean WHERE for WHRE?
        SELECT vid FROM fleet WHERE speed > 5 ADN vid = 1 | Did you mean AND for ADN?
        SELECT vid FROM fleet GROUP BY vid HAVNG COUNT(*) > 1 | Did you mean HAVING for HAVNG?
        SELECT vid AS v speed FROM fleet | unexpected "speed". Is a comma missing before it?
        SELECT vid FROM fleet GROUP BY vid speed | unexpected "speed". Is a comma missing before it?
        SELECT vid, COUNT(*) n AVG(speed) FROM fleet | unexpected "AVG". Is a comma missing before it?
        SELECT SPIN(lat) FROM fleet | there is no function SPIN. Did you mean SIN?
        SELECT HYPOT(lat, 2) FROM fleet | there is no function HYPOT. Known are ABS,
        SELECT alt FROM fleet | there is no column alt. Known are
        SELECT AVGG(speed) FROM fleet [WINDOW 1m] | there is no function AVGG. Did you mean AVG?
        SELECT MODE(speed) FROM fleet FRACTION 10% | there is no function MODE.
        SELECT AVG(DISTINCT speed) FROM fleet [WINDOW 1m] | only COUNT takes DISTINCT
        SELECT CAST(time AS DOUBLE) FROM fleet | column 8: CAST cannot make a number of a time. EXTRACT(EPOCH FROM time)
        SELECT CAST(MAX(time) AS BIGINT) FROM fleet | CAST cannot make a number of a time
        SELECT vid FROM fleet WHERE CAST(time AS BOOLEAN) | CAST cannot make a condition of a time
        SELECT CAST(speed > 1 AS TIMESTAMP) FROM fleet | CAST cannot make a time of a condition
        SELECT COUNT(*) n FROM fleet HAVING n = 0 EMIT CHANGES | can never be raised
        """)
    void errorNamesTheRealMistake(String sql, String message) {
        assertThatThrownBy(() -> db.plan(sql))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void conditionCastsToOneOrZero() {
        assertThat(db.lines("SELECT CAST(speed > 50 AS INT) a, CAST(speed > 50 AS DOUBLE) b FROM fleet"))
                .containsExactly("1,1", "0,0", ",", "1,1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COUNT(*) = 0",
                "COUNT(*) < 1",
                "0 >= COUNT(1)",
                "NOT COUNT(*) > 0",
                "COUNT(*) IN (0)",
                "COUNT(*) BETWEEN -1 AND 0.5",
                "COUNT(*) = 0 AND vid = 1",
                "COUNT(*) = 0 OR COUNT(*) < 0"
            })
    void alertThatOnlyAnEmptyGroupMeetsIsRefused(String having) {
        assertThatThrownBy(() -> db.plan(ALERT.formatted(having)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("can never be raised");
    }

    @ParameterizedTest
    @ValueSource(strings = {"COUNT(*) < 2", "COUNT(*) <> 0", "COUNT(speed) = 0", "COUNT(*) = 0 OR AVG(speed) > 50"})
    void alertThatAGroupWithRecordsMeetsIsRaised(String having) {
        assertThat(db.lines(ALERT.formatted(having))).anyMatch(row -> row.endsWith("raised"));
    }

    @Test
    void silenceIsReportedInEachWayThatTheErrorAndTheManualName() {
        assertThat(db.lines(ALERT.formatted("COUNT(*) > 0"))).contains("00:01,00:02,1,cleared");
        assertThat(db.lines("SELECT COUNT(*) n FROM fleet [WINDOW 1m] HAVING n = 0 EMIT CHANGES"))
                .contains("00:02,00:03,0,raised");
        assertThat(db.lines("""
                SELECT z.name FROM fleet f [WINDOW 1m] RIGHT JOIN zones z ON ST_Covers(z, f)
                GROUP BY z.name HAVING COUNT(*) = 0 EMIT CHANGES""")).contains("00:00,00:01,far,raised");
    }

    @Test
    void storedQueryIsPlannedThoughANewOneWouldBeRefused() {
        Statement stored = Statements.parse("SELECT vid, CAST(time AS DOUBLE) t FROM fleet LIMIT 1", List.of())
                .get(0);
        Statement alert =
                Statements.parse(ALERT.formatted("COUNT(*) = 0"), List.of()).get(0);

        assertThat(db.rows(Planner.planStored("q", stored, db)))
                .map(Database::line)
                .containsExactly("1,");
        assertThat(db.rows(Planner.planStored("q", alert, db))).isEmpty();
    }
}
