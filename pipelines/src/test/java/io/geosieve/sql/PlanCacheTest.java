package io.geosieve.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCacheTest {
    private static final String COLUMNS = "vid BIGINT, time, lon, lat, speed DOUBLE, label, paid BOOLEAN";

    private final PlanCache cache = new PlanCache();
    private final Map<String, Definition> catalog = new HashMap<>(Map.of("v", stream(COLUMNS)));
    private final Random random = new Random(1);
    private final Schema schema = new Schema() {
        @Override
        public Optional<Definition> find(String name) {
            return Optional.ofNullable(catalog.get(name));
        }

        @Override
        public Collection<String> names() {
            return catalog.keySet();
        }
    };

    private static Definition stream(String columns) {
        String sql =
                "CREATE STREAM v WITH (format = 'csv', retention = '1d', entity = 'vid', time_zone = 'Europe/Rome', columns = ?)";
        return StreamDefinition.of(
                (Statement.CreateStream) Statements.parse(sql, List.of(columns)).get(0), "id", null);
    }

    private Planned plan(String sql, List<Object> values) {
        return Planner.plan("q", Statements.parse(sql, values).get(0), schema);
    }

    /** Runs it as a member does, and tells whether the cache had it. The plan must be the planner's either way. */
    private boolean hits(String sql, Object... parameters) {
        List<Object> values = Arrays.asList(parameters);
        Planned fresh = plan(sql, values);
        Optional<Planned> cached = cache.find("q", sql, values, schema);
        cached.ifPresentOrElse(
                found -> assertThat(found.plan()).as(sql).isEqualTo(fresh.plan()),
                () -> cache.note(sql, values, fresh, schema));
        return cached.isPresent();
    }

    private void prepare(String sql, Object... parameters) {
        assertThat(List.of(hits(sql, parameters), hits(sql, parameters), hits(sql, parameters)))
                .as(sql)
                .containsExactly(false, false, true);
    }

    /** A value for each letter: an integer, a number, a time, a time as text, a text, a boolean. */
    private Object[] draw(String types) {
        return types.chars()
                .mapToObj(type -> {
                    OffsetDateTime time = Instant.ofEpochMilli(1_770_000_000_000L + random.nextInt())
                            .atOffset(ZoneOffset.ofHours(random.nextInt(5)));
                    return switch (type) {
                        case 'i' -> (Object) (random.nextLong(4) - 1);
                        case 'n' -> (Object) (random.nextInt(6) / 2.0 - 1);
                        case 't' -> time;
                        case 'w' -> time.toInstant().toString();
                        case 's' -> List.of("", "7", "a'; --").get(random.nextInt(3));
                        default -> (Object) random.nextBoolean();
                    };
                })
                .toArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            it   | SELECT time, lon, lat FROM v WHERE vid = ? AND time = ? AS OF
            iii  | SELECT * FROM v WHERE vid IN (?, ?, ?) ORDER BY time DESC LIMIT 50 BY vid
            iw   | SELECT MAX(time), MIN(lon) = MAX(lon) FROM v WHERE vid = ? AND (time = NOW OR time = ? AS OF)
            twnn | SELECT COUNT(*) FROM v [WINDOW 1h] WHERE time BETWEEN ? AND ? AND lon > ? AND ? < speed * 2
            sib  | SELECT label FROM v WHERE label = ? OR label <> ? OR NOT paid = ?
            in   | SELECT vid FROM v WHERE vid = $1 AND speed > (SELECT AVG(speed) FROM v WHERE vid = $1 AND lat < $2)
            ii   | WITH w AS (SELECT * FROM v WHERE vid = ?) SELECT vid FROM w UNION ALL SELECT vid FROM w WHERE speed > ?
            """)
    void comparedValuesShareOnePreparedQueryWhosePlansAreThePlanners(String types, String sql) {
        hits(sql, draw(types));
        hits(sql, draw(types));
        for (int i = 0; i < 20; i++) {
            assertThat(hits(sql, draw(types))).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT vid FROM v WHERE vid = $1 LIMIT $2",
                "SELECT vid FROM v WHERE vid = $1 AND speed > $2 LIMIT $2",
                "SELECT vid, lon FROM v WHERE vid = $1 ORDER BY $2",
                "SELECT speed > $2 FROM v WHERE vid = $1",
                "SELECT vid FROM v WHERE vid = $1 AND speed > -$2",
                "SELECT vid FROM v WHERE vid = $1 AND $2 BETWEEN speed AND 1",
                "SELECT vid FROM v WHERE vid = $1 AND $2 = 1"
            })
    void valueThatShapesThePlanIsNeverTakenForAnother(String sql) {
        prepare(sql, 7L, 1L);
        assertThat(hits(sql, 8L, 1L)).isTrue();
        assertThat(hits(sql, 8L, 2L)).isFalse();
    }

    @Test
    void valueOfAnotherTypeOrOneThatDoesNotConvertGoesToThePlanner() {
        String sql = "SELECT vid FROM v WHERE time > ?";
        prepare(sql, "2026-03-02 08:00");
        assertThat(hits(sql, (Object) null)).isFalse();
        assertThat(cache.find("q", sql, List.of("noon"), schema)).isEmpty();
    }

    @Test
    void changeOfWhatANameMeansEndsItsPlans() {
        String sql = "SELECT * FROM v WHERE vid = ?";
        prepare(sql, 1L);
        catalog.put("v", stream(COLUMNS + ", more"));
        prepare(sql, 1L);
        catalog.clear();
        assertThat(cache.find("q", sql, List.of(1L), schema)).isEmpty();
    }

    @Test
    void queryThatReadsTheClockIsPlannedEachTime() {
        for (int i = 0; i < 4; i++) {
            assertThat(hits("SELECT vid FROM v WHERE time > NOW - INTERVAL '1' HOUR"))
                    .isFalse();
        }
    }

    @Test
    void leastRecentlyUsedTextMakesRoom() {
        prepare("SELECT vid FROM v");
        prepare("SELECT lon FROM v");
        Planned other = plan("SELECT lat FROM v", List.of());
        for (int i = 1; i < PlanCache.MOST_TEXTS; i++) {
            cache.note("SELECT lat FROM v -- " + i, List.of(), other, schema);
        }
        assertThat(hits("SELECT lon FROM v")).isTrue();
        assertThat(hits("SELECT vid FROM v")).isFalse();
    }

    @Test
    void numberedParametersAreChecked() {
        assertThat(Statements.parse("SELECT $2, $1, $2", List.of(1L, "a"))
                        .get(0)
                        .text())
                .isEqualTo("SELECT  'a' ,  1 ,  'a'");
        assertThatThrownBy(() -> plan("SELECT $1, ?", List.of(1L, 2L)))
                .hasMessageContaining("column 12: write all parameters as ?");
        assertThatThrownBy(() -> plan("SELECT $0", List.of(1L))).hasMessageContaining("$0 has no parameter");
        assertThatThrownBy(() -> plan("SELECT $99999999999", List.of(1L))).hasMessageContaining("has no parameter");
        assertThatThrownBy(() -> plan("SELECT $1", List.of(1L, 2L))).hasMessageContaining("more parameters (2)");
    }
}
