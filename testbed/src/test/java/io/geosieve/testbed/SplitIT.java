package io.geosieve.testbed;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link Split} in a network namespace of its own, whose routing it may change. */
class SplitIT {
    @TempDir
    Path folder;

    @Test
    @EnabledOnOs(OS.LINUX)
    void minorityEmitsNothingAndTotalsAreExactAfterHealing() {
        Sandbox.assertPasses(Split.class, Duration.ofMinutes(10), folder);
    }
}
