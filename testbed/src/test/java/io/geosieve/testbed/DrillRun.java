package io.geosieve.testbed;

import static io.geosieve.testbed.Fault.FULL_DISK;
import static io.geosieve.testbed.Fault.KILL_ALL;
import static io.geosieve.testbed.Fault.KILL_ONE;
import static io.geosieve.testbed.Fault.KILL_TWO;
import static io.geosieve.testbed.Fault.LONG_PAUSE;
import static io.geosieve.testbed.Fault.SHORT_PAUSE;
import static io.geosieve.testbed.Fault.SPLIT;
import static io.geosieve.testbed.Fault.TERMINATE_IN_TURN;
import static io.geosieve.testbed.Fault.TERMINATE_ONE;
import static io.geosieve.testbed.Fault.TERMINATE_TOGETHER;
import static io.geosieve.testbed.Fault.TORN_WRITE;

import io.geosieve.client.GeoSieve;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The fault drill. While {@link DrillSenders} push, it goes through rounds: a few {@link Faults} that overlap, and then
 * their repair. {@link DrillOracle} holds every row and the history against what the senders were told.
 *
 * <p>The first rounds are fixed, and have each kind of fault. The seed chooses the later ones, and the victims of all. It
 * cannot fix the instant at which a fault strikes, so a failure may need several runs to show again.
 */
final class DrillRun {
    private static final List<List<Fault>> FIRST_ROUNDS_OF_ONE =
            List.of(List.of(KILL_ONE), List.of(FULL_DISK, TERMINATE_ONE), List.of(SHORT_PAUSE, TORN_WRITE));
    private static final List<List<Fault>> FIRST_ROUNDS_OF_THREE = List.of(
            List.of(KILL_ONE, TERMINATE_TOGETHER),
            List.of(TERMINATE_IN_TURN),
            List.of(LONG_PAUSE),
            List.of(SPLIT, KILL_ALL),
            List.of(SHORT_PAUSE, FULL_DISK, KILL_TWO, TORN_WRITE));
    private static final int MOST_FAULTS_OF_A_ROUND = 5;

    private DrillRun() {}

    /** Takes a folder, the number of members, the least number of faults, and the seed. */
    public static void main(String[] arguments) {
        Sandbox.exit(() -> run(
                Path.of(arguments[0]),
                Integer.parseInt(arguments[1]),
                Integer.parseInt(arguments[2]),
                Long.parseLong(arguments[3])));
    }

    private static void run(Path folder, int size, int count, long seed) throws IOException {
        Instant began = Instant.now();
        List<String> hosts =
                IntStream.rangeClosed(1, size).mapToObj(n -> "127.0.1." + n).toList();
        Sandbox sandbox = new Sandbox(folder, hosts);
        SmallDisk disk = new SmallDisk(sandbox, folder.resolve("data"));
        Random random = new Random(seed);
        try (Members members = new Members(folder, hosts, Members.FRUGAL, "--verbose");
                GeoSieve geo = members.startAll().connect()) {
            DrillSenders senders = new DrillSenders(geo, members, size);
            DrillOracle oracle = new DrillOracle(folder, geo, members, size, senders);
            Faults faults = new Faults(members, hosts, sandbox, disk, senders, random);
            try {
                senders.start();
                oracle.awaitExact();
                for (List<Fault> round : size == 1 ? FIRST_ROUNDS_OF_ONE : FIRST_ROUNDS_OF_THREE) {
                    faults.strikeAndRepair(round);
                    oracle.awaitExact();
                }
                while (faults.struck().size() < count) {
                    faults.strikeAndRepair(anyRound(random));
                    // Otherwise the next round strikes while the cluster recovers.
                    if (random.nextBoolean()) {
                        oracle.awaitExact();
                    }
                }
                String checked = oracle.checkAll();
                long seconds = Duration.between(began, Instant.now()).toSeconds();
                Faults.tell(faults.struck().size() + " faults in " + seconds + " s. " + checked);
            } catch (RuntimeException | AssertionError failure) {
                faults.keepEvidence(folder);
                throw new AssertionError(
                        "The drill failed with -Ddrill.seed=" + seed + " after the faults " + faults.struck()
                                + ". The members' logs, with their threads, and a copy of the data-dir are in "
                                + folder,
                        failure);
            }
        }
    }

    private static List<Fault> anyRound(Random random) {
        return random.ints(1 + random.nextInt(MOST_FAULTS_OF_A_ROUND), 0, Fault.values().length)
                .mapToObj(n -> Fault.values()[n])
                .toList();
    }
}
