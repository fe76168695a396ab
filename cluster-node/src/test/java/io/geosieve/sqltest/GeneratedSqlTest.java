package io.geosieve.sqltest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.geosieve.client.InvalidRequestException;
import io.geosieve.client.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQL cases on two members that a script cannot hold: they take parameters, or a program makes their text or their input. */
@Timeout(180)
class GeneratedSqlTest {
    private static SqlClient client;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        client = SqlClient.start(folder, 2);
        client.file("l.csv", "vid,most\n1,x\n");
        client.file("t.csv", "vid,time,lon,lat,speed\n1,2024-01-01 00:10:00,1,1,1\n");
        client.run(
                "CREATE LAYER zones FROM 'zones.geojson'; CREATE TABLE l FROM 'l.csv'; CREATE STREAM t FROM 't.csv'");
    }

    @AfterAll
    static void stop() {
        client.close();
    }

    @Test
    void parametersAreValuesWhereverALiteralMayStand() {
        String quoted = "x'; DROP LAYER zones; --";
        assertThat(client.lines("-- a; b\nSELECT 5-?, ?, ? t, '?;', ? FROM t;;", -3, quoted, null, 9007199254740993L))
                .containsExactly("8, " + quoted + ", NULL, ?;, 9007199254740993");
        assertThat(client.lines("SELECT name FROM t JOIN zones z ON ST_DWithin(z, t, ?)", 111_303))
                .containsExactly("west", "east");
        assertThatThrownBy(() -> client.lines("SELECT ?,\n ? FROM t", 1))
                .hasMessage("line 2, column 2: this question mark has no parameter");
        assertThatThrownBy(() -> client.lines("SELECT ? FROM t", 1, 2)).hasMessageContaining("more parameters");
    }

    @Test
    void parametersStayValuesInTheStoredText() {
        String quoted = "x'; DROP LAYER zones; --";
        client.geo.execute(
                "CREATE STREAM s WITH (columns = 'a'); CREATE QUERY q AS SELECT 5-?, ?, ? t, '?;' FROM s",
                -3,
                quoted,
                null);
        String stored = client.run("SHOW QUERIES").toList().get(0).string("sql");
        client.geo.execute("SHOW REJECTS FOR S; drop query if exists q");

        assertThat(client.lines(stored.replace("CREATE QUERY q AS", "").replace("FROM s", "FROM t")))
                .containsExactly("8, " + quoted + ", NULL, ?;");
    }

    @Test
    void likeNeverBacktracksExponentially() {
        assertThat(client.lines("SELECT ? LIKE ? FROM t", "a".repeat(5000), "%a".repeat(200) + "b"))
                .containsExactly("false");
    }

    @Test
    void hugeOrDeepStatementsAreRefusedAndLongListsWork() {
        for (String expression : List.of(
                "(".repeat(20_000) + "1" + ")".repeat(20_000),
                "ABS(".repeat(20_000),
                "vid" + "+1".repeat(50_000),
                "1" + ",1".repeat(200_000),
                "vid=1" + " OR vid=2".repeat(9000),
                "CASE ".repeat(30) + "vid" + " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(30),
                "(".repeat(30) + "vid" + " BETWEEN NULL AND NULL)".repeat(30),
                "CASE WHEN ".repeat(9000))) {
            assertThatThrownBy(() -> client.lines("SELECT " + expression + " FROM t"))
                    .isInstanceOf(InvalidRequestException.class)
                    .hasMessageMatching(".* too (deep|long|large).*");
        }
        assertThat(client.lines(
                        "SELECT SUM(vid" + "+1".repeat(190) + ") x FROM t HAVING x" + "+1".repeat(190) + " > 0"))
                .containsExactly("191.0");
        assertThat(client.lines("SELECT " + "ABS(".repeat(40) + "vid" + ")".repeat(40) + " FROM t"))
                .containsExactly("1");
        String ids = IntStream.range(0, 50_000).mapToObj(Integer::toString).collect(Collectors.joining(","));
        assertThat(client.lines("SELECT COUNT(*) FROM t WHERE " + "NOT ".repeat(10_000) + "vid IN (" + ids + ")"))
                .containsExactly("1");
    }

    @Test
    void shuffledStatementsAreRunOrRefusedButNeverCrash() {
        List<String> words = List.of(
                ("SELECT z . name , COUNT ( * ) n , ROUND ( AVG ( speed ) , 1 ) , CASE WHEN code IN ( 1 , NULL ) THEN 'a' END FROM t [ WINDOW 1 h ] LEFT JOIN zones z ON ST_Covers ( z , t ) "
                                + "JOIN l ON l . vid = t . vid WHERE NOT time IS NULL AND most LIKE 'x' GROUP BY 1 , code HAVING n BETWEEN 0 AND 9 ORDER BY n DESC LIMIT 3 EMIT EVERY '30m' FRACTION 100 %")
                        .split(" "));
        Random random = new Random(1);
        int run = 0;
        for (int round = 0; round < 3000; round++) {
            List<String> changed = new ArrayList<>(words);
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                changed.set(
                        random.nextInt(words.size()),
                        random.nextInt(3) == 0 ? "" : words.get(random.nextInt(words.size())));
            }
            try {
                client.lines(String.join(" ", changed));
                run++;
            } catch (InvalidRequestException e) {
                assertThat(e).hasMessageStartingWith("line 1, column ");
            }
        }
        assertThat(run).isGreaterThan(30);
    }

    @Test
    void recordsOfALargeFileComeInItsOrder() throws IOException {
        client.file("long.csv", "n,lon,lat", IntStream.range(0, 300_000).mapToObj(i -> i + ",1,1"));
        client.file("limits.csv", "zone,most\nwest,5\n");
        client.run("CREATE STREAM long FROM 'long.csv'; CREATE TABLE limits FROM 'limits.csv'");
        assertThat(
                        client.lines(
                                "SELECT n, most FROM long t JOIN zones z ON ST_Covers(z, t) JOIN limits ON zone = name WHERE n % 1000 = 0 LIMIT 200"))
                .isEqualTo(
                        IntStream.range(0, 200).mapToObj(i -> 1000 * i + ", 5").toList());
    }

    @Test
    void rankingOfManyRecordsKeepsTheBestOfEachKey() throws IOException {
        client.file("m.csv", "k,v", IntStream.range(0, 30_000).mapToObj(i -> i % 3 + "," + i * 7919 % 30_000));
        client.run("CREATE STREAM m FROM 'm.csv'");
        assertThat(client.lines("SELECT v FROM m ORDER BY v DESC LIMIT 2 BY k"))
                .containsExactly("29999", "29998", "29997", "29996", "29995", "29994");
    }

    @Test
    void joinThatMultipliesIsStoppedOnlyIfItsRowsOutgrowMemory() throws IOException {
        client.file("ones.csv", "one\n" + "1\n".repeat(3000));
        client.run("CREATE TABLE ones FROM 'ones.csv'");
        String pairs = " FROM t JOIN ones a ON a.one = lat JOIN ones b ON b.one = lat";
        assertThat(client.lines("SELECT COUNT(*)" + pairs)).containsExactly("9000000");
        assertThatThrownBy(() -> client.lines("SELECT a.one, b.one" + pairs + " JOIN ones c ON c.one = lat"))
                .hasMessageContaining("more selective key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SUM(speed)", "COUNT(speed)", "AVG(speed)"})
    void errorBudgetSamplesAndIsMetForTheStatisticThatIsShown(String aggregate) throws IOException {
        Random random = new Random(4);
        client.file(
                "big.csv",
                "lon,lat,speed",
                Stream.generate(() -> "1,1," + random.nextInt(100)).limit(1_000_000));
        client.run("CREATE OR REPLACE STREAM big FROM 'big.csv'");

        Row row = client.run("SELECT " + aggregate + " AS x FROM big ERROR WITHIN 3% SEED 1")
                .toList()
                .get(0);

        assertThat(row.integer("sampled")).isLessThan(600_000);
        assertThat(row.number("x_high")).isCloseTo(row.number("x"), withinPercentage(3));
        assertThat(row.string("note")).isEmpty();
    }
}
