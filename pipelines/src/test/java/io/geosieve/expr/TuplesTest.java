package io.geosieve.expr;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.data.Series;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TuplesTest {
    private static final int KEYS = 20_000;

    /** All steps but the first crowd the keys, so that the hash changes on the way. */
    @ParameterizedTest
    @ValueSource(longs = {1, 180, 65_536, 80_782})
    void evenlySpacedKeysKeepTheirNumbers(long step) {
        Series[] keys = {new Series().reserve(2 * KEYS)};
        for (int row = 0; row < 2 * KEYS; row++) {
            keys[0].setInteger(row, row % KEYS * step);
        }
        Tuples tuples = new Tuples(1);
        int[] numbers = new int[2 * KEYS];

        tuples.numbers(keys, numbers.length, numbers);

        assertThat(numbers)
                .isEqualTo(IntStream.range(0, 2 * KEYS).map(row -> row % KEYS).toArray());
        assertThat(IntStream.range(0, KEYS)).allMatch(row -> tuples.find(keys, row) == row);
    }
}
