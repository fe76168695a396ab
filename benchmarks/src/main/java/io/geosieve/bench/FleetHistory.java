package io.geosieve.bench;

import static java.util.Objects.requireNonNull;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.client.Rows;
import io.geosieve.error.InputException;
import io.geosieve.testbed.Await;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The fleet in a push stream with a history, through the SDK. */
record FleetHistory(GeoSieve geo, Vehicles fleet) implements FleetStore {
    FleetHistory {
        geo.execute("""
                CREATE STREAM vehicles WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, segment BIGINT',
                  time_format = 'epoch_ms', entity = 'vid', lateness = '1s', idle = '10m', retention = '14d')""");
    }

    @Override
    public void add(long from, long to) {
        Iterable<Map<String, Object>> reports =
                () -> LongStream.range(from, to).mapToObj(this::report).iterator();
        geo.stream("vehicles").send(reports);
    }

    @Override
    public void fill(long from, long to) {
        add(from, to);
        Await.until(
                () -> geo.query("SHOW HISTORY").toList().get(0).integer("records") == to,
                () -> "the history is behind");
    }

    @Override
    public Vehicles.Position positionAt(int vehicle, long millis) {
        return position(rows(
                        "SELECT time, lon, lat FROM vehicles WHERE vid = ? AND time = ? AS OF",
                        vehicle,
                        Instant.ofEpochMilli(millis))
                .get(0));
    }

    @Override
    public Map<Integer, List<Vehicles.Position>> lastPositions(List<Integer> vehicles) {
        String sql = "SELECT vid, time, lon, lat FROM vehicles WHERE vid IN ("
                + String.join(", ", Collections.nCopies(vehicles.size(), "?")) + ") ORDER BY time DESC LIMIT "
                + LAST_POSITIONS + " BY vid";
        return rows(sql, vehicles.toArray()).stream()
                .collect(Collectors.groupingBy(
                        row -> (int) row.integer("vid"),
                        Collectors.mapping(FleetHistory::position, Collectors.toList())));
    }

    @Override
    public Sameness isWhereItWas(int vehicle, long millis) {
        Row row = rows("""
                SELECT MAX(time) AS time, MIN(lon) = MAX(lon) AND MIN(lat) = MAX(lat) AS same
                FROM vehicles WHERE vid = ? AND (time = NOW OR time = ? AS OF)""", vehicle, Instant.ofEpochMilli(millis)).get(0);
        return new Sameness(millis(row, "time"), Boolean.TRUE.equals(row.get("same")));
    }

    /** The member prepares a text that comes again, as PostgreSQL's driver does. */
    private List<Row> rows(String sql, Object... parameters) {
        Rows rows = geo.query(sql, parameters);
        List<Row> all = rows.toList();
        if (!rows.warnings().isEmpty()) {
            throw new InputException("A lookup warns: " + rows.warnings().get(0) + ".");
        }
        return all;
    }

    static Vehicles.Position position(Row row) {
        return new Vehicles.Position(millis(row, "time"), row.number("lon"), row.number("lat"));
    }

    static long millis(Row row, String column) {
        return requireNonNull(row.time(column)).toInstant().toEpochMilli();
    }

    private Map<String, Object> report(long number) {
        int vehicle = (int) (number % Vehicles.COUNT);
        long second = number / Vehicles.COUNT;
        Vehicles.Position at = fleet.position(vehicle, second);
        return Map.of(
                "vid",
                vehicle,
                "time",
                at.millis(),
                "lon",
                at.lon(),
                "lat",
                at.lat(),
                "speed",
                Vehicles.speed(vehicle, second),
                "segment",
                Vehicles.segment(vehicle, second));
    }
}
