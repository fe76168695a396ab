package io.geosieve.bench;

import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The rows of the SQL benchmark: pickups with a vehicle and a way of paying. Each ends where the one before began. */
final class Trips {
    private static final int VEHICLES = 10_000;
    private static final List<String> PAYMENTS = List.of("card", "cash", "app", "voucher", "account");

    private final Workload workload;
    private final long rows;

    /** By plain JTS. A key of two parts has a bar between them. */
    record Answers(Answer byRegion, Answer byRegionAndPayment, Answer byOriginAndDestination) {}

    Trips(Workload workload, long rows) {
        this.workload = workload;
        this.rows = rows;
    }

    Path file() throws IOException {
        return workload.rows("trips-" + rows + ".csv", this::write);
    }

    Answers answers() throws IOException {
        List<Feature> features = Workload.features(workload.regions());
        List<String> regions =
                features.stream().map(Feature::regionId).distinct().toList();
        Answer.Tally byRegion = new Answer.Tally(regions);
        Answer.Tally byPayment = new Answer.Tally(pairs(regions, PAYMENTS));
        Answer.Tally byRoute = new Answer.Tally(pairs(regions, regions));
        JtsJoin join = new JtsJoin(features);
        List<Integer> destinations = new ArrayList<>();
        workload.pickups().draw(rows, (row, lon, lat, cents) -> {
            List<Integer> origins = new ArrayList<>();
            join.probe(lon / 1e6, lat / 1e6, origins::add);
            for (int origin : origins) {
                byRegion.add(origin, cents / 100.0);
                byPayment.add(origin * PAYMENTS.size() + payment(cents), cents / 100.0);
                for (int destination : row == 0 ? origins : destinations) {
                    byRoute.add(origin * regions.size() + destination, cents / 100.0);
                }
            }
            destinations.clear();
            destinations.addAll(origins);
        });
        return new Answers(byRegion.answer(), byPayment.answer(), byRoute.answer());
    }

    private void write(Writer out) throws IOException {
        out.write("vid,time,lon,lat,value,payment,to_lon,to_lat\n");
        StringBuilder line = new StringBuilder();
        long[] destination = new long[2];
        workload.pickups().draw(rows, (row, lon, lat, cents) -> {
            line.setLength(0);
            line.append(row % VEHICLES).append(',').append(Workload.START_MILLIS + row);
            Workload.appendDecimal(line.append(','), lon, 1_000_000);
            Workload.appendDecimal(line.append(','), lat, 1_000_000);
            Workload.appendDecimal(line.append(','), cents, 100);
            line.append(',').append(PAYMENTS.get(payment(cents)));
            Workload.appendDecimal(line.append(','), row == 0 ? lon : destination[0], 1_000_000);
            Workload.appendDecimal(line.append(','), row == 0 ? lat : destination[1], 1_000_000);
            out.append(line.append('\n'));
            destination[0] = lon;
            destination[1] = lat;
        });
    }

    private static int payment(long cents) {
        return Math.floorMod(cents, PAYMENTS.size());
    }

    private static List<String> pairs(List<String> firsts, List<String> seconds) {
        return firsts.stream()
                .flatMap(first -> seconds.stream().map(second -> first + "|" + second))
                .toList();
    }
}
