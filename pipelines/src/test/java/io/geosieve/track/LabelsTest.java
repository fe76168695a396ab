package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.UsageException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LabelsTest {
    private static final String VESSEL = "profile=vessel";

    /** Changes of speed are left unlabelled, so that another rule stands alone. */
    private static final String STEADY = VESSEL + " speed_ratio=1000";

    @Test
    void straightCruiseKeepsOnlyStartAndEnd() {
        List<TrackNode> nodes = Trip.start().go(20, 8, 60).nodes(Trip.rules(VESSEL, true, false));
        assertThat(Trip.told(nodes)).containsExactly("0 start", "200 end");
        assertThat(nodes)
                .allSatisfy(node -> assertThat(
                                List.of(node.fix().speed(), node.fix().heading()))
                        .containsExactly(8.0, 60.0));
    }

    @Test
    void singleFixIsBothStartAndEnd() {
        assertThat(Trip.start().labels(VESSEL)).containsExactly("0 start", "0 end");
    }

    @Test
    void silenceMarksBothSidesAndClearsTheBuffer() {
        assertThat(Trip.start().go(3, 8, 0).rest(1801).go(3, 16, 90).labels(VESSEL))
                .containsExactly("0 start", "30 gap_start", "1831 gap_end", "1861 end");
        assertThat(Trip.start().rest(1800).labels(VESSEL)).noneMatch(label -> label.contains("gap"));
    }

    @Test
    void stopStartsBelowTheStopSpeedAndEndsOnLeaving() {
        assertThat(Trip.start().go(2, 8, 0).go(5, 0.1, 0).go(2, 8, 0).labels(STEADY))
                .containsExactly("0 start", "30 stop_start", "30 slow_start", "80 stop_end", "80 slow_end", "90 end");
    }

    @Test
    void driftingOutOfTheRadiusEndsAStop() {
        assertThat(Trip.start().go(1, 0, 0).go(4, 1.5, 0).labels(STEADY)).contains("10 stop_start", "50 stop_end");
    }

    @Test
    void jitterOfAMooredShipIsOneStopWithoutTurns() {
        Trip trip = Trip.start().go(1, 0, 0);
        for (int i = 0; i < 20; i++) {
            trip.go(1, 0.6, 70 * i).go(1, 0.6, 70 * i + 180).go(1, 0.1, 10 * i);
        }
        assertThat(trip.labels(VESSEL)).containsExactly("0 start", "10 stop_start", "10 slow_start", "610 end");
    }

    @Test
    void slowMotionIsBetweenTheCrossingsOfTheSlowSpeed() {
        assertThat(Trip.start().go(2, 3, 0).go(3, 2.4, 0).go(2, 3, 0).labels(VESSEL))
                .containsExactly("0 start", "30 slow_start", "60 slow_end", "70 end");
    }

    @Test
    void speedChangeLastsUntilTheBufferHasCaughtUp() {
        assertThat(Trip.start().go(5, 6, 0).go(6, 12, 0).labels(VESSEL))
                .containsExactly("0 start", "60 speed_change_start", "90 speed_change_end", "110 end");
    }

    @Test
    void turnLabelsTheCornerOnceAlsoThroughNorth() {
        assertThat(Trip.start().go(5, 8, 355).go(6, 8, 5).labels(VESSEL))
                .containsExactly("0 start", "50 turn", "110 end");
        assertThat(Trip.start().go(5, 8, 359).go(6, 8, 2).labels(VESSEL)).containsExactly("0 start", "110 end");
    }

    @Test
    void smallTurnsAddUp() {
        assertThat(Trip.start()
                        .go(1, 8, 0)
                        .go(1, 8, 1.5)
                        .go(1, 8, 3)
                        .go(2, 8, 4.5)
                        .labels(VESSEL))
                .containsExactly("0 start", "30 turn", "50 end");
    }

    @Test
    void flightHasTakeOffClimbsAndLanding() {
        Trip flight = new Trip()
                .at(0, 0, 0, 0)
                .go(2, 100, 0)
                .fly(4, 100, 0, 30)
                .go(3, 100, 0)
                .fly(4, 100, 0, -30)
                .go(2, 100, 0);
        assertThat(flight.labels("profile=aircraft"))
                .containsExactly(
                        "0 start",
                        "20 altitude_change",
                        "30 take_off",
                        "60 altitude_change",
                        "90 altitude_change",
                        "130 altitude_change",
                        "130 landing",
                        "150 end");
    }

    @Test
    void altitudeUnitDecidesWhereTheGroundEnds() {
        Trip hop = new Trip().at(0, 0, 0, 0).fly(2, 100, 0, 5.5);
        assertThat(hop.labels("profile=aircraft")).doesNotContain("20 take_off");
        assertThat(hop.labels("profile=aircraft altitude_unit=m")).contains("20 take_off");
    }

    @Test
    void leapFromTheGroundIsNoTakeOffEvenIfNoiseIsKept() {
        assertThat(new Trip().at(0, 0, 0, 0).fly(1, 100, 0, 3000).labels("profile=aircraft keep_noise=true"))
                .doesNotContain("10 take_off");
    }

    @Test
    void flickerOfOneAltitudeStepIsNoClimb() {
        Trip level = new Trip();
        IntStream.range(0, 60).forEach(second -> level.at(second, second * 0.002, 0, 30_000 + 25 * (second % 2)));
        assertThat(level.labels("profile=aircraft")).containsExactly("0 start", "59 end");
    }

    @Test
    void underABoundTurnsOnlyLabelAndShapeKeepsTheRest() {
        assertThat(Trip.start().go(5, 8, 0).go(5, 8, 10).labels(VESSEL + " max_error=100m"))
                .containsExactly("0 start", "100 end");
        assertThat(Trip.start().go(50, 8, 0).go(50, 8, 3).labels(VESSEL + " max_error=100m"))
                .hasSize(3)
                .anyMatch(label -> label.endsWith("shape"));
    }

    @Test
    void everyThresholdCanBeSet() {
        assertThat(Trip.start().go(5, 8, 0).go(5, 8, 10).labels(VESSEL + " turn_angle=11"))
                .containsExactly("0 start", "100 end");
        assertThat(Trip.start().go(1, 8, 0).labels(VESSEL + " gap=9s")).contains("10 gap_end");
        assertThat(Trip.start().go(2, 8, 0).labels(VESSEL + " slow_speed=30km/h"))
                .contains("10 slow_start");
    }

    @Test
    void settingsThatAreWrongOrWithoutEffectAreRefused() {
        Map.of(
                        "",
                        "needs --profile",
                        "profile=ship",
                        "vessel or aircraft or road",
                        VESSEL + " max_error=50",
                        "--max-error: \"50\" is not a length",
                        VESSEL + " max_error=0m",
                        "above 0",
                        VESSEL + " dwell=5m",
                        "needs regions",
                        VESSEL + " buffer=1",
                        "from 2 to",
                        VESSEL + " expire=1m",
                        "at least 30m",
                        VESSEL + " keep_noise=true max_speed=9kn",
                        "no effect")
                .forEach((words, message) -> assertThatThrownBy(() -> Trip.rules(words, true, false))
                        .isInstanceOf(UsageException.class)
                        .hasMessageContaining(message));
    }
}
