package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Feature;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseTest {
    private static final String VESSEL = "profile=vessel";
    private static final Feature HOME = Trip.feature("home", Trip.strip(-1, 1));
    private static final Feature FAR = Trip.feature("far", Trip.strip(49, 51));

    @Test
    void duplicateTimeIsDroppedAndTheFirstWins() {
        Trip trip = Trip.start()
                .stray(0, 0, 0.0001)
                .go(2, 8, 0)
                .stray(20, 0.0001, 0)
                .go(1, 8, 0);
        assertThat(trip.labels(VESSEL)).containsExactly("0 start", "30 end");
        assertThat(trip.counts.noise()).isEqualTo(Map.of("duplicate", 2L));
    }

    @Test
    void impossibleJumpIsDropped() {
        Trip trip = Trip.start().go(2, 8, 0).stray(25, 3, 3).go(2, 8, 0);
        assertThat(trip.labels(VESSEL)).containsExactly("0 start", "40 end");
        assertThat(trip.counts.noise()).isEqualTo(Map.of("impossible_speed", 1L));
    }

    @Test
    void impossibleAccelerationIsDropped() {
        Trip trip = Trip.start()
                .go(2, 0, 0)
                .stray(21, 0, 20 / Sphere.METRES_PER_DEGREE)
                .go(2, 0, 0);
        trip.labels(VESSEL);
        assertThat(trip.counts.noise()).isEqualTo(Map.of("impossible_acceleration", 1L));
    }

    @Test
    void impossibleClimbIsDropped() {
        Trip trip = new Trip()
                .at(0, 0, 0, 9000)
                .at(10, 0, 0.01, 9000)
                .at(20, 0, 0.02, 30_000)
                .at(30, 0, 0.03, 9000);
        assertThat(trip.labels("profile=aircraft")).containsExactly("0 start", "30 end");
        assertThat(trip.counts.noise()).isEqualTo(Map.of("impossible_climb", 1L));
    }

    @Test
    void badFirstFixCostsNoGoodOne() {
        Trip trip = new Trip().stray(0, 50, 50).at(10, 0, 0).go(3, 8, 0);
        assertThat(trip.labels(VESSEL)).containsExactly("10 start", "40 end");
        assertThat(trip.counts.accepted()).isEqualTo(4);
        assertThat(trip.counts.noise()).isEqualTo(Map.of("impossible_speed", 1L));
    }

    @Test
    void badSecondFixDoesNotUnseatTheFirst() {
        assertThat(Trip.start().stray(5, 50, 50).go(3, 8, 0).labels(VESSEL)).containsExactly("0 start", "30 end");
    }

    @Test
    void runOfFixesThatAgreeIsBelievedAfterAGap() {
        Trip trip = new Trip().stray(0, 50, 50).stray(10, 50, 50).at(20, 0, 0).go(5, 8, 0);
        assertThat(trip.labels(VESSEL)).contains("10 gap_start", "20 gap_end", "70 end");
        assertThat(trip.counts.noise()).isEmpty();
    }

    @Test
    void shorterRunStaysNoiseAlsoAtTheEnd() {
        Trip trip = Trip.start().go(2, 8, 0).at(30, 5, 5).go(3, 8, 0);
        assertThat(trip.labels(VESSEL)).containsExactly("0 start", "20 end");
        assertThat(trip.counts.noise()).isEqualTo(Map.of("impossible_speed", 4L));
    }

    @Test
    void keptNoiseIsAccepted() {
        Trip trip = Trip.start().stray(0, 0, 0).go(2, 8, 0).stray(25, 3, 3).go(2, 8, 0);
        assertThat(trip.labels(VESSEL + " keep_noise=true max_error=10m")).anyMatch(label -> label.startsWith("25 "));
        assertThat(trip.counts.accepted()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "profile=road", "keep_noise=true"})
    void fixesAtZeroZeroFireNoEventHoweverManyComeInARow(String settings) {
        Trip trip =
                new Trip().blind(7).at(80, 50, 0).rest(10).blind(2000).rest(10).blind(7);

        assertThat(trip.events(settings, HOME, FAR)).containsExactly("80 enter far first_seen");
        assertThat(trip.counts.noise()).isEqualTo(Map.of("no_position", 2014L));
    }

    @Test
    void longRunWithoutAPositionIsAGap() {
        assertThat(Trip.start().go(2, 8, 0).blind(200).go(2, 8, 0).labels(VESSEL))
                .containsExactly("0 start", "20 gap_start", "2030 gap_end", "2040 end");
    }

    @Test
    void entityThatNeverHasAPositionHasNoTrack() {
        assertThat(new Trip().blind(9).labels(VESSEL)).isEmpty();
    }

    @Test
    void withoutAProfileAJumpThatNoVehicleMakesIsNoise() {
        Trip trip = Trip.start().go(2, 8, 0).stray(21, 50, 0).stray(22, 50, 0).go(1, 8, 0);
        assertThat(trip.events("", HOME, FAR)).containsExactly("0 enter home first_seen");
        assertThat(trip.counts.noise()).isEqualTo(Map.of("impossible_speed", 2L));

        assertThat(new Trip().stray(0, 50, 0).at(10, 0, 0).go(1, 8, 0).events("", HOME, FAR))
                .containsExactly("10 enter home first_seen");
    }

    @Test
    void withoutAProfileCoarseOrBunchedTimesAreNoJump() {
        double degreesPerMinute = 60 * 600 / Sphere.METRES_PER_DEGREE;
        Trip supersonic = Trip.start().at(60, 1.99 * degreesPerMinute, 0).at(120, 3 * degreesPerMinute, 0);
        supersonic.events("", HOME);
        assertThat(supersonic.counts.noise()).isEmpty();

        Trip bunched = Trip.start().go(1, 250, 0).at(11, 0, 7000 / Sphere.METRES_PER_DEGREE);
        bunched.events("", HOME);
        assertThat(bunched.counts.noise()).isEmpty();
    }

    @Test
    void speedLimitNeedsNoProfile() {
        assertThat(Trip.start().at(750, 50, 0).events("max_speed=8000m/s", FAR))
                .containsExactly("750 enter far crossed");
    }

    @Test
    void repeatedPositionOfAFlyingAircraftIsNoStop() {
        Trip trip = Trip.start().go(2, 200, 0).rest(5).go(1, 300, 0).go(1, 200, 0);
        assertThat(trip.labels("profile=aircraft")).containsExactly("0 start", "45 end");
        assertThat(trip.counts.noise()).isEqualTo(Map.of("stale_position", 1L));
    }
}
