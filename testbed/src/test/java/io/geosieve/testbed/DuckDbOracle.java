package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compares an engine's rows for random queries with those of DuckDB. */
final class DuckDbOracle {
    static final int QUERIES_PER_SEED = 300;

    private DuckDbOracle() {}

    /** The seed decides the tables and the queries. The engine must have no relations yet. */
    static void check(int seed, Path folder, Function<String, List<List<Object>>> engine)
            throws IOException, SQLException {
        List<String> faults = new ArrayList<>();
        int empty = 0;
        try (Connection duck = DriverManager.getConnection(
                "jdbc:duckdb:;autoinstall_known_extensions=false;autoload_known_extensions=false;threads=1")) {
            // With its optimizer, DuckDB 2.0 gets about one query in a thousand wrong, such as EXISTS over some LEFT
            // JOINs.
            rows(duck, "PRAGMA disable_optimizer");
            for (String definition : new RandomTables(seed, folder).statements()) {
                engine.apply(Dialect.GEOSIEVE.of(definition));
                rows(duck, Dialect.DUCKDB.of(definition));
            }
            for (int i = 0; i < QUERIES_PER_SEED; i++) {
                String query = RandomQuery.bounded((long) seed * QUERIES_PER_SEED + i);
                String fault;
                try {
                    List<String> expected = lines(rows(duck, Dialect.DUCKDB.of(query)), query.endsWith(";"));
                    List<String> actual = lines(engine.apply(Dialect.GEOSIEVE.of(query)), query.endsWith(";"));
                    empty += expected.isEmpty() ? 1 : 0;
                    if (actual.equals(expected)) {
                        continue;
                    }
                    fault = difference(expected, actual);
                } catch (SQLException | RuntimeException | AssertionError e) {
                    fault = e + " at "
                            + Arrays.stream(e.getStackTrace()).limit(4).toList();
                }
                faults.add("seed %d, query %d:\n%s\n%s".formatted(seed, i, Dialect.GEOSIEVE.of(query), fault));
            }
        }
        faults.sort(Comparator.comparingInt(String::length));
        assertThat(faults)
                .withFailMessage(() -> String.join("\n\n", faults) + "\n\n")
                .isEmpty();
        assertThat(empty).as("queries without a row").isLessThan(QUERIES_PER_SEED / 3);
    }

    /** With every number as a double, no negative zero, and times without a zone. */
    static List<String> lines(List<List<Object>> rows, boolean ordered) {
        Stream<String> lines = rows.stream()
                .map(row -> row.stream().map(DuckDbOracle::cell).toList().toString());
        return (ordered ? lines : lines.sorted()).toList();
    }

    static String difference(List<String> expected, List<String> actual) {
        return "%d rows for %d; missing %s; extra %s"
                .formatted(actual.size(), expected.size(), without(expected, actual), without(actual, expected));
    }

    private static List<String> without(List<String> all, List<String> removed) {
        List<String> rest = new ArrayList<>(all);
        removed.forEach(rest::remove);
        return rest.subList(0, Math.min(4, rest.size()));
    }

    private static Object cell(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue() + 0.0;
        }
        return value instanceof OffsetDateTime time
                ? time.toLocalDateTime()
                : value instanceof Timestamp time ? time.toLocalDateTime() : value;
    }

    private static List<List<Object>> rows(Connection duck, String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = duck.createStatement()) {
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<Object> row = new ArrayList<>();
                while (row.size() < result.getMetaData().getColumnCount()) {
                    row.add(result.getObject(row.size() + 1));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
