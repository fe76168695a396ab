package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorBoundTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "179.99, 10", "-179.999, -65", "30, 89.5"})
    void noFixIsFurtherFromTheSynopsisThanTheBound(double lon, double lat) {
        int crossings = 0;
        long kept = 0;
        long all = 0;
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            int bound = List.of(1, 20, 200, 3000).get(seed % 4);
            Trip trip = wander(random, lon, lat);
            List<TrackNode> nodes =
                    trip.nodes(Trip.rules("profile=vessel keep_noise=true max_error=" + bound + "m", true, false));
            double[] errors =
                    trip.steps.stream().mapToDouble(step -> error(step, nodes)).toArray();
            double largest = Arrays.stream(errors).max().orElseThrow();
            assertThat(largest).as("seed %d", seed).isLessThanOrEqualTo(bound);
            assertThat(trip.fidelity.largest()).isCloseTo(largest, within(0.002 * bound));
            assertThat(trip.fidelity.rmse())
                    .isCloseTo(
                            Math.sqrt(Arrays.stream(errors)
                                    .map(error -> error * error)
                                    .average()
                                    .orElseThrow()),
                            within(0.002 * bound));
            crossings += (int) IntStream.range(1, nodes.size())
                    .filter(i -> Math.abs(nodes.get(i).fix().lon()
                                    - nodes.get(i - 1).fix().lon())
                            > 180)
                    .count();
            kept += bound > 100 ? nodes.size() : 0;
            all += bound > 100 ? trip.steps.size() : 0;
        }
        assertThat(kept).isLessThan(all / 4);
        assertThat(crossings > 10 || Math.abs(lon) < 179).isTrue();
    }

    @Test
    void straightLineAcrossTheAntimeridianNeedsNoFix() {
        assertThat(new Trip().at(0, 179.9, 0).go(1000, 10 * 2, 90).labels("profile=vessel max_error=1m"))
                .containsExactly("0 start", "10000 end");
    }

    @Test
    void distanceAndHeadingAgreeWithTheTextbook() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            double reach = i % 2 == 0 ? 0.001 : 20;
            Fix from = new Fix()
                    .set(
                            0,
                            random.nextDouble(-180, 180),
                            random.nextDouble(-69, 69),
                            0,
                            Fix.NO_OTHERS,
                            FixRegions.NOWHERE);
            Fix to = new Fix()
                    .set(
                            0,
                            Sphere.wrap(from.lon + random.nextDouble(-reach, reach)),
                            from.lat + random.nextDouble(-reach, reach),
                            0,
                            Fix.NO_OTHERS,
                            FixRegions.NOWHERE);
            double turn = Math.toRadians(to.lon - from.lon);
            double bearing = Math.toDegrees(Math.atan2(
                    Math.sin(turn) * to.cos,
                    from.cos * Math.sin(Math.toRadians(to.lat))
                            - Math.sin(Math.toRadians(from.lat)) * to.cos * Math.cos(turn)));
            assertThat(Sphere.metres(from, to) / haversine(from.lon, from.lat, to.lon, to.lat))
                    .isCloseTo(1, within(1e-6));
            assertThat(Math.IEEEremainder(Sphere.heading(from, to) - bearing, 360))
                    .isCloseTo(0, within(1e-3));
        }
    }

    /** With turns, stops, gaps, leaps, and fixes that share a time. */
    private static Trip wander(Random random, double lon, double lat) {
        Trip trip = new Trip().at(0, lon, lat);
        double heading = random.nextDouble(360);
        while (trip.steps.size() < 400) {
            heading += random.nextGaussian() * 30;
            trip.go(1 + random.nextInt(12), random.nextInt(15) == 0 ? 0 : random.nextDouble(1, 12), heading);
            Trip.Step at = trip.steps.get(trip.steps.size() - 1);
            switch (random.nextInt(30)) {
                case 0 -> trip.rest(2000);
                case 1 -> trip.stray(at.time() / 1000, at.lon(), at.lat() - 0.001);
                case 2 -> trip.stray(at.time() / 1000 + 1, random.nextDouble(-180, 180), random.nextDouble(-90, 90));
                case 3 -> trip.stray(at.time() / 1000, at.lon(), at.lat());
                default -> {}
            }
        }
        return trip;
    }

    private static double error(Trip.Step step, List<TrackNode> nodes) {
        List<Fix> kept = nodes.stream().map(TrackNode::fix).toList();
        if (kept.stream().anyMatch(fix -> fix.time == step.time())) {
            return kept.stream()
                    .filter(fix -> fix.time == step.time())
                    .mapToDouble(fix -> haversine(step.lon(), step.lat(), fix.lon, fix.lat))
                    .min()
                    .orElseThrow();
        }
        Fix from = kept.stream()
                .filter(fix -> fix.time < step.time())
                .reduce((a, b) -> b)
                .orElseThrow();
        Fix to = kept.stream().filter(fix -> fix.time > step.time()).findFirst().orElseThrow();
        double along = (double) (step.time() - from.time) / (to.time - from.time);
        return haversine(
                step.lon(),
                step.lat(),
                from.lon + along * Math.IEEEremainder(to.lon - from.lon, 360),
                from.lat + along * (to.lat - from.lat));
    }

    private static double haversine(double lon, double lat, double otherLon, double otherLat) {
        double a = Math.pow(Math.sin(Math.toRadians(otherLat - lat) / 2), 2)
                + Math.cos(Math.toRadians(lat))
                        * Math.cos(Math.toRadians(otherLat))
                        * Math.pow(Math.sin(Math.toRadians(otherLon - lon) / 2), 2);
        return 2 * 6_371_008.8 * Math.asin(Math.sqrt(a));
    }
}
