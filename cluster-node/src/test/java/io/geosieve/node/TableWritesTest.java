package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.cli.Cli;
import io.geosieve.client.GeoSieve;
import io.geosieve.connection.Connection;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the SQL scripts cannot show of views and of the statements that write tables and layers. */
@Timeout(180)
class TableWritesTest {
    @TempDir
    Path folder;

    @Test
    void viewsAndWrittenRowsSurviveARestartWithoutBeingComputedAgain() throws Exception {
        Path data = folder.resolve("data");
        try (Members members = new Members(data, 1).start();
                GeoSieve geo = members.client().connect()) {
            Inbox.define(geo, folder, "q");
            geo.execute("""
                    CREATE VIEW named (zone) AS SELECT name FROM q_zones;
                    CREATE TABLE copy AS SELECT zone, INTERVAL '1' HOUR AS stay FROM named;
                    UPDATE q_zones SET name = 'c' WHERE name = 'a';
                    CREATE LAYER small AS SELECT * FROM q_zones WHERE name = 'b';
                    DELETE FROM copy WHERE zone = 'b'""");
            CompletableFuture<?> closed = members.node(0).ended().thenRunAsync(members::close);
            assertThat(members.cli("stop").status()).isZero();
            closed.get();
        }
        try (Stream<Path> files = Files.list(data.resolve("files"))) {
            assertThat(files).as("one version of each").hasSize(3);
        }
        try (Members members = new Members(data, 1).start();
                GeoSieve geo = members.client().connect()) {
            assertThat(geo.query("SELECT zone FROM named ORDER BY 1").toList())
                    .extracting(row -> row.string("zone"))
                    .containsExactly("b", "c");
            assertThat(geo.query("SELECT * FROM copy").toList())
                    .extracting(row -> row.string("zone") + " " + row.interval("stay"))
                    .containsExactly("a PT1H");
            assertThat(geo.layer("small").regionsAt(3, 1)).containsExactly("b");
            Inbox inbox = new Inbox();
            geo.subscribe("q", inbox);
            geo.stream("q_in").send(Inbox.records(0, 3));
            geo.stream("q_in").send(Inbox.closing(0));
            assertThat(inbox.of(0).string("name")).isEqualTo("c");
        }
    }

    @Test
    void changesThroughSeveralMembersAtOnceAreAllKept() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 3).start();
                GeoSieve geo = members.client().connect()) {
            geo.execute("CREATE TABLE t AS SELECT 0 AS n");
            ExecutorService clients = Executors.newFixedThreadPool(4);
            try {
                Callable<List<String>> next = () -> geo.execute("INSERT INTO t SELECT MAX(n) + 1 FROM t");
                for (Future<List<String>> insert : clients.invokeAll(Collections.nCopies(20, next))) {
                    insert.get();
                }
            } finally {
                clients.shutdownNow();
            }
            assertThat(geo.query("SELECT n FROM t ORDER BY n").toList())
                    .extracting(row -> row.integer("n"))
                    .isEqualTo(LongStream.rangeClosed(0, 20).boxed().toList());
        }
    }

    @Test
    void statementThatIsSentAgainAfterAnotherTakesEffectOnce() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 1).start();
                GeoSieve geo = members.client().connect();
                Connection connection = members.connection(Members.PATIENCE)) {
            List<Request> requests = Stream.of(
                            "CREATE TABLE t AS SELECT 1 AS n", "UPDATE t SET n = n + 1", "UPDATE t SET n = n * 10")
                    .<Request>map(sql -> new Request.Execute(
                            UUID.randomUUID().toString(), sql, RowCodec.encode(List.of(List.of())), 0, null, false))
                    .toList();
            Supplier<List<Reply>> send = () -> requests.stream()
                    .map(request ->
                            connection.ask(request, Reply.Executed.class).outcome())
                    .toList();
            assertThat(send.get()).isEqualTo(send.get());
            assertThat(geo.query("SELECT n FROM t").toList().get(0).integer("n"))
                    .isEqualTo(20);
        }
    }

    @Test
    void damagedFileIsNamedAndCanBeReplaced() throws Exception {
        Path data = folder.resolve("data");
        try (Members members = new Members(data, 1).start();
                GeoSieve geo = members.client().connect()) {
            geo.execute("CREATE TABLE t AS SELECT 1 AS n");
        }
        try (Stream<Path> files = Files.list(data.resolve("files"))) {
            Path file = files.findAny().orElseThrow();
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(whole, whole.length - 10));
        }
        try (Members members = new Members(data, 1).start();
                GeoSieve geo = members.client().connect()) {
            assertThatThrownBy(() -> geo.execute("INSERT INTO t VALUES (2)"))
                    .hasMessageContaining("is missing or damaged");
            geo.execute("CREATE OR REPLACE TABLE t AS SELECT 3 AS n");
            assertThat(geo.query("SELECT n FROM t").toList().get(0).integer("n"))
                    .isEqualTo(3);
        }
    }

    @Test
    void commandSaysHowManyRowsChangedAndLeavesTheUsersFileAlone() throws Exception {
        Path file = Files.writeString(folder.resolve("t.csv"), "n\n1\n2\n3\n");
        Cli run = Cli.run(new byte[0], "sql", "--format", "csv", """
                CREATE TABLE t FROM '%s'; INSERT INTO t VALUES (4); UPDATE t SET n = 0 WHERE n < 3; DELETE FROM t WHERE n > 9;
                CREATE TABLE k AS SELECT DISTINCT n FROM t; CREATE VIEW v AS SELECT SUM(n) AS total FROM k; SELECT * FROM v""".formatted(file));
        assertThat(run.lines()).containsExactly("total", "7");
        assertThat(run.err())
                .contains(
                        "1 row inserted into t",
                        "2 rows updated in t",
                        "0 rows deleted from t",
                        "table k created with 3 rows");
        assertThat(file).hasContent("n\n1\n2\n3\n");
    }
}
