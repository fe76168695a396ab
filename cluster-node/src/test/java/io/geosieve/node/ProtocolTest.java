package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.map.IMap;
import io.geosieve.client.GeoSieve;
import io.geosieve.connection.Connection;
import io.geosieve.connection.Script;
import io.geosieve.model.BatchId;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import io.geosieve.model.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The requests beneath the SDK: those that are repeated, those that must wait, and those that a side must refuse. */
@Timeout(120)
class ProtocolTest {
    @TempDir
    static Path folder;

    private static Members members;
    private static GeoSieve geo;

    @BeforeAll
    static void start() throws Exception {
        members = new Members(folder.resolve("data"), 1).start();
        geo = members.client().connect();
    }

    @AfterAll
    static void stop() {
        geo.close();
        members.close();
    }

    @Test
    void batchThatIsSentAgainCountsOnce() throws Exception {
        Inbox.define(geo, folder, "again");
        Inbox inbox = new Inbox();
        geo.subscribe("again", inbox);
        List<Object> record = List.of("x".repeat(100), Inbox.START.atOffset(ZoneOffset.UTC), 1.0, 1.0);
        try (Connection connection = members.connection(Members.PATIENCE)) {
            Request push = new Request.Push(
                    "again_in",
                    connection
                            .ask(new Request.Define("again_in"), Reply.Defined.class)
                            .streamId(),
                    new BatchId(1, 0, 0),
                    List.of("vid", "time", "lon", "lat"),
                    RowCodec.encode(Collections.nCopies(3000, record)));
            connection.ask(push, Reply.Done.class);
            connection.ask(push, Reply.Done.class);
        }
        geo.stream("again_in").send(Inbox.closing(0));
        assertThat(inbox.of(0).integer("n")).isEqualTo(3000);
    }

    @Test
    void onlyTheNamedFileAndItsSidecarsAreUploaded() throws Exception {
        Path shapes = Files.createDirectory(folder.resolve("shapes"));
        List<String> sent = new CopyOnWriteArrayList<>();
        for (String name : List.of("z.shp", "z.DBF", "z.prj", "z.txt", "other.dbf")) {
            Files.writeString(shapes.resolve(name), name);
        }
        AtomicReference<String> wanted =
                new AtomicReference<>(shapes.resolve("z.txt").toString());
        Service greedy = request -> {
            if (request instanceof Request.Upload upload) {
                sent.add(upload.path());
            }
            return request instanceof Request.Execute execute
                    ? new Reply.Executed(
                            1, execute.upload() == null ? new Reply.FileWanted(wanted.get(), true) : Reply.Done.QUIETLY)
                    : Reply.Done.QUIETLY;
        };
        try (Node mock = Node.embedded();
                Connection connection = Connection.within(
                        mock.member(), new Connection.Timeouts(Members.PATIENCE, Members.PATIENCE, Members.PATIENCE))) {
            mock.member().getUserContext().put(Service.KEY, greedy);
            Supplier<Script> script = () -> new Script(
                    connection,
                    "CREATE LAYER z FROM ? WITH (id = ?)",
                    List.of(
                            shapes.resolve("z.shp").toString(),
                            shapes.resolve("z.txt").toString()));
            assertThatThrownBy(script.get()::next).hasMessageContaining("does not name");
            assertThat(sent).isEmpty();
            wanted.set(shapes.resolve("z.shp").toString());
            script.get().next();
        }
        assertThat(sent).containsExactlyInAnyOrder("z.shp", "z.DBF", "z.prj");
    }

    @Test
    void memberOpensNoPathThatAClientNames() throws Exception {
        String file = Files.writeString(folder.resolve("private.csv"), "key,value\na,1\n")
                .toString();
        String script = UUID.randomUUID().toString();
        Function<String, Request> create = upload -> new Request.Execute(
                script, "CREATE TABLE t FROM '" + file + "'", RowCodec.encode(List.of(List.of())), 0, upload, false);
        try (Connection connection = members.connection(Members.PATIENCE)) {
            assertThat(connection.ask(create.apply(null), Reply.Executed.class).outcome())
                    .isEqualTo(new Reply.FileWanted(file, false));
            for (String path : List.of(file, "../../../private.csv")) {
                assertThatThrownBy(() -> connection.ask(create.apply(path), Reply.class))
                        .hasMessageContaining("must be relative");
                assertThatThrownBy(
                                () -> connection.ask(new Request.Upload(script, 0, path, 0, new byte[1]), Reply.class))
                        .hasMessageContaining("must be relative");
            }
        }
    }

    @Test
    void statementThatIsRepeatedAfterALostReplySucceeds() {
        String script = UUID.randomUUID().toString();
        try (Connection connection = members.connection(Members.PATIENCE)) {
            for (int index = 0; index < 2; index++) {
                for (boolean repeated : List.of(false, true)) {
                    Request request = new Request.Execute(
                            script,
                            "CREATE STREAM twice WITH (columns = 'time,lon,lat'); DROP STREAM twice",
                            RowCodec.encode(List.of(List.of())),
                            index,
                            null,
                            repeated);
                    assertThat(connection.ask(request, Reply.Executed.class).outcome())
                            .isInstanceOf(Reply.Done.class);
                }
            }
        }
    }

    @Test
    void dropsThatWereRunTogetherAreAnsweredTogetherAfterALostReply() {
        String count = "CREATE QUERY lost_# AS SELECT COUNT(*) FROM lost [WINDOW 1m] WHERE vid = #;";
        geo.execute(
                "CREATE STREAM lost WITH (columns = 'vid,time');" + count.replace("#", "1") + count.replace("#", "2"));
        String script = UUID.randomUUID().toString();
        try (Connection connection = members.connection(Members.PATIENCE)) {
            for (boolean repeated : List.of(false, true)) {
                Request request = new Request.Execute(
                        script,
                        "DROP QUERY lost_1; DROP QUERY lost_2",
                        RowCodec.encode(List.of(List.of())),
                        0,
                        null,
                        repeated);
                assertThat(connection.ask(request, Reply.Executed.class).following())
                        .hasSize(1);
            }
        }
        geo.execute("DROP STREAM lost");
    }

    @Test
    void statementWaitsForAnotherNoLongerThanTheTimeout() {
        IMap<String, String> state = members.node(0).member().getMap("geosieve.catalog-state");
        Connection.Timeouts hasty = new Connection.Timeouts(Members.PATIENCE, Members.PATIENCE, Duration.ofSeconds(3));
        state.lock("lock");
        try (Connection connection = Connection.within(members.node(0).member(), hasty)) {
            assertThatThrownBy(new Script(connection, "DROP QUERY IF EXISTS none", List.of())::next)
                    .hasMessageContainingAll("within 3 s", "another statement");
        } finally {
            state.unlock("lock");
        }
    }
}
