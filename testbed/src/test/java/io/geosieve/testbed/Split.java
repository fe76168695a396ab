package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits five members three to two. Each has a loopback address of its own, and routing rules drop what passes between the
 * sides. Both sides still reach the broker, so nothing but the quorum holds the minority back.
 */
final class Split {
    private static final List<String> HOSTS = List.of("127.0.1.1", "127.0.1.2", "127.0.2.1", "127.0.2.2", "127.0.2.3");
    private static final String MINORITY = "127.0.1.0/24";
    private static final String MAJORITY = "127.0.2.0/24";

    private Split() {}

    public static void main(String[] arguments) {
        Sandbox.exit(() -> run(Path.of(arguments[0])));
    }

    private static void run(Path folder) throws Exception {
        Sandbox sandbox = new Sandbox(folder, HOSTS);
        // The minority starts first, so that it has the oldest member, which coordinates the jobs.
        try (Broker broker = new ChildBroker(folder.resolve("broker"));
                Members members = new Members(folder, HOSTS, Members.FRUGAL);
                Scene scene =
                        new Scene(folder, broker, members, members.startInTurn().connect(2, 3, 4))) {
            Runnable heal = sandbox.cut(MINORITY, MAJORITY);
            Await.until(
                    () -> Stream.of(0, 1)
                            .allMatch(member ->
                                    members.get(member, "/health/ready").startsWith("no quorum")),
                    members::logs);
            for (int round = 0; round < 5; round++) {
                scene.awaitFlow();
                // A member shows a plan's metrics for as long as it has any of its processors.
                assertThat(members.get(0, "/metrics") + members.get(1, "/metrics"))
                        .doesNotContain("plan=");
            }
            Child status = members.run(List.of("status", "--cluster", members.address(0)));
            assertThat(status.status()).as(status.tail()).isOne();

            heal.run();
            Await.until(
                    () -> members.metric(0, "geosieve_records_offered") > 0
                            && members.metric(1, "geosieve_records_offered") > 0,
                    members::logs);
            scene.awaitFlow();
            scene.assertExact();
        }
    }
}
