package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Feature;
import io.geosieve.state.KeyGroups;
import io.geosieve.state.Restarts;
import io.geosieve.state.StateManifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveTracksTest {
    private static final Feature PORT = Trip.feature("port", Trip.strip(1, 2));

    private final List<TrackNode> nodes = new ArrayList<>();
    private final List<String> late = new ArrayList<>();

    private LiveTracks live(TrackRules rules, TrackLayer atlas) {
        LiveTracks live = new LiveTracks(rules, nodes::add, (entity, time) -> late.add(entity + " " + time / 1000));
        live.use(atlas);
        return live;
    }

    private LiveTracks live(String settings, boolean synopsis) {
        TrackRules rules = Trip.rules((settings.contains("profile") ? "" : Trip.LEAPS) + settings, synopsis, !synopsis);
        return live(rules, synopsis ? TrackLayer.EMPTY : Trip.atlas(rules, "1", PORT));
    }

    /** Returns what that has caused. */
    private List<String> advance(LiveTracks live, Trip trip, long second) {
        int before = nodes.size();
        live.add(Trip.fixes(trip.steps), 0);
        for (boolean more = true; more; ) {
            more = live.release(1000 * second) || live.pass(1000 * second);
        }
        return Trip.told(nodes.subList(before, nodes.size()));
    }

    @Test
    void fixesWaitForTimeAndThenGoInOrder() {
        LiveTracks live = live("", false);
        assertThat(advance(live, new Trip().at(20, 0, 0).at(99_999_999, 1.5, 0), 5))
                .isEmpty();
        assertThat(advance(live, new Trip().at(10, 1.5, 0), 20))
                .containsExactly("10 enter port first_seen", "20 exit port crossed");
        assertThat(live.waiting()).isOne();
    }

    @Test
    void withoutAProfileEventsComeAtOnceAndAJumpFiresNone() {
        TrackRules rules = Trip.rules("", false, true);
        LiveTracks live = live(rules, Trip.atlas(rules, "1", PORT));
        assertThat(advance(live, new Trip().at(0, 1.001, 0), 0)).containsExactly("0 enter port first_seen");
        assertThat(advance(live, new Trip().at(10, 40, 0).at(20, 1.001, 0), 20)).isEmpty();
        assertThat(advance(live, new Trip().at(30, 0.999, 0), 30)).containsExactly("30 exit port crossed");

        assertThat(advance(live, new Trip().of("b").at(40, 40, 0).at(50, 1.5, 0).rest(10), 60))
                .containsExactly("50 enter port crossed");
    }

    @Test
    void trackerWithoutAPositionIsNotLostAndDelaysNoFirstEvent() {
        LiveTracks live = live("profile=road expire=10m", false);
        assertThat(advance(live, new Trip().blind(100), 1000)).isEmpty();
        assertThat(advance(live, new Trip().at(1010, 1.5, 0).blind(200), 3010))
                .containsExactly("1010 enter port first_seen");
        assertThat(advance(live, new Trip().at(3020, 1.5, 0), 3020)).isEmpty();
    }

    @Test
    void fixBehindTimeCountsUnlessItsEntityHasMovedOnOrItWouldExpire() {
        LiveTracks live = live("expire=500s", false);
        advance(live, new Trip().at(900, 0, 0), 1000);
        assertThat(advance(
                        live,
                        new Trip()
                                .at(899, 1.5, 0)
                                .of("b")
                                .at(899, 1.5, 0)
                                .of("c")
                                .at(499, 1.5, 0),
                        1000))
                .containsExactly("899 enter port first_seen");
        assertThat(late).containsExactlyInAnyOrder("a 899", "c 499");
    }

    @Test
    void hurriedPartitionGoesAheadButKeepsItsOwnLateness() {
        LiveTracks live = live("", false);
        live.add(Trip.fixes(new Trip().of("b").at(900, 1.5, 0).at(1000, 1.5, 0).steps), 1);
        live.add(Trip.fixes(new Trip().at(20, 0, 0).steps), 0);
        live.hurry(partition -> partition == 1 ? 950_000 : 0);
        assertThat(advance(live, new Trip().at(10, 1.5, 0), 0)).containsExactly("900 enter port first_seen");
        live.add(Trip.fixes(new Trip().of("b").at(990, 0, 0).steps), 1);
        assertThat(advance(live, new Trip(), 1000))
                .containsExactly(
                        "10 enter port first_seen",
                        "20 exit port crossed",
                        "990 exit port crossed",
                        "1000 enter port crossed");
    }

    @Test
    void eventsAlternateWhileLayersComeAndGoUnderDebouncing() {
        for (boolean synopsis : List.of(false, true)) {
            nodes.clear();
            TrackRules rules = Trip.rules("profile=road keep_noise=true debounce=25s", synopsis, true);
            List<TrackLayer> layers = List.of(
                    Trip.atlas(rules, "1", PORT), Trip.atlas(rules, "2", Trip.feature("port", Trip.strip(0, 1.2))));
            LiveTracks live = live(rules, layers.get(0));
            Random random = new Random(5);
            for (int second = 0; second < 20_000; second += 10) {
                advance(live, new Trip().at(second, random.nextDouble(0.5, 1.6), 0), second);
                IntStream.range(0, random.nextInt(3)).forEach(change -> live.use(layers.get(random.nextInt(2))));
            }
            advance(live, new Trip(), 1_000_000);
            assertThat(nodes.stream()
                            .flatMap(node -> node.links().stream())
                            .map(link -> link.event() == Link.Event.ENTER ? "(" : ")")
                            .collect(Collectors.joining()))
                    .hasSizeGreaterThan(500)
                    .satisfies(events -> assertThat(events.replace("()", "")).isEmpty());
        }
    }

    @Test
    void gapIsAnnouncedWhenItHasLastedAndExpiryEndsTheTrack() {
        LiveTracks live = live("profile=vessel expire=1h", true);
        assertThat(advance(live, Trip.start().go(2, 8, 0), 1820)).containsExactly("0 start");
        assertThat(advance(live, new Trip(), 1821)).containsExactly("20 gap_start");
        assertThat(advance(live, new Trip(), 3621)).containsExactly("20 end");
        assertThat(live.entities()).isZero();
    }

    @Test
    void entityThatExpiresIsLostAndReturnsAsFirstSeen() {
        LiveTracks live = live("expire=1m", false);
        assertThat(advance(live, new Trip().at(0, 1.5, 0).at(10, 1.5, 0).at(71, 1.5, 0), 200))
                .containsExactly(
                        "0 enter port first_seen",
                        "10 exit port lost",
                        "71 enter port first_seen",
                        "71 exit port lost");
    }

    @Test
    void debouncedEventComesWhenTheTimeHasPassedWithoutAFix() {
        LiveTracks live = live("debounce=30s", false);
        assertThat(advance(live, Trip.start().at(10, 1.5, 0), 39)).isEmpty();
        assertThat(advance(live, new Trip(), 40)).containsExactly("10 enter port crossed");
    }

    @Test
    void replacedLayerMovesEntitiesWhereTheyLastWereAndKeepsVisitsThatGoOn() {
        TrackRules rules = Trip.rules(Trip.LEAPS + "dwell=30s", false, true);
        LiveTracks live = live(rules, Trip.atlas(rules, "1", PORT, Trip.feature("old", Trip.strip(0, 3))));
        advance(live, new Trip().at(0, 1.5, 0), 0);
        nodes.clear();
        live.use(Trip.atlas(rules, "2", Trip.feature("new", Trip.strip(1, 3)), PORT));
        assertThat(Trip.told(nodes)).containsExactly("0 exit old layer_changed", "0 enter new layer_changed");
        assertThat(advance(live, new Trip().at(30, 1.5, 0).at(40, 2.5, 0), 40))
                .contains("30 dwell port crossed", "40 exit port crossed")
                .noneMatch(event -> event.contains("enter"));
    }

    @ParameterizedTest
    @CsvSource({
        "false, dwell=40s near=150m debounce=25s",
        "false, profile=vessel debounce=25s",
        "true, profile=vessel gap=60s",
        "true, profile=aircraft max_error=30m near=150m debounce=25s dwell=1m",
        "true, profile=road max_error=30m keep_noise=true"
    })
    void streamThatIsSavedAndRestoredAllTheTimeGivesTheNodesOfTheFile(boolean synopsis, String settings) {
        TrackRules rules = Trip.rules(settings, synopsis, true);
        TrackLayer atlas = Trip.atlas(rules, "1", PORT);
        Random random = new Random(settings.hashCode());
        Trip trip = fleet(random);
        // Within a lateness of 30 s. Fixes of one time keep their order.
        List<Trip.Step> arriving = trip.steps.stream()
                .sorted(Comparator.comparingLong(step -> step.time() + step.time() * 7 % 30_000))
                .toList();
        LiveTracks live = live(rules, atlas);
        Restarts restarts = new Restarts();
        for (int from = 0; from < arriving.size(); from += 4) {
            Trip part = new Trip();
            part.steps.addAll(arriving.subList(from, Math.min(arriving.size(), from + 4)));
            advance(live, part, part.steps.get(part.steps.size() - 1).time() / 1000 - 30);
            StateManifest saved = restarts.checkpoint(live);
            if (random.nextInt(4) == 0) {
                live = new LiveTracks(rules, nodes::add, (entity, time) -> late.add(entity));
                restarts.restore(List.of(saved), live, KeyGroups.ALL);
                live.use(atlas);
            }
        }
        advance(live, new Trip(), 1_000_000);
        assertThat(late).isEmpty();
        assertThat(live.entities()).isZero();
        assertThat(beforeTheEnd(nodes)).hasSizeGreaterThan(100).isEqualTo(beforeTheEnd(trip.nodes(rules, PORT)));
    }

    /** Wanders about the port's border for 6,000 s, with noise and gaps. */
    private static Trip fleet(Random random) {
        Trip trip = new Trip();
        for (int entity = 0; entity < 8; entity++) {
            trip.of("e" + entity).at(0, 1, 0, 100);
            for (Trip.Step at = trip.steps.get(trip.steps.size() - 1);
                    at.time() < 6_000_000;
                    at = trip.steps.get(trip.steps.size() - 1)) {
                switch (random.nextInt(25)) {
                    case 0 -> trip.rest(200);
                    case 1 ->
                        IntStream.range(1, 2 + random.nextInt(7))
                                .forEach(i -> trip.stray(
                                        trip.steps.get(trip.steps.size() - 1).time() / 1000 + 1, 5, 5));
                    case 2 -> trip.stray(at.time() / 1000, at.lon() + 1e-4, at.lat());
                    default -> {}
                }
                trip.fly(
                        1 + random.nextInt(4),
                        random.nextInt(12),
                        (at.lon() > 1 ? 270 : 90) + random.nextInt(120) - 60,
                        random.nextInt(21) - 10);
            }
        }
        return trip;
    }

    /** On a stream the end differs, since entities expire. */
    private static List<String> beforeTheEnd(List<TrackNode> all) {
        return all.stream()
                .filter(node -> node.fix().time() < 5_600_000)
                .sorted(Comparator.comparing(TrackNode::entity))
                .map(node -> node.entity() + Trip.told(List.of(node))
                        + node.fix().lon() + " " + node.fix().speed() + " "
                        + node.fix().heading() + node.fix().whereabouts())
                .toList();
    }
}
