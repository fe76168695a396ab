package io.geosieve.connector.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SeekerTest {
    private static final long MILLI = 1_000_000;
    private final ArrivalTimes arrivals = new ArrivalTimes();

    /** A thousand messages arrive each millisecond for one second. */
    @BeforeEach
    void arrive() {
        for (long millis = 0; millis <= 1000; millis += 25) {
            arrivals.add(millis * MILLI, 1000 * millis);
        }
    }

    private Optional<BacklogSkipper.Run> choose(double fraction, long offset, long seed) {
        return new BacklogSkipper(Duration.ofSeconds(1), () -> fraction, seed)
                .choose(arrivals, offset, 1000 * MILLI, 64, 0.25);
    }

    @Test
    void arrivalIsInterpolatedAndAPartitionIsCaughtUpOnlyToWhatWasRead() {
        assertThat(arrivals.arrival(110_000, 2000 * MILLI)).isEqualTo(110 * MILLI);
        assertThat(arrivals.arrival(1_000_000, 2000 * MILLI)).isEqualTo(2000 * MILLI);
        assertThat(arrivals.quiet(110_000, 30 * MILLI, 1000 * MILLI)).isEqualTo(70 * MILLI);
        assertThat(new ArrivalTimes().quiet(5, 0, MILLI)).isZero();
    }

    @Test
    void partitionIsNotQuietWhileUnreachableAndStartsAnewAfterwards() {
        assertThat(arrivals.quiet(1_000_000, 0, 1500 * MILLI)).isEqualTo(1000 * MILLI);
        assertThat(arrivals.quiet(1_000_000, 0, 30_000 * MILLI)).isZero();
        arrivals.add(30_000 * MILLI, 1_000_000);
        arrivals.add(30_200 * MILLI, 1_000_000);
        assertThat(arrivals.quiet(1_000_000, 0, 30_200 * MILLI)).isEqualTo(200 * MILLI);
    }

    @Test
    void seeksOnlyWhenSamplingIsSpentOrTheBudgetNearlyIs() {
        assertThat(choose(0.25, 600_000, 1)).isEmpty();
        assertThat(choose(1, 400_000, 1)).isEmpty();
        assertThat(choose(0.25, 400_000, 1)).isPresent();
        assertThat(choose(1, 200_000, 1)).isPresent();
    }

    @Test
    void everyOverdueMessageHasTheChanceThatItsWeightAssumes() {
        Map<Long, Integer> chosen = new HashMap<>();
        BacklogSkipper.Run run = choose(0.25, 400_000, 0).orElseThrow();
        long length = run.to() - run.from();
        for (int seed = 0; seed < 15_000; seed++) {
            chosen.merge(choose(0.25, 400_000, seed).orElseThrow().from(), 1, Integer::sum);
        }
        assertThat(length / run.chance()).isCloseTo(run.resume() - 400_000, within(1e-6));
        assertThat(run.resume()).isLessThanOrEqualTo(650_000);
        assertThat(chosen.keySet())
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.iterate(400_000, at -> at < run.resume(), at -> at + length)
                                .boxed()
                                .toList());
        assertThat(chosen.values())
                .allSatisfy(times -> assertThat(times / 15_000.0).isCloseTo(run.chance(), withinPercentage(15)));
    }
}
