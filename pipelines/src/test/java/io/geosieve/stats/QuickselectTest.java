package io.geosieve.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuickselectTest {
    private static final double[] AWKWARD = {0.0, -0.0, Double.MIN_VALUE, -Double.MIN_VALUE, 1e308, -1e307, 1};

    @Test
    void percentileLiesBetweenNumbersWhoseDifferenceOverflows() {
        assertThat(Quickselect.percentile(new double[] {1.7e308, -1.7e308}, 2, 0.5))
                .isZero();
    }

    @Test
    void percentileIsThatOfTheSortedNumbersAlsoWithManyEqualOnes() {
        Random random = new Random(5);
        for (int round = 0; round < 3000; round++) {
            int count = 1 + random.nextInt(200);
            int kinds = 1 + random.nextInt(round % 2 == 0 ? AWKWARD.length : 500);
            double[] numbers = random.ints(count + 3, 0, kinds)
                    .mapToDouble(kind -> kind < AWKWARD.length ? AWKWARD[kind] : kind / 7.0)
                    .toArray();
            double[] sorted = Arrays.stream(numbers, 0, count).sorted().toArray();
            double fraction = round % 3 == 0 ? random.nextInt(3) / 2.0 : random.nextDouble();
            double rank = fraction * (count - 1);
            double low = sorted[(int) rank];
            double expected = low + (rank - (int) rank) * (sorted[(int) Math.ceil(rank)] - low);

            assertThat(Quickselect.percentile(numbers, count, fraction) + 0.0).isEqualTo(expected + 0.0);
        }
    }
}
