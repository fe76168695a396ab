package io.geosieve.testbed;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomQueriesTest {
    @Test
    void nestedQueriesGiveTheRowsOfDuckDb(@TempDir Path folder) throws Exception {
        DuckDbOracle.check(0, folder, new InlineEngine()::run);
    }
}
