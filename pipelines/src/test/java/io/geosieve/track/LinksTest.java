package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Feature;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinksTest {
    private static final Feature PORT = Trip.feature("port", Trip.strip(1, 2));
    private static final Feature BAY = Trip.feature("bay", Trip.strip(1.5, 3));

    /** One fix every ten seconds, at these longitudes. */
    private static Trip along(double... lons) {
        Trip trip = new Trip();
        IntStream.range(0, lons.length).forEach(i -> trip.at(10L * i, lons[i], 0));
        return trip;
    }

    @Test
    void entersAtTheFirstFixInsideAndExitsAtTheNextOutside() {
        assertThat(along(0, 1, 1.7, 2.5, 4).events(Trip.LEAPS, PORT, BAY))
                .containsExactly(
                        "10 enter port crossed", "20 enter bay crossed", "30 exit port crossed", "40 exit bay crossed");
    }

    @Test
    void entityThatStartsInsideIsFirstSeenAndAGapOrTheEndChangesNothing() {
        assertThat(along(1.2).rest(100_000).events("profile=vessel", PORT)).containsExactly("0 enter port first_seen");
    }

    @Test
    void featuresOfOneRegionAreOneVisit() {
        assertThat(along(1.2, 2.5).events(Trip.LEAPS, PORT, Trip.feature("port", Trip.strip(2, 3))))
                .containsExactly("0 enter port first_seen");
    }

    @Test
    void climbingThroughAFloorChangesTheVolume() {
        Trip climb = new Trip().at(0, 0, 0, 99).at(10, 0, 0, 100).at(20, 0, 0, 200);
        assertThat(climb.events(
                        Trip.LEAPS,
                        Trip.feature("low", Trip.strip(-1, 1), 0, 100),
                        Trip.feature("high", Trip.strip(-1, 1), 100, 200)))
                .containsExactly(
                        "0 enter low first_seen",
                        "10 exit low crossed",
                        "10 enter high crossed",
                        "20 exit high crossed");
    }

    @Test
    void dwellFiresOnceAVisit() {
        assertThat(along(0, 1.1, 1.1, 1.1, 1.1, 0, 1.1, 0, 1.1, 1.1, 1.1).events(Trip.LEAPS + "dwell=20s", PORT))
                .filteredOn(event -> event.contains("dwell"))
                .containsExactly("30 dwell port crossed", "100 dwell port crossed");
    }

    @Test
    void nearIsInTrueMetresToPointsLinesAndBorders() {
        // At 60 degrees north, 0.01 degrees of longitude are 558 m.
        Feature buoy = Trip.feature("buoy", "POINT (10 60)");
        Feature cable = Trip.feature("cable", "LINESTRING (11 59, 11 61)");
        Trip trip = new Trip()
                .at(0, 9.989, 60)
                .at(10, 9.99, 60)
                .at(20, 10, 60)
                .at(30, 10.5, 60)
                .at(40, 10.01, 60)
                .at(50, 11.01, 60);
        assertThat(trip.events(Trip.LEAPS + "near=560m", buoy, cable))
                .containsExactly("10 near buoy crossed", "40 near buoy crossed", "50 near cable crossed");
        assertThat(along(0, 0.996, 1.5 - 0.1, 0).events(Trip.LEAPS + "near=500m", PORT))
                .containsExactly("10 near port crossed", "20 enter port crossed", "30 exit port crossed");
    }

    @Test
    void nearRespectsLevels() {
        assertThat(new Trip()
                        .at(0, 0.999, 0, 500)
                        .at(10, 0.999, 0, 50)
                        .events(Trip.LEAPS + "near=500m", Trip.feature("low", Trip.strip(1, 2), 0, 100)))
                .containsExactly("10 near low crossed");
    }

    @Test
    void debounceIgnoresShortVisitsAndAbsencesAndKeepsTheTimes() {
        assertThat(along(0, 1.1, 0, 1.1, 1.1, 1.1, 0, 1.1, 1.1, 0, 0, 0).events(Trip.LEAPS + "debounce=20s", PORT))
                .containsExactly("30 enter port crossed", "90 exit port crossed");
        assertThat(along(0, 1.1, 1.1, 0).events(Trip.LEAPS + "debounce=20s", PORT))
                .containsExactly("10 enter port crossed", "30 exit port crossed");
    }

    @Test
    void shortAbsenceDoesNotRestartDwellingAndAShortVisitHasNone() {
        assertThat(along(1.1, 1.1, 1.1, 0, 1.1, 1.1).events(Trip.LEAPS + "debounce=15s dwell=40s", PORT))
                .containsExactly("0 enter port first_seen", "40 dwell port crossed");
        assertThat(along(0, 1.1, 1.1, 0).events(Trip.LEAPS + "debounce=25s dwell=5s", PORT))
                .isEmpty();
    }

    @Test
    void debounceAlsoCalmsNear() {
        assertThat(along(0.999, 0.999, 0.999, 0, 0.999, 0.999).events(Trip.LEAPS + "near=500m debounce=15s", PORT))
                .containsExactly("0 near port first_seen");
    }

    @Test
    void synopsisKeepsTheFixOfEachEvent() {
        List<TrackNode> nodes = new Trip()
                .at(0, 0.999, 0)
                .go(5, 8, 90)
                .nodes(Trip.rules("profile=vessel max_error=50m", true, true), PORT);
        assertThat(Trip.told(nodes)).containsExactly("0 start", "20 enter port crossed", "50 end");
        assertThat(nodes.get(2).fix().whereabouts().inside()).containsExactly("port");
    }

    @Test
    void debouncedEventsAlternateAndAreNeverCloserThanTheDebounce() {
        Random random = new Random(3);
        List<String> events = along(random.doubles(3000, 0.5, 1.6).toArray()).events(Trip.LEAPS + "debounce=25s", PORT);
        assertThat(events).hasSizeGreaterThan(100);
        for (int i = 1; i < events.size(); i++) {
            assertThat(events.get(i)).contains(i % 2 == 0 ? "enter" : "exit");
            assertThat(Long.parseLong(events.get(i).split(" ", 2)[0])
                            - Long.parseLong(events.get(i - 1).split(" ", 2)[0]))
                    .isGreaterThan(25);
        }
    }
}
