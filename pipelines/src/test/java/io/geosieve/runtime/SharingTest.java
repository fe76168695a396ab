package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.sql.Database;
import io.geosieve.sql.Sharing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shared plans on two partitions, with restarts at random. The cases with fixed rows are in many-queries.sql. */
class SharingTest {
    private static final long T = 1_800_000_000_000L;
    private static final int QUERIES = 6;

    @TempDir
    Path folder;

    private Database db;

    @BeforeEach
    void define() {
        db = new Database(folder)
                .file("zones.geojson", Database.ZONES)
                .file("limits.csv", "segment,most,road\n0,20,a\n1,40,a\n2,60,b\n3,30,b\n")
                .define("""
                CREATE LAYER zones FROM 'zones.geojson';
                CREATE TABLE limits FROM 'limits.csv';
                CREATE STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, segment, kind VARCHAR, speed DOUBLE',
                  entity = 'vid', time_format = 'epoch_ms', lateness = '2s')""");
    }

    @Test
    void latestRecordsOfAFilteredSubqueryAreNotShared() {
        String sql = "SELECT vid FROM (SELECT * FROM v WHERE %s) WHERE time = NOW EMIT EVERY 10s";
        assertThat(Sharing.of(db.plan(sql.formatted("kind = 'bus'")))).isEmpty();
        assertThat(Sharing.of(db.plan(sql.formatted("vid = 7")))).isPresent();
    }

    /** $v is a vehicle, $s a segment as a number, $t one as a text, $k a kind, $z a zone and $r a road; capitals are lists. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT AVG(speed) FROM v [WINDOW 10s] WHERE segment = $s",
                "SELECT COUNT(*), SUM(speed), MIN(speed), COUNT(DISTINCT vid) FROM v [WINDOW 10s] WHERE segment IN ($S)",
                "SELECT segment, COUNT(*) FROM v [WINDOW 30s] WHERE segment IN ($S) GROUP BY segment EMIT EVERY 10s",
                "SELECT segment, COUNT(speed) FROM v [WINDOW 10s] WHERE $t = segment GROUP BY segment",
                "SELECT kind, MAX(speed) AS top FROM v [WINDOW 10s] WHERE vid IN ($V) AND speed > 10 GROUP BY kind HAVING top > 40",
                "SELECT vid, AVG(speed) AS s FROM v [WINDOW 20s] WHERE kind = $k AND segment IN ($S) GROUP BY vid ORDER BY s DESC LIMIT 2",
                "SELECT vid, kind, COUNT(*) AS n FROM v [WINDOW 20s] WHERE segment IN ($S) GROUP BY vid, kind ORDER BY n LIMIT 1 BY kind",
                "SELECT DISTINCT kind FROM v [WINDOW 10s] WHERE vid IN ($V)",
                "SELECT AVG(speed) AS s FROM v [WINDOW 5s] WHERE vid = $v HAVING s > 40 EMIT CHANGES",
                "SELECT kind, COUNT(*) AS n FROM v [WINDOW 10s] WHERE vid IN ($V) GROUP BY kind HAVING n > 1 EMIT CHANGES EVERY 5s",
                "SELECT COUNT(*) AS n FROM v [WINDOW 5s] WHERE vid = $v HAVING n < 2 EMIT CHANGES",
                "SELECT COUNT(*), AVG(t.speed) FROM v t [WINDOW 10s] JOIN zones z ON ST_Covers(z, t) WHERE z.name IN ($Z)",
                "SELECT z.borough, COUNT(*) FROM v t [WINDOW 10s] LEFT JOIN zones z ON ST_Covers(z, t) WHERE t.vid IN ($V) GROUP BY z.borough",
                "SELECT t.segment, AVG(t.speed) AS s FROM v t [WINDOW 10s] JOIN limits l ON l.segment = t.segment WHERE l.road = $r GROUP BY t.segment, l.most HAVING s > l.most",
                "SELECT time, speed FROM v WHERE vid = $v EMIT REALTIME",
                "SELECT t.vid, z.name FROM v t JOIN zones z ON ST_Covers(z, t) WHERE z.name = $z AND t.segment IN ($S) EMIT REALTIME",
                "SELECT lon, lat FROM v WHERE vid = $v AND time = NOW EMIT EVERY 10s",
                "SELECT * FROM v WHERE time = NOW AND vid IN ($V) AND speed > 30 SAMPLE INTERVAL '5' SECOND"
            })
    void queriesThatShareAPlanGiveTheRowsThatTheyGiveAlone(String template) {
        int rows = 0;
        for (long seed = 0; seed < 2; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            List<String> queries =
                    Stream.generate(() -> fill(template, random)).limit(QUERIES).toList();
            Sharing first = Sharing.of(db.plan(queries.get(0))).orElseThrow();
            Simulation shared = new Simulation(db, first.planned().plan(), 2, 0);
            List<Simulation> plans = new ArrayList<>();
            for (String sql : queries) {
                Sharing sharing = Sharing.of(db.plan(sql)).orElseThrow();
                assertThat(sharing.shape()).as(sql).isEqualTo(Sharing.shape(first.planned()));
                shared.join(plans.size() + 1, sharing);
                plans.add(new Simulation(db, sharing.alone().plan(), 2, 0));
            }
            plans.add(shared);

            feed(plans, random);

            for (int i = 0; i < QUERIES; i++) {
                assertThat(tagged(shared, i + 1))
                        .as("seed %d: %s", seed, queries.get(i))
                        .isEqualTo(
                                plans.get(i).rows.stream().map(Database::line).toList());
                rows += tagged(shared, i + 1).size();
            }
        }
        assertThat(rows).isGreaterThan(50);
    }

    @Test
    void queryThatWritesToATopicHasItsOwnPlan() {
        String sql =
                "CREATE QUERY q INTO 'kafka://127.0.0.1:9092/t' AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 1";
        assertThat(Sharing.of(db.plan(sql))).isEmpty();
    }

    private static List<String> tagged(Simulation shared, long tag) {
        return shared.rows.stream()
                .filter(row -> row.get(row.size() - 1).equals(tag))
                .map(row -> Database.line(row.subList(0, row.size() - 1)))
                .toList();
    }

    /** A few minutes with gaps, late records, pauses and restarts. */
    private static void feed(List<Simulation> plans, SplittableRandom random) {
        for (long time = T; time < T + 240_000; time += random.nextInt(40) == 0 ? 17_000 : 700) {
            long now = time;
            int partition = random.nextInt(2);
            List<String> records = Stream.generate(() -> String.join(
                            ",",
                            pick(random, "0", "1", "2", "3", "4", "5", "6", "7", ""),
                            Long.toString(now - (random.nextInt(30) == 0 ? 9000 : random.nextInt(1500))),
                            pick(random, "1", "2", "3", "7", "11"),
                            "1",
                            pick(random, "0", "1", "1.0", "01", "2", "2.5", "3", "x", ""),
                            pick(random, "bus", "taxi", ""),
                            random.nextInt(10) == 0 ? "" : Double.toString(random.nextInt(320) / 4.0)))
                    .limit(1 + random.nextInt(5))
                    .toList();
            int event = random.nextInt(40);
            for (Simulation plan : plans) {
                plan.send(partition, String.join("\n", records));
                plan.turn(partition, Duration.ofMillis(250));
                if (event == 0) {
                    plan.restart();
                } else if (event == 1) {
                    plan.turn(0, Duration.ofMinutes(1));
                    plan.turn(1, Duration.ZERO);
                }
            }
        }
    }

    private static String fill(String template, SplittableRandom random) {
        Map<String, String[]> literals = Map.of(
                "v", new String[] {"0", "1", "2.0", "'3'", "4", "5", "6.5"},
                "s", new String[] {"0", "1", "1.0", "2", "2.5", "3", "-0.0"},
                "t", new String[] {"'1'", "'01'", "'x'", "'1.0'"},
                "k", new String[] {"'bus'", "'taxi'"},
                "z", new String[] {"'west'", "'east'", "'far'"},
                "r", new String[] {"'a'", "'b'"});
        return Pattern.compile("\\$(\\w)").matcher(template).replaceAll(mark -> {
            String[] choices = literals.get(mark.group(1).toLowerCase(Locale.ROOT));
            return literals.containsKey(mark.group(1))
                    ? pick(random, choices)
                    : Stream.generate(() -> pick(random, choices))
                                    .limit(1 + random.nextInt(4))
                                    .collect(Collectors.joining(", "))
                            + pick(random, "", ", NULL");
        });
    }

    private static String pick(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
