package io.geosieve.bench;

import io.geosieve.client.GeoSieve;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The workload's points as records to push. Each second of event time has the same ones, so any answer can be checked. */
final class PushLoad {
    static final int PER_SECOND = 100_000;

    private static final int VEHICLES = 10_000;

    /** Boxed, so that making a record costs the sender little. */
    record Point(Integer vehicle, Double lon, Double lat, Double fare) {}

    private final List<Point> points = new ArrayList<>();

    PushLoad(Pickups pickups) throws IOException {
        pickups.draw(
                PER_SECOND,
                (row, lon, lat, cents) ->
                        points.add(new Point((int) row % VEHICLES, lon / 1e6, lat / 1e6, cents / 100.0)));
    }

    /** Creates the stream {@code points}. The options are more of its {@code WITH}. */
    static void createStream(GeoSieve geo, String options) {
        geo.execute("CREATE STREAM points WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, fare DOUBLE',"
                + " time_format = 'epoch_ms', entity = 'vid', start = 'earliest', " + options + ")");
    }

    List<Point> points() {
        return points;
    }

    /** Sends those seconds through the SDK, in one call. */
    void send(GeoSieve geo, int fromSecond, int toSecond) {
        Iterable<Map<String, Object>> records = () -> IntStream.range(fromSecond * PER_SECOND, toSecond * PER_SECOND)
                .mapToObj(this::record)
                .iterator();
        geo.stream("points").send(records);
    }

    /** The record with that number, as a line of CSV. */
    byte[] line(int number) {
        Point point = points.get(number % PER_SECOND);
        return (point.vehicle() + "," + millis(number) + "," + point.lon() + "," + point.lat() + "," + point.fare())
                .getBytes(StandardCharsets.US_ASCII);
    }

    private Map<String, Object> record(int number) {
        Point point = points.get(number % PER_SECOND);
        return Map.of(
                "vid",
                point.vehicle(),
                "time",
                millis(number),
                "lon",
                point.lon(),
                "lat",
                point.lat(),
                "fare",
                point.fare());
    }

    private static long millis(int number) {
        return Fills.START_MILLIS + 1000L * number / PER_SECOND;
    }
}
