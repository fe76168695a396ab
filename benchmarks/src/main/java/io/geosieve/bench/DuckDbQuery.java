package io.geosieve.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs its argument in DuckDB, on all cores. A process of its own, so that it is measured as GeoSieve is. */
final class DuckDbQuery {
    private DuckDbQuery() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection(
                        "jdbc:duckdb:;autoinstall_known_extensions=false;autoload_known_extensions=false;threads="
                                + Runtime.getRuntime().availableProcessors());
                Statement statement = duckDb.createStatement()) {
            statement.execute(arguments[0]);
        }
    }
}
