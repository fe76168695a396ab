package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import io.geosieve.operator.Inlet;
import io.geosieve.sql.Database;
import io.geosieve.state.SavedPart;
import io.geosieve.state.StateManifest;
import io.geosieve.stats.RateRule;
import io.geosieve.stats.SamplerKind;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs a hand on the watermark, the sampling rates or the saved state. The rest is in continuous.sql. */
class ContinuousQueryTest {
    static final long START = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();

    private static final String JOINED = " JOIN zones z ON ST_Covers(z, s) ";
    private static final String ALERT =
            "SELECT vid, AVG(speed) v FROM s [WINDOW 1m] GROUP BY vid HAVING v > 50 EMIT CHANGES";

    private Database db;

    @BeforeEach
    void define(@TempDir Path folder) {
        db = new Database(folder)
                .file("z.json", Database.ZONES)
                .define(
                        "CREATE LAYER zones FROM 'z.json'; CREATE STREAM s WITH (format = 'csv', columns = 'time,vid,lon,lat,speed')");
    }

    private Following follow(String sql) {
        return new Following(db.share(db.plan(sql).plan()));
    }

    private static String record(int second, int vid, double lon, int speed) {
        return (START + 1000L * second) + "," + vid + "," + lon + ",1," + speed;
    }

    @Test
    void mergeDropsAndCountsTheRecordsOfAClosedWindow() {
        Following query = follow("SELECT COUNT(*) FROM s [WINDOW 1m]");
        query.windows().startAt(START - 30_000);
        assertThat(query.send(record(-5, 1, 1, 1), record(5, 1, 1, 1))).isZero();
        assertThat(query.advance(59)).isEmpty();
        assertThat(query.advance(60)).containsExactly("00:00,00:01,1,exact");

        assertThat(query.send(record(7, 1, 1, 1), record(8, 1, 1, 1), record(61, 1, 1, 1)))
                .isEqualTo(2);
        assertThat(query.advance(600)).containsExactly("00:01,00:02,1,exact");
    }

    @Test
    void runningTotalsKeepEveryGroupAndLoseNoStraggler() {
        Following query = follow("SELECT vid, SUM(speed) FROM s [WINDOW UNBOUNDED] GROUP BY vid EMIT EVERY 1m");
        query.send(record(1, 1, 1, 5), record(2, 2, 1, 7));
        query.advance(60);
        query.send(record(3, 1, 1, 1));

        assertThat(query.advance(120)).containsExactly("00:00,00:02,1,6,exact", "00:00,00:02,2,7,exact");
    }

    @Test
    void seekingScalesTheEstimatesAndTakesTheirBounds() {
        Following query = follow("SELECT COUNT(*) FROM s [WINDOW 1m] LATENCY WITHIN 1 SECOND");
        query.send(new RateSpan(START, START, Rates.FULL.afterSeek(0.25), false, true), record(1, 1, 1, 1));
        query.send(record(61, 1, 1, 1));

        assertThat(query.advance(120))
                .containsExactly("00:00,00:01,4,,,1,skipped_unread|layer_changed", "00:01,00:02,1,1,1,1,exact");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ALERT,
                "SELECT name, vid, COUNT(DISTINCT speed), MIN(time), MAX(speed), SUM(speed / 7) FROM s [WINDOW 3m]"
                        + JOINED + "GROUP BY name, vid EMIT EVERY 1m",
                "SELECT name, COUNT(DISTINCT vid), AVG(speed) FROM s [WINDOW UNBOUNDED] RIGHT" + JOINED
                        + "GROUP BY name EMIT EVERY 1m",
                "SELECT name, COUNT(*), AVG(speed) FROM s [WINDOW UNBOUNDED]" + JOINED
                        + "GROUP BY name EMIT EVERY 1m FRACTION 50% SEED 1",
                "SELECT name, COUNT(*) n, SUM(speed) FROM s [WINDOW 2m]" + JOINED
                        + "GROUP BY name HAVING n_low > 9 EMIT CHANGES EVERY 1m FRACTION 50% SEED 1"
            })
    void savingAndRestoringAtEveryStepChangesNoRow(String sql) {
        Following steady = follow(sql);
        Following restarted = follow(sql);
        Random random = new Random(7);
        for (int step = 0, second = 0; step < 200; step++, second += random.nextInt(20) == 0 ? 400 : 15) {
            int now = second;
            String records = Stream.generate(() -> record(
                            now - random.nextInt(70), random.nextInt(4), random.nextDouble(5), random.nextInt(100)))
                    .limit(random.nextInt(12))
                    .collect(Collectors.joining("\n"));
            Rates rates = steady.share.plan().sampling().isEmpty() || random.nextBoolean()
                    ? Rates.FULL
                    : new Rates(0.8, Map.of("west", random.nextDouble(0.3, 1)), 1);
            RateSpan span = new RateSpan(
                    START + 1000L * (now - 70), START + 1000L * now, rates, false, random.nextInt(40) == 0);
            boolean idle = random.nextInt(5) == 0;
            assertThat(restarted.send(span, records)).isEqualTo(steady.send(span, records));
            restarted.restart();
            for (Following query : List.of(steady, restarted)) {
                query.enter(inlet -> inlet.advance(START + 1000L * (now - 30)));
                if (idle) {
                    query.enter(inlet -> query.windows().showOpen());
                }
            }
            restarted.restart();
            assertThat(restarted.rows).hasSameSizeAs(steady.rows);
        }
        assertThat(restarted.rows).hasSizeGreaterThan(20).isEqualTo(steady.rows);
    }

    @Test
    void damagedOrNewerStateIsRefused() {
        MemberShare share = follow(ALERT).share;

        assertThatThrownBy(() -> restore(share, new byte[] {1, 0, 0})).hasMessageContaining("damaged");
        assertThatThrownBy(() -> restore(share, new byte[] {2, 0, 0})).hasMessageContaining("format 2");
    }

    /** Many groups and few changes, so that most checkpoints hold only those. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT vid, COUNT(*), COUNT(DISTINCT speed), MAX(speed) FROM s [WINDOW 2m] GROUP BY vid EMIT EVERY 1m",
                "SELECT COUNT(DISTINCT vid), MEDIAN(speed) FROM s [WINDOW 1m]"
            })
    void restartFromManyIncrementalCheckpointsChangesNoRow(String sql) {
        Following steady = follow(sql);
        Following restarted = follow(sql);
        Random random = new Random(11);
        for (int second = 0; second < 200; second++) {
            int now = second;
            String records = Stream.generate(() -> record(now, random.nextInt(2000), 1, random.nextInt(100)))
                    .limit(second % 60 == 0 ? 1500 : 4)
                    .collect(Collectors.joining("\n"));
            for (Following query : List.of(steady, restarted)) {
                query.send(records);
                query.enter(inlet -> inlet.advance(START + 1000L * now));
            }
            restarted.checkpoint();
            if (random.nextInt(20) == 0) {
                restarted.restart();
            }
        }
        assertThat(restarted.rows).hasSizeGreaterThan(2).isEqualTo(steady.rows);
    }

    private static void restore(MemberShare share, byte[] state) {
        Checkpoint saved = new Checkpoint(List.of(new SourceProgress("s", List.of(), Long.MIN_VALUE)));
        saved.states.put(0, StateManifest.ofFormat1(SavedPart.ofChunk(state)));
        new Collector(share, saved, (columns, rows) -> {}, 0).close();
    }

    @Test
    void errorBudgetYieldsToTheLatencyBudgetAndRowsSaySo() {
        Following query = follow("SELECT AVG(speed) FROM s [WINDOW 1m] ERROR WITHIN 1% LATENCY WITHIN 1 SECOND SEED 1");
        RateRule rule = query.newRateRule();
        assertThat(rule.rates(1).isFull()).isTrue();
        query.send(
                new RateSpan(START, START, rule.rates(0.1), false),
                IntStream.range(0, 2000).mapToObj(i -> record(1, 1, 1, i % 100)).collect(Collectors.joining("\n")));

        assertThat(query.share.tally().kept()).isBetween(150L, 250L);
        assertThat(query.advance(60)).singleElement().asString().endsWith(",budget_missed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT name, # FROM s [WINDOW 1m]" + JOINED + "WHERE vid < 3 GROUP BY name",
                "SELECT borough, # FROM s [WINDOW 1m]" + JOINED + "WHERE vid < code + 4 GROUP BY borough",
                "SELECT borough, # FROM s [WINDOW 1m] JOIN zones z ON ST_DWithin(z, s, 500000) GROUP BY borough",
                "SELECT vid % 2, # FROM s [WINDOW 1m]" + JOINED + "WHERE speed > 5 GROUP BY 1"
            })
    void intervalsCoverTheExactAnswerUnderFiltersAndRepeatedRecords(String template) {
        String sql = template.replace(
                "#", "COUNT(*) n, AVG(speed) a, SUM(speed + 1) b, COUNT(CASE WHEN speed > 30 THEN 1 END) c");
        Random random = new Random(3);
        String records = Stream.generate(
                        () -> record(1, random.nextInt(10), random.nextDouble(4.5), (int) random.nextDouble(100)))
                .limit(3000)
                .collect(Collectors.joining("\n"));
        Following exact = follow(sql);
        exact.send(records);
        exact.enter(Inlet::finish);
        int[] covered = new int[4];
        int trials = 0;
        for (int seed = 0; seed < 200; seed++) {
            Following sampled = follow(sql + " FRACTION 20% SEED " + seed);
            Rates rates = sampled.share.plan().sampling().orElseThrow().sampler() == SamplerKind.BALANCED
                    ? new Rates(0.9, Map.of("west", 0.2, "east", 0.4, "A", 0.2), 1)
                    : sampled.newRateRule().rates(1);
            sampled.send(new RateSpan(START, START, rates, false), records);
            sampled.enter(Inlet::finish);
            for (int row = 0; row < exact.rows.size(); row++, trials++) {
                for (int i = 0; i < covered.length; i++) {
                    double truth = ((Number) exact.rows.get(row).get(3 + i)).doubleValue();
                    covered[i] += (Double) sampled.rows.get(row).get(7 + 2 * i) <= truth
                                    && truth <= (Double) sampled.rows.get(row).get(8 + 2 * i)
                            ? 1
                            : 0;
                }
            }
        }
        for (int hits : covered) {
            assertThat(hits / (double) trials).isBetween(0.91, 0.995);
        }
    }
}
