package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.function.Executable;

/** Network and mount namespaces of a test's own, in which it may drop packets and mount disks. Linux only. */
final class Sandbox {
    private static final String PASSED = "The test has passed.";

    private final Path folder;

    /** From within, it sets up a loopback device with these addresses. */
    Sandbox(Path folder, List<String> hosts) throws IOException {
        this.folder = folder;
        assertThat(Files.readAllLines(Path.of("/proc/self/net/if_inet6")))
                .as("a fresh namespace")
                .isEmpty();
        ip("link set lo up");
        // So that rules can come before the one for local addresses.
        ip("rule add pref 100 table local");
        ip("rule del pref 0");
        hosts.forEach(host -> ip("address add " + host + "/8 dev lo"));
    }

    /** Runs a program in new namespaces. It gets the folder and the arguments, and must end through {@link #exit}. */
    static void assertPasses(Class<?> program, Duration patience, Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of("unshare", "--user", "--map-root-user", "--net", "--mount"));
        command.addAll(List.of(Child.jdk("java"), "-Xmx400m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        command.add("-Dgeosieve.patience.seconds=" + Await.PATIENCE.toSeconds());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName(), folder.toString()));
        command.addAll(List.of(arguments));
        try (Child child = new Child(command, Map.of(), folder.resolve("test.log"))) {
            int status = child.status(patience);
            assertThat(status).as(child::output).isZero();
            assertThat(child.output()).contains(PASSED);
            System.out.print(child.output());
        }
    }

    /** Runs the test, and ends the process with its verdict. */
    static void exit(Executable test) {
        try {
            test.execute();
            System.out.println(PASSED);
            System.exit(0);
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    /** Drops the packets between two sets of addresses, such as {@code 127.0.1.0/24} or {@code all}, until the result is run. */
    Runnable cut(String one, String other) {
        List<String> rules = List.of(
                "pref 10 from " + one + " to " + other + " blackhole",
                "pref 11 from " + other + " to " + one + " blackhole");
        rules.forEach(rule -> ip("rule add " + rule));
        return () -> rules.forEach(rule -> ip("rule del " + rule));
    }

    void run(String... command) {
        try (Child child = new Child(List.of(command), Map.of(), folder.resolve("command.log"))) {
            assertThat(child.status()).as(child.tail()).isZero();
        }
    }

    private void ip(String arguments) {
        run(("ip " + arguments).split(" "));
    }
}
