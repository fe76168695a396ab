package io.geosieve.testbed;

import io.geosieve.node.catalog.DataDir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Runs {@link DrillRun}. The property {@code drill.faults} is the least number of faults, and {@code drill.seed} chooses
 * them. Progress goes to {@code test.log} in the run's folder under {@code testbed/target}, beside the members' logs.
 */
@EnabledOnOs(OS.LINUX)
class FaultDrillIT {
    private static final int FAULTS = Integer.getInteger("drill.faults", 0);
    private static final long SEED = Long.getLong("drill.seed", 1);

    @Test
    void oneMemberLosesAndRepeatsNothing() throws IOException {
        drill(1);
    }

    @Test
    void threeMembersLoseAndRepeatNothing() throws IOException {
        drill(3);
    }

    private static void drill(int members) throws IOException {
        Path folder = Child.home().resolve("testbed/target/drill-" + members + "-seed-" + SEED);
        DataDir.delete(folder);
        Sandbox.assertPasses(
                DrillRun.class,
                Duration.ofMinutes(20L + FAULTS),
                Files.createDirectories(folder),
                "" + members,
                "" + FAULTS,
                "" + SEED);
    }
}
