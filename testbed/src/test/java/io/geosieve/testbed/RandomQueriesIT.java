package io.geosieve.testbed;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Over 5,000 random queries. {@code -Dfuzz.seed=100} takes others. */
class RandomQueriesIT {
    static IntStream seeds() {
        return IntStream.range(0, 17).map(i -> Integer.getInteger("fuzz.seed", 1) + i);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nestedQueriesGiveTheRowsOfDuckDb(int seed, @TempDir Path folder) throws Exception {
        DuckDbOracle.check(seed, folder, new InlineEngine()::run);
    }
}
