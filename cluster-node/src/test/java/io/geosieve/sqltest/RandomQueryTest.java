package io.geosieve.sqltest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries, each made together with the obvious Java that computes it from lists of maps. */
class RandomQueryTest {
    private static final OffsetDateTime START = OffsetDateTime.parse("2024-01-01T00:00Z");

    /** A piece of SQL and its value for one joined row. Numbers are doubles. */
    private record Term(String sql, Function<Map<String, Object>, Object> value) {}

    private record Aggregate(String sql, Function<List<Map<String, Object>>, Object> value) {}

    private final Random random = new Random(5);
    private final List<Map<String, Object>> records = new ArrayList<>();

    @Test
    void randomQueriesGiveTheRowsOfNestedLoops(@TempDir Path folder) throws Exception {
        StringBuilder csv = new StringBuilder("time,lon,lat,a,b,kind\n");
        for (int i = 0; i < 300; i++) {
            Map<String, Object> row =
                    new HashMap<>(Map.of("minute", random.nextInt(60), "lon", random.nextInt(12) / 2.0));
            row.put("a", random.nextInt(8) == 0 ? null : (double) random.nextInt(5));
            row.put("b", random.nextInt(8) == 0 ? null : random.nextInt(-20, 20) / 4.0);
            row.put("kind", pick(null, "cab", "car", "bus"));
            records.add(row);
            csv.append(Stream.of(
                            START.plusMinutes((int) row.get("minute")),
                            row.get("lon"),
                            1,
                            row.get("a"),
                            row.get("b"),
                            row.get("kind"))
                    .map(field -> Objects.toString(field, "").replaceFirst("\\.0$", ""))
                    .collect(Collectors.joining(",", "", "\n")));
        }
        try (SqlClient client = SqlClient.start(folder, 1)) {
            client.file("t.csv", csv.toString());
            client.file("l.csv", "k,most\n1,2\n1,3\n2.0,4\n,5\n");
            client.run("CREATE LAYER zones FROM 'zones.geojson'; CREATE STREAM t FROM 't.csv';"
                    + "CREATE TABLE l FROM 'l.csv' WITH (columns = 'k DOUBLE, most')");
            int rows = 0;
            for (int round = 0; round < 400; round++) {
                rows += check(client);
            }
            assertThat(rows).isGreaterThan(2000);
        }
    }

    private int check(SqlClient client) {
        String layerKind = pick("", "LEFT");
        String tableKind = pick("", "LEFT");
        Term on = random.nextBoolean() ? new Term("TRUE", row -> true) : condition(1, false);
        Term where = condition(2, true);
        List<Map<String, Object>> joined = records.stream()
                .flatMap(row -> join(
                        row,
                        Stream.of(1.0, 2.0)
                                .filter(code -> Math.abs((double) row.get("lon") - (2 * code - 1)) <= 1)
                                .map(code -> with(row, "code", code))
                                .filter(pair -> Boolean.TRUE.equals(on.value().apply(pair))),
                        layerKind))
                .flatMap(row -> join(
                        row,
                        Stream.of(2.0, 3.0, 4.0)
                                .filter(most -> Objects.equals(row.get("a"), most < 4 ? 1.0 : 2.0))
                                .map(most -> with(row, "most", most)),
                        tableKind))
                .filter(row -> Boolean.TRUE.equals(where.value().apply(row)))
                .toList();
        Term key = pick(column("kind"), column("code"), number(1, true), condition(0, true));
        Aggregate first = aggregate();
        Aggregate second = aggregate();
        int size = pick(0, 20, 30);
        int limit = pick(2, 1000);
        String sql =
                "SELECT %s AS g, %s AS x, %s AS y FROM t %s %s JOIN zones z ON ST_Covers(z, t) AND %s %s JOIN l ON k = a WHERE %s GROUP BY g HAVING COUNT(*) > 1 ORDER BY x DESC LIMIT %d %s"
                        .formatted(
                                key.sql(),
                                first.sql(),
                                second.sql(),
                                size == 0 ? "" : "[WINDOW " + size + "m]",
                                layerKind,
                                on.sql(),
                                tableKind,
                                where.sql(),
                                limit,
                                size == 0 ? "" : "EMIT EVERY 10m");
        List<List<Object>> expected = new ArrayList<>();
        for (int start = size == 0 ? 50 : -20; start < 60; start += 10) {
            Map<Object, List<Map<String, Object>>> groups =
                    new TreeMap<>(Comparator.nullsLast(RandomQueryTest::compare));
            for (Map<String, Object> row : joined) {
                if (size == 0 || ((int) row.get("minute") >= start && (int) row.get("minute") < start + size)) {
                    groups.computeIfAbsent(key.value().apply(row), none -> new ArrayList<>())
                            .add(row);
                }
            }
            List<Object> window =
                    size == 0 ? List.of() : List.of(START.plusMinutes(start), START.plusMinutes(start + size));
            groups.entrySet().stream()
                    .filter(group -> group.getValue().size() > 1)
                    .map(group -> Arrays.asList(
                            group.getKey(),
                            first.value().apply(group.getValue()),
                            second.value().apply(group.getValue())))
                    .sorted(Comparator.comparing(row -> row.get(1), Comparator.nullsLast((a, b) -> compare(b, a))))
                    .limit(limit)
                    .forEach(row -> expected.add(cells(Stream.concat(window.stream(), row.stream()))));
        }
        assertThat(client.run(sql).toList().stream()
                        .map(row -> cells(row.toMap().values().stream()))
                        .toList())
                .as(sql)
                .isEqualTo(expected);
        return expected.size();
    }

    /** With every number as a double, and no negative zero. */
    private static List<Object> cells(Stream<Object> row) {
        return row.map(cell -> cell instanceof Number number ? (Object) (number.doubleValue() + 0.0) : cell)
                .toList();
    }

    private static Stream<Map<String, Object>> join(
            Map<String, Object> row, Stream<Map<String, Object>> pairs, String kind) {
        List<Map<String, Object>> found = pairs.toList();
        return found.isEmpty() && kind.equals("LEFT") ? Stream.of(row) : found.stream();
    }

    private static Map<String, Object> with(Map<String, Object> row, String column, Object value) {
        Map<String, Object> wider = new HashMap<>(row);
        wider.put(column, value);
        return wider;
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object a, Object b) {
        return ((Comparable<Object>) a).compareTo(b);
    }

    private Aggregate aggregate() {
        Term term = number(1, true);
        String function = pick("COUNT(", "COUNT(DISTINCT ", "SUM(", "AVG(", "MIN(", "MAX(");
        return new Aggregate(function + term.sql() + ")", rows -> {
            double[] values = rows.stream()
                    .map(term.value())
                    .filter(Objects::nonNull)
                    .mapToDouble(Double.class::cast)
                    .sorted()
                    .toArray();
            if (function.startsWith("COUNT")) {
                return (double)
                        (function.equals("COUNT(")
                                ? values.length
                                : Arrays.stream(values).distinct().count());
            }
            return values.length == 0
                    ? null
                    : switch (function) {
                        case "SUM(" -> (Object) Arrays.stream(values).sum();
                        case "AVG(" -> Arrays.stream(values).sum() / values.length;
                        case "MIN(" -> values[0];
                        default -> values[values.length - 1];
                    };
        });
    }

    private Term number(int depth, boolean withTable) {
        if (depth == 0 || random.nextInt(3) == 0) {
            double constant = random.nextInt(8) / 2.0;
            return pick(
                    column("a"),
                    column("b"),
                    column("lon"),
                    column("code"),
                    column(withTable ? "most" : "a"),
                    new Term("" + constant, row -> constant));
        }
        Term left = number(depth - 1, withTable);
        Term right = number(depth - 1, withTable);
        Term test = condition(0, withTable);
        return pick(
                binary(left, "+", right, Double::sum),
                binary(left, "-", right, (a, b) -> a - b),
                binary(left, "*", right, (a, b) -> a * b + 0.0),
                binary(left, "%", right, (a, b) -> b == 0 ? null : (Object) (a % b + 0.0)),
                new Term(
                        "CASE WHEN " + test.sql() + " THEN " + left.sql() + " ELSE " + right.sql() + " END",
                        row -> (Boolean.TRUE.equals(test.value().apply(row)) ? left : right)
                                .value()
                                .apply(row)));
    }

    private Term condition(int depth, boolean withTable) {
        if (depth == 0) {
            Term left = number(0, withTable);
            Term right = number(0, withTable);
            return pick(
                    binary(left, "<", right, (a, b) -> a < b),
                    binary(left, ">=", right, (a, b) -> a >= b),
                    binary(left, "<>", right, (a, b) -> !a.equals(b)),
                    binary(left, "IN", new Term("(1, 2.5)", row -> 1.0), (a, b) -> a == 1 || a == 2.5),
                    new Term(
                            "(" + left.sql() + " IS NOT NULL)",
                            row -> left.value().apply(row) != null),
                    new Term(
                            "(kind LIKE 'ca_')",
                            row -> row.get("kind") == null
                                    ? null
                                    : (Object) !row.get("kind").equals("bus")));
        }
        Term left = condition(depth - 1, withTable);
        Term right = condition(depth - 1, withTable);
        boolean or = random.nextBoolean();
        boolean not = random.nextBoolean();
        return new Term(
                "(" + (not ? "NOT (" : "(") + left.sql() + (or ? " OR " : " AND ") + right.sql() + "))", row -> {
                    List<Object> both =
                            Arrays.asList(left.value().apply(row), right.value().apply(row));
                    return !both.contains(or) && both.contains(null)
                            ? null
                            : (Object) ((both.contains(or) == or) != not);
                });
    }

    private static Term binary(Term left, String operator, Term right, BiFunction<Double, Double, Object> operation) {
        return new Term(
                "(" + left.sql() + " " + operator + " " + right.sql() + ")",
                row -> left.value().apply(row) instanceof Double a
                                && right.value().apply(row) instanceof Double b
                        ? operation.apply(a, b)
                        : null);
    }

    private static Term column(String name) {
        return new Term(name, row -> row.get(name));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
