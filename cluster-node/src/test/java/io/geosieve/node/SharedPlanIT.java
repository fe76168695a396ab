package io.geosieve.node;

import static io.geosieve.node.ManyQueriesTest.COUNT;
import static io.geosieve.node.ManyQueriesTest.STREAM;
import static io.geosieve.node.ManyQueriesTest.close;
import static io.geosieve.node.ManyQueriesTest.follow;
import static io.geosieve.node.ManyQueriesTest.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.GeoSieve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Shared plans while members stop and die. */
@Timeout(180)
class SharedPlanIT {
    @TempDir
    Path folder;

    @Test
    void routesAndOpenWindowsOutlastAStopAndTheLossOfAMember() throws Exception {
        Path data = folder.resolve("three");
        try (Members three = new Members(data, 3).start();
                GeoSieve client = three.client().connect()) {
            client.execute(STREAM.formatted("v", ""));
            Inbox first = follow(client, "first", "v", "1");
            // Enough single changes that they are condensed.
            IntStream.range(0, 80).forEach(i -> client.execute(COUNT.formatted("q" + i, "v", "2, " + (i + 10))));
            client.execute("DROP QUERY q7");
            Inbox last = new Inbox();
            client.subscribe("q79", last);
            send(client, "v", 0);

            three.kill(0);
            send(client, "v", 0);
            close(client, "v", 0);
            assertThat(first.of(0).integer("n")).isEqualTo(2);
            assertThat(last.of(0).integer("n")).isEqualTo(20);
            assertThat(last.gaps).isEmpty();

            send(client, "v", 1);
            CompletableFuture<?> closed = CompletableFuture.allOf(
                            three.node(1).ended(), three.node(2).ended())
                    .thenRunAsync(three::close);
            assertThat(three.cli("stop").err()).contains("all state is saved");
            closed.get();
            three.start();
            send(client, "v", 1);
            close(client, "v", 1);

            assertThat(last.of(1).integer("n")).isEqualTo(20);
            assertThat(last.gaps).isEmpty();
            assertThat(client.query("SHOW QUERIES").toList())
                    .extracting(row -> row.string("name"))
                    .hasSize(80)
                    .doesNotContain("q7");
        }
        List<Path> all = files(data.resolve("routes"));
        assertThat(all).hasSizeLessThan(40);
        Files.writeString(all.get(0), "{\"added\":");
        try (Members damaged = new Members(data, 1)) {
            assertThatThrownBy(damaged.launch(0, data).ended()::get).hasMessageContainingAll("routes", "is damaged");
        }
    }

    @Test
    void crashInTheMiddleOfAChangeLeavesEachNameOneQuery() throws Exception {
        Path data = folder.resolve("one");
        try (Members members = new Members(data, 1).start();
                GeoSieve client = members.client().connect()) {
            client.execute(STREAM.formatted("v", "") + ";" + COUNT.formatted("moved", "v", "1) OR vid IN (3") + ";"
                    + COUNT.formatted("kept", "v", "3"));
            Path entry = files(data.resolve("catalog")).stream()
                    .filter(file -> file.getFileName().toString().startsWith("moved-"))
                    .findAny()
                    .orElseThrow();
            byte[] before = Files.readAllBytes(entry);
            client.execute(COUNT.formatted("moved", "v", "2"));
            client.execute(
                    "CREATE STREAM w WITH (columns = 'vid, time'); CREATE QUERY unfinished AS SELECT time FROM w WHERE vid = 1");
            members.kill(0);
            // As if the old entry of the one had not been removed yet, and the route of the other not been written.
            Files.write(entry, before);
            List<Path> changes = files(data.resolve("routes"));
            Files.delete(changes.get(changes.size() - 1));

            members.start();
            Inbox moved = new Inbox();
            client.subscribe("moved", moved);
            send(client, "v", 0);
            close(client, "v", 0);

            assertThat(moved.of(0).integer("n")).isEqualTo(10);
            assertThat(client.query("SHOW QUERIES").toList())
                    .extracting(row -> row.string("name"))
                    .containsExactly("kept", "moved");
            client.execute("DROP STREAM w");
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
